"""`new` and `order`: playing from a script."""

from pathlib import Path

from engine.core.decisions import DONE
from engine.core.errors import DataError, HexfrontError
from engine.core.names import counted
from saves.errors import RefusedBatch
from saves.table import Table
from tui.commands.arguments import read_dice, read_options, read_side
from tui.commands.guarding import guarded
from tui.commands.output import complain, say
from tui.commands.show import event_lines, status_line


def new_game(
    scenario: str,
    save: Path,
    seed: int | None,
    options: list[str],
    deploy: bool,
    force: bool,
    data: Path | None,
) -> None:
    with Table.new(scenario, seed=seed, options=read_options(options), data=data) as table:
        game = table.game
        if deploy:
            _take_suggested_set_up(table)
        table.save_as(save, force=force)
        say(f"Started {game.briefing(game.kit).title} in {save}.", status_line(table))


def _take_suggested_set_up(table: Table) -> None:
    """With the parts that a passive player would leave out, such as mines and blown bridges."""
    game, suggested = table.game, list[str]()
    while game.state.phase == "Set-up":
        side = game.waiting_for()[0]
        decision = game.decision(side)
        assert decision is not None
        least = decision.passive(table.rng(side))
        suggested = decision.suggestion(table.rng(side)) if least == [DONE] and not suggested else []
        table.give(side, *suggested or least)


def give_orders(save: Path, side_name: str, orders: list[str], dice: str | None, auto: str | None) -> None:
    if orders and auto is not None:
        raise DataError("Give orders or --auto, not both.")
    with guarded(Table.open(save)) as table:
        side, start = read_side(side_name, table.game.sides), len(table.history)
        table.next_dice = [] if dice is None else read_dice(dice)
        if not orders and auto is None and not (table.next_dice and table.wanted_die()):
            raise DataError("Give at least one order, or --auto PLAYER.")
        # The report is made before the save and printed after it: a fault in either leaves no trace.
        refusal = ""
        with table.one_save():
            try:
                if auto is None:
                    table.give(side, *orders)
                else:
                    table.play_out(side, auto)
            except RefusedBatch as refused:
                refusal = _explained(refused, len(orders))
            lines = [*event_lines(table, side, start), *[status_line(table, side)] * (not refusal)]
        say(*lines)
        if refusal:
            raise HexfrontError(refusal)
        if table.next_dice:
            complain(f"These dice were not needed: {', '.join(map(str, table.next_dice))}.")


def _explained(refused: RefusedBatch, given: int) -> str:
    if given == 1:
        return str(refused.refusal)
    outcome = "No order was kept."
    if refused.standing:
        outcome = f"The first {counted(refused.standing, 'order')} could not be taken back."
    return f"{refused.order[:60]!r} is refused: {refused.refusal} {outcome}"
