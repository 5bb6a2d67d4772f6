"""`odds`: an attack worked out from words on the command line."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from engine.core.errors import DataError, unknown
from engine.core.names import folded, match
from engine.core.reckoning import YES, Attack, Field, Reckoning, chosen
from scenarios import catalogue
from tui.commands.output import columns, say, say_json
from tui.commands.printed import print_lines, text_width
from tui.reckonings import attacks_of, field_help, spread_lines, working_lines
from tui.text import line, wrapped


def work_out(
    name: str, words: Sequence[str], helping: bool, as_json: bool, ascii: bool, data: Path | None
) -> None:
    game = match("game", name, catalogue.GAMES)
    if not (words or helping or as_json) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        _open_screen(game, ascii, data)
        return
    attacks = attacks_of(game, catalogue.load_figures(game, data))
    attack = attacks[chosen("kind of attack", words[0], attacks)] if words else None
    if attack and words[1:] and not helping:
        _print_reckoning(attack, attack.reckon(read_words(attack, words[1:])), as_json)
    elif as_json:
        say_json([_described(each) for each in ([attack] if attack else attacks.values())])
    elif attack:
        say(attack.summary, "")
        rows = columns((field.name, field_help(field)) for field in attack.fields)
        print_lines(wrapped(map(line, rows), text_width(), 4))
        say("", f"For example: {example(game, attack)}")
    else:
        say(*columns((each.name, each.summary) for each in attacks.values()))
        say("", f"hexfront odds {game} KIND lists the fields of one. For example:")
        say(example(game, next(iter(attacks.values()))))


def example(game: str, attack: Attack) -> str:
    pairs = (f"{name}={shlex.quote(value)}".replace("'", '"') for name, value in attack.example.items())
    return " ".join(["hexfront odds", game, attack.name, *pairs])


def read_words(attack: Attack, words: Sequence[str]) -> dict[str, str]:
    """Each is NAME=VALUE or --NAME VALUE; or a switch's name, a choice, or the value of the next field."""
    fields, typed, bare, rest = {field.name: field for field in attack.fields}, {}, [], list(words)
    while rest:
        word = rest.pop(0)
        name, equals, value = word.partition("=")
        if not (equals or word.startswith("--") or _is_switch(fields, word)):
            bare.append(word)
            continue
        field = fields[chosen("field", name, fields)]
        if not equals and not field.is_switch and not rest:
            raise DataError(f"{field.name} needs a value: {field.help}.")
        if field.name in typed:
            raise DataError(f"{field.name} is given twice. Part several values with commas.")
        typed[field.name] = value if equals else YES if field.is_switch else rest.pop(0)
    for word in bare:
        typed[_meant(attack, typed, word).name] = word
    return typed


def _is_switch(fields: Mapping[str, Field], word: str) -> bool:
    return any(field.is_switch and folded(name) == folded(word) for name, field in fields.items())


def _meant(attack: Attack, typed: Mapping[str, str], word: str) -> Field:
    """The field that has this word among its choices, or else the next of those that lead the list."""
    empty = [field for field in attack.fields if field.name not in typed and not field.is_switch]
    for field in empty:
        if folded(word) in map(folded, field.choices):
            return field
    leading = [field for at, field in enumerate(attack.fields) if at < 2 or field.default is None]
    if found := next((field for field in leading if field in empty), None):
        return found
    known = [each for field in attack.fields for each in (field.name, *field.choices[field.is_switch * 2 :])]
    if folded(word) in map(folded, known) or not get_close_matches(word[:60].lower(), known):
        raise DataError(f"What is {word[:40]!r}? Write NAME=VALUE, and quote a value that has spaces.")
    raise unknown("word", word, known)


def _described(attack: Attack) -> dict[str, object]:
    fields = [
        {"name": field.name, "help": field.help, "default": field.default, "choices": field.choices}
        for field in attack.fields
    ]
    return {"attack": attack.name, "summary": attack.summary, "fields": fields, "example": attack.example}


def _print_reckoning(attack: Attack, found: Reckoning, as_json: bool) -> None:
    if as_json:
        chances = [
            {
                "table": spread.title,
                "column": name,
                "result": result,
                "ways": ways[result],
                "of": sum(ways.values()),
            }
            for spread in found.spreads
            for name, ways in spread.columns.items()
            for result in spread.results()
            if result in ways
        ]
        say_json(
            {"attack": attack.name, "steps": [step._asdict() for step in found.lines], "chances": chances}
        )
        return
    print_lines(working_lines(found.lines, text_width()))
    for spread in found.spreads:
        print_lines([line(), *spread_lines(spread, text_width())])


def _open_screen(game: str, ascii: bool, data: Path | None) -> None:
    from tui.app import run
    from tui.calculator import calculator
    from tui.commands.drawing import chosen_look

    run(lambda shell: shell.open(calculator(shell, game, shell.quit)), chosen_look(None, ascii), data)
