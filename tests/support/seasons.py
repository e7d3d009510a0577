"""Ratings put straight on the default board, and a season ended with no question."""

from engine.game.admin import seasons
from engine.game.core.duel_formats import find_format
from engine.game.duels import challenges
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.game.seasons import podium
from tests.support.playing import message_ref, play_out


async def put_rating(game, who, score, wins=1, **more):
    async with game.player_scope(who, write=True) as scope:
        key = BoardKey(who.server_id, (await find_format(scope, None)).board, scope.server.season)
        await put_score(scope.tx, key, scope.player.id, None, score, wins=wins, **more)


async def end_season(game, admin):
    now = await podium.read_standings(game, admin.server_id)
    assert await seasons.end_by_hand(game, admin, now.season, podium.digest(now.places))


async def pick(member, shown, prefix, handle):
    """In a menu of channels or roles."""
    await member.actor.select(shown.message, [handle], custom_id=shown.control(prefix)["custom_id"])
    return shown


async def beat(game, winner, loser, *, after=30):
    """A rated duel that the loser gives up after some seconds. Returns the result's notes."""
    live = await challenges.accept(game, loser, (await challenges.challenge(game, winner, loser)).id, message_ref())
    live.battle.advance(1000 * after)
    assert not live.battle.outcome
    live.battle.submit(1, "forfeit")
    return (await play_out(game, live)).notes


async def fight(game, winner, loser):
    """A rated duel that runs to its end, whoever wins the blows."""
    live = await challenges.accept(game, loser, (await challenges.challenge(game, winner, loser)).id, message_ref())
    live.battle.outcome = live.battle.finish()._replace(winner=0)
    return (await play_out(game, live)).notes
