"""A host's state folder with one file damaged, and players in its lobby. No port is opened."""

import tarfile

from saves.club import Club
from saves.format import FORMAT
from saves.table import Table
from tools.freeze_mail_and_host import TESTS
from tools.fuzz.case import Case
from tools.fuzz.damage import damaged_toml, scrambled
from tools.fuzz.screens import Screen, hammer
from tools.fuzz.sessions import quick_computer
from tools.fuzz.use import command
from tui.hexmap import Look
from tui.host.server import Host, host_key
from tui.host.visit import Visit

ROUNDS = 30


def _club(case: Case) -> Club:
    with tarfile.open(TESTS / f"host/frozen/format-{FORMAT}.tar.xz") as tar:
        tar.extractall(case.folder, filter="data")
    return Club(case.folder / "state")


def _visit(case: Case, host: Host, names: list[str], rounds: int, gestures: int) -> None:
    screens = [Screen(case, Visit(host, name, Look.ASCII)) for name in names]
    for screen in screens:
        screen.shell.show_menu()
        screen.shell.press(case.rng.choice("112cwn"))
    with quick_computer():
        for _ in range(rounds):
            screen = case.rng.choice(screens)
            screen.shell.refresh()
            hammer(case, screen, gestures)
            host.do_round()


def host(case: Case) -> None:
    rng, club = case.rng, _club(case)
    listed = case.folder / "authorized_keys"
    key = club.members()[0].keys[0]
    listed.write_text(f"# The club\n{key} Ann\n")
    records = sorted(club.path.glob("*/*.toml"))
    path = rng.choice([*records, *sorted(club.path.glob("fixtures/*")) * 3, listed, club.path / "host_key"])
    case.notes.append(f"in {path.relative_to(case.folder)}")
    whole = path.suffix != ".toml" or path.parent.name == "saves"
    case.write(path, (scrambled if whole else damaged_toml)(case, path.read_bytes()))
    served = Host(Club(club.path), listed, guests=True)
    with case.refusable():
        host_key(club.path / "host_key")
    served.roll.name_of(key)
    served.club.redeem((case.folder / "invitation").read_text(), key)
    command(case, "host", rng.choice(["players", "games"]), "--state", club.path)
    _visit(case, served, ["Ann", "Bob"], 3, 5)


def lobby(case: Case) -> None:
    club = _club(case)
    _visit(case, Host(club, None, guests=True), ["Ann", "Bob", "Bob", "Di", ""], ROUNDS, 6)
    for path in club.path.glob("saves/*.toml"):
        Table.open(path)
