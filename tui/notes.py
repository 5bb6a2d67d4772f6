"""A player's private notes and map marks. They are kept with that side's memos, and go nowhere else."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from engine.core.errors import DataError, HexfrontError
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from tui.desks import Preview
from tui.dialogs import Choice, Item, Question
from tui.hexmap import Mark
from tui.hexmap.signs import AIMED
from tui.text import GOOD, Key, line

if TYPE_CHECKING:
    from tui.sitting import Sitting

KEY = "J"
MOST, LONGEST = 60, 300  # notes, and characters in each
_NOTE, _MARK = "note ", "mark "


class Note(NamedTuple):
    memo: str
    hex: Hex
    text: str

    def line(self) -> str:
        return f"{label(self.hex)}: {self.text}" if self.hex else self.text


def _has_a_writer(sitting: Sitting) -> bool:
    """Once a game for two at one keyboard is over, no cover screen says which of them is looking."""
    shared = sitting.view.progress.verdict and len(sitting.people) > 1 and not sitting.table.is_open
    return sitting.seat is not None and not shared


def notes_of(sitting: Sitting) -> list[Note]:
    memos = sitting.table.memos(sitting.side) if _has_a_writer(sitting) else {}
    found = [Note(memo, NOWHERE, text) for memo, text in memos.items() if memo.startswith(_NOTE)]
    for memo, text in sorted(memos.items()):
        hex = parse_hex(memo.removeprefix(_MARK)) if memo.startswith(_MARK) else None
        if hex and hex in sitting.view.board.grid:
            found.append(Note(memo, hex, text))
    return found


def with_marks(sitting: Sitting, preview: Preview) -> Preview:
    """A player's mark gives way only to what an order is aimed at, and to a figure such as a cost."""
    marks = dict(preview.marks)
    for note in filter(lambda note: note.hex, notes_of(sitting)):
        tint, text = marks.get(note.hex, Mark())
        aimed = tint in (*AIMED, "path")
        marks[note.hex] = Mark(tint if aimed else "note", text or note.text.partition(" ")[0][:4])
    return preview._replace(marks=marks)


def noted_here(sitting: Sitting) -> list[Text]:
    return [line(f"Mark: {note.text}", GOOD) for note in notes_of(sitting) if note.hex == sitting.cursor]


def notes_key(sitting: Sitting) -> Key:
    return Key(KEY, "", "Jot down a private note, or mark this hex", partial(open_notes, sitting))


def open_notes(sitting: Sitting) -> None:
    if not _has_a_writer(sitting):
        raise HexfrontError("Notes are private to a side, and this screen is not one side's alone.")
    shell, table, side, here = sitting.shell, sitting.table, sitting.side, _MARK + label(sitting.cursor)

    def keep(memo: str, text: str) -> None:
        memos = table.memos(side)
        if len(text) > LONGEST:
            raise DataError(f"A note has at most {LONGEST} characters, and this has {len(text)}.")
        if memo not in memos and len(notes_of(sitting)) >= MOST:
            raise DataError(f"You have {MOST} notes and marks, which is the most. Erase one first.")
        table.set_memos(side, memos | {memo: text})

    def erase(memo: str) -> None:
        table.set_memos(side, {each: text for each, text in table.memos(side).items() if each != memo})

    def write(title: str, memo: str) -> None:
        shell.open(Question(title, partial(keep, memo), text=table.memos(side).get(memo, "")))

    def new_note() -> None:
        memos = table.memos(side)
        write("A note", next(memo for n in range(len(memos) + 1) if (memo := f"{_NOTE}{n}") not in memos))

    def go_to(hex: Hex) -> None:
        sitting.look_at(hex)
        notebook.closed = True

    def consider(note: Note) -> None:
        choices = [
            *[Item("Go to the hex", partial(go_to, note.hex), "g")] * bool(note.hex),
            Item("Change it", partial(write, "Change it", note.memo), "c"),
            Item("Erase it", partial(erase, note.memo), "x"),
        ]
        shell.open(Choice(note.line(), choices))

    def items() -> list[Item]:
        title = f"Mark hex {label(sitting.cursor)}"
        return [
            Item(
                f"{title}...", partial(write, f"{title}: its first four letters show on the map", here), "m"
            ),
            *[Item("Erase the mark on this hex", partial(erase, here), "x")] * (here in table.memos(side)),
            Item("Write a note...", new_note, "n", stays=True),
            *(
                Item(note.line(), partial(consider, note), str(at) * (at < 10), stays=True)
                for at, note in enumerate(notes_of(sitting), 1)
            ),
        ]

    notebook = Choice(f"{sitting.sides[side]} notes", items, ["Nobody else is shown these."])
    shell.open(notebook)
