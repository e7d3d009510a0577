"""Patterns in a member's dealings and duels that an admin may want to look into. None of them proves anything."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.game.admin.records import deals, rivals
from engine.game.admin.records.parties import Party, parties
from engine.game.core.account_age import created_at
from engine.game.core.context import DAY_MS, Scope

DEALS_READ, PARTNERS_READ = 100, 5
"""The latest deals of the member, and of so many of those to whom they gave most."""
NEW_ACCOUNT_DAYS = 30
RING = 2
"""From how many givers or losers."""
ONE_SIDED_WINS, RING_WINS, RIVALS_READ = 4, 2, 20


class Pattern(NamedTuple):
    name: str
    parties: Sequence[Party]
    coins: int = 0
    """The worth that went one way."""
    number: int = 0


class _Flows(NamedTuple):
    """Between a member and those with whom they dealt one-sidedly, in worth."""

    got: Counter[Party]
    gave: Counter[Party]
    when_new: set[Party]


async def find(scope: Scope, member: Party) -> list[Pattern]:
    return [*await _in_deals(scope, member), *await _in_duels(scope, member)]


async def _in_deals(scope: Scope, member: Party) -> list[Pattern]:
    flows, found = await _flows(scope, member), []
    if givers := [each for each, _ in flows.got.most_common()]:
        found.append(Pattern("funnel" if len(givers) >= RING else "got", givers, flows.got.total()))
        if new := [each for each in givers if each in flows.when_new]:
            found.append(Pattern("new_givers", new, number=NEW_ACCOUNT_DAYS))
    if takers := [each for each, _ in flows.gave.most_common()]:
        found.append(Pattern("gave", takers, flows.gave.total()))
    for taker in takers[:PARTNERS_READ] if givers else ():
        onward = (await _flows(scope, taker)).gave
        if closer := next((each for each in givers if each in onward), None):
            return [*found, Pattern("circle", [member, taker, closer, member])]
    return found


async def _flows(scope: Scope, member: Party) -> _Flows:
    """All of a pair's deals count together, so a gift that was repaid is not one-sided."""
    got, gave, when_new = Counter[Party](), Counter[Party](), set()
    for deal in await deals.latest(scope, member.id, DEALS_READ):
        own, other = deal.seen_by(member.id)
        if other.party and not deal.undone:
            got[other.party] += deals.still_given(scope, deal, other)
            gave[other.party] += deals.still_given(scope, deal, own)
            if deal.at - created_at(other.party.user_id) < NEW_ACCOUNT_DAYS * DAY_MS:
                when_new.add(other.party)
    return _Flows(_surplus(scope, got, gave), _surplus(scope, gave, got), when_new)


def _surplus(scope: Scope, one_way: Counter[Party], back: Counter[Party]) -> Counter[Party]:
    givers = (each for each in one_way if deals.gave_far_more(scope, one_way[each], back[each]))
    return Counter({each: one_way[each] - back[each] for each in givers})


async def _in_duels(scope: Scope, member: Party) -> list[Pattern]:
    every = await rivals.tallies(scope, [member.id])
    swept = [each for each in every if each.opponent_id and each.wins == each.duels >= RING_WINS][:RIVALS_READ]
    named = await parties(scope, (each.opponent_id for each in swept))
    theirs, circle = await rivals.tallies(scope, [each.id for each in named.values()]), {member.id, *named}
    mixing = {each.player_id for each in theirs if each.opponent_id not in circle}
    if len(ring := [each for each in swept if each.opponent_id not in mixing]) >= RING:
        return [Pattern("ring", [named[each.opponent_id] for each in ring], number=sum(each.wins for each in ring))]
    gained = sum(max(0, each.points) for each in every)
    return [
        Pattern("one_rival", [named[each.opponent_id]], number=each.wins)
        for each in swept
        if each.wins >= ONE_SIDED_WINS and 2 * each.points > gained
    ]
