"""Whether a key or a click, made in a game, is a request for a rule."""

from collections.abc import Sequence

from tui.dialogs import Choice, Dialog, Reader
from tui.lookup.links import RULE, WHY, cited


def asks_for_rule(key: str, dialogs: Sequence[Dialog]) -> bool:
    """On a typed line the key is a letter, except straight after a refusal. A cover screen takes neither."""
    if key != WHY and not key.startswith(RULE):
        return False
    return all(isinstance(each, Choice | Reader) or cited(each.complaint) for each in dialogs)
