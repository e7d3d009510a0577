"""Fighters, moves and dice for tests, with round numbers: by default every hit deals 46, once a second from 2 s."""

from contextlib import contextmanager

from engine.combat.elements import Element
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.moves import Category, Effect, Move
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.stats import Stats
from engine.combat.tempo.parameters import TempoParameters

ONCE = 600_000
"""A cooldown longer than a battle."""
NO_LUCK = {"critical_chance": 0, "lowest_roll": 1, "damage_scale": 1, "windup_bonus_percent": 0}


def move(id="tap", *, element="normal", category="physical", power=100, cooldown=1000, accuracy=100, windup=0, **does):
    """Other keywords are effects: `burn=True`, `drain=50`, or `attack=(1, 30)` for a 30% chance."""
    effects = tuple(
        Effect(name, *(() if value is True else value if isinstance(value, tuple) else (value,)))
        for name, value in does.items()
    )
    return Move(id, Element(element), Category(category), power, cooldown, accuracy, windup, effects)


def trick(id="trick", *, cooldown=ONCE, **rest):
    """A move that deals no damage."""
    return move(id, category="status", power=0, cooldown=cooldown, **rest)


def fighter(*moves, elements="psychic", level=50, orders=None, health=1.0, status="", **stats):
    moves = moves or (move(),)
    return Fighter(
        species="tester",
        level=level,
        elements=tuple(map(Element, elements.split())),
        stats=Stats(1000, 100, 100, 100, 100, 0)._replace(**stats),
        moves=moves,
        orders=tuple(range(len(moves))) if orders is None else orders,
        health=health,
        status=status,
    )


def idler(*moves, **rest):
    """A fighter that acts only on a press."""
    return fighter(*moves, orders=(), **rest)


def setup(first, second, *, seed=0, cap=300_000, timeout_winner=None, **rules):
    """A tempo battle. A side is a fighter or a list of them; other keywords are parameters."""
    sides = tuple(Side(tuple(team) if isinstance(team, list) else (team,)) for team in (first, second))
    return Setup("tempo", TempoParameters(**NO_LUCK | rules), seed, sides, cap, timeout_winner)


def fight(first, second, until=0, *, presses=(), **rest):
    """A battle played up to `until`. Each press is (time, seat, action), and must be taken."""
    battle = Battle(setup(first, second, **rest))
    for at, seat, action in presses:
        battle.advance(at)
        assert battle.submit(seat, action)
    battle.advance(until)
    return battle


def events(battle, kind, seat=None):
    return [event for event in battle.events if event.kind is kind and seat in (None, event.side)]


def times(battle, kind, seat=None):
    return [event.at for event in events(battle, kind, seat)]


def amounts(battle, kind=Kind.HIT, seat=None):
    return [event.amount for event in events(battle, kind, seat)]


def corner(battle, seat):
    return battle.view(None).corners[seat]


@contextmanager
def scripted(*rolls):
    """Dice that give exactly these rolls, and fail on one too many or one left over."""
    left = list(rolls)

    def dice():
        assert left, "rolled more often than scripted"
        return left.pop(0)

    yield dice
    assert not left, f"unused rolls: {left}"
