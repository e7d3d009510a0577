"""Starts duels: between two members, against a member's ghost, or against the computer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any, NamedTuple

from engine.analysis import builds, deals
from engine.analysis.builds import Fitted
from engine.combat.dice import dice_from, shuffled
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.content.rules.admission import barring_rule
from engine.content.rules.forms import form_for, grown_fighter
from engine.content.rules.model import Rules
from engine.game.battles import store
from engine.game.building.store import brought
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import DuelFormat, all_formats, find_format
from engine.game.core.live_battles import LiveBattle, MessageRef, Participant
from engine.game.core.refusals import NoOpponent
from engine.game.creatures.ownership import Creature, creatures_by_id
from engine.game.duels import ratings
from engine.game.duels.drafts import Draft, open_draft, picked_for_both
from engine.game.duels.entry import Entry, enter
from engine.game.duels.kinds import Duel, Ghost, InFormat, Practice
from engine.versioning import Json

DIFFICULTIES = {"easy": "orders", "hard": "skilled"}

Begun = LiveBattle | Draft


class Contender(NamedTuple):
    scope: PlayerScope
    present: bool = True
    """An absent member's team fights without them."""
    creature_ids: Sequence[int] | None = None
    """A team named beforehand; None for the one in use."""
    built: Json | None = None
    """Likewise, where teams are built."""
    disguised: bool = False
    """Its creatures get their usual moves, so that those which their owner chose stay secret."""
    entered: Entry | None = None
    """Its team, if this transaction has already worked that out."""


def stamp(duel_format: DuelFormat) -> dict[str, Any]:
    """The fields by which an `InFormat` knows its format."""
    return {"format_key": duel_format.key, "format_name": duel_format.name}


async def choices(game: Game, server_id: int, key: str | None) -> tuple[DuelFormat, Sequence[DuelFormat]]:
    """The format that is named, or else the server's own, and all of them."""
    async with game.scope(server_id) as scope:
        return await find_format(scope, key), await all_formats(scope)


async def begin(
    duel_format: DuelFormat,
    kind: InFormat,
    contenders: Sequence[Contender],
    message_ref: MessageRef,
    *,
    strict: bool,
    day: int | None = None,
) -> Begun:
    """Inside the caller's transaction. It needs no challenge, and no interaction."""
    scope, rules = contenders[0].scope, duel_format.rules
    if rules.entry.drafted:
        seated = [_seated(_bare(each.scope), each.present) for each in contenders]
        return await open_draft(scope, rules, kind, seated, message_ref, await _built(duel_format, contenders, strict))
    return await store.start(scope, kind, *await _with_own_teams(duel_format, contenders, strict, day), message_ref)


async def resolve_unseen(
    duel_format: DuelFormat, kind: InFormat, absent: Sequence[Contender], *, strict: bool, day: int
) -> None:
    """A whole duel between two absent members, at once."""
    scope, rules = absent[0].scope, duel_format.rules
    if rules.entry.drafted:
        seated = [_seated(_bare(each.scope), present=False) for each in absent]
        setup = picked_for_both(scope, rules, await _built(duel_format, absent, strict))
        return await store.resolve_unseen(scope, kind, setup, seated)
    return await store.resolve_unseen(scope, kind, *await _with_own_teams(duel_format, absent, strict, day))


async def hands_of(duel_format: DuelFormat, contenders: Sequence[Contender], strict: bool) -> tuple[Fitted, ...]:
    """None unless teams are built."""
    rules, strict = duel_format.rules, duel_format.is_strict(strict)
    found = [await brought(each.scope, rules, strict=strict, fixed=each.built) for each in contenders]
    return tuple(filter(None, found))


async def _built(duel_format: DuelFormat, contenders: Sequence[Contender], strict: bool) -> list[deals.Hand]:
    pack, hands = contenders[0].scope.pack, []
    for fitted, each in zip(await hands_of(duel_format, contenders, strict), contenders, strict=False):
        hand = builds.fighters(pack, duel_format.rules, fitted.builds)
        hands.append(builds.as_seen(pack, hand) if each.disguised else hand)
    return hands


async def _with_own_teams(
    duel_format: DuelFormat, contenders: Sequence[Contender], strict: bool, day: int | None
) -> tuple[Setup, list[Participant]]:
    scope, rules, strict = contenders[0].scope, duel_format.rules, duel_format.is_strict(strict)
    first, second = [
        each.entered
        or await enter(
            each.scope, rules, strict=strict, creature_ids=each.creature_ids, day=day, disguised=each.disguised
        )
        for each in contenders
    ]
    seated = [_seated(entry.participant, each.present) for entry, each in zip((first, second), contenders, strict=True)]
    return rules.setup(rules.ruleset, scope.game.new_seed(), (first.side, second.side)), seated


async def start_duel(
    duel_format: DuelFormat, pair: Sequence[Contender], rated: bool, message_ref: MessageRef, day: int | None = None
) -> Begun:
    """Between two members. It is friendly after all if the pair may not be rated again today."""
    kind = Duel(rated=rated and await ratings.take_turn(pair[0].scope, pair[1].scope), **stamp(duel_format))
    return await begin(duel_format, kind, pair, message_ref, strict=rated, day=day)


async def practise(
    game: Game, who: Who, message_ref: MessageRef, format_name: str | None = None, difficulty: str = "easy"
) -> Begun:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        duel_format, seed = await find_format(scope, format_name), game.new_seed()
        rules, kind = duel_format.rules, Practice(pilot=DIFFICULTIES[difficulty], **stamp(duel_format))
        if rules.entry.drafted:
            own_hand = await _built(duel_format, [Contender(scope)], strict=False)
            hands = [*own_hand, builds.sound_hand(scope.pack, rules, seed)] if own_hand else []
            return await open_draft(scope, rules, kind, (_bare(scope), Participant()), message_ref, hands)
        entry = await enter(scope, rules, strict=duel_format.is_strict(False))
        if own := await creatures_by_id(scope, entry.participant.creature_ids):
            side = Side(entry.side.fighters[: len(own)])  # the computer matches their number, so nothing is lent
            rivals = _sparring_partners(scope, rules, seed, own)
        else:
            side, level = entry.side, entry.side.fighters[0].level
            rivals = deals.loans(scope.pack, rules, seed, len(side.fighters), beside=(), level=level)
        setup = rules.setup(rules.ruleset, seed, (side, Side(rivals)))
        return await store.start(scope, kind, setup, (entry.participant, Participant()), message_ref)


async def ghost(game: Game, who: Who, opponent: Who, message_ref: MessageRef, format_name: str | None = None) -> Begun:
    """Against a member's team, with its usual moves. Its owner takes no part, and may be in a battle of their own."""
    if opponent.user_id == who.user_id:
        raise NoOpponent("duel_self")
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        duel_format = await find_format(scope, format_name)
        pair = Contender(scope), Contender(await scope.for_member(opponent, NoOpponent), present=False, disguised=True)
        return await begin(duel_format, Ghost(**stamp(duel_format)), pair, message_ref, strict=False)


def _bare(scope: PlayerScope) -> Participant:
    return Participant(scope.player.id, scope.player.user_id, scope.player.name)


def _seated(participant: Participant, present: bool) -> Participant:
    return participant if present else replace(participant, user_id=None)


def _sparring_partners(scope: PlayerScope, rules: Rules, seed: int, own: Sequence[Creature]) -> tuple[Fighter, ...]:
    """Each is as grown as the creature it faces, so a newcomer meets newcomers."""
    pack, partners = scope.pack, []
    for line, member in zip(cycle(_sparring_lines(pack, rules, seed)), own, strict=False):
        species = form_for(pack, rules, line[0], member.level)
        partners.append(grown_fighter(pack, rules, species, rules.duel_level(member.level), AVERAGE_ROLLS))
    return tuple(partners)


def _sparring_lines(pack: Pack, rules: Rules, seed: int) -> list[list[Species]]:
    """The forms of each line that may enter, in a seeded order. Legends spar only if nothing else may."""

    def allowed(*, legendary: bool) -> list[list[Species]]:
        firsts = (each for each in pack.first_forms if (each.rarity == "legendary") == legendary)
        lines = map(pack.line_of, shuffled(dice_from(seed, "team"), firsts))
        return [forms for line in lines if (forms := [each for each in line if not barring_rule(pack, rules, each)])]

    return allowed(legendary=False) or allowed(legendary=True)
