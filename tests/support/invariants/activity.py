"""The totals of activity, against a recount from the players, the ledger and the battles."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from engine.game.admin import activity_report
from engine.game.core.activity import OWN_DOING, Steps
from tests.support.invariants.holdings import DUELS
from tests.support.invariants.reading import rows
from tests.support.schema import tables

CHANGE_HANDS = ("trade", "market_buy", "market_sale")
_BATTLES, _SEATS = tables.battles.c, tables.seats.c
_FOUGHT = (
    select(*_BATTLES["id", "kind", "ruleset", "context", "ended_at"], _SEATS.player_id)
    .join_from(tables.battles, tables.seats)
    .where(_BATTLES.history.is_not(None), ~_SEATS.ghost)
    .subquery()
)


async def activity_matches_a_recount(game, server_id):
    """For a database of one server, where no account was deleted. Returns what the screen is drawn from.

    A spawn's winner and whoever pressed in a match have no date here, so they only widen the bounds on players.
    """
    seen = await activity_report.read(game, server_id)
    players, ledger, claims, fought = await rows(game, tables.players, tables.ledger, tables.claims, _FOUGHT)
    (totals,) = await rows(game, tables.activity_totals)

    def day(at):
        return datetime.fromtimestamp(at // 1000, ZoneInfo(seen.time_zone)).date()

    def monday(at):
        return day(at) - timedelta(day(at).weekday())

    coins = [each for each in ledger if each.reason not in CHANGE_HANDS]
    ever = Counter()
    for each in totals:
        ever[each.key.partition(":")[0]] += each.amount
    net = ever["made"] - ever["spent"]
    assert net == sum(each.coins for each in players), "coins made less coins spent are not what members hold"
    spawns = [each.player_id for each in claims if each.key.startswith("spawn:")]
    caught = [each for each in ledger if each.reason == "capture"]
    unrecorded = ever["captures"] - len(caught)
    assert unrecorded == len(spawns) or (seen.rebuilt_until and 0 <= unrecorded < len(spawns)), "captures"
    duels = {each.id: each for each in fought if each.kind in DUELS}.values()
    assert (ever["duels"], ever["newcomers"]) == (len(duels), len(players))
    moments, in_matches = defaultdict(set), {each.player_id for each in fought if each.kind == "match"}
    for player_id, at in (
        *((each.id, each.joined_at) for each in players),
        *((each.player_id, each.at) for each in ledger if each.reason in (*OWN_DOING, "capture")),
        *((each.player_id, each.ended_at) for each in fought if each.kind != "match"),
    ):
        moments[player_id].add(at)
    for week in seen.weeks:
        moved = Counter()
        for each in coins:
            moved[each.reason] += each.amount if monday(each.at) == week.monday else 0
        assert week.taken == -moved.pop("taken", 0), week
        assert (week.made, week.spent) == (+moved, -moved), week
        ended = [each for each in duels if monday(each.ended_at) == week.monday]
        assert week.duels == Counter(each.context.get("format_key") or each.ruleset for each in ended), week
        assert 0 <= week.captures - sum(monday(each.at) == week.monday for each in caught) <= len(spawns), week
        surely = {player_id for player_id, ats in moments.items() if week.monday in map(monday, ats)}
        assert len(surely) <= week.active <= len(surely | in_matches | {*spawns}), week
        assert week.active - week.returning == sum(monday(each.joined_at) == week.monday for each in players), week
    earlier = {each.id for each in players if seen.since <= day(each.joined_at) < seen.today}
    assert seen.newcomers.total() == len(earlier)
    assert seen.started_today == sum(day(each.joined_at) == seen.today for each in players)
    for step, surely, maybe in (
        (Steps.CAUGHT, {each.player_id for each in caught} | {*spawns}, set()),
        (Steps.DUELLED, {each.player_id for each in fought if each.kind in DUELS and each.kind != "match"}, in_matches),
        (Steps.CAME_BACK, {key for key, ats in moments.items() if len({*map(day, ats)}) > 1}, in_matches | {*spawns}),
    ):
        took = sum(count for steps, count in seen.newcomers.items() if step in steps)
        assert len(surely & earlier) <= took <= len((surely | maybe) & earlier), step
    return seen
