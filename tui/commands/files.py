"""`scenarios`, `check` and `map`: what games are played with."""

from pathlib import Path

from engine.core.board import Board
from engine.core.errors import DataError
from engine.core.hexes import label
from engine.core.names import one
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.format import is_mail, is_save
from saves.table import Table
from scenarios import catalogue
from tui.commands.guarding import guarded
from tui.commands.output import columns, say, say_json


def list_scenarios(as_json: bool) -> None:
    listings = catalogue.listings()
    if as_json:
        say_json([listing._asdict() for listing in listings])
    else:
        say(*columns((id, title, " against ".join(sides)) for id, title, sides in listings))


def check_any(path: Path, data: Path | None) -> None:
    contents = SaveFile(path).read()
    if is_mail(contents, path):
        from saves.mail import post, terms

        say(terms.described(post.read_letter(path)))
        return
    if not is_save(contents):
        say(catalogue.check_file(path, data))
        return
    with guarded(Table.open(path)) as table:
        game = table.game
        try:
            rerun = table.verify()
        except DataError as error:
            raise SaveError(f"{path} opens, but {error}") from None
        say(f"{one(game.title)} save: {game.briefing(game.kit).title}, turn {game.state.turn}.")
        if rerun:
            say("Its history re-runs to the same events and state.")
        else:
            say("Its history was played under another revision of the rules, so it was not re-run.")


def print_map(game: str, as_json: bool, look: str | None, ascii: bool, data: Path | None) -> None:
    board = Board(catalogue.load_map(game, data))
    if as_json:
        hexes = {
            label(hex): {"terrain": board.terrain_names(hex), "place": board.place_of.get(hex)}
            for hex in board.grid
        }
        say_json({"name": board.data.name, "credit": board.data.credit, "hexes": hexes})
        return
    from tui.commands.drawing import chosen_look, print_board

    chosen = chosen_look(look, ascii)
    say(f"{board.data.name}: {board.grid.columns} hexes across and {board.grid.rows} down", "")
    print_board(board, chosen)
    places = sorted(board.places.items())
    say("", *columns((name, " ".join(map(label, hexes))) for name, hexes in places), "", board.data.credit)
