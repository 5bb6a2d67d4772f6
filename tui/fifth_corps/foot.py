"""Making the most of the prompt and the two rows under it, at 80 columns."""

from collections.abc import Sequence

from rich.text import Text

from engine.core.names import counted
from tui.text import LINE, wrapped


def fits(text: Text) -> bool:
    return len(wrapped([text], LINE, 2)) <= 2


def naming(before: str, ids: Sequence[str], after: str) -> str:
    """A prompt with these units in it, or with their number if it would lose its end."""
    prompt = f"{before}{' '.join(ids)}{after}"
    return prompt if len(prompt) <= LINE else f"{before}{counted(len(ids), 'unit')}{after}"
