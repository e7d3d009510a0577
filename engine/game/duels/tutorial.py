"""Guided fights. Each ruleset sets up its own, and says which step the player is on."""

from collections.abc import Collection

from engine.combat.kernel import FORFEIT, Battle
from engine.combat.registry import RULESETS
from engine.combat.sparring import Gym, Step
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.game.battles import store
from engine.game.battles.advance import catch_up, first_tap_within
from engine.game.battles.entrants import entrant
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.live_battles import BattleKind, LiveBattle, MessageRef, Participant
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import lineup

PATIENCE_MS = 180_000
"""How long a guided fight waits for presses, in all. Then it plays itself out."""
LATE_TAP_MS = 5000
"""How far a battle may have run when a tap on the offer arrives."""


class Tutorial(BattleKind):
    id = "lesson"

    instead_of: str = ""
    """The kind of battle that was called off for it."""

    @property
    def is_replaceable(self) -> bool:
        return False

    def holds(self, live: LiveBattle) -> bool:
        return live.waited < PATIENCE_MS and step_of(live.battle).holds


def taught() -> list[str]:
    return [name for name, ruleset in RULESETS.items() if ruleset.lesson]


def step_of(battle: Battle) -> Step:
    lesson = RULESETS[battle.setup.ruleset].lesson
    assert lesson
    presses = [(each.at, each.action) for each in battle.commands if each.action != FORFEIT]
    return lesson.step(battle.view(0), battle.now, presses)


async def begin(game: Game, who: Who, message_ref: MessageRef, ruleset: str = "") -> LiveBattle:
    """By default the server's ruleset or, if that has no guided fight, the first that has."""
    async with game.player_scope(who, write=True) as scope:
        ruleset = ruleset or (scope.rules.ruleset if scope.rules.ruleset in taught() else taught()[0])
        return await _start(scope, Tutorial(), ruleset, message_ref)


def is_offered(live: LiveBattle) -> bool:
    return live.is_first and live.record.kind.is_replaceable and first_tap_within(live) > 0


async def begin_instead(game: Game, who: Who, battle_id: int, message_ref: MessageRef) -> LiveBattle:
    """Calls off a first battle that has not begun, and gives back what it cost."""
    async with game.player_scope(who, write=True) as scope:
        if await scope.battle_id() != battle_id or not (live := game.live.get(battle_id)):
            raise Refusal("stale")
        catch_up(game, live)
        record = live.record
        begun = live.over or live.battle.now > LATE_TAP_MS or any(not each.seat for each in live.battle.commands)
        if begun or not (live.is_first and record.kind.is_replaceable):
            raise Refusal("battle_begun")
        await store.conclude(scope, record, None, called_off=True)
        return await _start(scope, Tutorial(instead_of=record.kind.id), record.setup.ruleset, message_ref)


async def _start(scope: PlayerScope, kind: Tutorial, ruleset: str, message_ref: MessageRef) -> LiveBattle:
    if not (lesson := RULESETS[ruleset].lesson if ruleset in RULESETS else None):
        raise Refusal("stale")
    await scope.require_free()
    participant, side = entrant(scope, (await lineup(scope))[:1])
    pack, pupil = scope.pack, side.fighters[0]
    species = _partners(pack, scope.rules.battle.banned_species)
    partners = [pack.fighter(each, pupil.level, AVERAGE_ROLLS) for each in species]
    setup = lesson.set_up(Gym(pupil, partners, list(pack.moves.values()), scope.game.new_seed()))
    return await store.start(scope, kind, setup, (participant, Participant()), message_ref)


def _partners(pack: Pack, banned: Collection[str]) -> list[Species]:
    """First forms if any is allowed, and banned species only if all are."""
    young = [each for each in pack.first_forms if each.id not in banned]
    return young or [each for each in pack.species.values() if each.id not in banned] or list(pack.first_forms)
