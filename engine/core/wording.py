"""Areas and distances in plain words."""

import re

from engine.core.names import listed


def area_text(area: str) -> str:
    """An area as a phrase that can follow a verb."""
    phrases = []
    for part in filter(None, (" ".join(part.split()) for part in area.split(","))):
        if found := re.match(r"within ([0-9]+) of ", part):
            phrases.append(f"within {hexes(int(found[1]))} of {part[found.end() :]}")
        elif re.match(r"anywhere|not |(north|south|east|west)(-\w+)? of ", part):
            phrases.append(part)
        else:
            phrases.append(f"on the {part}" if re.match(r"\w+ edge", part) else f"in {part}")
    return listed(phrases, "or")


def hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"
