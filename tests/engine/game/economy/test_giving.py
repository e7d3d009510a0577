"""What a new Discord account may pass on."""

import pytest

from engine.game.admin import members, revisions
from engine.game.core.account_age import DISCORD_EPOCH_MS
from engine.game.core.context import DAY_MS
from engine.game.core.messages import Refusal
from engine.game.economy import trading
from engine.game.market import buying, selling
from tests.support.playing import enrol, export, give


async def member(game, days_old):
    who = await enrol(game, (game.clock.now() - days_old * DAY_MS - DISCORD_EPOCH_MS) << 22)
    await members.grant_gifts(game, who, who, 1, coins=500)
    await give(game, who, "pirua", count=2)
    return who


async def agree(game, trade, *pair):
    for each in pair:
        await trading.confirm(game, each, trade.id, trade.version)


async def test_it_receives_at_once_and_gives_from_its_fourteenth_day(game):
    old, new, newer = [await member(game, days) for days in (400, 13, 1)]
    listing = await selling.sell(game, old, 3, 100, 10)
    for attempt in (
        lambda: trading.open_trade(game, new, old, None, 5),
        lambda: trading.open_trade(game, new, old, "#2"),
        lambda: trading.open_trade(game, new, newer),
        lambda: selling.sellable(game, new, 1),
        lambda: selling.sell(game, new, 2, 100, 10),
        lambda: buying.consider(game, new, listing.id),
        lambda: buying.buy(game, new, listing.id),
    ):
        with pytest.raises(Refusal, match="too_new") as refused:
            await attempt()
        assert refused.value.note.values["when"] == game.clock.now() + DAY_MS
    await agree(game, await trading.open_trade(game, old, new, "#2", 5), old, new)
    got = await export(game, new)
    assert (got["coins"], len(got["creatures"])) == (505, 4)
    game.clock.skip(DAY_MS / 1000)
    assert (await buying.buy(game, new, listing.id)).coins == 405


@pytest.mark.parametrize("offer", [("#2", None), (None, 5)])
async def test_what_it_offered_under_a_looser_rule_does_not_pass(game, offer):
    old, new = await member(game, 400), await member(game, 0)
    await revisions.set_values(game, old, {"social.new_account_days": "0"})
    trade, listing = await trading.open_trade(game, new, old, *offer), await selling.sell(game, new, 3, 100, 10)
    await revisions.set_values(game, old, {"social.new_account_days": "14"})
    with pytest.raises(Refusal, match="too_new"):
        await agree(game, trade, new, old)
    with pytest.raises(Refusal, match="too_new"):
        await buying.buy(game, old, listing.id)
    kept = await export(game, old)
    assert (kept["coins"], len(kept["creatures"])) == (500, 3)
