"""The Textual app itself: keys, clicks and what reaches the screen."""

from textual import events

from saves.table import Table
from tests.mechwar77.positions import US, position
from tests.tui.terminal import Terminal
from tui.app import Hexfront
from tui.hexmap import Look
from tui.review import Review
from tui.shell import Shell


def screen(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def spot(app, text):
    return next((line.index(text), y) for y, line in enumerate(screen(app)) if text in line)


async def burst(pilot, keys):
    """All at once, as a fast typist's keys arrive."""
    for key in keys.split():
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await pilot.pause()


async def test_a_scenario_is_played_from_the_menu_to_its_verdict_by_keys_at_80_by_24():
    shell = Shell(Look.TRUECOLOR, Look.TRUECOLOR)
    shell.show_menu()
    async with Hexfront(shell).run_test(size=(80, 24)) as pilot:
        await burst(pilot, "n down down down down down enter 2 2 2 e 7 enter s")
        sitting = shell.sitting
        plans = {"deploy": "a d", "plot": "a escape g z e u z enter M d", "move": "a escape d"}
        for _ in range(200):
            if sitting.view.progress.verdict and not isinstance(sitting.desk, Review):
                break
            if shell.dialog:
                await burst(pilot, "d")
            else:
                await burst(
                    pilot,
                    "escape"
                    if isinstance(sitting.desk, Review)
                    else plans.get(sitting.decision.kind, "enter"),
                )
        text = " ".join(screen(pilot.app))
    saved = Table.open(sitting.table.path)
    assert saved.game.state.verdict.summary[:30] in text
    assert any(unit.status == "destroyed" for unit in saved.game.units[1].values())
    assert saved.verify()


async def test_the_mouse_picks_rows_hexes_and_keys():
    terminal = Terminal.at(position("M60 1010, M60 1210", "T62 1012").game)
    async with Hexfront(terminal.shell).run_test(size=(120, 36)) as pilot:
        await pilot.pause()
        await pilot.click(offset=spot(pilot.app, "302 M60"))
        await pilot.pause()
        for _ in range(2):
            await pilot.click(offset=spot(pilot.app, "t62"))
            await pilot.pause()
        await pilot.click(offset=spot(pilot.app, "m move"))
        await pilot.pause()
    assert terminal.game.view(US).draft_lines() == ["plot 301 MV", "plot 302 DF 1012 M"]


async def test_the_ascii_look_puts_nothing_else_on_any_screen():
    terminal = Terminal.of("mechwar77/21.3", open=True)
    terminal.shell.look = Look.ASCII
    async with Hexfront(terminal.shell).run_test(size=(80, 24)) as pilot:
        for keys in ("tab", "a d a d a", "g m u", "enter", "B", "escape K", "q", "escape C C"):
            await burst(pilot, keys)
            await pilot.pause()
            assert "".join(screen(pilot.app)).isascii()
            assert not any(
                s.style and s.style.color and not s.style.color.is_default
                for strip in pilot.app.screen._compositor.render_strips()
                for s in strip
            )


async def test_the_cover_leaves_nothing_of_the_game_on_screen_at_any_size():
    terminal = Terminal.at(position("M60 1010", "T62 1012").game, open=False)
    async with Hexfront(terminal.shell).run_test(size=(100, 30)) as pilot:
        await burst(pilot, "t enter d")
        await pilot.resize_terminal(140, 50)
        await pilot.pause()
        shown = [line.strip() for line in screen(pilot.app) if line.strip()]
    assert len(shown) == 4
    assert shown[1] == "Pass the keyboard to the Soviet player."
