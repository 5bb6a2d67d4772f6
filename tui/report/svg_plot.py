"""A line plot in SVG."""

from itertools import count
from math import ceil, floor
from xml.etree.ElementTree import Element

from tui.report.document import Plot
from tui.report.elements import element
from tui.report.svg_map import COLOURS

WIDTH, HEIGHT = 860, 300
LEFT, RIGHT, TOP, BOTTOM = 50, 840, 44, 258
_MOST_LINES = 6


def plotted(plot: Plot) -> Element:
    values = [0, *(value for series in plot.series for value in series.values)]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if max(values) - min(values) <= step * _MOST_LINES)
    low, high = step * floor(min(values) / step), step * ceil(max(values) / step)

    def across(at: int) -> float:
        return LEFT + (RIGHT - LEFT) * (at + 0.5) / len(plot.turns)

    def down(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)

    parts = [element("title", plot.title), element("text", "Turn", x=(LEFT + RIGHT) / 2, y=HEIGHT - 4)]
    for level in range(low, high + 1, step):
        parts.append(element("line", x1=LEFT, x2=RIGHT, y1=down(level), y2=down(level)))
        parts.append(element("text", str(level), x=LEFT - 8, y=down(level) + 4, class_="end"))
    parts += [element("text", str(turn), x=across(at), y=BOTTOM + 20) for at, turn in enumerate(plot.turns)]
    for place, (name, colour, scores) in enumerate(plot.series):
        points, x = [(across(at), down(score)) for at, score in enumerate(scores)], LEFT + 260 * place
        course = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        series = element(
            "g",
            element("polyline", points=course),
            *(element("circle", cx=x, cy=y, r=3.5) for x, y in points),
            element("polyline", points=f"{x},16 {x + 32},16"),
            element("text", f"{name}: {scores[-1]:g}", x=x + 40, y=21, class_="legend"),
            fill=COLOURS[colour],
            stroke=COLOURS[colour],
            class_="dashed" * place,  # so that the two do not differ by colour alone
        )
        parts.append(series)
    return element("svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", class_="plot", role="img")
