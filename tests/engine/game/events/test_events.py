"""Events over the rules and through time. The clock starts on Friday 15 January 2027 at 08:00 UTC."""

from collections import Counter

import pytest

from engine.combat.dice import dice_from
from engine.content.pack.files import bundled_pack
from engine.content.rules.keys import rules_with
from engine.game import alarm_loop
from engine.game.admin import audit, format_list, revisions, settings
from engine.game.admin.layers import layer_of
from engine.game.battles import replays
from engine.game.core.context import Who
from engine.game.core.duel_formats import format_called
from engine.game.core.messages import Refusal
from engine.game.core.stored_events import HOUR_MS
from engine.game.duels import starting
from engine.game.events import planning, ready_made
from engine.game.events.planning import Plan
from engine.game.events.times import local_time, read_start
from engine.game.seasons import podium
from engine.game.wild import encounters, hunts
from tests.support.playing import SERVER, ManualClock, enrol, message_ref, play_out

ADMIN, PACK, NOW = Who(SERVER, 99, "Admin"), bundled_pack(), ManualClock().now()


async def make(game, name, values, hours=2, later=0, weekly=False):
    plan = Plan(name, hours, game.clock.now() + later * HOUR_MS, weekly)
    return await planning.create(game, ADMIN, plan, 1, lambda _: values)


async def after(game, hours):
    """The server as a new process would read it, which is as this one holds it."""
    game.clock.skip(3600 * hours)
    await alarm_loop.ring_due(game)
    held = game.servers.pop(SERVER)
    assert await game.server(SERVER) == held
    return held


async def logged(game):
    return [each.note.key.removeprefix("audit.") for each in (await audit.read_log(game, SERVER)).items][::-1]


async def test_an_event_begins_and_ends_on_the_dot_and_leaves_an_admins_edits(game):
    await make(game, "Spree", {"capture.throws": 9, "rewards.daily_coins": 500}, later=1)
    assert (await after(game, 1 - 1 / 3600)).rules.capture.throws == 3
    assert (await after(game, 1 / 3600)).rules.capture.throws == 9
    revision = await revisions.set_values(game, ADMIN, {"throws": "5"})
    assert revision.changes == {"capture.throws": (3, 5)}
    server = await after(game, 2 - 1 / 3600)
    assert server.rules.capture.throws == 9
    assert layer_of(server, PACK, None).rules == rules_with({"capture.throws": 5})
    server = await after(game, 1 / 3600)
    assert (server.rules, server.events) == (rules_with({"capture.throws": 5}), ())
    assert await logged(game) == ["event.create", "unasked.event_began", "rules", "unasked.event_ended"]


async def test_a_doubled_rule_follows_the_servers_and_a_weekend_is_the_present_or_the_next(game):
    await ready_made.radiant_weekend(game, ADMIN, "Early", 1)
    (event,) = (await after(game, 0)).events
    assert (event.running, event.local_start, local_time("UTC", event.ends_at)) == (
        False,
        "2027-01-15T18:00",
        "2027-01-18T00:00",
    )
    await planning.end(game, ADMIN, event.id, event.edition, for_good=True)
    await after(game, 48)
    await ready_made.radiant_weekend(game, ADMIN, "Late", 1)
    await revisions.set_values(game, ADMIN, {"radiant_chance": "5%"})
    assert (await after(game, 15)).rules.capture.radiant_chance == 0.1
    assert (await after(game, 1)).rules.capture.radiant_chance == 0.05


async def test_a_weekly_event_keeps_its_hour_through_a_new_zone_summer_time_and_missed_weeks(game):
    await make(game, "Fridays", {"capture.throws": 9}, later=10, weekly=True)
    await settings.set_time_zone(game, ADMIN, "America/New_York")
    assert not (await after(game, 10)).events[0].running
    (running,) = (await after(game, 5)).events
    await settings.set_time_zone(game, ADMIN, "Europe/Lisbon")
    assert running.running and (await after(game, 0)).events[0].ends_at == running.ends_at
    (event,) = (await after(game, 11 * 7 * 24 - 24)).events
    assert (event.running, local_time("UTC", event.starts_at)) == (False, "2027-04-02T17:00")


async def test_an_event_that_passed_unseen_never_begins(game):
    await make(game, "Blink", {"capture.throws": 9}, later=1)
    assert not (await after(game, 4)).events
    assert await logged(game) == ["event.create", "unasked.event_missed"]


async def test_the_later_of_two_events_decides_and_the_earlier_comes_back(game):
    await make(game, "Long", {"capture.throws": 9, "battle.banned_species": ("botiri",)}, hours=9)
    await make(game, "Short", {"capture.throws": 5, "battle.banned_species": (PACK.final_forms[0].id,)}, later=1)
    server = await after(game, 1)
    assert (server.rules.capture.throws, len(server.rules.battle.banned_species)) == (5, 2)
    assert server.events[0].in_force == ("battle.banned_species",)
    assert (await after(game, 2)).rules.capture.throws == 9


async def test_changes_that_clash_are_refused_or_give_way(game):
    await make(game, "Easy", {"capture.full_health_odds": 0.6, "capture.throws": 9}, weekly=True)
    with pytest.raises(Refusal, match="clash"):
        await make(game, "Hard", {"capture.worn_out_odds": 0.5}, later=7 * 24 + 1)
    await make(game, "Hard", {"capture.worn_out_odds": 0.5}, later=2)
    await revisions.set_values(game, ADMIN, {"worn_out_odds": "0.4"})
    server = await after(game, 0)
    assert (server.rules.capture.full_health_odds, server.events[0].in_force) == (0.2, ("capture.throws",))


async def test_formats_follow_an_event_unless_they_set_the_rule_and_never_take_it_in(game):
    await make(game, "Small", {"battle.level_cap": 10})
    key = await format_list.create(game, ADMIN, "Cup", {"ruleset": "tempo"})
    server = await after(game, 0)
    assert [format_called(server, PACK, each).rules.battle.level_cap for each in (key, "rental")] == [10, 50]
    assert layer_of(server, PACK, key).rules.battle.level_cap == 50
    assert format_called(await after(game, 2), PACK, key).rules.battle.level_cap == 50


async def test_an_event_of_another_mode_does_not_choose_the_board_that_decides_the_season(game):
    await make(game, "Mercy days", {"ruleset": "mercy"})
    assert (await after(game, 0)).rules.ruleset == "mercy"
    assert (await podium.read_standings(game, SERVER)).duel_format.key == "tempo"


async def test_a_battle_keeps_the_events_rules_after_it_and_its_replay_names_it(game):
    who, made = await enrol(game, 1), await make(game, "Sprint", {"battle.time_cap_seconds": 20})
    live = await starting.practise(game, who, message_ref())
    await planning.end(game, ADMIN, made, 1, for_good=False)
    await play_out(game, live)
    replay = await replays.open_replay(game, SERVER, live.record.id)
    assert (replay.record.setup.time_cap_ms, replay.revision, replay.during) == (20_000, 0, "Sprint")


async def test_limits_and_a_second_press_are_refused(game):
    first = await make(game, "Água", {}, weekly=True)
    await planning.end(game, ADMIN, first, 1, for_good=False)
    for reason, attempt in {
        "moved_on": planning.end(game, ADMIN, first, 1, for_good=False),
        "name_taken": make(game, "água", {}),
        "bad_hours": make(game, "Long", {}, hours=145, weekly=True),
        "changes_nothing": make(game, "Same", {"capture.throws": 3}),
    }.items():
        with pytest.raises(Refusal, match=reason):
            await attempt
    for number in range(planning.MOST_EVENTS - 1):
        await make(game, f"Event {number}", {})
    with pytest.raises(Refusal, match="too_many"):
        await make(game, "One more", {})


def test_a_start_is_read_as_people_type_it():
    zone = "America/Sao_Paulo"
    for typed, local in {
        "": "01-15T05:00",
        "Agora": "01-15T05:00",
        "18:30": "01-15T18:30",
        "4:00": "01-16T04:00",
        "SABADO 18h": "01-16T18:00",
        "friday 4am": "01-22T04:00",
        "amanhã, 6 pm": "01-16T18:00",
        "segunda": "01-18T00:00",
        "2027-03-20": "03-20T00:00",
        "2027-03-20 9:\u200b06": "03-20T09:06",
        "2027-03-20 9:05": "03-20T09:05",
    }.items():
        assert local_time(zone, read_start(typed, zone, NOW)) == f"2027-{local}"
    for typed, reason in {
        "25:00": "bad_start",
        "soon": "bad_start",
        "today 1:00": "passed",
        "9999-12-31": "too_far",
    }.items():
        with pytest.raises(Refusal, match=reason):
            read_start(typed, zone, NOW)


@pytest.mark.parametrize("typed", ["soon", "02/03"])
def test_the_example_in_a_refusal_is_a_start_that_is_taken_in_any_year(typed):
    now = NOW + 5 * 365 * 86_400_000
    with pytest.raises(Refusal) as refused:
        read_start(typed, "UTC", now, "en")
    assert read_start(refused.value.note.values["example"], "UTC", now, "en") > now


def test_a_date_with_slashes_is_read_in_the_order_of_its_language_or_the_only_one_possible():
    for typed, language, local in (
        ("15/01 20:00", "pt-BR", "01-15T20:00"),
        ("02/03/2027 20h", "pt-BR", "03-02T20:00"),
        ("2/3/27", "pt-BR", "03-02T00:00"),
        ("20/01", "en", "01-20T00:00"),
        ("1/20 8pm", "en", "01-20T20:00"),
        ("2/2", "en", "02-02T00:00"),
    ):
        assert local_time("UTC", read_start(typed, "UTC", NOW, language)) == f"2027-{local}"
    for typed, reason in {"02/03": "two_dates", "30/02": "bad_start", "14/01/2027": "passed"}.items():
        with pytest.raises(Refusal, match=reason):
            read_start(typed, "UTC", NOW, "en")


@pytest.mark.parametrize("habitat", ["", "volcano"])
def test_what_is_featured_is_met_in_any_habitat_unless_it_is_banned(habitat):
    water = [each.id for each in PACK.species.values() if "water" in each.elements]
    star = next(each for each in PACK.first_forms if each.rarity == "rare" and each.id in water)

    def met(**values):
        rules, dice = rules_with({key.replace("__", "."): value for key, value in values.items()}), dice_from(1)
        roll = (lambda *given: encounters.roll_in(*given, habitat)) if habitat else encounters.roll_wild
        return Counter(roll(PACK, rules, dice, 20).species for _ in range(200))

    festival = met(capture__featured_element="water", battle__banned_species=(water[0],))
    assert sum(map(met().__getitem__, water)) < 40 < sum(map(festival.__getitem__, water))
    assert met(capture__featured_species=(star.id,))[star.id] > 40
    assert (
        not festival[water[0]] + met(capture__featured_species=(star.id,), battle__banned_species=(star.id,))[star.id]
    )
    assert hunts.one_in(rules_with({"capture.featured_species": (star.id,)}).capture, star, 0) == 3
