"""A letter as the attachment of an email message (.eml)."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

from saves.errors import SaveError
from saves.format import is_email
from saves.mail.letter import Letter
from scenarios.files import read_bytes


def draft(letter: Letter) -> bytes:
    summary, head = letter.document.summary, letter.head
    state = f"turn {summary.turn}, {summary.waiting_for[0]} to play" if summary.waiting_for else "game over"
    message = EmailMessage(policy.SMTP)
    message["Subject"] = " ".join(f"{summary.game}: {summary.scenario}, file {head.number}: {state}".split())
    message["X-Unsent"] = "1"  # mail programs then open it as a draft
    message.set_content(f"{head.note}\n\nOpen the attached file with: hexfront play FILE\n".lstrip())
    message.add_attachment(letter.encoded(), "application", "toml", filename=letter.file_name())
    message.set_boundary(f"hexfront-{letter.digest[:32]}")  # so that sending again gives the same bytes
    return message.as_bytes()


def attachment(path: Path) -> bytes:
    """The letter's own bytes, whether `path` is that or a message that holds it."""
    data = read_bytes(path)
    if not is_email(path):
        return data
    # With a space after its header, the parser would not know the attachment's encoding.
    data = re.sub(rb"(?<![ \t])[ \t]++(?=\r?\n)", b"", data)
    try:
        parts = list(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk())
    except RecursionError:
        raise SaveError(f"{path} is nested too deeply to be read.") from None
    payloads = (part.get_payload(decode=True) for part in parts if part.get_filename())
    found = list(dict.fromkeys(each for each in payloads if isinstance(each, bytes) and b"[mail]" in each))
    if len(found) != 1:
        what = "more than one file" if found else "no file"
        raise SaveError(
            f"{path} has {what} of a game by mail attached.{' Save the one you want.' * bool(found)}"
        )
    return found[0]
