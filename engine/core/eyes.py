"""Who is looking, and who may know."""

Side = int  # 0 is the First Player, 1 the Second
Eye = int  # a Side, SPECTATOR or REFEREE
Audience = int  # a set of eyes, one bit each

SIDES: tuple[Side, Side] = (0, 1)
SPECTATOR: Eye = 2  # knows only what both sides know
REFEREE: Eye = 3  # knows everything: solitaire play, and a finished game
EYES = (*SIDES, SPECTATOR, REFEREE)

EVERYONE: Audience = 0b1111
NOBODY: Audience = 1 << REFEREE


def only(side: Side) -> Audience:
    return 1 << side | NOBODY


def hears(eye: Eye, audience: Audience) -> bool:
    return bool(audience >> eye & 1)


def privy(eye: Eye, side: Side) -> bool:
    """Whether `eye` may know the secrets of `side`."""
    return eye in (side, REFEREE)
