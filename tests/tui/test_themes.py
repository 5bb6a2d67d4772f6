"""Colours are held apart by CIEDE2000 distance, in which 2 is just noticeable and 10 is plain at a glance."""

from functools import cache
from itertools import combinations

import pytest
from coloraide import Color
from rich.color import Color as RichColor

from tests.tui.terminal import Terminal
from tui.app import Hexfront
from tui.hexmap import Look, Theme
from tui.hexmap.palette import Ground, palette_for
from tui.hexmap.signs import COVER, RELIEF, SIGNED, TINTS
from tui.inks import PAPER, pane_colours

LOOKS = pytest.mark.parametrize("look", [Look.TRUECOLOR, Look.COLOURS_256])
EYES = pytest.mark.parametrize("eye", ["", "deutan", "protan"])
OWN = pytest.mark.parametrize("theme", [Theme.LIGHT, Theme.DARK, Theme.COLOUR_BLIND])
GROUNDS = ("clear", *COVER, *RELIEF, "wooded hilltop")


@cache
def seen(name, eye=""):
    colour = Color(RichColor.parse(f"color({name})" if isinstance(name, int) else name).get_truecolor().hex)
    return (colour.filter(eye).clip("srgb") if eye else colour).convert("lab-d65")


def apart(a, b, eye=""):
    return seen(a, eye).delta_e(seen(b, eye), method="2000")


@LOOKS
@EYES
def test_the_sides_differ_on_the_map_and_in_the_panes(look, eye):
    palette, panes = palette_for(look, Theme.COLOUR_BLIND), pane_colours(look, Theme.COLOUR_BLIND)
    faces = [palette[name] for name in ("blue", "red", "spent blue", "spent red")]
    assert apart(*faces[:2], eye) > 40
    assert apart(*faces[2:], eye) > 40
    assert apart(faces[0], faces[2], eye) > 20 < apart(faces[1], faces[3], eye)
    assert apart(palette["red"], palette["slope"], eye) > 15
    assert apart(palette["selected"], palette.fill(Ground("clear", "seen")), eye) > 10
    assert apart(panes["bright_blue"], panes["bright_red"], eye) > 40
    assert apart(panes["green"], panes["red"], eye) > 40


@LOOKS
@EYES
def test_tints_differ_from_each_other(look, eye):
    palette = palette_for(look, Theme.COLOUR_BLIND)
    tints = ["target", *(tint for tint in TINTS if tint not in SIGNED)]
    pairs = [
        *combinations(tints, 2),
        ("zone", "own zone"),
        ("supply", "unsupplied"),
        ("command", "artillery"),
    ]
    for kind in GROUNDS:
        for pair in pairs:
            assert apart(*(palette.fill(Ground(kind, tint)) for tint in pair), eye) > 8, (kind, pair)


@LOOKS
@EYES
def test_every_tint_shows_on_every_ground_and_has_its_sign_too(look, eye):
    palette = palette_for(look, Theme.COLOUR_BLIND)
    for tint in TINTS:
        assert palette.is_signed(tint)
        for kind in GROUNDS:
            assert apart(palette.fill(Ground(kind, tint)), palette[kind], eye) > 8, (kind, tint)


@LOOKS
@OWN
def test_writing_can_be_read(look, theme):
    palette, panes = palette_for(look, theme), dict(pane_colours(look, theme))
    paper = seen(panes.pop(PAPER))
    assert min(paper.contrast(seen(entry)) for entry in panes.values()) >= 4.5
    for kind in GROUNDS:
        assert seen(palette["black"]).contrast(seen(palette[kind])) >= 3, kind
    for side in ("blue", "red"):
        assert seen(palette["white"]).contrast(seen(palette[side])) >= 4.5


def test_the_theme_is_chosen_in_the_menu_and_remembered():
    assert "Theme: dark" in Terminal().press("h h").text
    assert Terminal().shell.settings.theme == Theme.DARK


@pytest.mark.parametrize(("presses", "light"), [("h", True), ("hh", False)])
async def test_a_theme_paints_every_cell_of_a_game_and_its_menu(presses, light):
    app = Hexfront(Terminal.of("mechwar77/21.6", open=True).skip().shell)
    async with app.run_test(size=(100, 30)) as pilot:
        await pilot.press("q", *presses)
        await pilot.pause()
        strips = app.screen._compositor.render_strips()
    backs = [part.style.bgcolor for strip in strips for part in strip for _ in part.text]
    assert not any(back is None or back.is_default for back in backs)
    bright = sum(sum(back.get_truecolor()) > 380 for back in backs) / len(backs)
    assert bright > 0.8 if light else bright < 0.2
