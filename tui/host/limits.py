"""What a host allows. docs/hosting.md lists the same figures."""

from typing import NamedTuple


class Limits(NamedTuple):
    connections: int = 256
    guests: int = 128
    logging_in: int = 32  # connections that are not yet logged in, from one address
    screens: int = 4  # of one player; a further one closes their oldest
    login_seconds: float = 30
    keys_offered: int = 12  # in one connection
    failed_logins: int = 20  # from one address in a minute
    games: int = 20  # one player's unfinished games and challenges
    events_a_second: float = 50  # keys and mouse events, after a burst of
    burst: int = 200
    backlog: int = 8192  # bytes of input that have not been dealt with, or of one paste
    unsent: int = 65_536  # bytes of output, beyond which frames are dropped
    smallest: tuple[int, int] = (20, 10)
    largest: tuple[int, int] = (250, 80)
    idle_seconds: float = 3600
    keepalive_seconds: float = 30  # three that go unanswered end the connection
