"""The computer players against each other: python -m benchmarks.strength [--games N] [SCENARIO...].

These are the games of `hexfront simulate` with the same seeds and players.
"""

import json
import statistics
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from saves.balance import Rate
from saves.garbage import collect_seldom
from saves.simulation import Match
from scenarios import catalogue

OPPONENTS = ("idle", "random", "recruit")


def play(job: tuple[str, str, str, int]) -> dict:
    scenario, first, second, seed = job
    game_type, kit = catalogue.load(scenario)
    result = Match(scenario, game_type, kit, {}, (first, second)).play(seed)
    sides = game_type.briefing(kit).sides
    winner = sides.index(result.winner) if result.winner else None
    return {"job": list(job), "winner": winner, "moves": result.moves, "slips": result.slips}


def jobs(scenario: str, seed: int, games: int) -> list[tuple[str, str, str, int]]:
    """The strongest opponent gets the most games, since those say the most."""
    found = []
    for opponent, share in zip(OPPONENTS, (4, 2, 1), strict=True):
        for number in range(max(games // share, 1)):
            found += [
                (scenario, *pair, seed + number) for pair in (("veteran", opponent), (opponent, "veteran"))
            ]
    return found + [(scenario, "recruit", "recruit", seed + number) for number in range(2 * games)]


def scores(games: list[dict], players: tuple[str, str], side: int) -> list[float]:
    """A draw counts a half."""
    winners = [game["winner"] for game in games if tuple(game["job"][1:3]) == players]
    return [0.5 if winner is None else float(winner == side) for winner in winners]


def row(title: str, games: list[dict]) -> str:
    cells = []
    for opponent in OPPONENTS:
        first, second = scores(games, ("veteran", opponent), 0), scores(games, (opponent, "veteran"), 1)
        rate = f": {Rate.of(first + second)}" * (opponent != "idle")
        cells.append(f"{sum(first):g}/{len(first)}, {sum(second):g}/{len(second)}{rate}")
    cells.append(str(Rate.of(scores(games, ("recruit", "recruit"), 0))))
    for player in ("recruit", "veteran"):
        moves = [
            t
            for game in games
            for side in (0, 1)
            if game["job"][1 + side] == player
            for t in game["moves"][side]
        ]
        cells.append(f"{statistics.quantiles(moves, n=20, method='inclusive')[-1]:.2f}")
    return f"| {title} | {' | '.join(cells)} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="of veteran against recruit, on each side")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument(
        "--keep", type=Path, help="a file of the games so far, so that a long run can be resumed"
    )
    parser.add_argument("scenarios", nargs="*", default=[each.id for each in catalogue.listings()])
    arguments = parser.parse_args()
    wanted = [job for each in arguments.scenarios for job in jobs(each, arguments.seed, arguments.games)]
    kept = arguments.keep.read_text().splitlines() if arguments.keep and arguments.keep.exists() else []
    played = {tuple(game["job"]): game for game in map(json.loads, kept)}
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        for game in pool.map(play, sorted(set(wanted) - played.keys(), key=lambda job: job[::-1])):
            played[tuple(game["job"])] = game
            if arguments.keep:
                with arguments.keep.open("a") as file:
                    print(json.dumps(game), file=file)
    games = [played[job] for job in wanted]
    print("| Scenario | v. `idle` | v. `random` | v. `recruit` | First side | `recruit`, s | `veteran`, s |")
    print("|---" * 7 + "|")
    for scenario in arguments.scenarios:
        print(row(f"`{scenario}`", [game for game in games if game["job"][0] == scenario]))
    print(row("All", games))
    print(f"{len(games)} games; advice that could not be used: {sum(game['slips'] for game in games)}")


if __name__ == "__main__":
    main()
