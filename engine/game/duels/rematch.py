"""The same duel again."""

from engine.game.battles.store import find_record
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Refusal
from engine.game.duels import challenges, starting
from engine.game.duels.challenges import Challenge
from engine.game.duels.kinds import Duel, Ghost, Practice
from engine.game.duels.match_games import MatchGame
from engine.game.duels.starting import Begun


async def rematch(game: Game, who: Who, battle_id: int, message_ref: MessageRef) -> Begun | Challenge:
    """A member has to accept again; anything else begins at once."""
    async with game.scope(who.server_id) as scope:
        record = await find_record(scope, battle_id)
        kind = record.kind
        rival = record.on_side(1 - record.side_of(record.seat_of(who.user_id)))[0]
        player = (await scope.for_player_id(rival.player_id)).player if rival.player_id else None
    if not isinstance(kind, Duel | Ghost | Practice | MatchGame):
        raise Refusal("stale")
    key = kind.format_played(record.setup.ruleset)
    if isinstance(kind, Practice):
        difficulty = next(name for name, policy in starting.DIFFICULTIES.items() if policy == kind.pilot)
        return await starting.practise(game, who, message_ref, key, difficulty)
    if not player:
        raise Refusal("ghost_gone")
    opponent = Who(who.server_id, player.user_id, player.name)
    if isinstance(kind, Ghost):
        return await starting.ghost(game, who, opponent, message_ref, key)
    return await challenges.challenge(
        game, who, opponent, key, kind.rated, kind.best_of if isinstance(kind, MatchGame) else 1
    )
