"""The engine against python-chess, taken by turns: python -m benchmarks.engine.

It needs the `bench` extra.
"""

import statistics
from random import Random
from time import process_time

import chess

from benchmarks import SCENARIOS
from engine.core.commander import roll_on
from engine.core.players import RandomPlayer
from saves.garbage import collect_seldom
from scenarios import catalogue

ROUNDS = 7


def chess_rate(rng: Random) -> float:
    start, board = process_time(), chess.Board()
    for _ in range(5000):
        moves = list(board.legal_moves)
        if not moves or board.halfmove_clock >= 100:
            board.reset()
        else:
            board.push(rng.choice(moves))
    return 5000 / (process_time() - start)


def our_rate(scenario: str, rng: Random) -> float:
    """One whole game, each order chosen word by word, with no pictures drawn."""
    game_type, kit = catalogue.load(scenario)
    game, players, given = game_type(kit, {}), [RandomPlayer(rng), RandomPlayer(rng)], 0
    game.drawing, start = False, process_time()
    game.begin()
    roll_on(game, rng)
    while waiting := game.waiting_for():
        for order in players[waiting[0]].orders(game.decision(waiting[0])):
            if waiting[0] in game.waiting_for():
                game.give(waiting[0], order)
                roll_on(game, rng)
                given += 1
    return given / (process_time() - start)


def main() -> None:
    collect_seldom()
    rng = Random(1)
    print("| Scenario | Orders a CPU second | Against python-chess |\n|---|---|---|")
    for scenario in SCENARIOS:
        pairs = [(our_rate(scenario, rng), chess_rate(rng)) for _ in range(ROUNDS)]
        ours, ratio = statistics.median(a for a, _ in pairs), statistics.median(a / b for a, b in pairs)
        print(f"| `{scenario}` | {ours:,.0f} | {ratio:.2f}x |", flush=True)


if __name__ == "__main__":
    main()
