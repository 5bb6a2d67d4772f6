"""What a report says. It holds only what one eye knows, and never a player's notes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.core.events import Picture
from engine.core.eyes import SIDES, Eye
from engine.core.hexes import Hex
from engine.core.names import counted
from engine.core.records import Scored, Thrown
from saves.chronicle import SET_UP, Chronicle, eye_text
from saves.luck import luck_of
from saves.seats import HUMAN
from saves.table import Table
from tui.report.document import Block, Bullets, Document, Figures, Heading, Paragraph, Plot, Position, Series
from tui.scenes import colours_of, scene_of

MARGIN = 3  # hexes around the counters
LUCK = (
    "Each die is credited to the side that it served, such as the one that fired, and scored from 0 for"
    " that side's worst face to 100 for its best. Fair dice average 50. The percentile is the share of as"
    " many fair dice that would have done worse. Every die weighs the same, whatever hung on it. Dice with no"
    " better face, such as a direction, are left out, and so are any that this view of the game never saw."
)


class Account:
    def __init__(self, table: Table, eye: Eye) -> None:
        self.table, self.game, self.sides = table, table.game, table.game.sides
        self.chronicle, self.view = Chronicle(table, eye), table.game.view(eye)
        self.colours, self.score = colours_of(table.game), self.view.score()
        self.pictures = {turn: self.chronicle.picture(at) for turn, at in self.chronicle.turn_ends.items()}
        self.turn, self.verdict = self.chronicle.episodes[-1].turn, self.view.progress.verdict
        # A turn that is under way has not been scored.
        self.scores = self.chronicle.scores | {self.turn: Scored(self.turn, *self.score[:2])}
        if self.turn == SET_UP:
            self.scores = {SET_UP: self.scores[SET_UP]}

    def document(self) -> Document:
        title, board = self.game.briefing(self.game.kit).title, self.game.board
        stacks = (stack for picture in self.pictures.values() for stack in picture.items())
        used = {hex for hex, pieces in stacks if any(piece.id for piece in pieces) and hex in board.grid}
        near = [each for hex in used for each in board.grid.within(hex, MARGIN) if each in board.part]
        area = board.grid.cut_to([*near, *used]) if used else board.part
        blocks = [*self._opening(), *self._points(), *self._losses(), *self._luck(), *self._turns()]
        credit = Paragraph(f"Written by Hexfront. {board.data.credit}", "aside")
        return Document(f"{title}: after-action report", self.sides, board, list(area), [*blocks, credit])

    def _opening(self) -> Iterator[Block]:
        game, progress = self.game, self.view.progress
        seats = (
            name if player == HUMAN else f"{name} (computer: {player})"
            for name, player in zip(self.sides, self.table.players, strict=True)
        )
        seen = eye_text(self.table, self.chronicle.eye)
        yield Paragraph(f"{game.title}. {' against '.join(seats)}, {seen}.", "aside")
        if game.options:
            options = ", ".join(f"{key} ({value})" for key, value in game.options.items())
            yield Paragraph(f"Optional rules: {options}.", "aside")
        unfinished = f"The game is not over: it stands at turn {progress.turn}, {progress.phase}."
        yield Paragraph(self.verdict.summary if self.verdict else unfinished, "verdict")
        yield _outline(self.view.standing_lines())

    def _series(self, pairs: Sequence[Sequence[float]]) -> list[Series]:
        return [Series(self.sides[s], self.colours[s], [pair[s] for pair in pairs]) for s in SIDES]

    def _points(self) -> Iterator[Block]:
        series = self._series([each.points for each in self.scores.values()])
        yield Heading(2, "Victory points")
        if scoring := [each for each in series if any(each.values)]:
            yield Paragraph("What each side would have scored, had the game ended with that turn.", "aside")
            yield Plot("Victory points by turn", list(self.scores), scoring)
        else:
            yield Paragraph("Neither side has scored any.")

    def _losses(self) -> Iterator[Block]:
        lost = self.score.lost
        yield Heading(2, "Losses")
        totals = []
        for side in SIDES:
            kinds = ", ".join(f"{n} × {kind}" for kind, n in self.view.casualties(side).most_common())
            total = counted(self.score.losses[side], lost.removesuffix("s"))
            totals.append(f"{self.sides[side]}: {f'{total} ({kinds})' if kinds else 'none'}.")
        yield Bullets(totals)
        if any(self.score.losses):
            yield Paragraph(f"The {lost} that each side had lost by the end of each turn.", "aside")
            series = self._series([each.losses for each in self.scores.values()])
            yield Plot("Losses by turn", list(self.scores), series)
        rows, before = [], (0, 0)
        for turn, scored in self.scores.items():
            losses = (str(scored.losses[side] - before[side]) for side in SIDES)
            rows.append([self._title(turn), *losses, *(f"{points:g}" for points in scored.points)])
            before = scored.losses
        head = [*(f"{name} {lost} lost" for name in self.sides), *(f"{name} VP" for name in self.sides)]
        yield Figures(["When", *head], rows)

    def _luck(self) -> Iterator[Block]:
        def row(what: str, dice: list[Thrown], wanted: str) -> list[str]:
            luck = luck_of(dice)
            percentile = f"{min(max(100 * luck.beats, 1), 99):.0f}" if luck.telling else ""
            return [what, wanted, str(luck.dice), f"{100 * luck.merit:.0f}", percentile, luck.words]

        yield Heading(2, "The dice")
        for side in SIDES:
            dice = sorted((each for each in self.chronicle.dice if each.side == side), key=_purpose)
            if not dice:
                yield Paragraph(f"No die has served the {self.sides[side]} side.")
                continue
            rows = [
                row(purpose, list(some), "high" if high else "low")
                for (purpose, high), some in groupby(dice, _purpose)
            ]
            head = [f"{self.sides[side]} dice", "Good is", "Rolled", "Average", "Percentile", "Luck"]
            yield Figures(head, [row("All", dice, ""), *rows])
        yield Paragraph(LUCK, "aside")

    def _turns(self) -> Iterator[Block]:
        yield Heading(2, "Turn by turn")
        yield Paragraph("Each map shows the top counter of each hex as the turn ended.", "aside")
        told = {turn: list(each) for turn, each in groupby(self.chronicle.episodes, lambda each: each.turn)}
        before: Picture = {}
        for turn, picture in self.pictures.items():
            if turn == SET_UP and not picture and len(self.pictures) > 1:
                continue
            yield Heading(3, self._title(turn))
            yield Position(self._title(turn), scene_of(self.game, picture), self._trails(before, picture))
            if lines := [each.event.line() for each in told.get(turn, ()) if not each.event.heading]:
                yield Bullets(lines, f"The log: {counted(len(lines), 'event')}")
            before = picture

    def _title(self, turn: int) -> str:
        return (
            "Set-up"
            if turn == SET_UP
            else f"Turn {turn}" + ", so far" * (turn == self.turn and not self.verdict)
        )

    def _trails(self, before: Picture, now: Picture) -> dict[tuple[Hex, Hex], str]:
        was = {(piece.side, piece.id): hex for hex, pieces in before.items() for piece in pieces if piece.id}
        return {
            (start, hex): self.colours[piece.side]
            for hex, pieces in now.items()
            for piece in pieces
            if (start := was.get((piece.side, piece.id), hex)) != hex
        }


def _outline(lines: Sequence[str]) -> Bullets:
    """A line that starts with a dash belongs to the one above."""
    items: list[str] = []
    under: dict[int, list[str]] = {}
    for text in lines:
        if items and text.startswith("- "):
            under.setdefault(len(items) - 1, []).append(text.removeprefix("- "))
        else:
            items.append(text)
    return Bullets(items, under=under)


def _purpose(thrown: Thrown) -> tuple[str, bool]:
    return thrown.purpose, thrown.high
