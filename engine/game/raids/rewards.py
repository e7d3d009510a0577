"""What a member's first cleared raid of a week pays."""

from pydantic import BaseModel
from sqlalchemy import select

from engine.combat.dice import dice_from, seed_from
from engine.combat.stats import roll
from engine.content.pack.model import Species
from engine.content.rules.model import RaidRules
from engine.game.coaching.newcomers import take_in
from engine.game.core.carryovers import carried
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Note, Refusal, note
from engine.game.creatures import growth
from engine.game.creatures.ownership import Creature, lineup, require_room
from engine.game.economy import wallet
from engine.game.wild.encounters import CATCHABILITY
from engine.storage.tables.players import ledger
from engine.storage.tables.raids import RaidCatchRow, raid_catches


class Terms(BaseModel):
    """Fixed as a raid begins."""

    boss: str
    coins: int
    xp_wins: int
    capture_chance: float

    @classmethod
    def of(cls, rules: RaidRules, boss: Species) -> "Terms":
        """A rare boss is as much harder to catch as it is in the wild, so raids are no short cut through the codex."""
        chance = rules.capture_chance * CATCHABILITY[boss.rarity]
        return cls(boss=boss.id, coins=rules.coins, xp_wins=rules.xp_wins, capture_chance=chance)


def key_of(week: int) -> str:
    return f"raid:{week}"


async def is_claimed(scope: PlayerScope, week: int) -> bool:
    paid = await scope.tx.count(ledger, ledger.c.player_id == scope.player.id, ledger.c.key == key_of(week))
    return bool(paid or await carried(scope, key_of(week)))


async def pay(scope: PlayerScope, week: int, terms: Terms) -> list[Note]:
    """Experience and the catch go by the level of the member's lead, as they do in the wild."""
    if not await wallet.move_coins(scope, terms.coins, "raid", key_of(week)):
        return [note("raid.result.repeat")]
    team = await lineup(scope)
    notes = [note("raid.result.coins", coins=terms.coins)]
    notes += await growth.train(scope, [each.id for each in team], growth.xp_for([team[0].level] * terms.xp_wins))
    return [*notes, await _try_to_catch(scope, week, terms, team[0].level)]


async def waiting(scope: PlayerScope) -> list[RaidCatchRow]:
    """Catches that found the collection full, oldest first."""
    theirs = select(raid_catches).filter_by(player_id=scope.player.id, collected=False).order_by(raid_catches.c.week)
    return [each for each in await scope.tx.all(RaidCatchRow, theirs) if each.species in scope.pack.species]


async def collect(game: Game, who: Who, week: int) -> Creature:
    async with game.player_scope(who, write=True) as scope:
        if not (catch := next((each for each in await waiting(scope) if each.week == week), None)):
            raise Refusal("raid_collected")
        return await _hand_over(scope, catch)


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    caught = select(*raid_catches.c["week", "species", "level", "radiant", "collected"])
    return await scope.tx.mappings(caught.filter_by(player_id=scope.player.id).order_by(raid_catches.c.week))


async def _try_to_catch(scope: PlayerScope, week: int, terms: Terms, level: int) -> Note:
    """The dice are the member's for that week, so no other raid could have rolled otherwise."""
    seed = seed_from(scope.server.secret, "raid catch", week, scope.player.user_id)
    dice = dice_from(seed, "catch")
    if dice() >= terms.capture_chance or terms.boss not in scope.pack.species:
        return note("raid.result.escaped", species=terms.boss)
    radiant = dice() < scope.rules.capture.radiant_chance
    catch = RaidCatchRow(scope.player.id, week, terms.boss, level, seed, radiant, False)
    await scope.tx.insert_all(raid_catches, [catch._asdict()])
    try:
        creature = await _hand_over(scope, catch)
    except Refusal:
        return note("raid.result.kept", species=terms.boss)
    return note("raid.result.caught", species=terms.boss, number=creature.number, level=level)


async def _hand_over(scope: PlayerScope, catch: RaidCatchRow) -> Creature:
    await require_room(scope)
    this = (raid_catches.c.player_id == catch.player_id, raid_catches.c.week == catch.week)
    await scope.tx.update(raid_catches, *this, collected=True)
    rolls = roll(dice_from(catch.seed, "rolls"))
    return await take_in(scope, scope.pack.species[catch.species], catch.level, rolls, radiant=catch.radiant)
