"""Plans the film of a finished battle. It is a spectator's, and so the same for everyone who shares a language."""

from collections.abc import Sequence

from cogs.film.beats import beats
from cogs.film.directing import Director
from cogs.film.editing import cut
from cogs.film.lanes import Exchange, exchanges
from cogs.film.names import creature_name, drawable, trainer_name
from cogs.film.script import LONGEST_MS, Actor, Ending, Layout, Storyboard
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.staging import backdrop_of, look_in_battle
from cogs.ui.battle.titles import played_in, round_label
from cogs.ui.markup import minutes
from cogs.ui.pictures.stage import places
from cogs.ui.pictures.stage.places import Lanes, Place
from cogs.ui.text import Text
from engine.combat.events import Kind
from engine.combat.setup import SIDES, Setup
from engine.game.battles.replays import Replay
from engine.game.duels.match_games import MatchGame
from engine.game.raids.kind import Raid
from engine.game.tower.stakes import Stakes
from engine.game.wild.captures import Encounter

TITLE_MS, SETTLE_MS, ENDING_MS = 1380, 180, 2580
QUICK_MS, EXCHANGE_MS = 600, 1380
"""A shot of the routine, and one that holds a mercy exchange."""
LONGEST_RUN = 6
"""Of beats, that is left whole though there is time to spare."""
BOTH_LANES = (Lanes(24, 50), Lanes(326, 50, "left"))
"""Narrower than a stage's, so that a larger dodger fits in the outer lanes."""


def storyboard(t: Text, replay: Replay) -> Storyboard:
    scene, setup, played = Scene(t, replay.record), replay.record.setup, exchanges(replay)
    layout = Layout.ROWS if setup.ruleset == "formation" else Layout.DUEL
    boards, trainers = _boards(played), tuple(trainer_name(scene, side) for side in SIDES)
    teams = tuple(
        tuple(
            Actor(creature_name(scene, side, slot), look_in_battle(t.pack, fighter), vitals.max_hp, place)
            for slot, (fighter, vitals, place) in enumerate(
                zip(setup.sides[side].fighters, replay.report.vitals[side], _places(setup, boards, side), strict=False)
            )
        )
        for side in SIDES
    )
    names = [[each.name for each in team] for team in teams]
    mirror = len(names[0]) == 1 and names[0] == names[1]
    told = beats(t, replay, [[each] for each in trainers] if mirror else names)
    entries = {index for index, each in enumerate(told) if replay.events[each.events.start].kind is Kind.ENTER}
    director = Director(t, replay, layout, played, TITLE_MS + SETTLE_MS)
    budget = LONGEST_MS - director.now - SETTLE_MS - ENDING_MS
    pace = (EXCHANGE_MS, 1) if setup.ruleset == "mercy" else (QUICK_MS, min(LONGEST_RUN, 1 + len(told) // 12))
    for shot in cut(told, entries, *pace, budget):
        director.shoot(shot)
    ending = _ending(t, replay, trainers, teams, director.now + SETTLE_MS)
    return Storyboard(
        title=_title(t, replay),
        versus=t("film.versus"),
        trainers=trainers,
        teams=teams,
        layout=layout,
        boards=boards,
        backdrop=backdrop_of(replay.record, t.pack),
        begins_at=TITLE_MS,
        states=tuple(director.states),
        cues=tuple(director.cues),
        pops=tuple(sorted(director.pops, key=lambda each: each.at)),
        captions=tuple(director.captions),
        volleys=tuple(director.volleys),
        ending=ending,
        lasts=ending.at + ENDING_MS,
        alt=t("film.alt", first=trainers[0], second=trainers[1], headline=ending.headline, line=ending.line),
    )


def _boards(played: dict[int, Exchange]) -> tuple[Lanes | None, ...]:
    dodging = [bool(played) and played[-1].lanes[side] is not None for side in SIDES]
    return BOTH_LANES if all(dodging) else (Lanes(24, 62) if dodging[0] else None, None)


def _places(setup: Setup, boards: Sequence[Lanes | None], side: int) -> list[Place]:
    """By slot, for those who can fight: mercy fields one a side."""
    count, left = len(setup.sides[side].fighters), not side
    if lanes := boards[side]:
        return [lanes.soul(2)._replace(y=234, size=96)]
    if any(boards):
        return [places.MERCY_FOE]
    if setup.ruleset != "formation":
        return [places.ring(left=left)] * count
    if setup.has_party:
        return places.party(count) if left else [places.BOSS]
    return places.rows(count, setup.parameters.model_dump()["front_row"], left=left)


def _title(t: Text, replay: Replay) -> str:
    kind, ruleset = replay.record.kind, replay.record.setup.ruleset
    if isinstance(kind, Raid | Encounter):
        return t(f"film.title.{kind.id}")
    if isinstance(kind, Stakes):
        return t(f"film.title.{kind.id}", floor=kind.floor)
    played = drawable(played_in(t, kind, ruleset), t(f"ruleset.{ruleset}"))
    if isinstance(kind, MatchGame) and kind.round:
        return f"{round_label(t, kind.round)} · {played}"
    return t("film.title.duel", ruleset=played)


def _ending(t: Text, replay: Replay, trainers: Sequence[str], teams: Sequence[Sequence[Actor]], at: int) -> Ending:
    (ended_at, winner, reason), kind = replay.report.outcome, replay.record.kind
    time = minutes(ended_at)
    if winner is None:
        line = t("film.end.draw_time" if reason == "time" else "film.end.draw_knockout", time=time)
        best = (max(enumerate(replay.report.vitals[side]), key=lambda each: each[1].hp)[0] for side in SIDES)
        return Ending(at, None, t("film.end.draw"), line, tuple(enumerate(best)), "")
    cast = tuple((winner, slot) for slot in range(len(teams[winner])))
    headline = t("film.end.wins", name=trainers[winner])
    line = t(f"film.end.{reason}", time=time, loser=trainers[1 - winner])
    if isinstance(kind, Encounter):
        wild = teams[1][0].name
        if reason == "catch":
            return Ending(at, 0, t("film.end.caught", name=wild), line, ((1, 0),), "sparkle")
        if winner:  # a newcomer's first stays to be caught
            stays = kind.sure and reason != "forfeit"
            headline = t("film.end.wins" if stays else "film.end.escaped", name=wild)
            return Ending(at, 1, headline, t(f"film.end.wild_{reason}", time=time, loser=trainers[0]), cast, "")
        line = t(f"film.end.{reason}", time=time, loser=wild)
    elif isinstance(kind, Raid):
        headline = t("film.end.wins" if winner else "film.end.felled", name=teams[1][0].name)
        line = t(f"film.end.{reason}", time=time, loser=t("film.the_party"))
    elif not any(each.name for each in replay.record.on_side(winner)) and len(teams[winner]) == 1:
        headline = t("film.end.wins", name=teams[winner][0].name)
    return Ending(at, winner, headline, line, cast, "heart" if reason == "spared" else "confetti")
