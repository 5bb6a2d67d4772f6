"""The minefields that a scenario lets a side lay before play (29.11), and the bridges blown or built."""

from collections.abc import Iterable
from random import Random

from engine.air_and_armor import bridges, hazards
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.scenario import Stage
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.view import SideView
from engine.air_and_armor.wording import reach_text
from engine.core.bounds import Small
from engine.core.bridges import Bridge, bridge_at
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.verbs import ALL
from engine.core.wording import area_text


class Preparing(Asking):
    """The base of the decisions that carry out a stage of `Theatre.setup`."""

    stage: Small

    def terms(self, at: Situation) -> Stage:
        return at.theatre.setup[self.stage]

    def where(self, at: Situation) -> str:
        return self.terms(at).where or area_text(self.terms(at).area or "anywhere")

    def lingers(self, view: SideView) -> bool:
        return True  # so that the last order can be taken back


# Minefields


class Mine(Order):
    word, usage = "mine", "mine HEX [dummy]"

    @lazy
    def field(self) -> "Minefields":
        assert isinstance(self.step, Minefields)
        return self.step

    @lazy
    def stock(self) -> tuple[int, int]:
        return self.field.stock(self.at)

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest:
            return ["dummy"] * (len(rest) == 1)
        return map(label, self.field.sites(self.at)) if any(self.stock) else ()

    def refusal(self, rest: Words) -> Refusal | None:
        if not rest or (hex := parse_hex(rest[0])) is None or list(rest[1:]) not in ([], ["dummy"]):
            return self.misread()
        if not self.stock[len(rest) - 1]:
            kind = "dummy" if rest[1:] else "real"
            return Refusal(self.at.theatre.scenario.case, f"You have no {kind} minefield left.")
        return self.field.site_refusal(self.at, hex)

    def carry_out(self, game: Play, rest: Words) -> None:
        hex = int(rest[0])
        hazards.lay(game.state, hex, self.side, bool(rest[1:]))
        self.field.laid.append(hex)
        game.tell(Announced(f"A minefield marker is placed in {label(hex)}", "29.11", hex))


class Minefields(Preparing, tag="mines"):
    case, orders = "29.11", (Mine,)

    laid: list[Hex] = []

    def stock(self, at: Situation) -> tuple[int, int]:
        """The real and the dummy markers that are left. Only their owner's view tells them apart."""
        dummies = sum(field.dummy for field in at.state.mines if field.hex in self.laid)
        stage = self.terms(at)
        return max(0, stage.count - len(self.laid) + dummies), max(0, stage.dummies - dummies)

    def site_refusal(self, at: Situation, hex: Hex) -> Refusal | None:
        if hex not in at.theatre.area(self.terms(at).area or "anywhere"):
            return Refusal(at.theatre.scenario.case, f"Minefields go {self.where(at)}.")
        if hazards.minefield(at, hex):
            return Refusal("29.14", f"{label(hex)} has a minefield already.")
        return None

    def sites(self, at: Situation) -> list[Hex]:
        area = at.theatre.area(self.terms(at).area or "anywhere")
        return [hex for hex in sorted(area) if not self.site_refusal(at, hex)]

    def prompt(self, view: SideView) -> str:
        real, dummies = self.stock(view)
        return f"Lay up to {real} real and {dummies} dummy minefields {self.where(view)}, and then say done."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """Hexes and kinds are drawn apart, and laid in the order of the map, which tells nothing."""
        (real, dummies), sites = self.stock(view), [hex for hex in self.sites(view) if not view.at(hex)]
        hinted = view.theatre.area(self.terms(view).suggested)
        rng.shuffle(sites)
        sites.sort(key=lambda hex: (hex not in hinted, hex not in view.board.roads))
        kinds = [""] * real + [" dummy"] * dummies
        rng.shuffle(kinds)
        return [
            f"mine {label(hex)}{kind}" for hex, kind in zip(sorted(sites[: len(kinds)]), kinds, strict=False)
        ]

    def forfeits(self, view: SideView) -> list[str]:
        kinds = zip(self.stock(view), ("real minefield", "dummy minefield"), strict=True)
        return [f"{counted(count, kind)} not laid" for count, kind in kinds if count]


# Bridges


class Demolish(bridges.BridgeList):
    word, usage = "blow", "blow BRIDGE... | blow all"

    def offered(self) -> list[Bridge]:
        assert isinstance(self.step, Demolition)
        return self.step.sites(self.at)

    def why_not(self, bridge: Bridge) -> Refusal:
        assert isinstance(self.step, Demolition)
        reach = reach_text(self.step.terms(self.at).reach)
        return Refusal(self.at.theatre.scenario.case, f"You may blow only standing bridges {reach}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        blown = self.bridges(rest)
        for bridge in blown:
            bridges.destroy(game, bridge)
        game.tell(Announced(f"Blown before play: {', '.join(blown)}", game.theatre.scenario.case))


class Demolition(Preparing, tag="demolish"):
    case, orders = "16", (Demolish,)

    def sites(self, at: Situation) -> list[Bridge]:
        allowed = at.theatre.bridges(self.terms(at).reach)
        return [each for pair in sorted(allowed) if at.carries_road(each := bridge_at(*pair))]

    def prompt(self, view: SideView) -> str:
        return f"Declare any bridges {reach_text(self.terms(view).reach)} blown, and then say done."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        hinted = {bridge_at(*pair) for pair in view.theatre.suggested_hexsides(self.terms(view))}
        return [f"blow {bridge}" for bridge in self.sites(view) if bridge in hinted]


class Span(bridges.BridgeList):
    word, usage = "bridge", "bridge HEXSIDE..."

    @lazy
    def site(self) -> "Bridging":
        assert isinstance(self.step, Bridging)
        return self.step

    def offered(self) -> list[Bridge]:
        return self.site.sites(self.at)

    def why_not(self, bridge: Bridge) -> Refusal:
        place = f"{reach_text(self.site.terms(self.at).reach)}, with both ends {self.site.where(self.at)}"
        return Refusal(self.at.theatre.scenario.case, f"A bridge goes {place}, where none stands.")

    def candidates(self, rest: Words) -> Iterable[str]:
        more = len(rest) < self.site.left
        return [each for each in super().candidates(rest) if each != ALL] if more else ()

    def refusal(self, rest: Words) -> Refusal | None:
        if len(self.bridges(rest)) > self.site.left:
            return Refusal(
                self.at.theatre.scenario.case, f"You have {counted(self.site.left, 'bridge')} left."
            )
        return super().refusal(rest)

    def carry_out(self, game: Play, rest: Words) -> None:
        built = self.bridges(rest)
        game.state.military += built
        self.site.left -= len(built)
        game.tell(Announced(f"Military bridges are placed at {', '.join(built)}", game.theatre.scenario.case))


class Bridging(Preparing, tag="bridge"):
    """31.56. Even beside a blown bridge the marker is a military bridge, and carries no road."""

    case, orders = "28.23", (Span,)

    left: Small

    def sites(self, at: Situation) -> list[Bridge]:
        stage = self.terms(at)
        pairs = filter(at.theatre.area(stage.area or "anywhere").issuperset, at.theatre.hexsides(stage.reach))
        return [each for pair in sorted(pairs) if not at.spanned(each := bridge_at(*pair))]

    def prompt(self, view: SideView) -> str:
        place = f"{reach_text(self.terms(view).reach)}, with both ends {self.where(view)}"
        return f"Put up to {counted(self.left, 'military bridge')} {place}, and then say done."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        hinted = {bridge_at(*pair) for pair in view.theatre.suggested_hexsides(self.terms(view))}
        return [f"bridge {each}" for each in self.sites(view) if each in hinted][: self.left]

    def forfeits(self, view: SideView) -> list[str]:
        return [f"{counted(self.left, 'bridge')} not placed"] * bool(self.left)
