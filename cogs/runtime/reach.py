"""Where, and by whom, a command or a button may be used. Declared by its cog, or by its `on_press`."""

from enum import IntEnum


class Reach(IntEnum):
    """Each includes those before it."""

    GAME_CHANNELS = 0
    ANY_CHANNEL = 1
    """Sees through, or backs out of, what is under way; or sits on a message that admins put elsewhere."""
    EVEN_BANNED = 2
    """So that admins can always put things right."""
    EVEN_UNINSTALLED = 3
    """Anyone can always export or delete what is stored about them."""
