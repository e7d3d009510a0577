"""Creatures, experience and coins."""

from collections import Counter

from sqlalchemy import select

from engine.game.core.context import DAY_MS
from engine.game.creatures import growth
from engine.game.duels import duel_xp
from engine.game.economy import shop
from engine.game.tower.floors import OPENING_FLOORS, floor_level
from engine.storage.tables.corrections import corrections
from engine.storage.tables.market import past_listings
from engine.storage.tables.raids import raid_catches
from tests.support.invariants.reading import rows
from tests.support.schema import tables

DUELS = ("duel", "practice", "ghost", "ladder", "match")
PAID_FOR_DEEDS = ("capture", "floor", "delve", "raid")


async def creatures_keep_owner_and_rolls(game, model):
    (creatures,) = await rows(game, tables.creatures)
    for _, deal, giver, taker, lot in await _handovers(game):
        if (deal, lot) not in model.handovers:
            model.handovers.add((deal, lot))
            model.givers[lot].add(giver)
            if lot in model.creatures:
                owner, _, *rolls = model.creatures[lot]
                assert owner == giver, f"{deal} moved a creature that its giver did not own"
                model.creatures[lot] = (
                    taker,
                    next((each.number for each in creatures if each.id == lot), -lot),
                    *rolls,
                )
    await _follow_corrections(game, model, creatures)
    for each in creatures:
        identity = (each.player_id, each.number, each.ivs, each.quality, each.nature)
        assert model.creatures.setdefault(each.id, identity) == identity, f"creature {each.id} changed"
    present = {each.id for each in creatures}
    model.released |= {key for key, each in model.creatures.items() if each[:2] in model.releases_asked} - present
    assert present == model.creatures.keys() - model.released, "a creature vanished, or a released one is back"
    assert len(set(model.creatures.values())) == len(model.creatures), "a creature was copied"


async def lineups_hold_own_creatures(game):
    creatures, lineups, players = await rows(game, tables.creatures, tables.lineups, tables.players)
    owners = {each.id: each.player_id for each in creatures}
    for place in lineups:
        assert owners.get(place.creature_id) == place.player_id, f"a stranger in a line-up: {place}"
    assert {place.player_id for place in lineups if not place.name} == {each.id for each in players}, "an empty team"


async def rewards_are_paid_once(game, model):
    """What is due is worked out from the battles fought, not from the keys that guard payment."""
    battles, seats = tables.battles.c, tables.seats.c
    fought = select(
        battles.id, battles.kind, battles.ruleset, battles.context, seats.player_id, seats.result, seats.ghost
    )
    fought, ledger, creatures, players, claims = await rows(
        game,
        fought.join_from(tables.battles, tables.seats).subquery(),
        *(tables.ledger, tables.creatures, tables.players, tables.claims),
    )
    top = Counter()
    for each in creatures:
        top[each.player_id] = max(top[each.player_id], each.level)
    deeds = _deeds(fought, claims, top | model.top_levels)  # the best may have left since the last check
    model.top_levels = top
    due = Counter((player, reason) for player, reason, *_ in deeds if reason in PAID_FOR_DEEDS)
    paid = Counter((each.player_id, each.reason) for each in ledger if each.reason in PAID_FOR_DEEDS)
    assert paid == due, f"paid {paid}, but due {due}"
    days = Counter((each.player_id, each.at // DAY_MS) for each in ledger if each.reason == "daily")
    assert set(days.values()) <= {1}, f"a daily reward was paid twice: {days}"
    received = Counter(taker for *_, taker, _ in await _handovers(game))
    received += Counter(each.player_id for each in (await rows(game, raid_catches))[0] if each.collected)
    received += Counter(e.player_id for e in (await rows(game, corrections))[0] if e.creature_id and e.amount > 0)
    for player in players:
        arrivals = player.last_number - 1 - received[player.id] - model.gifts[player.id]
        assert player.captures == due[player.id, "capture"] == arrivals, "not one creature a catch"
    assert not sum(each.amount for each in ledger if each.reason == "trade"), "a trade made or lost coins"

    allowance = Counter()
    for deed in deeds.keys() - model.deeds.keys():
        allowance[deed[0]] += deeds[deed]
    assert model.deeds.keys() <= deeds.keys(), "a win or a catch was forgotten"
    model.deeds = deeds
    for each in creatures:
        total = each.xp + sum(map(growth.xp_to_pass, range(1, each.level)))
        gained, model.experience[each.id] = total - model.experience.get(each.id, total), total
        most = sum(allowance[owner] for owner in {each.player_id, *model.givers.pop(each.id, ())})
        assert 0 <= gained <= most, f"creature {each.id} gained {gained} XP that was not due"


async def balances_equal_the_ledger(game):
    players, ledger = await rows(game, tables.players, tables.ledger)
    balances = Counter()
    for entry in sorted(ledger, key=lambda entry: entry.id):
        balances[entry.player_id] += entry.amount
        assert balances[entry.player_id] >= 0, f"overdrawn by {entry}"
    for player in players:
        assert player.coins == balances[player.id], f"player {player.id} has coins that the ledger does not explain"


async def _follow_corrections(game, model, creatures):
    """An admin takes a creature from its owner, and gives only one that nobody has."""
    taken = set()
    for each in sorted((await rows(game, corrections))[0], key=lambda each: each.id):
        if (lot := each.creature_id) not in model.creatures or ("correction", each.id) in model.handovers:
            model.handovers.add(("correction", each.id))
            continue
        model.handovers.add(("correction", each.id))
        owner, _, *rolls = model.creatures[lot]
        if each.amount < 0:
            assert owner == each.player_id and lot not in model.released, f"{each} took what was not theirs"
            model.released.add(lot)
            model.givers[lot].add(owner)
            taken.add(lot)
        else:
            assert lot in model.released, f"{each} gave a creature that somebody still has"
            model.released.remove(lot)
            model.creatures[lot] = (each.player_id, next((c.number for c in creatures if c.id == lot), -lot), *rolls)
            if lot not in taken:  # it is back as it was in the deal
                model.experience.pop(lot, None)


async def _handovers(game):
    """(time, deal, giver, taker, creature) of trades and sales, in the order they happened."""
    trades, past = await rows(game, tables.trades, past_listings)
    found = [(e.closed_at, ("sale", e.id), e.seller_id, e.buyer_id, e.creature_id) for e in past if e.sold]
    for trade in (each for each in trades if each.done_at):
        deal, pair = ("trade", trade.id), (trade.first_id, trade.second_id)
        for side, offer in enumerate(trade.offers):
            found += [(trade.done_at, deal, pair[side], pair[1 - side], lot["id"]) for lot in offer["lots"]]
    return sorted(found, key=lambda each: each[:2])


def _deeds(fought, claims, top):
    """Each thing that earns a reward, and the most experience that it can give under the default rules."""
    deeds, floors_won = {}, Counter()
    for each in fought:
        player, context, won = each.player_id, each.context, each.result == "win"
        if each.kind == "wild" and (won or context["caught"]):
            deeds[player, "wild", each.id] = growth.xp_for([context["wild"]["level"]])
        if each.kind == "wild" and context["caught"]:
            deeds[player, "capture", each.id] = 0
        if each.kind == "tower" and won and not context["stray"]:
            floors_won[player, each.ruleset, context["floor"]] += 1
        if each.kind == "delve" and won:
            deeds[player, "delve", context["run"], context["floor"]] = growth.xp_for([top[player]])
        if each.kind in DUELS and each.result and not each.ghost:
            deeds[player, "duel", each.id] = growth.xp_for([top[player]] * (duel_xp.WILD_WINS if won else 1))
        if each.kind == "raid" and won:
            deeds[player, "raid", context["week"]] = growth.xp_for([top[player]] * context["terms"]["xp_wins"])
    for each in claims:
        if each.key.startswith("use:") and each.key.endswith(shop.SNACK):
            deeds[each.player_id, "snack", each.key] = growth.xp_for([top[each.player_id]] * shop.SNACK_WINS)
    return deeds | _floor_deeds(floors_won, claims)


def _floor_deeds(won, claims):
    """A floor pays at its first win, and at most once more in each other season in which it is won."""
    seasons, unpaid = Counter(), Counter()  # unpaid: a mercy floor above the team's level
    for each in claims:
        if each.key.startswith(("floor:", "unpaid:")):
            *_, ruleset, floor = each.key.split(":")
            (seasons if each.key.startswith("floor:") else unpaid)[each.player_id, ruleset, int(floor)] += 1
    deeds = {}
    for key in won | seasons:
        player, ruleset, floor = key
        unfought = floor <= OPENING_FLOORS and ruleset != "mercy"  # the opening may be passed with no stored battle
        times = max(bool(won[key]), seasons[key] if unfought else min(won[key], seasons[key]))
        for time in range(times - unpaid[key]):
            deeds[player, "floor", ruleset, floor, time] = growth.xp_for([floor_level(floor)])
    return deeds
