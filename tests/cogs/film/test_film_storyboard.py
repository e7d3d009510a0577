"""A film says only what the stored events say, within its time."""

from dataclasses import replace

import pytest

from benchmarks.films import duel, fought, longest, raid
from cogs.film.beats import _remarks
from cogs.film.lanes import exchanges
from cogs.film.script import LONGEST_MS, Gesture, Layout
from cogs.film.storyboarding import storyboard
from cogs.ui.pictures.lettering import legible
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.interface import Outcome
from engine.combat.kernel import Command
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game import startup
from engine.game.battles.replays import open_replay
from engine.game.wild.captures import Encounter
from engine.game.wild.encounters import Wild
from tests.support.release import RELEASE_94C3FCB, RELEASE_CBF52CD

ENGLISH, PORTUGUESE = (Text(language, bundled_pack()) for language in ("en", "pt-BR"))
RULESETS = ("tempo", "formation", "mercy")


def check(t, replay):
    film, events = storyboard(t, replay), replay.events
    assert film.lasts <= LONGEST_MS <= 25_000

    numbers = [pop for pop in film.pops if pop.events]
    counted = [index for pop in numbers for index in pop.events]
    assert len(counted) == len(set(counted))
    for pop in numbers:
        assert int(pop.text) == sum(events[index].amount for index in pop.events)
        assert {(events[index].side, events[index].slot) for index in pop.events} == {pop.who}
        assert str(len(pop.events)) in pop.note if len(pop.events) > 1 else not pop.note
    assert not any(letter.isdigit() for pop in film.pops if not pop.events for letter in pop.text)

    assert [list(team) for team in film.states[-1].hp] == [[each.hp for each in team] for team in replay.report.vitals]
    assert [each.at for each in film.states] == sorted(each.at for each in film.states)
    for side, slot in ((side, slot) for side, team in enumerate(film.teams) for slot in range(len(team))):
        stored, place = [each[side][slot] for each in replay.health], 0
        for state in film.states:  # only values that it had, in the order that it had them
            place = stored.index(state.hp[side][slot], place)

    for caption in film.captions:
        assert caption.lasts >= 1200
        assert caption.at <= caption.headline_at <= caption.headline_until - 700 < caption.at + caption.lasts
    written = [film.title, film.ending.headline, film.ending.line, *film.trainers]
    written += [text for each in film.captions for text in (each.headline, each.line)]
    assert all(map(legible, written + [each.text for each in film.pops]))
    assert film.ending.winner == replay.report.outcome.winner
    return film


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_number_is_a_stored_one(ruleset):
    for seed, t in enumerate((ENGLISH, PORTUGUESE) * 2):
        film = check(t, fought(duel(ruleset, seed)))
        assert film.captions
        assert any(pop.events for pop in film.pops)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_longest_battles_fit(ruleset):
    replay = longest(ruleset, 1)
    assert replay.report.outcome.at > 100_000
    check(PORTUGUESE, replay)


def test_a_raid_has_its_party_and_its_boss():
    film = check(ENGLISH, raid(1))
    assert (film.layout, film.trainers[0], film.title) == (Layout.ROWS, "Ana +2", "Raid")
    assert film.teams[1][0].place.size > 2 * film.teams[0][0].place.size


def test_every_knockout_of_a_duel_has_a_caption_and_a_fall():
    film = storyboard(ENGLISH, replay := fought(duel("tempo", 1)))
    fallen = [(each.side, each.slot) for each in replay.events if each.kind is Kind.FAINT]
    assert [each.who for each in film.cues if each.gesture is Gesture.FALL] == fallen
    assert sum("knockout" in each.headline.lower() for each in film.captions) == len(fallen) > 2


def test_a_trait_a_critical_a_feint_and_a_super_effective_blow_are_captioned():
    captions = [each for seed in range(4) for each in storyboard(ENGLISH, fought(duel("tempo", seed))).captions]
    assert {"Critical hit!", "Feint!", "Super effective!"} <= {each.headline for each in captions}
    assert any("trait" in each.line for each in captions)


def test_an_item_is_captioned_by_its_name():
    replay, eaten = fought(duel("mercy", 1)), Event(0, Kind.ITEM, 0, 0, "bean_feast", 10, 20)
    (remark,) = _remarks(PORTUGUESE, replay, [["Araripex"], ["Piruá"]], [eaten], 10)
    assert remark.line == "Araripex usa Feijoada"


@pytest.mark.parametrize("kept", [RELEASE_94C3FCB, RELEASE_CBF52CD], ids=["94c3fcb", "cbf52cd"])
async def test_replays_of_earlier_releases_are_filmed(kept, tmp_path):
    async with kept.settings(tmp_path) as settings:
        game = startup.build_game(settings)
        try:
            await startup.prepare(game)
            stored = kept.query("SELECT server_id, id FROM battles WHERE length(history) > 0")
            replays = [await open_replay(game, *each) for each in stored]
        finally:
            await game.database.close()
    assert {each.record.setup.ruleset for each in replays} == set(RULESETS)
    for replay in replays:
        check(Text("en", game.pack), replay)


def test_a_dodger_is_hit_only_in_a_lane_that_has_bullets():
    replay = fought(duel("mercy", 2), "random")
    played, volleys = exchanges(replay), [each for each in replay.events if each.kind in (Kind.BULLET, Kind.DODGE)]
    assert {each.kind for each in volleys} == {Kind.BULLET, Kind.DODGE}
    for event in volleys:
        shown = played[event.at]
        in_lane = {row[shown.lanes[event.side]] for row in shown.volleys[event.side]}
        assert bool(in_lane & set("o~")) == (event.kind is Kind.BULLET)


def test_lanes_are_not_made_up_when_the_presses_play_out_otherwise():
    replay = fought(duel("mercy", 2), "random")
    assert storyboard(ENGLISH, replay).volleys
    film = check(ENGLISH, replace(replay, commands=[]))
    assert (film.volleys, film.boards) == ((), (None, None))


def test_a_pick_that_never_came_out_stays_secret():
    replay = fought(replace(duel("mercy", 2), time_cap_ms=20_000), "orders")
    picked = replace(replay, commands=[Command(19_000, 0, "lane.1"), Command(19_500, 0, "spare")])
    assert storyboard(ENGLISH, replay).volleys
    assert storyboard(ENGLISH, picked) == storyboard(ENGLISH, replay)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Дмитрий", "Дмитрий"),
        ("🔥 Ana 🔥", "Ana"),
        ("\N{MATHEMATICAL BOLD CAPITAL A}na\u202e", "Ana"),
        ("山田", "Blue"),
        ("Ali علي", "Blue"),
        ("\u200b", "Blue"),
        ("{name} **x**", "{name} **x**"),
        ("W" * 32, "W" * 17 + "…"),
    ],
)
def test_a_name_in_any_script_is_written_or_replaced(name, shown):
    setup = replace(duel("tempo", 1), time_cap_ms=1000, timeout_winner=0)
    assert check(ENGLISH, fought(setup, names=(name, "Beto"))).ending.headline == f"{shown} wins!"


@pytest.mark.parametrize(
    ("wild", "winner", "reason", "said"),
    [
        (False, None, "time", "A draw! Level at the time limit, 0:05"),
        (False, None, "knockout", "A draw! Both sides fell at 0:05"),
        (False, 1, "forfeit", "Beto wins! Ana gave up at 0:05"),
        (False, 0, "time", "Ana wins! At the time limit, 0:05"),
        (False, 0, "spared", "Ana wins! By mercy, in 0:05"),
        (True, 0, "catch", "{foe} is caught! In 0:05"),
        (True, 0, "forfeit", "Ana wins! {foe} gave up at 0:05"),
        (True, 1, "time", "{foe} gets away! Time ran out at 0:05"),
        (True, 1, "knockout", "{foe} gets away! It beat Ana in 0:05"),
        (True, 1, "forfeit", "{foe} gets away! Ana left at 0:05"),
    ],
)
def test_it_ends_on_the_outcome(wild, winner, reason, said):
    setup = replace(duel("tempo", 1), time_cap_ms=5000)
    species = setup.sides[1].fighters[0].species
    met = Wild(species=species, level=5, rolls=AVERAGE_ROLLS)
    replay = fought(setup, kind=Encounter(wild=met, rules=Rules().capture, sure=False, energy=1) if wild else None)
    replay.report.outcome = Outcome(5000, winner, reason)
    ending = check(ENGLISH, replay).ending
    assert f"{ending.headline} {ending.line}" == said.format(foe=ENGLISH.species(species))
