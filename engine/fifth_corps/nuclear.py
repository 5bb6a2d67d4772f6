"""The Nuclear Attack Segment (24.0): the Pact fires, NATO's plots fall, and NATO plots again."""

from collections.abc import Iterable
from functools import cached_property

from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Disclosed
from engine.core.standing import ASK
from engine.core.steps import SideField
from engine.fifth_corps import adm, arsenal, plot_sheet, statics
from engine.fifth_corps.events import Blasted
from engine.fifth_corps.friction import suffer
from engine.fifth_corps.interrupts import NUCLEAR_FIRE, PLOTS
from engine.fifth_corps.play import Asking, Do, Order, Play, RollFor
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Shot, Unit
from engine.fifth_corps.view import SideView


class NuclearSegment(Do, tag="nuclear segment"):
    def run(self, game: Play) -> None:
        game.push(OpenFire(), ResolvePlots(), OpenReply(), OpenPlots())


class Recover(Do, tag="recover"):
    """What lasts only until the end of a side's initial phase (24.32, 24.72)."""

    def run(self, game: Play) -> None:
        adm.lapse(game)
        for unit in game.of(game.phasing):
            unit.stunned = False


def strike(game: Play, side: Side, shot: Shot) -> None:
    """24.22: each unit in the hex is attacked by itself."""
    hex = shot.hex = arsenal.aim(game, shot)
    game.state.tallies[side].shots.append(shot)
    game.state.blasted = sorted({*game.state.blasted, hex})
    news = f"{game.sides[side]}'s nuclear attack: {arsenal.describe(game, side, shot)}"
    game.tell(Disclosed(news + f" in {label(hex)}" * bool(shot.target), "24.2", hex))
    # The secret die is rolled wherever a battalion could be hidden, so that rolling it tells nothing.
    ids = [unit.id for unit in game.at(hex)] + [""] * statics.might_hold(game, hex)
    game.push(*(Blast(side, shot.weapon, hex, id, arsenal.sheltered(game, side, hex)) for id in ids))


class Blast(RollFor, tag="nuclear roll"):
    side: SideField
    weapon: str
    hex: Hex
    unit: str  # none for whatever is hidden there
    halved: bool

    def request(self, game: Play) -> Request:
        if self.unit:
            return Request(f"Nuclear attack on {self.unit}", "24.2")
        purpose = f"Nuclear attack on any static battalion in {label(self.hex)}"
        return Request(purpose, "24.2", audience=statics.SECRET)

    def rolled(self, game: Play, die: int) -> None:
        if self.unit:
            unit = game.units[self.unit]
            game.tell(event := self._outcome(game, unit, die))
            unit.stunned = not game.type(unit).static  # 24.32
            suffer(game, [unit], event.loss, "in the blast", "24.31")
        elif hidden := statics.hidden_in(game, self.hex):
            game.tell(event := self._outcome(game, hidden, die), statics.SECRET)
            statics.wear(game, hidden, event.loss, "in the blast", "24.31")

    def _outcome(self, game: Play, unit: Unit, die: int) -> Blasted:
        weapon, soft = arsenal.weapon_of(game, self.side, self.weapon), game.type(unit).soft
        _, ratio, column, losses = arsenal.effect(game, weapon, unit, self.halved)
        return Blasted(weapon.name, unit.id, self.hex, soft, self.halved, ratio, column, die, losses[die - 1])


class _Aiming(Order):
    """WEAPON [FIRER] TARGET. Any legal hex is accepted, but only the likely targets are offered."""

    lead_time = 0  # in turns

    def targets(self, means: Shot) -> list[str]:
        raise NotImplementedError

    def means_refusal(self, shot: Shot) -> Refusal | None:
        """Why this weapon and firer will not do for any target."""
        raise NotImplementedError

    def aim_refusal(self, shot: Shot) -> Refusal | None:
        raise NotImplementedError

    def means(self, words: Words) -> Shot:
        return Shot(words[0], "".join(words[1:]), turn=self.at.state.turn + self.lead_time)

    @cached_property
    def _unfit(self) -> dict[tuple[str, ...], Refusal | None]:
        return {}

    def unfit(self, words: Words) -> Refusal | None:
        """`means_refusal`, worked out once for all targets."""
        if (key := tuple(words)) not in self._unfit:
            self._unfit[key] = self.means_refusal(self.means(words))
        return self._unfit[key]

    def read(self, rest: Words) -> Shot:
        shot, hex = self.means(rest[:-1]), parse_hex(rest[-1])
        shot.hex, shot.target = hex or 0, rest[-1] * (hex is None)
        return shot

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) not in (2, 3):
            return self.misread()
        shot = self.read(rest)
        left = arsenal.stock_refusal(self.at, self.side, shot.weapon)
        return left or self.unfit(rest[:-1]) or self.aim_refusal(shot)

    def candidates(self, rest: Words) -> Iterable[str]:
        weapons = [key for key, count in arsenal.stock(self.at, self.side).items() if count > 0]
        if not rest or rest[0] not in weapons or len(rest) > 2:
            return [] if rest else weapons
        if not self.unfit(rest):
            return self.targets(self.means(rest))
        return arsenal.firers(self.at, self.side, rest[0], self.lead_time > 0) if len(rest) == 1 else []


class Nuke(_Aiming):
    word, usage = "nuke", "nuke WEAPON [FIRER] HEX"

    def targets(self, means: Shot) -> list[str]:
        """Where NATO is or may be, and failing those any hex in range, since an empty one will do (24.5)."""
        at, hexes = self.at, self.at.board.hexes
        for gun in at.alive([means.firer]):
            span = arsenal.reach(at, arsenal.weapon_of(at, PACT, means.weapon), gun)
            hexes = hexes.intersection(at.grid.within(gun.hex, span))
        suspect = at.ground.western_cities if statics.unaccounted(at) else ()
        likely = hexes & at.camps[NATO].hexes.union(suspect)
        hittable = any(not self.aim_refusal(Shot(means.weapon, means.firer, hex)) for hex in likely)
        return [*map(label, sorted(likely if hittable else hexes))]

    def means_refusal(self, shot: Shot) -> Refusal | None:
        if arsenal.allowed(self.at) < 1:
            return Refusal("24.5", "The schedule allows no more weapons in this segment.")
        return arsenal.readiness(self.at, PACT, shot)

    def aim_refusal(self, shot: Shot) -> Refusal | None:
        if shot.target:
            return Refusal("24.5", "The Pact's nuclear attacks are on hexes.")
        return arsenal.target_refusal(self.at, PACT, shot) or arsenal.range_refusal(self.at, PACT, shot)

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        strike(game, PACT, self.read(rest))


class OpenFire(Do, tag="open nuclear fire"):
    """What the Pact could fire is no secret, so it is passed over when there is nothing."""

    def run(self, game: Play) -> None:
        step = Fire([PACT])
        if Nuke(game, PACT, step).leads([]):
            game.push(step)


class Fire(Asking, tag="nuclear fire"):
    interrupt, case, orders, cap = True, "24.5", (Nuke,), 8

    def prompt(self, view: SideView) -> str:
        most = min(arsenal.allowed(view), sum(arsenal.stock(view, PACT).values()))
        return f"Fire up to {counted(most, 'nuclear weapon')}, each resolved at once, and say done."

    def stops(self, view: SideView) -> bool:
        return view.policy(PACT, NUCLEAR_FIRE) == ASK


class ResolvePlots(Do, tag="resolve plots"):
    def run(self, game: Play) -> None:
        plots = game.state.secrets[NATO].plots
        if not plots:
            return
        shot = plots.pop(0)
        game.push(self)
        if refusal := arsenal.shot_refusal(game, NATO, shot):
            hex, shot.cancelled = arsenal.aim(game, shot), True
            game.state.tallies[NATO].shots.append(shot)
            news = f"NATO's {arsenal.describe(game, NATO, shot)} is cancelled, and spent: {refusal.reason}"
            game.tell(Disclosed(news.rstrip("."), "24.42", hex))
        else:
            hex = arsenal.aim(game, shot)
            for other in plots:  # 24.21, 24.22: these fall too, even if this one destroys their target
                if arsenal.aim(game, other) == hex:
                    other.hex = hex
            strike(game, NATO, shot)


class OpenReply(Do, tag="open nuclear reply"):
    """24.0: the Pact may answer at once if NATO has just made the game's first attack."""

    def run(self, game: Play) -> None:
        first = [shot.turn for shot in arsenal.resolved(game, NATO)[:1]]
        if first == [game.state.turn] and not arsenal.resolved(game, PACT):
            game.push(OpenFire())


def quarry(at: Situation) -> list[str]:
    """The Pact's units that are in play or still to come."""
    tally = at.state.tallies[PACT]
    gone = {*tally.lost, *tally.missed, *(each.id for each in tally.exited)}
    due = [id for id, each in at.theatre.contingent_of.items() if each.side == PACT and id not in gone]
    return list(dict.fromkeys([*(unit.id for unit in at.of(PACT)), *due]))


class Plot(_Aiming):
    word, usage, lead_time = "plot", "plot WEAPON [FIRER] HEX|UNIT", 1

    def targets(self, means: Shot) -> list[str]:
        """Units, and the roads by which more will come."""
        at = self.at
        due = [
            each for each in at.theatre.contingents if (each.side, each.force.turn) == (PACT, at.state.turn)
        ]
        ids = {*(unit.id for unit in at.on_map(PACT)), *(id for each in due for id in each.units)}
        return [*sorted(ids), *map(label, sorted({hex for each in due for hex in each.entries}))]

    def means_refusal(self, shot: Shot) -> Refusal | None:
        return arsenal.firer_refusal(self.at, NATO, shot)

    def aim_refusal(self, shot: Shot) -> Refusal | None:
        if shot.target and not arsenal.aim(self.at, shot):
            coming = shot.target in quarry(self.at)
            return None if coming else Refusal("24.4", f"{shot.target!r} is not a Pact unit, or is gone.")
        if shot.target and self.at.units[shot.target].side != PACT:
            return Refusal("24.41", f"{shot.target} is your own unit.")
        # 24.41 limits the choice of a hex. Where a unit is matters only when the attack falls.
        return None if shot.target else arsenal.target_refusal(self.at, NATO, shot)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[NATO].plots.append(self.read(rest))


class Unplot(Order):
    word, usage, aside = "unplot", "unplot NUMBER", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [str(count + 1) for count in range(len(self.at.state.secrets[NATO].plots))]

    def refusal(self, rest: Words) -> Refusal | None:
        return self.pick_refusal(rest, "24.4", "There is no plot {}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        del game.state.secrets[NATO].plots[int(rest[0]) - 1]


class OpenPlots(Do, tag="open plots"):
    """NATO is asked or not on public facts alone: last turn's plots have all been shown by now."""

    def run(self, game: Play) -> None:
        stocked = any(arsenal.stock(game, NATO).values()) or adm.unspent(game)
        if stocked and game.state.turn < game.theatre.scenario.turns:
            game.push(Plotting([NATO]))


class Plotting(Asking, tag="nuclear plot"):
    interrupt, case, orders, cap = True, "24.4", (Plot, Unplot, adm.Arm, adm.Disarm), 8

    def prompt(self, view: SideView) -> str:
        tasks = ["plot nuclear attacks"] * bool(view.theatre.arsenals[NATO])
        tasks += ["hand out atomic demolitions"] * bool(view.theatre.adms)
        return f"In secret, {' and '.join(tasks)} for next turn, and say done."

    def stops(self, view: SideView) -> bool:
        return view.policy(NATO, PLOTS) == ASK

    def lingers(self, view: SideView) -> bool:
        return True

    def forfeits(self, view: SideView) -> list[str]:
        plots = view.secrets.plots
        bombs = sum(plot_sheet.grounded(view, shot) for shot in plots)
        wasted = f"the Pact's air supremacy will cancel {counted(bombs, 'bomb')} (24.12), spent for nothing"
        return [wasted] * bool(bombs) + [
            f"{shot.firer} will not yet be mobilized (36.61), and its weapon will be spent"
            for shot in plots
            if view.theatre.restricted(shot.firer, shot.turn)
        ]
