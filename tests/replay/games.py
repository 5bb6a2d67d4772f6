"""Random games to look back on. Each is played once, and every test gets a copy."""

from functools import cache

from saves.table import Table

MECHWAR = "mechwar77/22.1"  # the Egyptian counters are face down
SHORTEST = (MECHWAR, "air-and-armor/20.1", "fifth-corps/rhein-main-raid")


@cache
def _played(scenario):
    """The saves at the start of turn 2 and at the end."""
    table, middle = Table.new(scenario, seed=1, players=("random", "random")), None
    for _ in range(5000):
        if not (waiting := table.game.waiting_for()):
            break
        if middle is None and table.game.state.turn == 2:
            middle = table.encoded()
        table.play_computer(waiting[0])
    assert table.game.state.verdict
    return middle, table.encoded()


def _opened(data, folder, name):
    (folder / name).write_bytes(data)
    return Table.open(folder / name)


def unfinished(folder, scenario=MECHWAR, players=("human", "human"), open=False):
    table = _opened(_played(scenario)[0], folder, "unfinished.toml")
    table.reseat(players, open)
    return table


def finished(folder, scenario=MECHWAR):
    return _opened(_played(scenario)[1], folder, "finished.toml")


def face_down(table):
    """The names of the Egyptian units that the Israelis have never been shown."""
    shown = {
        piece.id
        for _, event in table.events_as_heard(0)
        for stack in getattr(event, "hexes", {}).values()
        for piece in stack
        if piece.side == 1
    }
    rows = table.game.view(1).unit_rows()
    names = [f"{row.kind} {row.id}" for row in rows if row.side == 1 and row.hex and row.id not in shown]
    assert names
    return names
