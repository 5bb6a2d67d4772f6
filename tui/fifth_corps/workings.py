"""A combat's arithmetic in words and rows."""

from collections.abc import Iterable

from engine.fifth_corps import odds
from engine.fifth_corps.events import Term
from engine.fifth_corps.odds import Working


def results_text(losses: Iterable[tuple[int, int]]) -> str:
    """The attacker's and the defender's Friction Points, for each face of the die."""
    return " ".join(f"{own}/{other}" for own, other in losses)


def terms_text(terms: Iterable[Term]) -> str:
    """A strength that is not the printed one cites the case that makes it so."""
    return ", ".join(f"{term.what} {term.value}{f' [{term.case}]' * bool(term.case)}" for term in terms)


def working_text(sums: Working) -> str:
    """The column comes first, since a long line loses its end."""
    shifts = "".join(f", {term.what} {term.value:+d}" for term in sums.shifts)
    ratio = f"under {sums.ratio}" if not sums.enough else f"= {sums.ratio}"
    strengths = f"{odds.total(sums.attack)} to {odds.total(sums.defense)}"
    return f"Column {sums.column}: {strengths} {ratio}, {sums.row} row{shifts}"
