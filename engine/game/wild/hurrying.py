"""One tap for an encounter whose fight is a foregone conclusion."""

from engine.game.battles import store
from engine.game.battles.advance import Contained
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Refusal
from engine.game.wild import captures


async def hurry(game: Game, who: Who, battle_id: int) -> BattleRecord:
    """Plays the fight out at once. Only at a routine creature does it also throw, and only plain balls."""
    record = await store.look_up(game, who.server_id, battle_id)
    if record.participants[0].user_id != who.user_id:
        raise Refusal("not_your_encounter")
    encounter = captures.encounter_of(record)
    if not encounter.outmatched:
        raise Refusal("stale")
    if (live := game.live.get(battle_id)) and not live.over:
        with Contained(live):
            live.battle.finish()
            encounter.referee(live)
    for number in range(encounter.thrown, encounter.rules.throws) if encounter.routine else ():
        record = await captures.throw(game, who, battle_id, number, captures.PLAIN)
        if not captures.is_open(record, captures.encounter_of(record)):
            break
    return record
