"""Freezes a game by mail of each kind, and a host's state folder. Their keys are made for the purpose.

    python -m tools.freeze_mail_and_host [--replace]

Only missing ones are made. `--replace` is for a format that has not been released.
"""

import os
import shutil
import tarfile
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncssh
from msgspec.structs import replace

from saves.club import Club, Fixture, Member
from saves.format import FORMAT
from saves.seats import HUMAN
from scenarios import catalogue
from tests.mail.pen_pals import joined, play_until
from tui.host.door import key_text
from tui.host.server import HostedTable, host_key

TESTS = Path(__file__).parents[1] / "tests"
BY_MAIL = {"mechwar77/22.1": "quick", "air-and-armor/20.1": "strict", "fifth-corps/rhein-main-raid": "quick"}


def game_by_mail(scenario: str, dice: str, folder: Path) -> None:
    """A letter on its way, soon after the first die, and both players' identities and journals."""
    sides = next(listing.sides for listing in catalogue.listings() if listing.id == scenario)
    with TemporaryDirectory() as scratch:
        pals = joined(Path(scratch), scenario, sides, "--dice", dice)
        sender, recipient = play_until(*pals, lambda table: any(entry.die for entry in table.history))
        sender.play()
        shutil.copy(sender.send("--note", "Your move"), folder / "letter.toml")
        for name, pal in (("sender", sender), ("recipient", recipient)):
            shutil.copytree(pal.home, folder / name / "home", ignore=shutil.ignore_patterns("last-game"))


def state_folder(folder: Path) -> None:
    """Every kind of record: a player, a removed one, an invitation, a challenge and a game with chat."""
    club, key = Club(folder / "state"), asyncssh.generate_private_key("ssh-ed25519")
    club.create()
    key.write_private_key(folder / "ann")
    (folder / "fingerprint").write_text(host_key(club.path / "host_key").get_fingerprint())
    (folder / "invitation").write_text(club.invite("Bob"))
    club.store_member(Member("Ann", [key_text(key)], {"mouse": False, "zoom": 2, "keys": {"u": "f2"}}))
    club.store_member(Member("Cy", barred=True))
    sides, players = ("Israeli", "Egyptian"), (HUMAN, HUMAN)
    challenge = Fixture("00000a", "mechwar77/22.1", "Sinai", sides, players, ("", "Bob"))
    club.store_fixture(challenge)
    game = replace(challenge, id="00000b", names=("Ann", "Bob"), chat=[("Bob", "Good luck")])
    club.store_fixture(game)
    HostedTable.new(game.scenario, seed=1, path=club.save_path(game.id))


def freeze(archive: Path, fill: Callable[[Path], None]) -> None:
    def anonymous(info: tarfile.TarInfo) -> tarfile.TarInfo:
        return info.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)

    archive.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        fill(Path(folder))
        with tarfile.open(archive, "w:xz") as tar:
            tar.add(folder, ".", filter=anonymous)
    print(f"{archive.relative_to(TESTS.parent)}: {archive.stat().st_size:,} bytes")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    replacing = parser.parse_args().replace
    wanted: dict[Path, Callable[[Path], None]] = {
        TESTS / f"mail/frozen/format-{FORMAT}/{id.split('/')[0]}.tar.xz": partial(game_by_mail, id, dice)
        for id, dice in BY_MAIL.items()
    }
    wanted[TESTS / f"host/frozen/format-{FORMAT}.tar.xz"] = state_folder
    with TemporaryDirectory() as os.environ["HEXFRONT_HOME"]:  # none of the user's own data gets in
        for archive, fill in wanted.items():
            if replacing or not archive.exists():
                freeze(archive, fill)
