"""Dice are asked for by the rules and supplied from outside them."""

from hashlib import blake2b

from msgspec import Struct

from engine.core.eyes import EVERYONE, Audience

D6 = (1, 2, 3, 4, 5, 6)


class Request(Struct, frozen=True):
    """One die or one chit. `purpose` tells no more than its audience may know."""

    purpose: str
    case: str
    faces: tuple[int, ...] = D6
    audience: Audience = EVERYONE


class SeededDice(Struct, forbid_unknown_fields=True):
    """Each audience has a stream of its own, so a hidden roll never changes an open one."""

    seed: int
    drawn: dict[str, int] = {}

    def roll(self, request: Request) -> int:
        stream = str(request.audience)
        count = self.drawn.get(stream, 0)
        self.drawn[stream] = count + 1
        digest = blake2b(f"{self.seed}/{stream}/{count}".encode(), digest_size=16).digest()
        return request.faces[int.from_bytes(digest) % len(request.faces)]
