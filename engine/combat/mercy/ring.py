"""The flow of a mercy battle: in each exchange FIGHT lands, then MERCY, then ACTs and items, then the volleys."""

from collections.abc import Sequence

from engine.combat.dice import Dice, between, pick, shuffled
from engine.combat.events import Emit, Event, Kind, also_into
from engine.combat.interface import Outcome, Vitals
from engine.combat.mercy.answers import breaks, calm_under_fire
from engine.combat.mercy.dodging import dodge, take_strike
from engine.combat.mercy.gear import ACTS, ITEMS
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import PICKS_SHOWN, Party, Pick, apply_change
from engine.combat.mercy.stats import aim_for, damage_dealt
from engine.combat.mercy.view import ACT, FIGHT, ITEM, LANE, SPARE, MercyView, look_at, nearness
from engine.combat.mercy.volleys import LANES, draw_volley, safest, within
from engine.combat.setup import Setup

SHORTEST_EXCHANGE_MS = 1000
"""Against a monster a deed ends the exchange at once, but a double click must not end two."""
EAT_BELOW = 0.35
BOSS_RESTS_EVERY = 3
_PRECEDENCE = {FIGHT: 0, SPARE: 1}


class MercyRing:
    def __init__(self, setup: Setup, dice: Dice, emit: Emit) -> None:
        assert isinstance(setup.parameters, MercyParameters)
        self.rules = rules = setup.parameters
        self._last: list[Event] = []
        self.dice, self.emit = dice, also_into(self._last, emit)
        self.outcome: Outcome | None = None
        self.moves = 0
        self.parties = (Party(0, setup.sides[0], rules), Party(1, setup.sides[1], rules))
        self._exchange = 0
        for party in self.parties:
            emit(Event(0, Kind.ENTER, party.side, 0, "", party.max_hp, party.hp))
        self._deal(0)

    def run(self, until: int) -> None:
        while self.outcome is None and self._resolves_at <= until:
            self._resolve(self._resolves_at)

    def act(self, now: int, side: int, action: str) -> bool:
        party = self.parties[side]
        if action not in self.actions(side):
            return False
        if action.startswith(LANE):
            party.picked_lane = int(action.removeprefix(LANE))
        else:
            party.picked_deed = action
            if not self.parties[1 - side].soul and now - self._began_at >= SHORTEST_EXCHANGE_MS:
                self._resolves_at = now
        return True

    def actions(self, side: int) -> Sequence[str]:
        party = self.parties[side]
        if not party.soul:
            return ()
        lanes = (f"{LANE}{lane}" for lane in within(party.lane, party.speed))
        items = (ITEM + item for item in dict.fromkeys(party.items))
        return [*lanes, FIGHT, *(ACT + act for act in party.offered), *items, SPARE]

    def team(self, side: int) -> Sequence[Party]:
        return (self.parties[side],)

    def vitals(self, now: int, side: int) -> Sequence[Vitals]:
        return [Vitals(self.parties[side].hp, self.parties[side].max_hp)]

    def slot_of(self, side: int, action: str) -> int | None:
        return 0

    def view(self, now: int, side: int | None) -> MercyView:
        first, second = self.parties
        parties = (look_at(first, second, own=side == 0), look_at(second, first, own=side == 1))
        return MercyView(self.rules, self._exchange, self._began_at, self._resolves_at - now, parties, (*self._last,))

    def _deal(self, now: int) -> None:
        self._began_at, self._resolves_at = now, now + int(1000 * self.rules.exchange_seconds)
        for own, foe in (self.parties, self.parties[::-1]):
            own.last_deed, own.picked_lane, own.picked_deed = own.picked_deed, None, ""
            if own.soul:
                pattern = foe.patterns[self._exchange % len(foe.patterns)]
                own.incoming = draw_volley(pattern, self.rules, self.dice, relentless=foe.threat.karma)
                foe.wants = foe.calmed_by[self._exchange % len(foe.calmed_by)]
                decoy = pick(self.dice, [act for act in ACTS if act not in foe.calmed_by])
                own.offered = tuple(shuffled(self.dice, (foe.wants, decoy)))
                own.laid_out = _lay_out(own.offered, own.laid_out)
                foe.striking = foe.threat.strike > 0 and self._exchange % BOSS_RESTS_EVERY > 0
                if foe.striking:
                    foe.lane = safest(own.incoming, own.lane, own.speed)[0]
        self._exchange += 1

    def _resolve(self, now: int) -> None:
        self._last.clear()
        healthiest_first = sorted(shuffled(self.dice, self.parties), key=lambda party: -party.hp)
        turns = [(own, self.parties[1 - own.side]) for own in healthiest_first]
        for own, foe in turns:
            own.nearness_before = nearness(own, foe)
            self._commit(own, foe)
        for own, foe in sorted(turns, key=lambda turn: _PRECEDENCE.get(turn[0].picked_deed, len(_PRECEDENCE))):
            if own.soul:
                self.moves += 1
                self._do(own.picked_deed, own, foe, now)
            elif own.striking and own.lane == foe.lane:
                take_strike(foe, own, now, self.emit)
            if self.outcome or self._fell(foe, now):
                return
        for own, foe in turns:
            if foe.soul:
                dodge(foe, own, now, self.rules, self.dice, self.emit)
                if self._fell(foe, now):
                    return
        self._deal(now)

    def _commit(self, own: Party, foe: Party) -> None:
        """Settles a side's lane and deed. Standing orders fill in whatever was not picked."""
        if own.striking:
            own.picked_deed = FIGHT
        elif not own.soul:
            own.lane = between(self.dice, 0, LANES - 1)
        else:
            safe = safest(own.incoming, own.lane, own.speed)
            own.lane = safe[0] if own.picked_lane is None else own.picked_lane
            own.chose_last_lane, own.chose_last_deed = own.picked_lane is not None, bool(own.picked_deed)
            own.picked_deed = own.picked_deed or _default_deed(own, foe)
            own.picks = (*own.picks, Pick(own.picked_deed, own.lane not in safe))[-PICKS_SHOWN:]

    def _do(self, deed: str, own: Party, foe: Party, now: int) -> None:
        under_fire, distance = foe.picked_deed == FIGHT, abs(own.lane - foe.lane)
        if deed == FIGHT:
            self._fight(own, foe, now)
        elif under_fire and breaks(distance, self.rules) and not deed.startswith(ITEM):
            self.emit(Event(now, Kind.BROKEN, own.side, 0))
        elif deed == SPARE:
            spared = foe.gap_to(own) < 0
            self.emit(Event(now, Kind.SPARE if spared else Kind.REFUSE, foe.side, 0))
            if spared:
                self.outcome = Outcome(now, own.side, "spared")
        elif deed.startswith(ACT):
            act = deed.removeprefix(ACT)
            calm = calm_under_fire(foe.calm, distance, self.rules) if under_fire else foe.calm
            calmed = calm if act == foe.wants else 0
            foe.mercy += calmed
            apply_change(ACTS[act], own, foe)
            self.emit(Event(now, Kind.CALM if calmed else Kind.ACT, own.side, 0, act, calmed))
        else:
            own.items.remove(item := deed.removeprefix(ITEM))
            self.emit(Event(now, Kind.ITEM, own.side, 0, item, apply_change(ITEMS[item], own, foe), own.hp))

    def _fight(self, own: Party, foe: Party, now: int) -> None:
        terms = (own.at, foe.df, between(self.dice, 0, 2), aim_for(abs(own.lane - foe.lane), self.rules.best_aim))
        amount = damage_dealt(*terms)
        if amount > 0:
            foe.hp = max(0, foe.hp - amount)
            self.emit(Event(now, Kind.HIT, foe.side, 0, "", amount, foe.hp, 0, terms=terms))
            return
        self.emit(Event(now, Kind.MISS, foe.side, 0, "", amount, by=0, terms=terms))
        if healed := foe.heal(-amount):
            self.emit(Event(now, Kind.HEAL, foe.side, 0, "", healed, foe.hp))

    def _fell(self, party: Party, now: int) -> bool:
        if not party.hp:
            self.emit(Event(now, Kind.FAINT, party.side, 0))
            self.outcome = Outcome(now, 1 - party.side, "knockout")
        return not party.hp


def _lay_out(offered: tuple[str, ...], before: tuple[str, ...]) -> tuple[str, ...]:
    """An ACT that is offered again keeps its place. New ones go in a fixed order, which tells nothing."""
    new = (act for act in ACTS if act in offered and act not in before)
    return tuple(act if act in offered else next(new) for act in before) or tuple(new)


def _default_deed(own: Party, foe: Party) -> str:
    assert own.soul
    if own.soul.stance != "fight" and foe.gap_to(own) < 0:
        return SPARE
    meal = max(own.items, key=lambda item: ITEMS[item].heal, default=None)
    if meal and own.hp - own.kr < EAT_BELOW * own.max_hp and ITEMS[meal].heal >= 10:
        return ITEM + meal
    return ACT + foe.wants if own.soul.stance == "spare" else FIGHT
