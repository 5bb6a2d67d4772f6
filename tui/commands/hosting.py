"""`serve`, and the `host` commands with which its owner runs a club."""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from engine.core.errors import DataError, HexfrontError
from engine.core.names import counted
from saves.club import Club, tidy_name
from scenarios import catalogue
from scenarios.folders import user_folder
from tui.commands.output import columns, complain, say, say_json
from tui.scenes import package_of


def serve(address: str, port: int, state: Path | None, listed: Path | None, guests: bool) -> None:
    from filelock import FileLock, Timeout

    # Textual would take these for every player's. It reads some of them as it is imported.
    for name in [name for name in os.environ if name == "NO_COLOR" or name.startswith("TEXTUAL")]:
        del os.environ[name]
    club = Club(state or user_folder("host"), logging.getLogger("hexfront").warning)
    club.create()
    logging.basicConfig(stream=sys.__stderr__, format="%(asctime)s %(levelname)s %(message)s")
    try:
        with FileLock(club.path / "host.lock", timeout=0), suppress(KeyboardInterrupt):
            asyncio.run(_serve(club, address, port, listed, guests))
    except Timeout:
        raise HexfrontError(f"Another host is already using {club.path}.") from None


async def _serve(club: Club, address: str, port: int, listed: Path | None, guests: bool) -> None:
    from tui import workers
    from tui.host.door import GUEST, authorized_keys
    from tui.host.server import Host

    if listed and (faults := authorized_keys(listed)[1]):
        raise DataError(faults[0])
    _load_games()
    host, stop = Host(club, listed, guests), asyncio.Event()
    try:
        server = await host.listen(address, port)
    except OSError as error:
        raise HexfrontError(f"Cannot listen on {address}, port {port}: {error.strerror or error}.") from None
    with suppress(NotImplementedError):  # Windows has only Ctrl-C
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    ssh, where = (
        f"ssh -C -p {server.get_port()}",
        "THIS-MACHINE" if address in ("0.0.0.0", "::", "") else address,
    )
    say(
        f"Hexfront is hosting from {club.path}",
        f"Host key: {host.key.get_fingerprint()}",
        f"Players: {ssh} {where}",
    )
    say(*[f"Guests: {ssh} {GUEST}@{where}"] * guests)
    say(*["Nobody can play yet: see hexfront host invite, or --authorized-keys."] * (not club.members()))
    sys.stdout.flush()
    try:
        await stop.wait()
    finally:
        server.close()
        await host.close()
        workers.dismiss()


def _load_games() -> None:
    """Before anybody is there to wait for it. What is loaded now lasts, so collections need not visit it."""
    for name in catalogue.GAMES:
        import_module(f"{package_of(name)}.presenter")
        catalogue.game_named(name)
    gc.collect()
    gc.freeze()
    # Young collections stay a few milliseconds long, and the host's rounds do the whole ones.
    gc.set_threshold(5_000, 4, 2_000)


def _club(state: Path | None) -> Club:
    club = Club(state or user_folder("host"), complain)
    if not (club.path / "players").is_dir():
        raise DataError(
            f"{club.path} is not a host's state folder. Give --state, or run hexfront serve first."
        )
    return club


def invite(name: str, state: Path | None) -> None:
    club = Club(state or user_folder("host"))
    club.create()
    code = club.invite(name)
    say(code, f"It admits one key, once, as the SSH user name: ssh -C -p PORT {code}@HOST")
    say("Someone who has no SSH key makes one first, with ssh-keygen.")
    if member := club.member(tidy_name(name)):
        say(f"{member.name} has played here before: whoever uses the code takes over that player's games.")


def list_players(state: Path | None, as_json: bool) -> None:
    club = _club(state)
    rows = [(each.name, "removed" if each.barred else "player") for each in club.members()]
    rows += [(each.name, "invited") for each in club.invitations()]
    if as_json:
        say_json([{"name": name, "status": status} for name, status in rows])
    else:
        say(*columns(rows) or ["There are no players yet."])


def list_games(state: Path | None, as_json: bool) -> None:
    club, games = _club(state), []
    for fixture in club.fixtures():
        progress = club.progress(fixture)
        status = "challenge" if fixture.empty_seat is not None else "damaged"
        if progress:
            status = "finished" if progress.over else "playing"
        games.append((fixture, status))
    if as_json:
        say_json(
            [{"id": f.id, "scenario": f.scenario, "names": f.names, "status": status} for f, status in games]
        )
    else:
        say(*columns((f.id, status, f.line()) for f, status in games) or ["There are no games yet."])


def remove_player(name: str, state: Path | None) -> None:
    club = _club(state)
    club.remove_member(name)
    left = sum(fixture.side_of(name.strip()) is not None for fixture in club.fixtures())
    say(f"{name} is removed." + f" The host still has {counted(left, 'game')} of theirs." * bool(left))


def remove_game(id: str, state: Path | None) -> None:
    _club(state).remove_game(id)
    say(f"Game {id} is removed.")
