"""Order text, nearly right or far from it, against live decisions."""

from random import Random

from engine.core.decisions import Decision, split
from engine.core.players import completed
from tools.fuzz import samples
from tools.fuzz.case import Case
from tools.fuzz.damage import TEXTS, altered
from tools.fuzz.screens import Screen
from tools.fuzz.use import look, play, reopens
from tui.order_line import order_line


def orders(case: Case) -> None:
    rng, table = case.rng, samples.table_of(samples.some_save(case))
    game, words = table.game, [word for entry in table.history[-200:] for word in entry.order.split()]
    screen = Screen(case)
    for _ in range(6):
        if not (sides := table.waiting_for()):
            play(case, table, 1)
            continue
        side = rng.choice(sides)
        view, before = game.view(side), game.snapshot()
        words += [row.id for row in view.unit_rows()]
        case.inputs["game.toml"], legal = table.encoded, []
        for _ in range(25):
            decision = view.standing_orders() if rng.random() < 0.05 else game.decision(side)
            assert decision
            case.notes[1:] = [repr(order := _stray(rng, decision, words))[:300]]
            case.counts["orders"] += 1
            if refusal := game.refusal(side, order):
                assert refusal.reason.strip()
            elif split(order) != ["resign"]:
                legal.append(order)
        assert game.snapshot() == before, "a refusal changed the game"
        if rng.random() < 0.3:
            screen.shell.sit_at(table)
            for _ in range(8):
                assert screen.shell.sitting
                case.notes[1:] = [f"half typed: {(text := _stray(rng, decision, words))[:300]!r}"]
                screen.shell.sitting.seat = side
                order_line(screen.shell.sitting, []).hint(text[: rng.randint(0, 999)] + rng.choice(["", " "]))
        if legal:
            case.notes[1:] = [repr(order := rng.choice(legal))]
            table.give(side, order)
            case.counts["accepted"] += 1
        play(case, table, rng.randint(1, 3))
    look(game)
    reopens(table)


def _stray(rng: Random, decision: Decision, known: list[str]) -> str:
    words = next(completed(decision, [], rng), "").split()
    if rng.random() < 0.2 and decision.usage:
        words = [rng.choice(decision.usage).split()[0], *words[1:]]
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, chance = rng.randrange(len(words) + 1), rng.random()
        if chance < 0.2:
            del words[at : at + rng.choice([1, 9])]
        elif chance < 0.35:
            words[at:at] = words[max(at - rng.randint(1, 2), 0) : at]
        elif chance < 0.6:
            words[at : at + 1] = [altered(rng, word) for word in words[at : at + 1]]
        else:
            words[at : at + rng.randrange(2)] = [rng.choice(known if known and chance < 0.9 else TEXTS)]
    return rng.choice([" ", " ", " ", "  ", "\t", "\xa0"]).join(words)
