"""A draft, as each player and as the channel sees it."""

from collections.abc import Sequence

from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.battle.titles import duel_title
from cogs.ui.markup import ELEMENT_ICONS, icons, moment, plain
from cogs.ui.screen import WARNING, Button, Row, Screen, Style, lines
from cogs.ui.screens.challenge import fighter_line
from cogs.ui.text import Text
from cogs.ui.traits import fighter_trait_line
from cogs.ui.widths import fitted, one_line, padded
from engine.combat.elements import Matchup, matchup
from engine.combat.moves import Move
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter
from engine.game.duels.drafts import Draft

HANDS, MOVES, TRAITS = range(3)
"""The pages of a player's panel."""
IN_A_ROW = 2
LABEL_PIXELS = 112
PLACES = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣")


def public_screen(t: Text, draft: Draft) -> Screen:
    scene = Scene(t, draft.record)
    fields = [
        (f"{SIDE_ICONS[side]} {scene.trainer(side)}", lines(*(fighter_line(t, each) for each in draft.hand(side))))
        for side in (0, 1)
    ]
    body = t("draft.public", count=draft.state.count, when=moment(draft.state.ends_at))
    button = Button(f"draft:{draft.id}", t("draft.open"), "🃏", Style.BLUE)
    return Screen(duel_title(t, draft.record), body, [[button]], fields)


def panel_screen(t: Text, draft: Draft, seat: int, page: int = HANDS) -> Screen:
    if page == TRAITS:
        return _traits_screen(t, draft, seat)
    moves = page == MOVES
    scene, place, hand = Scene(t, draft.record, seat), draft.state.places[seat], draft.hand(seat)
    rivals, wanted, when = draft.hand(1 - seat), draft.wanted(seat), moment(draft.state.ends_at)
    elemental = RULESETS[draft.record.setup.ruleset].uses_growth
    if place.ready:
        step = fitted(lambda limit: t("draft.locked", name=scene.trainer(1 - seat, limit)))
    else:
        step = t("draft.full" if len(place.picks) == wanted else "draft.pick", count=wanted)
    head = lines(step, t("draft.clock", when=when))
    own = []
    for index, fighter in enumerate(hand):
        mark = PLACES[place.picks.index(index)] if index in place.picks else "▫️"
        own.append(one_line(f"{mark} {fighter_line(t, fighter)} {_edges(fighter, rivals) if elemental else ''}"))
        if moves:
            own.append(_in_pairs([_move(t, each) for each in fighter.moves]))
    fields = [(t("draft.yours"), lines(*own))]
    if not moves:
        fields.append(
            (
                t("draft.theirs", name=scene.trainer(1 - seat)),
                _in_pairs([f"{icons(each.elements)} {plain(t.species(each.species))}" for each in rivals]),
            )
        )
    last = [Button(f"ready:draft:{draft.id}", t("draft.ready"), "✅", Style.GREEN, disabled=place.ready)]
    if elemental:
        last.append(Button(f"draft:{draft.id}:{int(not moves)}", t("draft.hands" if moves else "button.moves")))
    if any(fighter_trait_line(t, each.trait, draft.record.setup.ruleset) for each in (*hand, *rivals)):
        last.append(Button(f"draft:{draft.id}:{TRAITS}", t("traits.title")))
    filled = t("draft.filled") if len(place.picks) < wanted else None
    footer = lines(t("draft.edges") if elemental else None, t("draft.windups") if moves else None, filled)
    return Screen(body=head, rows=[*_picks(t, draft, seat), last], fields=fields, footer=footer, way_home=False)


def _traits_screen(t: Text, draft: Draft, seat: int) -> Screen:
    told = [t("draft.clock", when=moment(draft.state.ends_at))]
    theirs = t("draft.theirs", name=Scene(t, draft.record, seat).trainer(1 - seat))
    for heading, side in ((t("draft.yours"), seat), (theirs, 1 - seat)):
        told.append(f"### {heading}")
        for each in draft.hand(side):
            if line := fighter_trait_line(t, each.trait, draft.record.setup.ruleset):
                told += [f"{icons(each.elements)} {plain(t.species(each.species))}", f"-# {line}"]
    return Screen(body=lines(*told), rows=[[Button(f"draft:{draft.id}:{HANDS}", t("button.back"))]], way_home=False)


def called_off_screen(t: Text) -> Screen:
    return Screen(body=t("draft.called_off"), colour=WARNING)


def _picks(t: Text, draft: Draft, seat: int) -> list[Row]:
    place, buttons = draft.state.places[seat], []
    for index, fighter in enumerate(draft.hand(seat)):
        picked = index in place.picks
        buttons.append(
            Button(
                f"pick:{draft.id}:{index}:{int(not picked)}",
                padded(t.species(fighter.species), LABEL_PIXELS),
                style=Style.GREEN if picked else Style.BLUE,
                disabled=place.ready or (not picked and len(place.picks) == draft.wanted(seat)),
            )
        )
    return [buttons[at : at + IN_A_ROW] for at in range(0, len(buttons), IN_A_ROW)]


def _move(t: Text, move: Move) -> str:
    return f"{ELEMENT_ICONS[move.element]} {plain(t.move(move.id))}{'⚠️' * bool(move.windup_ms)}"


def _in_pairs(names: Sequence[str]) -> str:
    return lines(*(one_line(f"-# {' · '.join(names[at : at + 2])}") for at in range(0, len(names), 2)))


def _edges(fighter: Fighter, rivals: Sequence[Fighter]) -> str:
    return f"▲{sum(_beats(fighter, each) for each in rivals)} ▼{sum(_beats(each, fighter) for each in rivals)}"


def _beats(attacker: Fighter, target: Fighter) -> bool:
    """One of its elements is strong against the target, and neither of the target's resists it."""
    found = ({matchup(own, each) for each in target.elements} for own in attacker.elements)
    return any(kinds - {Matchup.NEUTRAL} == {Matchup.STRONG} for kinds in found)
