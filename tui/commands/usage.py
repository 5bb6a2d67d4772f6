"""The commands and their options. Each imports what it needs when it runs, so that all start quickly."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tui.commands import completion, host_usage, looking_back_usage, mail_usage
from tui.commands.output import complain, say
from tui.commands.parameters import Ascii, Data, Game, Json, LookName, Options, Save, Scenario, Seed

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.add_typer(mail_usage.app, name="mail")
app.add_typer(host_usage.app, name="host")


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context, version: Annotated[bool, Option("--version", help="Print the version.")] = False
) -> None:
    """Cold War board wargames, with every rule enforced. With no command, opens the menu."""
    if version:
        from importlib.metadata import version as installed

        say(f"hexfront {installed('hexfront')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from tui.commands.play import open_menu

        open_menu()


@app.command()
def scenarios(as_json: Json = False) -> None:
    """List the scenarios."""
    from tui.commands.files import list_scenarios

    list_scenarios(as_json)


@app.command()
def new(
    scenario: Scenario,
    save: Save,
    seed: Seed = None,
    options: Options = None,
    deploy: Annotated[bool, Option("--deploy", help="Take the suggested set-up for both sides.")] = False,
    force: Annotated[bool, Option("--force", help="Replace SAVE if it exists.")] = False,
    data: Data = None,
) -> None:
    """Start a game."""
    from tui.commands.orders import new_game

    new_game(scenario, save, seed, options or [], deploy, force, data)


@app.command()
def play(
    game: Annotated[
        str,
        Argument(
            metavar="SAVE|SCENARIO",
            help="A save or mail file, or a scenario to start.",
            autocompletion=completion.scenarios,
        ),
    ],
    computer: Annotated[str | None, Option(metavar="SIDE", help="The computer plays this side.")] = None,
    level: Annotated[
        str, Option(metavar="PLAYER", help="Which computer player.", autocompletion=completion.players)
    ] = "veteran",
    solitaire: Annotated[bool, Option("--solitaire", help="Play with both sides open.")] = False,
    typed_dice: Annotated[bool, Option("--typed-dice", help="Roll real dice and type them in.")] = False,
    seed: Seed = None,
    options: Options = None,
    ascii: Ascii = False,
    look: LookName = None,
    data: Data = None,
) -> None:
    """Open a game on screen."""
    from tui.commands.drawing import chosen_look
    from tui.commands.play import open_game

    open_game(
        game, computer, solitaire, typed_dice, seed, options or [], chosen_look(look, ascii), data, level
    )


@app.command()
def learn(
    game: Annotated[
        str | None,
        Argument(
            metavar="[GAME]", help="By default, a choice of the three.", autocompletion=completion.games
        ),
    ] = None,
    ascii: Ascii = False,
    look: LookName = None,
) -> None:
    """Play a guided first battle."""
    from tui.commands.drawing import chosen_look
    from tui.commands.play import open_lesson

    open_lesson(game, chosen_look(look, ascii))


@app.command()
def show(
    save: Save,
    side: Annotated[str | None, Option("--side", metavar="SIDE", help="By default, a spectator.")] = None,
    as_json: Json = False,
    ascii: Ascii = False,
    look: LookName = None,
) -> None:
    """Print a game as one side knows it."""
    from tui.commands.show import show_game

    show_game(save, side, as_json, look, ascii)


@app.command()
def order(
    save: Save,
    side: Annotated[str, Option("--side", metavar="SIDE", help="The side that gives the orders.")],
    orders: Annotated[list[str] | None, Argument(metavar="ORDER", help="One order an argument.")] = None,
    dice: Annotated[str | None, Option(metavar="3,5", help="The next dice, in place of the seed's.")] = None,
    auto: Annotated[
        str | None,
        Option(metavar="PLAYER", help="Let a computer player decide.", autocompletion=completion.players),
    ] = None,
) -> None:
    """Give orders, and print what happens."""
    from tui.commands.orders import give_orders

    give_orders(save, side, orders or [], dice, auto)


@app.command()
def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A scenario, data or save file.")], data: Data = None
) -> None:
    """Validate a file, and re-run a save's history."""
    from tui.commands.files import check_any

    check_any(file, data)


@app.command()
def rules(
    game: Game,
    words: Annotated[list[str] | None, Argument(metavar="[CASE|WORDS...]", help="What to find.")] = None,
    as_json: Json = False,
    ascii: Ascii = False,
    look: LookName = None,
    data: Data = None,
) -> None:
    """Look a rule up. With nothing to find, opens the lookup screen."""
    from tui.commands.rules import look_up

    look_up(game, " ".join(words or ()), as_json, look, ascii, data)


@app.command()
def chart(
    game: Game,
    name: Annotated[list[str] | None, Argument(metavar="[NAME]", help="A chart's name or case.")] = None,
    as_json: Json = False,
    data: Data = None,
) -> None:
    """Print a chart, or all of a game's charts."""
    from tui.commands.rules import print_charts

    print_charts(game, " ".join(name or ()), as_json, data)


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def odds(
    context: typer.Context,
    game: Annotated[
        str | None,
        Argument(
            metavar="GAME",
            help="mechwar77, air-and-armor or fifth-corps. Alone, it opens the screen.",
            autocompletion=completion.games,
        ),
    ] = None,
    words: Annotated[
        list[str] | None, Argument(metavar="KIND NAME=VALUE...", help="See hexfront odds GAME --help.")
    ] = None,
    as_json: Json = False,
    ascii: Ascii = False,
    data: Data = None,
    helping: Annotated[bool, Option("--help", "-h", help="List a game's attacks, or one's fields.")] = False,
) -> None:
    """Work out an attack's exact odds, with no game open."""
    from tui.commands.odds import work_out

    if game is not None:
        work_out(game, words or [], helping, as_json, ascii, data)
    elif helping:
        say(context.get_help())
    else:
        context.fail("Missing argument 'GAME'.")


@app.command("map")
def map_(
    game: Game,
    as_json: Json = False,
    ascii: Ascii = False,
    look: LookName = None,
    data: Data = None,
) -> None:
    """Print a game's map."""
    from tui.commands.files import print_map

    print_map(game, as_json, look, ascii, data)


@app.command()
def simulate(
    scenario: Scenario,
    games: Annotated[int, Option(metavar="N", min=1, max=1_000_000, help="How many games.")] = 1,
    seed: Annotated[int | None, Option(metavar="N", help="The first game's seed; each adds one.")] = None,
    players: Annotated[
        str, Option(metavar="A,B", help="In the order of the sides.", autocompletion=completion.players)
    ] = "random,random",
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Games at once; by default one a core.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a row for each game here.")] = None,
    keep: Annotated[Path | None, Option(metavar="DIR", help="Write each game's save here.")] = None,
    options: Options = None,
    as_json: Json = False,
    data: Data = None,
) -> None:
    """Play whole games between computer players."""
    from tui.commands.simulate import simulate_games

    simulate_games(scenario, games, seed, players, jobs, keep, options or [], as_json, data, csv)


app.command()(looking_back_usage.replay)
app.command()(looking_back_usage.report)
app.command()(host_usage.serve)


def dispatch(arguments: Sequence[str]) -> int:
    try:
        status: int | None = app(arguments, prog_name="hexfront", standalone_mode=False)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "hexfront")
        complain(f"{error.format_message().rstrip('.')}. See {command} --help.".replace("?.", "?"))
        return error.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    return status or 0
