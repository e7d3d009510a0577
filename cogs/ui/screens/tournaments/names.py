"""What entrants are called."""

from cogs.ui.markup import inert
from cogs.ui.text import Text
from engine.game.tournaments.store import Entrant

NAME = 12


def entrant_label(t: Text, entrant: Entrant) -> str:
    return entrant.name or t("rival.duel")


def entrant_name(t: Text, entrant: Entrant, limit: int = NAME) -> str:
    return inert(entrant_label(t, entrant), limit)
