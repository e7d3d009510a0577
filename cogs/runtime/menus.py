"""Reading what was picked in a menu."""

from cogs.runtime.context import Context
from engine.game.core.messages import Refusal


def picked_number(ctx: Context) -> int:
    """In a menu of ids, channels or roles."""
    if not (picked := "".join(ctx.values[:1])).isdecimal():
        raise Refusal("stale")
    return int(picked)
