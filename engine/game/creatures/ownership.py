"""An owned creature, and the ways one is found, given and taken away.

A creature on the market is still its seller's, but `owned`, `search` and `find` pass it over unless asked not to, and
`set_lineup` and `hand_over` refuse it. So nothing that goes through here can field, feed, change or part with it.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, bindparam, exists, func, select

from engine.combat.setup import Fighter
from engine.combat.stats import Rolls, Stats, stats_at
from engine.content.matching import Names, fold
from engine.content.pack.model import Pack, Species
from engine.content.rules.forms import Choices, grown_fighter
from engine.content.rules.model import MAX_TEAM, Rules
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Refusal
from engine.game.creatures.names import NUMBER, shown_nickname
from engine.game.rankings.best_scores import record_best
from engine.game.rankings.boards import COLLECTION_BOARD, EVERY_SEASON
from engine.storage.tables.creatures import CreatureRow, codex, creatures, lineups
from engine.storage.tables.market import listings
from engine.storage.tables.players import players

TEAM = ""
"""The name of the line-up in use."""
STARTER_LEVEL = 5
OWNED_A_RADIANT = "radiant"
LISTED = exists().where(listings.c.creature_id == creatures.c.id)
"""True of a creature that is on the market."""

_LINEUP = (
    select(creatures)
    .join(lineups)
    .where(lineups.c.player_id == bindparam("player"), lineups.c.name == bindparam("name"))
    .order_by(lineups.c.position)
)
# The sum keeps SQLite from walking the player's whole collection.
_BY_ID = select(creatures).where(
    creatures.c.id.in_(bindparam("ids")), creatures.c.player_id + 0 == bindparam("player"), ~LISTED
)


@dataclass(frozen=True, slots=True)
class Creature:
    id: int
    number: int
    species: Species
    level: int
    rolls: Rolls
    nickname: str
    favourite: bool
    moves: tuple[str, ...]
    orders: tuple[str, ...]
    xp: int
    radiant: bool
    moves_chosen: bool = False
    """By its owner. Otherwise they change as it grows."""
    moves_level: int = 0
    """Its level when they were chosen."""

    @classmethod
    def of(cls, row: CreatureRow, pack: Pack) -> "Creature":
        species = pack.species[row.species]
        moves = [move for move in row.moves.split() if move in pack.moves] or _usual_moves(row, pack)
        orders = [move for move in row.orders.split() if move in moves] or pack.default_orders(species, moves)
        rolls = Rolls(Stats(*map(int, row.ivs.split())), row.quality, row.nature)
        return cls(
            row.id,
            row.number,
            species,
            row.level,
            rolls,
            row.nickname,
            row.favourite,
            (*moves,),
            (*orders,),
            row.xp,
            row.radiant,
            bool(row.moves),
            row.moves_level or row.level,
        )

    @property
    def name(self) -> str:
        return shown_nickname(self.nickname) or self.species.name

    @property
    def stats(self) -> Stats:
        return stats_at(self.species.base, self.level, self.rolls)

    def written_orders(self, pack: Pack) -> tuple[str, ...]:
        """Empty while they are the game's."""
        return () if list(self.orders) == pack.default_orders(self.species, self.moves) else self.orders

    def disguised(self, pack: Pack) -> "Creature":
        """As other members may try it out: with the game's moves and orders, since its own are secret."""
        moves = pack.default_moves(self.species, self.level)
        return replace(self, moves=(*moves,), orders=(*pack.default_orders(self.species, moves),), moves_chosen=False)

    def fighter(self, pack: Pack) -> Fighter:
        """As it is, for the wild and the tower."""
        return pack.fighter(self.species, self.level, self.rolls, self.moves, self.orders, radiant=self.radiant)

    def fighter_at(self, pack: Pack, rules: Rules, level: int, rolls_percent: int = 100) -> Fighter:
        """For any battle at a set level."""
        moves = self.moves if self.moves_chosen else ()
        choices = Choices(moves, self.moves_level or self.level, self.written_orders(pack), self.moves)
        fighter = grown_fighter(pack, rules, self.species, level, self.rolls, choices, rolls_percent)
        return replace(fighter, radiant=self.radiant)

    def duellist(self, pack: Pack, rules: Rules) -> Fighter:
        """As it enters a duel under these rules."""
        return self.fighter_at(pack, rules, rules.duel_level(self.level), rules.entry.rolls_weight)


def _usual_moves(row: CreatureRow, pack: Pack) -> list[str]:
    """Those that its owner wrote orders for stay, though the pack or its balance has changed since."""
    species = pack.species[row.species]
    usual = pack.default_moves(species, row.level)
    ordered = [move for move in row.orders.split() if move in species.known_at(row.level)]
    kept = [move for move in ordered if move not in usual]
    for place in reversed(range(len(usual))):
        if kept and usual[place] not in ordered:
            usual[place] = kept.pop()
    return usual


async def owned(
    scope: PlayerScope, *where: ColumnElement[bool], limit: int | None = None, listed_too: bool = False
) -> list[Creature]:
    """The player's creatures that match, newest first. Ask for `listed_too` only to look at them."""
    where = where if listed_too else (*where, ~LISTED)
    newest = creatures.c.number.desc()
    # The ids come from an index alone, so only the rows that match are read.
    ids = select(creatures.c.id).where(creatures.c.player_id == scope.player.id, *where).order_by(newest).limit(limit)
    rows = await scope.tx.all(CreatureRow, select(creatures).where(creatures.c.id.in_(ids)).order_by(newest))
    return [Creature.of(row, scope.pack) for row in rows]


async def lineup(scope: PlayerScope, name: str = TEAM) -> list[Creature]:
    return [
        Creature.of(row, scope.pack)
        for row in await scope.tx.all(CreatureRow, _LINEUP, player=scope.player.id, name=name)
    ]


async def creatures_by_id(scope: PlayerScope, creature_ids: Sequence[int]) -> list[Creature]:
    """Those that the player still owns, in the order given."""
    rows = await scope.tx.all(CreatureRow, _BY_ID, player=scope.player.id, ids=list(creature_ids))
    return sorted((Creature.of(row, scope.pack) for row in rows), key=lambda each: creature_ids.index(each.id))


async def set_lineup(scope: PlayerScope, creature_ids: Sequence[int], name: str = TEAM) -> None:
    for_sale = select(listings.c.species).where(listings.c.creature_id.in_(creature_ids))
    if species_id := await scope.tx.value(for_sale):
        raise Refusal("listed", name=scope.pack.species[species_id].name)
    await scope.tx.delete(lineups, lineups.c.player_id == scope.player.id, lineups.c.name == name)
    rows = [
        {"player_id": scope.player.id, "name": name, "creature_id": creature_id, "position": position}
        for position, creature_id in enumerate(creature_ids)
    ]
    await scope.tx.insert_all(lineups, rows)


async def search(
    scope: PlayerScope,
    query: str,
    *where: ColumnElement[bool],
    limit: int = 25,
    strict: bool = False,
    exact: bool = False,
    listed_too: bool = False,
) -> list[Creature]:
    """By number, nickname or species. `strict` allows one typo, but no partial names; `exact` allows neither."""
    key, mine = fold(query), functools.partial(owned, scope, listed_too=listed_too)
    if numbered := NUMBER.fullmatch(query):
        found = await mine(creatures.c.number == int(numbered[1] or numbered[2]), *where)
        if numbered[1]:
            return found
        # The first release let a nickname be a number. Nobody pads a creature's number with zeros.
        named = await mine(creatures.c.nickname_key == key, *where, limit=limit)
        if found := named if named and key.startswith("0") else found + [each for each in named if each not in found]:
            return found
    by_nickname = Names.of_keys(await _nickname_keys(scope, *where))
    by_species = scope.pack.species_by_name
    keys = by_nickname.find(query) if strict or exact else by_nickname.search(query, limit)
    species = by_species.find(query) if strict or exact else by_species.search(query, limit)
    if exact:
        keys = [each for each in keys if each == key]
        species = [each for each in species if key in (fold(each), fold(scope.pack.species[each].name))]
    found = await mine(creatures.c.nickname_key.in_(keys), *where, limit=limit) if keys else []
    found.sort(key=lambda creature: keys.index(fold(creature.nickname)))
    if species and len(found) < limit:
        others = creatures.c.nickname_key.not_in(keys)
        found += await mine(creatures.c.species.in_(species), others, *where, limit=limit - len(found))
    return found


async def _nickname_keys(scope: PlayerScope, *where: ColumnElement[bool]) -> list[str]:
    """Fetched as one string, which is several times quicker than thousands of rows. No key holds a line break."""
    named = (creatures.c.player_id == scope.player.id, creatures.c.nickname_key != "", *where)
    keys = select(creatures.c.nickname_key).where(*named).order_by(creatures.c.number).subquery()
    joined = await scope.tx.value(select(func.aggregate_strings(keys.c.nickname_key, "\n")))
    return joined.split("\n") if joined else []


def among(members: Sequence[Creature]) -> ColumnElement[bool]:
    return creatures.c.id.in_([member.id for member in members])


async def find(scope: PlayerScope, query: str, *, exact: bool = False, listed_too: bool = False) -> Creature:
    """Ask for `exact` wherever a creature can lose something: a name one typo away may be another's."""
    found = await search(scope, query, limit=4, strict=True, exact=exact, listed_too=listed_too)
    if len(found) == 1:
        return found[0]
    if not found and (for_sale := await search(scope, query, limit=1, strict=True, exact=exact, listed_too=True)):
        raise Refusal("listed", name=for_sale[0].name)
    if found := found or await search(scope, query, limit=3):
        raise Refusal("which_creature", options=", ".join(f"#{each.number} {each.name}" for each in found))
    raise Refusal("no_creature", query=query)


async def require_room(scope: PlayerScope, arriving: int = 1) -> None:
    limit = scope.rules.capture.collection_limit
    if await scope.tx.count(creatures, creatures.c.player_id == scope.player.id) + arriving > limit:
        raise Refusal("collection_full", limit=limit)


async def grant(
    scope: PlayerScope, species: Species, level: int, rolls: Rolls, *, radiant: bool = False, old_id: int | None = None
) -> Creature:
    """`old_id` is that of a creature which no longer exists, and is brought back."""
    row = await scope.tx.insert(
        CreatureRow,
        creatures,
        player_id=scope.player.id,
        number=await next_number(scope),
        species=species.id,
        level=level,
        ivs=" ".join(map(str, rolls.ivs)),
        iv_total=sum(rolls.ivs),
        quality=rolls.quality,
        nature=rolls.nature,
        caught_at=scope.now,
        radiant=radiant,
        **({"id": old_id} if old_id else {}),
    )
    await welcome(scope, row.id, species.id, radiant)
    return Creature.of(row, scope.pack)


async def hand_over(giver: PlayerScope, taker: PlayerScope, creature_id: int) -> Creature | None:
    """It keeps its rolls, and gets a new number and no nickname. None if it is not the giver's to part with."""
    theirs = (creatures.c.id == creature_id, creatures.c.player_id == giver.player.id, ~creatures.c.favourite, ~LISTED)
    arrival = {"player_id": taker.player.id, "number": await next_number(taker), "nickname": "", "nickname_key": ""}
    moved = await giver.tx.first(CreatureRow, creatures.update().where(*theirs).values(arrival).returning(creatures))
    if not moved:
        return None
    await giver.tx.delete(lineups, lineups.c.creature_id == creature_id)
    await welcome(taker, creature_id, moved.species, moved.radiant)
    return Creature.of(moved, taker.pack)


async def next_number(scope: PlayerScope) -> int:
    await scope.change(last_number=players.c.last_number + 1)
    return int(scope.player.last_number)


async def welcome(scope: PlayerScope, creature_id: int, species_id: str, radiant: bool) -> None:
    """A newcomer goes in the codex, and in the team if there is an empty place."""
    await record_species(scope, species_id)
    if radiant:
        await scope.claim(OWNED_A_RADIANT)
    team = [creature.id for creature in await lineup(scope)]
    if len(team) < MAX_TEAM:
        await set_lineup(scope, [*team, creature_id])


async def record_species(scope: PlayerScope, species_id: str) -> None:
    await scope.tx.insert_new(codex, player_id=scope.player.id, species=species_id)
    known = await scope.tx.count(codex, codex.c.player_id == scope.player.id)
    await record_best(scope, COLLECTION_BOARD, EVERY_SEASON, known)


async def refill_empty_team(scope: PlayerScope) -> None:
    """After a creature leaves: a player always has someone to fight with."""
    if not await lineup(scope):
        await set_lineup(scope, [creature.id for creature in await owned(scope, limit=1)])
