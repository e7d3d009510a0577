"""What a stage shows, against the battle, and that whatever it names can be drawn."""

import io
import itertools
import json
from dataclasses import replace

import pytest
from PIL import Image

from cogs.live.stages import alt_text, stage_of
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.staging import backdrop_of, look_in_battle
from cogs.ui.pictures.lettering import SMALLEST, font
from cogs.ui.pictures.portraits import Look
from cogs.ui.pictures.stage import places
from cogs.ui.pictures.stage.backdrops import SCENERY, backdrop
from cogs.ui.pictures.stage.drawing import TAG_ROOM, draw, picture
from cogs.ui.pictures.stage.model import without_volley
from cogs.ui.pictures.stage.sprites import sprite
from cogs.ui.text import Text
from config.catalogue import catalogue
from engine.analysis.simulate import random_setups
from engine.combat import records
from engine.combat.elements import Element
from engine.combat.kernel import Battle
from engine.combat.mercy.kit import Monster
from engine.content.rules.model import Rules
from engine.game.battles.store import CONTEXT
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from engine.game.duels.match_games import MatchGame
from engine.game.kinds import KINDS
from engine.game.tower.progress import TowerFloor
from engine.game.tower.zones import ROUTE_ZONES, TOWER_ZONES
from engine.game.wild.captures import Encounter
from engine.game.wild.habitats import HABITATS
from engine.game.wild.hunts import Aim
from tests.engine.combat.formation.test_raid import GROWN, PACK, raid
from tests.engine.combat.mercy import builders as mercy
from tests.support.release import RELEASE_94C3FCB, RELEASE_CBF52CD

DUEL = Duel(rated=False)


def duel(ruleset):
    return Battle(next(random_setups(PACK, Rules(), ruleset, 1, 3)))


def scene_of(battle, seat, kind=DUEL, names=("Ana", "Beto"), language="en"):
    seats = tuple(Participant(1, 1, name) for name, _ in zip(itertools.cycle(names), battle.setup.seats))
    return Scene(Text(language, PACK), BattleRecord(1, 1, kind, battle.setup, seats), seat)


def with_foe(battle, **changes):
    own, foe = battle.setup.sides
    return Battle(replace(battle.setup, sides=(own, replace(foe, fighters=(replace(foe.fighters[0], **changes),)))))


@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_stage_follows_the_fighters_and_nothing_else(ruleset, seat):
    battle = duel(ruleset)
    scene, before, changes = scene_of(battle, seat), None, 0
    while not battle.outcome:
        battle.advance(battle.now + 1000)
        stage, view = stage_of(scene, battle), battle.view(seat)
        fallen = [not each.hp for side in (seat, 1 - seat) for each in battle.vitals(side)]
        active = [each.active for each in getattr(view, "corners", ())]
        assert [each.fallen for each in stage.figures] == fallen
        if active:
            largest = max(stage.figures[:3], key=lambda each: each.place.size)
            assert largest.look.art.stem == battle.setup.sides[seat].fighters[active[seat]].species
            assert largest.place.x < places.WIDTH / 2 and largest.place.facing == "right"
        if before:
            assert (stage is before[0]) == ((fallen, active) == before[1])
            changes += stage is not before[0]
        before = stage, (fallen, active)
    assert changes >= 3
    assert [tag.text for tag in stage.tags] == ["You", ("Beto", "Ana")[seat], *"ABCDE" * (ruleset == "formation")]


@pytest.mark.parametrize("count", range(1, 6))
def test_teams_of_any_size_keep_to_their_half_with_the_front_row_ahead(count):
    for front in range(1, 6):
        row = places.rows(count, front, left=True)
        assert len(set(row)) == count and all(each.size / 3 < each.x < places.WIDTH / 2 for each in row)
        assert all(ahead.x > behind.x for ahead in row[:front] for behind in row[front:])
    assert len(set(places.bench(count - 1, left=True))) == count - 1


def test_mercy_shows_a_seat_its_own_volley_and_nobody_a_pick():
    battle = mercy.battle()
    scenes = [scene_of(battle, seat) for seat in (0, 1, None)]
    stages = [stage_of(scene, battle) for scene in scenes]
    volleys = [tuple(map("".join, each.incoming)) for each in battle.view(None).parties]
    assert volleys[0] != volleys[1]
    assert [[board.beats for board in each.boards] for each in stages] == [volleys[:1], volleys[1:], volleys]
    assert battle.submit(0, "lane.1") and battle.submit(1, "lane.3")
    assert [stage_of(scene, battle) for scene in scenes] == stages
    mercy.exchange(battle)
    after = stage_of(scenes[1], battle)
    assert after.figures[0].place.x == after.boards[0].lanes.x(3)
    assert without_volley(after) == without_volley(stages[1]) and not without_volley(after).boards


def test_a_bosss_blow_is_drawn_red_in_its_lane():
    battle = mercy.battle(second=Monster(hp=200, attack=1, df=24, strike=2))
    while not battle.view(0).parties[1].striking:
        mercy.exchange(battle)
    scene, lane = scene_of(battle, 0), battle.view(0).parties[1].lane
    image = picture(stage_of(scene, battle))
    reds = [image.getpixel((places.OWN_LANES.x(each) - 26, 42))[0] > 150 for each in range(5)]
    assert reds == [each == lane for each in range(5)]
    assert f"down lane {lane + 1}" in alt_text(scene, battle)


def test_a_raider_is_shown_their_own_creature_below_the_boss():
    battle = Battle(raid(GROWN[::8][:5]))
    for seat in range(5):
        stage = stage_of(scene_of(battle, seat), battle)
        assert (stage.tags[0].text, stage.tags[0].x) == ("You", stage.figures[seat].place.x)
    assert stage.figures[-1].place.size > 2 * stage.figures[0].place.size
    assert stage_of(scene_of(battle, None), battle).tags[0].text == "Party"


def test_a_creature_is_drawn_in_the_form_that_it_fights_in():
    young = replace(duel("tempo").setup.sides[0].fighters[0], species="guarito")
    assert look_in_battle(PACK, replace(young, form="guarazar")).art.stem == "guarazar"
    assert look_in_battle(PACK, replace(young, form="gone")).art.stem == "guarito"


@pytest.mark.parametrize(
    ("kind", "species", "expected"),
    [
        (DUEL, "guarito", "arena"),
        (MatchGame.model_construct(tournament_id=None), "guarito", "arena"),
        (MatchGame.model_construct(tournament_id=4), "guarito", "tournament"),
        (TowerFloor.model_construct(floor=41), "guarito", "gardens"),
        (Encounter.model_construct(), "guarito", "volcano"),
        (Encounter.model_construct(), "gone", "ruins"),
        (Encounter.model_construct(aim=Aim(habitat="lakes")), "guarito", "lakes"),
        (Encounter.model_construct(aim=Aim(habitat="moon")), "guarito", "volcano"),
    ],
)
def test_the_backdrop_is_where_the_battle_is_fought(kind, species, expected):
    battle = with_foe(duel("tempo"), species=species, elements=(Element.GHOST,))
    assert backdrop_of(scene_of(battle, 0, kind).record, PACK) == expected


@pytest.mark.parametrize("release", [RELEASE_94C3FCB, RELEASE_CBF52CD])
def test_every_battle_of_a_release_has_a_backdrop(release):
    rows = release.query("SELECT kind, context, setup FROM battles")
    kinds = ((KINDS[kind].model_validate(CONTEXT.upgrade(json.loads(context))), setup) for kind, context, setup in rows)
    found = {backdrop_of(BattleRecord(1, 1, kind, records.unpack_setup(setup), ()), PACK) for kind, setup in kinds}
    assert {"arena", "gatehouse"} < found <= SCENERY.keys()


def test_every_place_has_its_own_drawing_and_words():
    assert {*HABITATS, *ROUTE_ZONES, *TOWER_ZONES, "arena", "tournament", "raid", "volley"} == SCENERY.keys()
    assert all(Text("en", PACK).has(f"stage.place.{name}") for name in SCENERY)
    assert len({backdrop(name, (60, 24)).tobytes() for name in SCENERY}) == len(SCENERY)
    assert backdrop("moon", (60, 24)) == backdrop("arena", (60, 24))


@pytest.mark.parametrize(
    ("name", "size", "colour"),
    [("photo.jpg", (90, 60), "red"), ("dot.png", (1, 1), "red"), ("clear.png", (9, 9), "#0000"), ("", None, None)],
)
def test_a_packs_own_art_stands_shines_and_falls(tmp_path, name, size, colour):
    if name:
        Image.new("RGB" if name.endswith("jpg") else "RGBA", size, colour).save(tmp_path / name)
    look = Look(tmp_path / name if name else None, (Element.FIRE,))
    drawn = [sprite(look, 60), sprite(look._replace(radiant=True), 60), sprite(look, 60, "right", True)]
    assert {each.size for each in drawn} == {(60, 60)} and len({each.tobytes() for each in drawn}) == 3
    assert drawn[0].getpixel((0, 59))[3] == 0


@pytest.mark.parametrize(("language", "words"), [("en", "radiant"), ("pt-BR", "radiante")])
def test_a_stage_is_drawn_and_described_whatever_a_member_is_called(language, words):
    battle = with_foe(duel("tempo"), radiant=True)
    battle.finish()
    scene = scene_of(battle, None, names=("W" * 32, "日本"), language=language)
    assert Image.open(io.BytesIO(draw(stage_of(scene, battle)))).size == places.SIZE
    alt = alt_text(scene, battle)
    assert words in alt and scene.t("stage.fallen", name="") in alt and len(alt) <= 1024
    assert all(scene.label(0, slot) in alt for slot in range(3))


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_character_is_named_on_its_tag_and_no_bundled_name_is_cut(language):
    battle, kind = mercy.battle(), TowerFloor.model_construct(floor=1, name="zone1.boss")
    assert stage_of(scene_of(battle, 0, kind, language=language), battle).tags[1].text == "Dona Mandioca"
    for key, name in catalogue(language).items():
        if key.startswith("rival.") or (key.startswith("cast.") and key.endswith(".name")):
            assert font(SMALLEST, name).getlength(name) <= TAG_ROOM, name
