"""Releasing many duplicates at once. The list that was shown is stored, and from then on it only shrinks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, page_of
from engine.game.core.visits import record_visit
from engine.game.creatures.filters import Filter, best_numbers, is_duplicate
from engine.game.creatures.ownership import Creature, creatures_by_id, find, owned
from engine.game.economy import releasing
from engine.game.economy.releasing import Pay
from engine.game.players.in_use import ids_in_use, ids_leaving
from engine.storage.tables.creatures import creatures
from engine.storage.tables.tidying import TidyListRow, tidy_lists
from engine.versioning import Versioned, Versions


class Shown(Versioned):
    stored_as = Versions("tidy list")

    filter_code: str
    numbers: list[int]
    """Not ids: a creature that is traded away and back has a new number, and is off the list."""


class _Spare(NamedTuple):
    id: int
    number: int


@dataclass(frozen=True, slots=True)
class Proposal:
    id: int
    only: Filter
    page: Page[Creature]
    """Highest level first, where a mistake would cost most."""
    pay: Pay
    keepers: dict[str, Creature]
    """By species on the page: the best, which stays."""


@dataclass(frozen=True, slots=True)
class Tidied:
    released: int
    spared: int
    """Were on the list, but have left or become protected since."""
    pay: Pay


async def propose(game: Game, who: Who, only: Filter | None = None) -> Proposal:
    """Takes the place of the member's last list, unless it is the same one."""
    only = replace(only or Filter(), duplicates=False)
    async with game.player_scope(who, write=True) as scope:
        await scope.require_not_fighting()
        spare = await _spare(scope, only)
        shown = Shown(filter_code=only.code, numbers=sorted(each.number for each in spare)).model_dump(mode="json")
        row = await _last_list(scope)
        if not row or row.shown != shown:
            await scope.tx.delete(tidy_lists, tidy_lists.c.player_id == scope.player.id)
            row = await scope.tx.insert(TidyListRow, tidy_lists, player_id=scope.player.id, shown=shown)
        return await _proposal(scope, row.id, only, spare, 1)


async def review(game: Game, who: Who, list_id: int, page: int, keep: int | None = None) -> Proposal:
    """A page of the list as it now stands. `keep` is the number of a creature to make a favourite first."""
    async with game.player_scope(who, write=True) as scope:
        shown = await _open_list(scope, list_id)
        if keep:
            chosen = await find(scope, f"#{keep}")  # refuses one listed since, which as a favourite could not be bought
            await scope.tx.update(creatures, creatures.c.id == chosen.id, favourite=True)
        spare = await _still_spare(scope, shown)
        if len(spare) < len(shown.numbers):
            shown.numbers = sorted(each.number for each in spare)
            await scope.tx.update(tidy_lists, tidy_lists.c.id == list_id, shown=shown.model_dump(mode="json"))
        return await _proposal(scope, list_id, Filter.from_code(shown.filter_code), spare, page)


async def confirm(game: Game, who: Who, list_id: int) -> Tidied:
    async with game.player_scope(who, write=True) as scope:
        shown = await _open_list(scope, list_id)
        await scope.require_not_fighting()
        going = [each.id for each in await _still_spare(scope, shown)]
        await scope.tx.delete(tidy_lists, tidy_lists.c.id == list_id)
        await scope.tx.delete(creatures, creatures.c.id.in_(going))
        if going:
            await record_visit(scope, "tidy")
        pay = await releasing.pay(scope, len(going), f"tidy:{list_id}")
        return Tidied(len(going), len(shown.numbers) - len(going), pay)


async def exported(scope: PlayerScope) -> list[int]:
    row = await _last_list(scope)
    return Shown.model_validate(row.shown).numbers if row else []


async def _spare(scope: PlayerScope, only: Filter) -> list[_Spare]:
    leaving = await ids_leaving(scope)  # none of these counts as the best, or its sale would leave none of the species
    where = [*only.conditions(scope.pack, scope.player.id), is_duplicate(scope.player.id, leaving)]
    plain = (~creatures.c.favourite, ~creatures.c.radiant, creatures.c.nickname_key == "")
    found = select(creatures.c.id, creatures.c.number).where(*where, *plain)
    in_use = leaving | await ids_in_use(scope)
    ordered = await scope.tx.all(_Spare, found.order_by(creatures.c.level.desc(), creatures.c.number))
    return [each for each in ordered if each.id not in in_use]


async def _still_spare(scope: PlayerScope, shown: Shown) -> list[_Spare]:
    numbers = set(shown.numbers)
    return [each for each in await _spare(scope, Filter.from_code(shown.filter_code)) if each.number in numbers]


async def _proposal(scope: PlayerScope, list_id: int, only: Filter, spare: list[_Spare], number: int) -> Proposal:
    page = page_of(spare, number)
    listed = await creatures_by_id(scope, [each.id for each in page.items])
    best = creatures.c.number.in_(best_numbers(scope.player.id, await ids_leaving(scope)))
    kept = await owned(scope, best, creatures.c.species.in_({each.species.id for each in listed}))
    shown, pay = Page(listed, page.number, page.total), await releasing.quote(scope, page.total)
    return Proposal(list_id, only, shown, pay, {each.species.id: each for each in kept})


async def _last_list(scope: PlayerScope) -> TidyListRow | None:
    return await scope.tx.first(TidyListRow, select(tidy_lists).filter_by(player_id=scope.player.id))


async def _open_list(scope: PlayerScope, list_id: int) -> Shown:
    row = await _last_list(scope)
    if not row or row.id != list_id:
        raise Refusal("tidy_closed")
    return Shown.model_validate(row.shown)
