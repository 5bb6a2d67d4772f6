"""Replays and notes on a host."""


async def test_the_lobby_opens_a_replay_that_can_write_no_file(club):
    await club.open()
    await club.game("idle")
    ann = await (await club.player("Ann")).sees("Set up your forces", after="1")
    await ann.sees("Replay the game", after="q")
    assert "report" not in ann.text
    await ann.sees("resigns", after="ry")
    await ann.sees("Replays of finished games (1)", after="qm")
    await ann.sees("Replay, with all secrets open: event 1 of", after="p1")
    await ann.sees("as the Israeli side saw it", after="bwe")
    assert not club.visit("Ann").dialogs
    await ann.sees("Lobby", after="q")


async def test_a_spectator_gets_no_notes_and_only_a_spectators_replay(club):
    await club.open()
    await club.game()
    ann = await (await club.player("Ann")).sees("Set up your forces", after="1")
    await ann.sees("Mark: ambush", after="Jmambush\r")
    cy = await (await club.player("Cy")).sees("Waiting for", after="w1")
    await cy.sees("Where things stand", after="U")
    assert "ambu" not in cy.text
    await cy.sees("as a spectator saw it", after="Uqpe")
