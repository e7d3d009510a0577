"""A personal wild encounter: the fight, and the throws during or after it."""

from pydantic import BaseModel

from engine.combat.dice import dice_from
from engine.combat.kernel import CATCH, FORFEIT, Battle
from engine.combat.ruleset import Outcome
from engine.combat.setup import Side
from engine.content.pack import Pack
from engine.content.rules import CaptureRules
from engine.game import battles, growth, wallet
from engine.game.clockwork import catch_up
from engine.game.creatures import grant, lineup, require_room
from engine.game.energy import spend_energy
from engine.game.game import Game, Scope, Turn, Who
from engine.game.live import Bout, Live, Post, Seat
from engine.game.notes import Note, Refusal, note
from engine.game.wilds import Wild, catch_odds, roll_wild

PLAIN = "plain"
BALLS = {PLAIN: 1.0, "woven": 1.3, "amber": 1.8}
"""What each multiplies the odds by, plainest first. Plain balls are free."""


class Encounter(BaseModel):
    """A wild battle's context."""

    wild: Wild
    rules: CaptureRules
    sure: bool
    energy: int
    thrown: int = 0
    caught: int | None = None
    """The new creature's number."""
    balls: dict[str, int] = {}
    """The better balls in the bag, copied here so that drawing a frame needs no query."""
    earned: list[Note] = []
    """What the catch paid. What the fight paid is in its report."""

    @property
    def throws_left(self) -> int:
        return self.rules.throws - self.thrown


def encounter_of(bout: Bout) -> Encounter:
    return Encounter.model_validate(bout.context)


def is_open(bout: Bout, encounter: Encounter) -> bool:
    """Whether a ball may still be thrown."""
    fled = bout.report is not None and _escapes(encounter, bout.report.outcome)
    return not fled and encounter.caught is None and encounter.throws_left > 0


def odds(pack: Pack, bout: Bout, encounter: Encounter, battle: Battle | None, ball: str) -> float:
    if encounter.wild.species not in pack.species:
        return 0.0
    if encounter.sure:
        return 1.0
    outcome = bout.report.outcome if bout.report else battle.outcome if battle else None
    if outcome or not battle:
        health, has_status = float(not outcome or outcome.winner is None), False
    else:
        health, has_status = battle.health(1), any(each.status for each in battle.vitals(1))
    rarity = pack.species[encounter.wild.species].rarity
    return min(1.0, catch_odds(encounter.rules, rarity, health, has_status) * BALLS[ball])


async def begin(game: Game, who: Who, post: Post) -> Live:
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        await require_room(turn)
        ruleset, seed = turn.rules.ruleset, game.new_seed()
        members = await battles.fielded(turn, ruleset, lenient=True)  # or a ban could leave no way to a new team
        energy = await spend_energy(turn)
        wild = roll_wild(game.pack, turn.rules, dice_from(seed, "wild"), members[0].level)
        seat, side = battles.entrant(turn, members)
        species = game.pack.species[wild.species]
        foe = Side((game.pack.fighter(species, wild.level, wild.rolls, radiant=wild.radiant),), wild=True)
        encounter = Encounter(wild=wild, rules=turn.rules.capture, sure=not turn.player.captures, energy=energy.amount)
        encounter.balls = await _better_balls(turn)
        setup = turn.rules.setup(ruleset, seed, (side, foe), timeout_winner=1)
        return await battles.start(turn, "wild", setup, (seat, Seat()), post, **encounter.model_dump(mode="json"))


async def throw(game: Game, who: Who, battle_id: int, number: int, ball: str) -> Bout:
    """`number` says which throw the button was for, so a press that arrives twice throws once."""
    async with game.turn(who, write=True) as turn:
        bout = await battles.find_bout(turn, battle_id)
        if bout.seats[0].player_id != turn.player.id:
            raise Refusal("not_your_encounter")
        encounter = encounter_of(bout)
        if encounter.wild.species not in game.pack.species:
            raise Refusal("stale")
        battle = _fight_so_far(game, bout)
        lost = battle is not None and battle.outcome is not None and _escapes(encounter, battle.outcome)
        if lost or not is_open(bout, encounter) or number != encounter.thrown:
            return bout
        if encounter.sure and turn.player.captures:
            # An older encounter left open is no second sure thing. Its real odds are shown before a ball is spent.
            await battles.amend(turn, bout, sure=False)
            return bout
        if not await turn.claim(f"throw:{bout.id}:{number}"):
            return bout
        encounter.thrown += 1
        if ball != PLAIN:
            await wallet.move_item(turn, ball, -1)
        encounter.balls = await _better_balls(turn)
        if dice_from(bout.setup.seed, "throw", number)() < odds(game.pack, bout, encounter, battle, ball):
            await require_room(turn)
            wild, coins = encounter.wild, turn.rules.rewards.capture_coins
            encounter.earned = await _train_team(turn, bout)  # first, or the catch would learn from its own defeat
            await wallet.move_coins(turn, coins, "capture", f"capture:{bout.id}")
            encounter.earned.append(note("growth.coins", coins=coins))
            species = game.pack.species[wild.species]
            encounter.caught = (await grant(turn, species, wild.level, wild.rolls, radiant=wild.radiant)).number
            await turn.change(captures=turn.player.captures + 1)
        await battles.amend(turn, bout, **encounter.model_dump(mode="json"))
        if battle and not is_open(bout, encounter):
            battle.submit(0, CATCH if encounter.caught else FORFEIT)
            await battles.conclude(turn, bout, battle, settle)
        return bout


async def settle(scope: Scope, bout: Bout, battle: Battle) -> list[Note]:
    player = await scope.find_player(bout.seats[0].user_id or 0)
    return await _train_team(scope.turn_of(player), bout) if player and battle.finish().winner == 0 else []


async def restock(turn: Turn) -> None:
    """Offer newly bought balls in the encounter that the player is fighting, if any."""
    if (battle_id := await turn.battle_id()) and (bout := await battles.find_bout(turn, battle_id)).kind == "wild":
        await battles.amend(turn, bout, balls=await _better_balls(turn))


async def _better_balls(turn: Turn) -> dict[str, int]:
    return {item: amount for item, amount in (await wallet.bag(turn)).items() if item in BALLS}


async def _train_team(turn: Turn, bout: Bout) -> list[Note]:
    """Once an encounter, for the win or the catch, whichever comes first."""
    if not await turn.claim(f"wild_xp:{bout.id}"):
        return []
    team = [creature.id for creature in await lineup(turn)]
    return await growth.train(turn, team, growth.xp_for([encounter_of(bout).wild.level]))


def _escapes(encounter: Encounter, outcome: Outcome) -> bool:
    """A wild creature leaves if it wins; but a newcomer's first waits, unless they walk away."""
    return outcome.winner == 1 and (outcome.reason == FORFEIT or not encounter.sure)


def _fight_so_far(game: Game, bout: Bout) -> Battle | None:
    """A copy, so that a throw which fails to commit leaves the live battle as it was."""
    live = game.live.get(bout.id)
    if bout.report or not live:
        return None
    catch_up(game, live)
    return None if live.broken else Battle.replay(bout.setup, live.battle.commands, live.battle.now, keep=0)
