"""House rules for a battle at a set level: a creature keeps its look and name, and fights as the form of that level.

They only choose what goes into a battle. The stat and damage formulas know nothing of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.combat.moves import MAX_MOVES
from engine.combat.setup import Fighter
from engine.combat.stats import AVERAGE_ROLLS, Rolls, Stats, stats_at
from engine.content.pack.model import Pack, Species
from engine.content.rules.admission import barring_rule
from engine.content.rules.model import Rules


class Choices(NamedTuple):
    """What an owner has settled for a creature. The game settles the rest."""

    moves: Sequence[str] = ()
    """Empty if the game chooses."""
    chosen_at: int = 0
    """The creature's level when `moves` were chosen."""
    orders: Sequence[str] = ()
    """Empty if the game chooses."""
    equipped: Sequence[str] = ()
    """The moves that `orders` were written for."""


NO_CHOICES = Choices()


def form_for(pack: Pack, rules: Rules, species: Species, level: int) -> Species:
    """The most grown form of its line that the level reaches and the rules let in. A low level takes it back."""
    line = pack.line_of(species)
    reached = line[: line.index(pack.form_at(line[0], level)) + 1]
    in_turn = (*reversed(reached), *line[len(reached) : line.index(species)])
    return next((each for each in in_turn if not barring_rule(pack, rules, each)), species)


def grown_fighter(
    pack: Pack,
    rules: Rules,
    species: Species,
    level: int,
    rolls: Rolls,
    choices: Choices = NO_CHOICES,
    rolls_percent: int = 100,
) -> Fighter:
    """Each evolution still to come costs it a little, but no stat falls below that of a loan of the same form."""
    form, line = form_for(pack, rules, species, level), pack.line_of(species)
    handicap = min(
        rules.entry.evolution_percent * max(0, line.index(form) - line.index(species)), rules.entry.loan_percent
    )
    moves = _moves(pack, rules, species, form, level, choices)
    orders = carried_orders(pack, form, choices.orders, choices.equipped, moves) if choices.orders else []
    fighter = pack.fighter(form, level, rolls, moves, orders)
    average = stats_at(form.base, level, AVERAGE_ROLLS)
    rolled = (mean + (own - mean) * rolls_percent / 100 for own, mean in zip(fighter.stats, average, strict=True))
    return replace(
        fighter,
        species=species.id,
        pattern=species.pattern,
        calmed_by=species.calmed_by,
        stats=Stats._make(map(max, _less(rolled, handicap), _less(average, rules.entry.loan_percent))),
        form="" if form is species else form.id,
        handicap=handicap,
    )


def as_loan(rules: Rules, fighter: Fighter) -> Fighter:
    percent = rules.entry.loan_percent
    return replace(fighter, stats=_less(fighter.stats, percent), handicap=percent)


def carried_orders(
    pack: Pack, species: Species, orders: Sequence[str], equipped: Sequence[str], moves: Sequence[str]
) -> list[str]:
    """Written `orders` for other `moves`. A new move goes where the game would put it, so no quick one starves it."""
    carried, rank = [move for move in orders if move in moves], pack.default_orders(species, moves)
    for move in rank:
        if move not in equipped:
            later = (place for place, each in enumerate(carried) if rank.index(each) > rank.index(move))
            carried.insert(next(later, len(carried)), move)
    return carried


def _less(stats: Iterable[float], percent: float) -> Stats:
    return Stats._make(int(each * (100 - percent) + 50) // 100 for each in stats)


def _moves(pack: Pack, rules: Rules, species: Species, form: Species, level: int, choices: Choices) -> list[str]:
    """A choice rules out only the moves that its owner could have picked: the form's later ones still come in."""
    known, usual = form.known_at(level), pack.default_moves(form, level)
    if any(move in rules.battle.banned_moves for move in usual):
        usual = pack.rounded_set(form, [move for move in known if move not in rules.battle.banned_moves]) or usual
    if not choices.moves:
        return usual
    line = pack.line_of(species)
    then = min(species, pack.form_at(line[0], choices.chosen_at), key=line.index)
    offered = {*then.known_at(choices.chosen_at), *choices.moves}
    too_late = {move for learned, move in species.learnset if learned > level or line.index(species) > line.index(form)}
    chosen = [move for move in choices.moves if move in known or move not in too_late]
    later = [move for move in usual if move not in offered]
    spare = usual if len(chosen) < len(choices.moves) else []
    # Of the chosen moves, those that the game would have picked then and has dropped since give way first.
    outgrown = set(pack.default_moves(then, choices.chosen_at)) - set(usual)
    ranked = [*later, *sorted(chosen, key=lambda move: (move not in usual, move in outgrown)), *spare]
    kept = list(dict.fromkeys(ranked))[:MAX_MOVES]
    moves = list(dict.fromkeys(move for move in (*chosen, *kept) if move in kept))
    return moves if any(pack.moves[move].power for move in moves) else usual
