"""A personal wild encounter: the fight, and the throws during or after it."""

from pydantic import Field

from engine.combat.dice import Dice, dice_from
from engine.combat.interface import Outcome
from engine.combat.kernel import CATCH, FORFEIT, Battle
from engine.combat.setup import Side
from engine.content.pack.model import Pack
from engine.content.rules.model import CaptureRules
from engine.game.battles import store
from engine.game.battles.advance import catch_up, start_clock
from engine.game.battles.entrants import entrant, fielded
from engine.game.coaching.newcomers import take_in, would_join
from engine.game.core import activity
from engine.game.core.announcing import announce
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.live_battles import CALLED_OFF, BattleKind, BattleRecord, LiveBattle, MessageRef, Participant
from engine.game.core.messages import Note, Refusal, note
from engine.game.creatures import growth
from engine.game.creatures.ownership import lineup, require_room
from engine.game.economy import wallet
from engine.game.economy.energy import return_energy, spend_energy
from engine.game.wild import hunts, nerve
from engine.game.wild.encounters import Wild, catch_odds, roll_wild, with_decent_rolls
from engine.storage.tables.creatures import codex

PLAIN = "plain"
BALLS = {PLAIN: 1.0, "woven": 1.3, "amber": 1.8}
"""What each multiplies the odds by, plainest first. Plain balls are free."""
ROUTINE_RARITIES = ("common", "uncommon")
FIRST_WILD_TRIES = 12


class Encounter(BattleKind):
    id = "wild"

    wild: Wild
    rules: CaptureRules
    sure: bool
    energy: int
    aim: hunts.Aim | None = None
    outmatched: bool | None = None
    """Whether the team is sure to win, steered or not. None for one that was stored before this was worked out."""
    routine: bool = False
    """Whether one tap may also make the throws, since little is lost if they all miss."""
    thrown: int = 0
    caught: int | None = None
    """The new creature's number."""
    balls: dict[str, int] = Field(default_factory=dict)
    """The better balls in the bag, copied here so that drawing a frame needs no query."""
    earned: list[Note] = Field(default_factory=list)
    """What the catch paid. What the fight paid is in its report."""

    @property
    def throws_left(self) -> int:
        return self.rules.throws - self.thrown

    @property
    def is_replaceable(self) -> bool:
        return not (self.thrown or self.wild.radiant)

    def referee(self, live: LiveBattle) -> None:
        if self.outmatched:
            live.running = nerve.referee(live.battle)

    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        player = await scope.find_player(record.participants[0].user_id or 0)
        return await _train_team(scope.for_player(player), record) if player and battle.finish().winner == 0 else []

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        if not (player := await scope.find_player(record.participants[0].user_id or 0)):
            return []
        energy = await return_energy(scope.for_player(player))
        if self.aim and self.aim.quarry:
            await hunts.set_misses(scope.for_player(player), self.aim.quarry, self.aim.misses)
        await store.amend(scope, record, self.model_copy(update={"energy": energy.amount}))
        return [note("capture.refunded")]

    async def restock(self, scope: PlayerScope, record: BattleRecord) -> None:
        await store.amend(scope, record, self.model_copy(update={"balls": await _better_balls(scope)}))


def encounter_of(record: BattleRecord) -> Encounter:
    if not isinstance(record.kind, Encounter):
        raise Refusal("stale")
    return record.kind


def is_open(record: BattleRecord, encounter: Encounter) -> bool:
    """Whether a ball may still be thrown."""
    fled = record.report is not None and _escapes(encounter, record.report.outcome)
    return not fled and encounter.caught is None and encounter.throws_left > 0


def odds(pack: Pack, record: BattleRecord, encounter: Encounter, battle: Battle | None, ball: str) -> float:
    if encounter.wild.species not in pack.species:
        return 0.0
    if encounter.sure:
        return 1.0
    outcome = record.report.outcome if record.report else battle.outcome if battle else None
    if outcome or not battle:
        health, has_status = float(not outcome or outcome.winner is None), False
    else:
        health, has_status = battle.health(1), any(each.status for each in battle.vitals(1))
    rarity = pack.species[encounter.wild.species].rarity
    return min(1.0, catch_odds(encounter.rules, rarity, health, has_status) * BALLS[ball])


async def begin(game: Game, who: Who, message_ref: MessageRef, habitat: str = "", quarry: str = "") -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        await require_room(scope)
        ruleset, seed = scope.rules.ruleset, game.new_seed()
        members = await fielded(scope, ruleset, lenient=True)  # or a ban could leave no way to a new team
        energy = await spend_energy(scope)
        dice, level = dice_from(seed, "wild"), members[0].level
        wild, aim = (
            await hunts.seek(scope, habitat, quarry, dice, level)
            if habitat or quarry
            else (roll_wild(game.pack, scope.rules, dice, level), None)
        )
        if not scope.player.captures:
            wild = with_decent_rolls(game.pack, wild, dice) if aim else await _first_wild(scope, wild, dice, level)
        participant, side = entrant(scope, members)
        species = game.pack.species[wild.species]
        foe = Side((game.pack.fighter(species, wild.level, wild.rolls, radiant=wild.radiant),), wild=True)
        encounter = Encounter(
            wild=wild, rules=scope.rules.capture, sure=not scope.player.captures, energy=energy.amount, aim=aim
        )
        encounter.balls = await _better_balls(scope)
        setup = scope.rules.solo_setup(ruleset, seed, (side, foe))
        setup = nerve.gentle(setup) if encounter.sure else setup
        encounter.outmatched = encounter.sure or nerve.is_outmatched(setup)
        encounter.routine = await _is_routine(scope, encounter)
        return await store.start(scope, encounter, setup, (participant, Participant()), message_ref)


async def _first_wild(scope: PlayerScope, wild: Wild, dice: Dice, near_level: int) -> Wild:
    """A newcomer's sure catch is worth having: it has decent rolls, and earns a place in the team."""
    for _ in range(FIRST_WILD_TRIES):
        wild = with_decent_rolls(scope.pack, wild, dice)
        if await would_join(scope, scope.pack.species[wild.species], wild.level, wild.rolls):
            return wild
        wild = roll_wild(scope.pack, scope.rules, dice, near_level)
    return with_decent_rolls(scope.pack, wild, dice)


async def _is_routine(scope: PlayerScope, encounter: Encounter) -> bool:
    wild = encounter.wild
    hunted = encounter.aim is not None and encounter.aim.quarry == wild.species
    if hunted or wild.radiant or scope.pack.species[wild.species].rarity not in ROUTINE_RARITIES:
        return False
    known = await scope.tx.count(codex, codex.c.player_id == scope.player.id, codex.c.species == wild.species)
    return bool(known and encounter.outmatched and not encounter.sure)


async def throw(game: Game, who: Who, battle_id: int, number: int, ball: str, channel_id: int = 0) -> BattleRecord:
    """`number` says which throw the button was for, so a press that arrives twice throws once."""
    async with game.player_scope(who, write=True) as scope:
        record = await store.find_record(scope, battle_id)
        if record.participants[0].player_id != scope.player.id:
            raise Refusal("not_your_encounter")
        encounter = encounter_of(record).model_copy(deep=True)
        if encounter.wild.species not in game.pack.species:
            raise Refusal("stale")
        battle = _fight_so_far(game, record)
        lost = battle is not None and battle.outcome is not None and _escapes(encounter, battle.outcome)
        if lost or not is_open(record, encounter) or number != encounter.thrown:
            return record
        if encounter.sure and scope.player.captures:
            # An older encounter left open is no second sure thing. Its real odds are shown before a ball is spent.
            await store.amend(scope, record, encounter.model_copy(update={"sure": False}))
            return record
        if not await scope.claim(f"throw:{record.id}:{number}"):
            return record
        encounter.thrown += 1
        if live := game.live.get(record.id):
            scope.tx.on_commit.append(lambda: start_clock(live))
        if ball != PLAIN:
            await wallet.move_item(scope, ball, -1)
        encounter.balls = await _better_balls(scope)
        if dice_from(record.setup.seed, "throw", number)() < odds(game.pack, record, encounter, battle, ball):
            await require_room(scope)
            wild, coins = encounter.wild, scope.rules.rewards.capture_coins
            encounter.earned = await _train_team(scope, record)  # first, or the catch would learn from its own defeat
            await wallet.move_coins(scope, coins, "capture", f"capture:{record.id}")
            encounter.earned.append(note("growth.coins", coins=coins))
            species = game.pack.species[wild.species]
            encounter.caught = (await take_in(scope, species, wild.level, wild.rolls, radiant=wild.radiant)).number
            await scope.change(captures=scope.player.captures + 1)
            await activity.count_capture(scope)
            await _announce_if_rare(scope, wild, channel_id)
        await store.amend(scope, record, encounter)
        if battle and not is_open(record, encounter):
            battle.submit(0, CATCH if encounter.caught else FORFEIT)
            await store.conclude(scope, record, battle)
        return record


async def _announce_if_rare(scope: PlayerScope, wild: Wild, channel_id: int) -> None:
    legendary = scope.pack.species[wild.species].rarity == "legendary"
    if wild.radiant or legendary:
        kind = "radiant_legendary" if wild.radiant and legendary else "radiant" if wild.radiant else "legendary"
        await announce(scope, channel_id, note(f"feat.{kind}", species=wild.species), radiant=wild.radiant)


async def _better_balls(scope: PlayerScope) -> dict[str, int]:
    return {item: amount for item, amount in (await wallet.bag(scope)).items() if item in BALLS}


async def _train_team(scope: PlayerScope, record: BattleRecord) -> list[Note]:
    """Once an encounter, for the win or the catch, whichever comes first."""
    if not await scope.claim(f"wild_xp:{record.id}"):
        return []
    team = [creature.id for creature in await lineup(scope)]
    return await growth.train(scope, team, growth.xp_for([encounter_of(record).wild.level]))


def _escapes(encounter: Encounter, outcome: Outcome) -> bool:
    """A wild creature leaves if it wins; but a newcomer's first waits, unless they walk away."""
    if outcome.reason == CALLED_OFF:  # its energy went back
        return True
    return outcome.winner == 1 and (outcome.reason == FORFEIT or not encounter.sure)


def _fight_so_far(game: Game, record: BattleRecord) -> Battle | None:
    """A copy, so that a throw which fails to commit leaves the live battle as it was."""
    live = game.live.get(record.id)
    if record.report or not live:
        return None
    catch_up(game, live)
    return None if live.broken else Battle.replay(record.setup, live.battle.commands, live.battle.now, keep=0)
