"""The `hexfront` command: it runs one of `tui.commands`, and turns any failure into a plain message."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from getopt import GetoptError, gnu_getopt
from pathlib import Path

from engine.core.errors import HexfrontError
from saves.garbage import collect_seldom
from tui.commands.output import complain, prepare_streams

_EVERYDAY = {
    "show": ["side=", "json", "look=", "ascii"],
    "play": ["computer=", "solitaire", "look=", "ascii"],
    "check": [],
}


def _everyday(command: str, name: str, given: dict[str, str]) -> None:
    look, ascii = given.get("--look"), "--ascii" in given
    if command == "show":
        from tui.commands.show import show_game

        show_game(Path(name), given.get("--side"), "--json" in given, look, ascii)
    elif command == "check":
        from tui.commands.files import check_any

        check_any(Path(name), None)
    else:
        from tui.commands.drawing import chosen_look
        from tui.commands.play import open_game

        computer, solitaire = given.get("--computer"), "--solitaire" in given
        open_game(name, computer, solitaire, False, None, [], chosen_look(look, ascii), None)


def _dispatch(arguments: list[str]) -> int:
    """Typer adds a fifth to start-up, so the menu and the everyday forms of a few commands skip it."""
    if not arguments and "_HEXFRONT_COMPLETE" not in os.environ:  # which a shell sets when Tab is pressed
        from tui.commands.play import open_menu

        open_menu()
        return 0
    if arguments and arguments[0] in _EVERYDAY:
        with suppress(GetoptError):
            pairs, words = gnu_getopt(arguments[1:], "", _EVERYDAY[arguments[0]])
            if len(words) == 1:
                _everyday(arguments[0], words[0], dict(pairs))
                return 0
    from tui.commands.usage import dispatch

    return dispatch(arguments)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except HexfrontError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except Exception as error:
        if os.environ.get("HEXFRONT_DEBUG"):
            raise
        from tui.faults import account

        complain(account(error))
    else:
        return status
    return 1


def main() -> None:
    collect_seldom()
    if sys.argv[1:2] in ([], ["show"], ["play"]):
        gc.disable()  # until the first frame, or the end: all that is made by then is still in use
    prepare_streams()
    status = run()
    try:
        sys.stdout.flush()
    except OSError:
        # Or Python would try again as it exits, and print the failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would go through every object once more as it exits
    sys.exit(status)
