import re

import pytest

from cogs.live.compose import last_frame
from cogs.ui.battle.scene import Scene
from config.catalogue import catalogue
from engine.combat.advice import BLOWS, Advice
from engine.combat.registry import RULESETS
from engine.game.battles import replays, store
from tests.support.playing import duel, finish, give_up, panel_of, spectated

FREE = ("home", "film:", "replay:", "board:", "share:")


def totals(shown):
    """Each side's damage, summed over its creatures."""
    return [str(sum(map(int, re.findall(r"\*\*(\d+)\*\*", line)))) for line in re.findall("dealt: .*", shown.text)]


def last_row(shown):
    return [row for row in shown.message.components if row["type"] == 1][-1]["components"]


def ends_safely(shown):
    ids = [each["custom_id"] for each in last_row(shown)]
    return ids[-1] == "home" and all(each.startswith(FREE) for each in ids)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_each_message_of_a_duel_says_why_as_the_stored_events_have_it(world, ana, bo, ruleset):
    panels = [await duel(ana, bo, format=ruleset), panel_of(bo)]
    public = spectated(ana)
    await finish(world, panels[0])
    await world.wait(8)
    replay = await replays.open_replay(world.game, world.who(ana).server_id, 1)
    blows, winner = [each for each in replay.events if each.kind in BLOWS], replay.report.outcome.winner
    dealt = [str(sum(each.amount for each in blows if each.side != side)) for side in (0, 1)]
    for side, shown in enumerate(panels):
        assert ("You win" if side == winner else "You lose") in shown.text and "💡" in shown.text
        assert totals(shown) == [dealt[side], dealt[1 - side]]
        assert ends_safely(shown)
    assert "You never steered" in panels[1 - winner].text
    assert totals(public) == dealt
    assert "💡" not in public.text and "You " not in public.text and public.message.attachments
    moment = replay.report.review.deciding
    if moment.why != "spared":
        assert (moment.at, 1 - winner, moment.amount) in [(each.at, each.side, each.amount) for each in blows]
        assert re.search(rf"(blow|point): .*\*\*{moment.amount}\*\*", public.text)


async def test_a_report_with_no_review_shows_the_survivors(world, ana, monkeypatch, surprises):
    monkeypatch.setattr(store, "review", lambda *_: 1 / 0)
    shown = await finish(world, await ana.slash("duel practice"))
    assert "cannot be reviewed" in surprises.pop().getMessage()
    assert "by knockout" in shown.text and "▱" in shown.text and "💡" not in shown.text


async def test_a_catch_can_be_shared_and_nothing_under_the_finger_spends_energy(world, ana):
    shown = await ana.press(await ana.slash("capture"), "throw:")
    assert shown.controls("share:creature:2") and shown.controls("capture") and ends_safely(shown)
    assert ends_safely(await give_up(ana, await ana.press(shown, "capture")))


async def test_a_won_floor_gets_one_line_and_a_lost_one_the_whole_review(world, ana):
    shown = await finish(world, await ana.press(await ana.slash("tower climb"), "enter:"))
    assert re.search("blow:|point:", shown.text) and "dealt" not in shown.text and ends_safely(shown)
    await ana.press(shown, "enter:")
    await world.wait(6)
    await give_up(ana, shown)
    assert "You dealt" in shown.text and "💡" in shown.text and ends_safely(shown)


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_every_piece_of_advice_can_be_shown(world, ana, language):
    await finish(world, await ana.slash("duel practice"))
    record = await store.look_up(world.game, world.who(ana).server_id, 1)
    figures = dict.fromkeys(("own", "mate", "foe"), 0) | dict.fromkeys(("count", "hits", "skills"), 2)
    figures |= dict.fromkeys(("yours", "theirs", "percent", "amount", "landed", "moves", "unguarded", "blows"), 7)
    told = set()
    for key in (keys := [each for each in catalogue("en") if each.startswith("advice.")]):
        record.report.review.advice[0] = Advice(key.removeprefix("advice."), figures)
        screen = await last_frame(world.game, Scene(world.bot.texts[language], record, 0))
        told.add(screen.body.partition("💡")[2])
    assert len(told) == len(keys) > 0 and "" not in told
