"""Sends each press to its handler by custom_id. Nothing is kept per message, so buttons outlive a restart."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from discord.ext import commands

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.marks import marked
from cogs.runtime.reach import Reach
from engine.game.core.messages import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
Spends = bool | Callable[[list[str]], bool]
"""Always, never, or by the parts of the id."""


class _Declared(NamedTuple):
    prefix: str
    reach: Reach | None
    spends: Spends
    steers: bool
    admins_only: bool


def on_press(
    prefix: str, reach: Reach | None = None, *, spends: Spends = False, steers: bool = False, admins_only: bool = False
) -> Callable[[H], H]:
    """Marks a cog method for `prefix:a:b`. It gets a Context, then a and b as its `str` or `int` parameters.

    `reach` is its cog's unless given, and it is `admins_only` if its cog is. One that `spends`, with no question first,
    is ignored on a message just changed under the finger: by a result, or by a press that `steers` or begins a battle.
    """

    def mark(handler: H) -> H:
        handler.press = _Declared(prefix, reach, spends, steers, admins_only)  # type: ignore[attr-defined]
        return handler

    return mark


class Route(NamedTuple):
    handler: Handler
    parameters: list[inspect.Parameter]
    reach: Reach
    spends: Spends
    steers: bool
    admins_only: bool

    def spends_on(self, parts: list[str]) -> bool:
        return self.spends(parts) if callable(self.spends) else self.spends

    async def follow(self, ctx: Context, parts: list[str]) -> None:
        await self.handler(ctx, *_convert(parts, self.parameters))


class Router:
    def __init__(self, cogs: Iterable[commands.Cog] = ()) -> None:
        self.routes: dict[str, Route] = {}
        for cog in cogs:
            assert isinstance(cog, Feature)
            for handler in marked(cog, "press"):
                prefix, reach, spends, steers, admins_only = handler.press
                assert prefix not in self.routes, f"two handlers for {prefix}"
                parameters = _parameters(handler.__func__)
                reach = cog.reach if reach is None else reach
                self.routes[prefix] = Route(handler, parameters, reach, spends, steers, admins_only or cog.admins_only)

    def find(self, custom_id: str) -> tuple[Route, list[str]]:
        prefix, *parts = custom_id.split(":")
        if parts and f"{prefix}:{parts[0]}" in self.routes:
            prefix += ":" + parts.pop(0)
        if prefix not in self.routes:
            raise Refusal("stale")
        return self.routes[prefix], parts


@functools.cache
def _parameters(method: Handler) -> list[inspect.Parameter]:
    """Those after the cog and the Context."""
    return list(inspect.signature(method).parameters.values())[2:]


def _convert(parts: list[str], parameters: list[inspect.Parameter]) -> list[Any]:
    if len(parts) > len(parameters) or any(each.default is each.empty for each in parameters[len(parts) :]):
        raise Refusal("stale")
    try:
        return [int(part) if each.annotation is int else part for part, each in zip(parts, parameters, strict=False)]
    except ValueError:
        raise Refusal("stale") from None
