"""The one name of each mercy deed, wherever it shows."""

from cogs.ui.text import Text


def deed_name(t: Text, action: str) -> str:
    """Of `fight`, `spare`, `act.hum` or `item.cheese_bun`."""
    return t(action if "." in action else f"mercy.{action}")
