"""Buttons that turn pages."""

from typing import Any

from cogs.ui.screen import Button, Row
from engine.game.core.paging import Page


def pager(route: str, page: Page[Any]) -> Row:
    """Each button presses `route:<page>:<direction>`; the direction only keeps the ids apart."""
    if page.last == 1:
        return []
    steps = (("⏮️", 1), ("◀️", page.number - 1), ("▶️", page.number + 1), ("⏭️", page.last))
    return [
        Button(f"{route}:{target}:{index}", "", emoji, disabled=target == page.number or not 1 <= target <= page.last)
        for index, (emoji, target) in enumerate(steps)
    ]
