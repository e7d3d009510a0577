"""Starts duels: between two members, against a member's ghost, or against the computer."""

from dataclasses import replace
from itertools import cycle

from engine.combat.dice import dice_from, shuffled
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.game.battles import store
from engine.game.battles.entrants import entrant, fielded
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.live_battles import LiveBattle, MessageRef, Participant
from engine.game.core.refusals import NoOpponent
from engine.game.duels import ratings
from engine.game.duels.kinds import Duel, Ghost, Practice

DIFFICULTIES = {"easy": "orders", "hard": "skilled"}


async def start_duel(
    first: PlayerScope, second: PlayerScope, ruleset: str, rated: bool, message_ref: MessageRef
) -> LiveBattle:
    """Inside the caller's transaction. It needs no challenge, and no interaction."""
    pair = [entrant(each, await fielded(each, ruleset), duel=True) for each in (first, second)]
    setup = first.rules.setup(ruleset, first.game.new_seed(), (pair[0].side, pair[1].side))
    kind = Duel(rated=rated and await ratings.take_turn(first, second))
    return await store.start(first, kind, setup, [each.participant for each in pair], message_ref)


async def practise(
    game: Game, who: Who, message_ref: MessageRef, ruleset: str | None = None, difficulty: str = "easy"
) -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        ruleset, seed = ruleset or scope.rules.ruleset, game.new_seed()
        members = await fielded(scope, ruleset)
        participant, side = entrant(scope, members, duel=True)
        # Each sparring partner is as grown as the creature it faces, so a newcomer meets newcomers.
        pack = game.pack
        rivals = []
        for line, member, fighter in zip(cycle(_sparring_lines(scope, seed)), members, side.fighters, strict=False):
            species = _form_for(pack, line, member.level)
            rivals.append(
                pack.fighter(species, fighter.level, AVERAGE_ROLLS, pack.default_moves(species, member.level))
            )
        setup = scope.rules.setup(ruleset, seed, (side, Side(tuple(rivals))))
        return await store.start(
            scope, Practice(pilot=DIFFICULTIES[difficulty]), setup, (participant, Participant()), message_ref
        )


async def ghost(game: Game, who: Who, opponent: Who, message_ref: MessageRef, ruleset: str | None = None) -> LiveBattle:
    """Against a member's team on its standing orders. Its owner takes no part, and may be in a battle of their own."""
    if opponent.user_id == who.user_id:
        raise NoOpponent("duel_self")
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        ruleset = ruleset or scope.rules.ruleset
        own, absent = [
            entrant(each, await fielded(each, ruleset), duel=True) for each in (scope, await scope.for_member(opponent))
        ]
        setup = scope.rules.setup(ruleset, game.new_seed(), (own.side, absent.side))
        return await store.start(
            scope, Ghost(), setup, (own.participant, replace(absent.participant, user_id=None)), message_ref
        )


def _sparring_lines(scope: PlayerScope, seed: int) -> list[list[Species]]:
    """The forms of each line that are not banned, in a seeded order. Legends spar only if nothing else may."""
    pack, banned = scope.pack, scope.rules.battle.banned_species

    def allowed(*, legendary: bool) -> list[list[Species]]:
        firsts = (each for each in pack.first_forms if (each.rarity == "legendary") == legendary)
        lines = map(pack.line_of, shuffled(dice_from(seed, "team"), firsts))
        return [forms for line in lines if (forms := [each for each in line if each.id not in banned])]

    return allowed(legendary=False) or allowed(legendary=True)


def _form_for(pack: Pack, forms: list[Species], level: int) -> Species:
    """The most grown of these forms that a level has reached, or else the youngest."""
    line = pack.line_of(forms[0])
    reached = line[: line.index(pack.form_at(line[0], level)) + 1]
    return next((each for each in reversed(forms) if each in reached), forms[0])
