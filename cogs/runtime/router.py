"""Sends each press to its handler by custom_id. Nothing is kept per message, so buttons outlive a restart."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from discord.ext import commands

from cogs.runtime.context import Context
from engine.game.core.messages import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def on_press(prefix: str) -> Callable[[H], H]:
    """Marks a cog method for `prefix:a:b`. It gets a Context, then a and b as its `str` or `int` parameters."""

    def mark(handler: H) -> H:
        handler.press_prefix = prefix  # type: ignore[attr-defined]
        return handler

    return mark


class Router:
    def __init__(self, cogs: Iterable[commands.Cog] = ()) -> None:
        self._routes: dict[str, tuple[Handler, list[inspect.Parameter]]] = {}
        for cog in cogs:
            for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, "press_prefix")):
                assert handler.press_prefix not in self._routes, f"two handlers for {handler.press_prefix}"
                self._routes[handler.press_prefix] = handler, list(inspect.signature(handler).parameters.values())[1:]

    async def dispatch(self, ctx: Context, custom_id: str) -> None:
        prefix, *parts = custom_id.split(":")
        if parts and f"{prefix}:{parts[0]}" in self._routes:
            prefix += ":" + parts.pop(0)
        if prefix not in self._routes:
            raise Refusal("stale")
        handler, parameters = self._routes[prefix]
        await handler(ctx, *_convert(parts, parameters))


def _convert(parts: list[str], parameters: list[inspect.Parameter]) -> list[Any]:
    if len(parts) > len(parameters) or any(each.default is each.empty for each in parameters[len(parts) :]):
        raise Refusal("stale")
    try:
        return [int(part) if each.annotation is int else part for part, each in zip(parts, parameters, strict=False)]
    except ValueError:
        raise Refusal("stale") from None
