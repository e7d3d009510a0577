"""Which tournament a member means."""

from collections.abc import Callable, Collection

from engine.content.matching import Names, spelling
from engine.game.core import notices
from engine.game.core.context import Game, Scope
from engine.game.core.messages import Refusal
from engine.game.tournaments import store
from engine.game.tournaments.store import NUMBER, Bracket, Tournament


async def listed(game: Game, server_id: int) -> list[Tournament]:
    async with game.scope(server_id) as scope:
        return await store.newest(scope)


async def look(game: Game, server_id: int, tournament_id: int) -> Bracket:
    async with game.scope(server_id) as scope:
        return await store.read(scope, tournament_id)


async def has_message(game: Game, server_id: int, tournament_id: int) -> bool:
    async with game.scope(server_id) as scope:
        notice = await notices.find(scope, store.BRACKET, tournament_id)
        return notice is not None and not notice.tries


async def meant(
    game: Game,
    server_id: int,
    typed: str | None,
    statuses: Collection[str],
    *,
    exact: bool = False,
    is_own: Callable[[Tournament], bool] = bool,
) -> int:
    """By number or name. With neither, the only one with one of these statuses, or the only such that `is_own`.

    `exact` forgives no typo.
    """
    async with game.scope(server_id) as scope:
        if typed:
            return await _called(scope, typed, exact)
        known = await store.newest(scope)
    fitting = [each for each in known if each.status in statuses] or [each for each in known if not each.is_over]
    fitting = [*filter(is_own, fitting)] or fitting
    if len(fitting) > 1:
        raise Refusal("which_tournament", options=", ".join(each.name for each in fitting))
    if not fitting:
        raise Refusal("no_tournament")
    return fitting[0].id


async def _called(scope: Scope, typed: str, exact: bool) -> int:
    """A weekly cup's editions share a name, which means the newest."""
    if number := NUMBER.fullmatch(typed):
        return int(number[1])
    newest = {spelling(each.name): each for each in reversed(await store.newest(scope))}
    names = Names((each.name, each.name) for each in newest.values())
    if len(found := names.find(typed)) == 1 and (names.spelt(typed) or not exact):
        return newest[spelling(found[0])].id
    if near := found or names.search(typed, 3):
        raise Refusal("did_you_mean", query=typed, options=", ".join(near[:3]))
    raise Refusal("no_such_tournament")
