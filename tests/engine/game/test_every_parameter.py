"""Each parameter, changed alone, changes what a player can see. A new one fails here until it has a probe."""

import dataclasses
import functools

import pytest
from sqlalchemy import select

from engine.analysis.raid_boss import rotation
from engine.analysis.raids import raid_setup
from engine.combat.dice import dice_from
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.keys import PARAMETERS, differences, flatten
from engine.content.rules.model import FORMAT_ONLY, Rules
from engine.game import alarm_loop
from engine.game.admin import settings as server_settings
from engine.game.core.account_age import DISCORD_EPOCH_MS
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal
from engine.game.duels import challenges, drafts, ladder, queue, starting
from engine.game.duels.kinds import Practice
from engine.game.economy import daily, releasing, shop, trading
from engine.game.goals import quests
from engine.game.market import selling
from engine.game.players import wardrobe
from engine.game.raids import lobbies
from engine.game.tournaments import entering, hosting
from engine.game.tower import climbing, runs, saving
from engine.game.wild import captures, hunts, spawns
from engine.game.wild.encounters import roll_wild
from engine.storage.tables.timers import alarms, notices
from tests.support import raids
from tests.support.climbing import fight, spot
from tests.support.playing import enrol, give, message_ref, play_out
from tests.support.rules import changed
from tests.support.schema import tables
from tests.support.seasons import end_season, put_rating

PACK = bundled_pack()
STARTER = PACK.starters[0]
SEEDS = 150
COMBAT_KEYS = [key for key, each in PARAMETERS.items() if each.section in RULESETS]


def altered(key, value):
    rules = changed(Rules(), {key: value}, PACK)
    assert list(differences(Rules(), rules)) == [key]
    return rules


def far_end(key):
    parameter, default = PARAMETERS[key], flatten(Rules())[key]
    if key.endswith("heals_per_battle"):  # few battles reach the limit, so raising it shows little
        return parameter.low
    return max(parameter.low, parameter.high, key=lambda end: abs(end - default))


def team(rules, ruleset, seed, seat):
    """In turn: any species, one element for a triad, and two elements each for dual nature. Any moves."""
    dice = dice_from(seed, seat)
    pool = sorted(PACK.final_forms, key=lambda _: dice())
    element = pool[0].elements[0]
    pool.sort(key=lambda each: (False, each.elements[0] != element, len(each.elements) < 2)[seed % 3])
    return Side(
        tuple(
            PACK.fighter(each, 50, AVERAGE_ROLLS, sorted(each.known_at(50), key=lambda _: dice())[:4])
            for each in pool[: rules.team_size(ruleset)]
        )
    )


def story(rules, ruleset, seed):
    """What happened, without the formula's terms: a number that is only echoed there changes nothing."""
    sides = team(rules, ruleset, seed, 0), team(rules, ruleset, seed, 1)
    pilots = Pilot("skilled"), Pilot(("random", "orders")[seed % 2])
    battle = play(rules.setup(ruleset, seed, sides), pilots, keep=None)
    return [event._replace(edge=1, terms=()) for event in battle.events]


usual_story = functools.cache(functools.partial(story, Rules()))


@pytest.mark.parametrize("key", COMBAT_KEYS)
def test_a_combat_parameter_changes_a_battle(key):
    ruleset, rules = PARAMETERS[key].section, altered(key, far_end(key))
    seed = next((n for n in range(SEEDS) if story(rules, ruleset, n) != usual_story(ruleset, n)), None)
    assert seed is not None, f"{key} changed none of {SEEDS} battles"
    assert story(Rules(), ruleset, seed) == usual_story(ruleset, seed)


async def refusal_of(attempt):
    try:
        await attempt
    except Refusal as refusal:
        return refusal.reason
    return None


async def coins(game, who):
    return (await shop.browse(game, who)).coins


async def practice(game, who):
    live = await starting.practise(game, who, message_ref())
    return (await play_out(game, live)).outcome, live.battle.health(0), live.battle.health(1)


async def practice_levels(game, who):
    live = await starting.practise(game, who, message_ref())
    return [fighter.level for fighter in live.record.setup.sides[0].fighters]


async def practice_species(game, who):
    live = await starting.practise(game, who, message_ref())
    return [fighter.species for fighter in live.record.setup.sides[0].fighters]


async def rated_team(game, who):
    legend = next(each for each in PACK.final_forms if each.rarity == "legendary")
    await give(game, who, STARTER.id)
    await give(game, who, legend.id)
    entry = (await challenges.challenge(game, who, await enrol(game, 2, server=who.server_id))).teams[0]
    return [(each.species, each.stats) for each in entry.side.fighters[: len(entry.participant.creature_ids)]]


async def notes_after_practice(game, who):
    live = await starting.practise(game, who, message_ref())
    await play_out(game, live)
    return [each.key for each in live.record.report.notes]


async def rental_draft(game, who):
    async with game.player_scope(who, write=True) as scope:
        kind, seated = Practice(pilot="orders"), [Participant(), Participant()]
        draft = await drafts.open_draft(scope, scope.rules, kind, seated, message_ref(), ())
        return len(draft.hand(0)), draft.state.ends_at - scope.now


async def late_acceptance(game, who):
    rival = await enrol(game, 2, server=who.server_id)
    challenge = await challenges.challenge(game, who, rival)
    game.clock.skip(60)
    return await refusal_of(challenges.accept(game, rival, challenge.id, message_ref()))


async def second_duel_rated(game, who):
    rival = await enrol(game, 2, server=who.server_id)
    for _ in range(2):
        live = await challenges.accept(game, rival, (await challenges.challenge(game, who, rival)).id, message_ref())
        await play_out(game, live)
    return live.record.kind.rated


async def time_in_the_queue(game, who):
    row = (await queue.join(game, who, message_ref(), None)).row
    return row.expires_at - row.joined_at


async def ladder_tries(game, who):
    return (await ladder.show(game, who)).tries_left


async def energy_after_a_while(game, who):
    await play_out(game, await captures.begin(game, who, message_ref()))
    return (await shop.browse(game, who)).energy.amount


async def encounter(game, who):
    """Not a first one, in which the catch is sure."""
    async with game.player_scope(who, write=True) as scope:
        await scope.change(captures=1)
    return await captures.begin(game, who, message_ref())


def odds_now(game, live):
    return captures.odds(game.pack, live.record, captures.encounter_of(live.record), live.battle, captures.PLAIN)


async def throws_after_one(game, who):
    live = await encounter(game, who)
    return captures.encounter_of(await captures.throw(game, who, live.record.id, 0, captures.PLAIN)).throws_left


async def opening_odds(game, who):
    return odds_now(game, await encounter(game, who))


async def closing_odds(game, who):
    live = await encounter(game, who)
    await play_out(game, live)
    return odds_now(game, live)


async def odds_with_a_status(game, who):
    live = await encounter(game, who)
    own, wild = live.record.setup.sides
    burned = dataclasses.replace(wild, fighters=(dataclasses.replace(wild.fighters[0], status="burn"),))
    live.running = type(live.battle)(dataclasses.replace(live.record.setup, sides=(own, burned)))
    return odds_now(game, live)


async def seventh_creature(game, who):
    await give(game, who, STARTER.id, count=5)
    return await refusal_of(captures.begin(game, who, message_ref()))


async def coins_after_a_catch(game, who):
    live = await captures.begin(game, who, message_ref())
    await captures.throw(game, who, live.record.id, 0, captures.PLAIN)
    return await coins(game, who)


async def coins_after_a_release(game, who):
    await releasing.release(game, who, (await give(game, who, STARTER.id))[0].number)
    return await coins(game, who)


async def first_floor(game, who):
    return await climbing.enter(game, who, spot(await climbing.climb(game, who)), message_ref())


async def time_for_a_floor(game, who):
    return (await first_floor(game, who)).battle.time_left


async def foe_hp(game, who):
    return (await first_floor(game, who)).battle.vitals(1)[0].max_hp


async def resume_at(game, who, change):
    lobby = await climbing.climb(game, who)
    async with game.player_scope(who, write=True) as scope:
        run = await runs.run_by_id(scope, lobby.run.id)
        change(run.state)
        await runs.store(scope, run)


async def foe_hp_high_up(game, who):
    await resume_at(game, who, lambda state: setattr(state, "floor", 111))
    return await foe_hp(game, who)


async def health_after_floors(game, who):
    lobby = await climbing.climb(game, who)
    for _ in range(2):
        lobby = await fight(game, who, lobby)
    return lobby.run.state.health


async def coins_after_a_floor(game, who):
    await fight(game, who, await climbing.climb(game, who))
    return await coins(game, who)


async def level_after_a_floor(game, who):
    await fight(game, who, await climbing.climb(game, who))
    return (await shop.browse(game, who)).team[0].level


async def coins_after_a_room(game, who):
    await fight(game, who, await climbing.delve(game, who))
    return await coins(game, who)


async def coins_after_the_daily(game, who):
    await daily.claim(game, who)
    return await coins(game, who)


async def coins_after_a_season(game, who):
    members = [who, *[await enrol(game, each, server=who.server_id) for each in (2, 3)]]
    for at, member in enumerate(members):
        await put_rating(game, member, 1300 - at)
    await end_season(game, who)
    return [await coins(game, each) for each in members]


async def prices(game, who):
    return [ware.price for ware in (await shop.browse(game, who)).wares]


async def quests_dealt(game, who):
    return [(each.kind, each.goal, each.coins) for each in (await quests.read(game, who)).quests]


async def quests_of_a_month(game, who):
    dealt = []
    for _ in range(4):
        dealt += await quests_dealt(game, who)
        game.clock.skip(7 * 86_400)
    return dealt


async def cosmetic_prices(game, who):
    return [each.price for each in (await wardrobe.browse(game, who)).pieces]


async def match_reminder_time(game, who):
    cup = await hosting.create(game, who, hosting.Wishes("Cup", round_hours=1), 1, "en")
    for each in (2, 3, 4):
        await entering.join(game, await enrol(game, each, server=who.server_id), cup.id)
    await hosting.start(game, who, cup.id)
    async with game.scope(who.server_id) as scope:
        return await scope.tx.value(select(alarms.c.due_at).filter_by(server_id=who.server_id, kind="match_reminder"))


async def saving_in_slot_two(game, who):
    return await refusal_of(saving.create(game, who, 2))


async def loading(game, who):
    await climbing.climb(game, who)
    await saving.create(game, who, 1)
    return await refusal_of(saving.load(game, who, 1, nonce=1))


async def time_for_a_duel(game, who):
    return (await starting.practise(game, who, message_ref())).battle.time_left


async def radiance(game, who):
    return (await encounter(game, who)).record.setup.sides[1].fighters[0].radiant


async def wild_species(game, who):
    rules = game.servers[who.server_id].rules
    return [roll_wild(PACK, rules, dice_from(seed), 20).species for seed in range(20)]


async def hunting_a_featured_species(game, who):
    featuring = game.servers[who.server_id].rules.capture.model_copy(update={"featured_species": (STARTER.id,)})
    return hunts.one_in(featuring, STARTER, 0)


async def hunting_odds(game, who):
    return [*map((await hunts.prospects(game, who)).one_in, PACK.first_forms)]


async def giving_from_a_new_account(game, who):
    new = await enrol(game, (game.clock.now() - DISCORD_EPOCH_MS) << 22, server=who.server_id)
    return [each.too_new_until is None for each in (await trading.open_trade(game, new, who)).traders]


async def trading_with_a_friend(game, who):
    return await refusal_of(trading.open_trade(game, who, await enrol(game, 2, server=who.server_id)))


async def second_listing(game, who):
    """Its fee and length, or why it is refused."""
    try:
        for each in await give(game, who, STARTER.id, count=2):
            listing = await selling.sell(game, who, each.number, 100, (await selling.quote(game, who, "#1", 100)).fee)
    except Refusal as refusal:
        return refusal.reason
    return listing.fee, listing.expires_at - game.clock.now()


async def spawn_timers(game, who):
    server = game.servers[who.server_id]
    await server_settings.choose_spawn_channel(game, who, 1)
    game.servers[who.server_id] = server  # that read the stored rules back in
    await alarm_loop.ring_due(game)
    async with game.database.read() as tx:
        spawn_id = await tx.value(select(tables.spawns.c.id).filter_by(server_id=who.server_id))
        next_at = await tx.value(select(alarms.c.due_at).filter_by(server_id=who.server_id, kind=spawns.SPAWN))
    return await spawns.claim(game, who, spawn_id) - game.clock.now(), next_at - game.clock.now()


async def feats_after_a_radiant_catch(game, who):
    server = game.servers[who.server_id]
    radiant = changed(server.rules, {"capture.radiant_chance": 1}, PACK)
    game.servers[who.server_id] = dataclasses.replace(server, rules=radiant)
    live = await captures.begin(game, who, message_ref())
    await captures.throw(game, who, live.record.id, 0, captures.PLAIN, channel_id=1)
    async with game.database.read() as tx:
        return await tx.count(notices, notices.c.server_id == who.server_id)


def raid_against(game, who, boss):
    own = [PACK.fighter(each, 50, AVERAGE_ROLLS) for each in PACK.starters[:2]]
    return raid_setup(PACK, game.servers[who.server_id].rules, boss, 1, own)


async def raid_battle(game, who):
    return list(play(raid_against(game, who, PACK.final_forms[0]), [Pilot("skilled")] * 5, keep=None).events)


async def unbroken_mend(game, who):
    battle = Battle(raid_against(game, who, next(each for each in PACK.final_forms if rotation(each)[1] == "mend")))
    for seat in range(5):
        battle.submit(seat, f"h{seat}")
    battle.advance(27_000)
    return battle.vitals(1)


async def raid_alone(game, who):
    return await refusal_of(raids.begun(game, who))


async def lobby_deadline(game, who):
    return (await lobbies.look(game, who.server_id, await lobbies.start(game, who, 1, "en"))).row.expires_at


async def raid_reward(game, who):
    server = game.servers[who.server_id]
    game.servers[who.server_id] = dataclasses.replace(server, rules=changed(server.rules, raids.PUSHOVER, PACK))
    friends = [await enrol(game, number, server=who.server_id) for number in range(2, 6)]
    return (await play_out(game, await raids.begun(game, who, *friends))).notes


AT_THE_COGS = ["social.public_solo", *FORMAT_ONLY]
"""Seen only in where a message goes, or in a format: test_steering.py, test_admission.py and test_entry_limits.py."""

PROBES = {
    "social.announcements": (False, feats_after_a_radiant_catch),
    "capture.radiant_chance": (1, radiance),
    "social.trading": (False, trading_with_a_friend),
    "market.open": (False, second_listing),
    "market.fee_percent": (0, second_listing),
    "market.listing_hours": (1, second_listing),
    "market.listings": (1, second_listing),
    "market.max_price": (99, second_listing),
    "social.new_account_days": (0, giving_from_a_new_account),
    "social.spawn_minutes": (5, spawn_timers),
    "social.claim_seconds": (15, spawn_timers),
    "ruleset": ("formation", practice),
    "battle.time_cap_seconds": (20, time_for_a_duel),
    "battle.level_cap": (10, practice_levels),
    "battle.traits": (False, practice),
    "battle.equal_levels": (False, practice_levels),
    "battle.challenge_seconds": (10, late_acceptance),
    "battle.rated_per_pair": (1, second_duel_rated),
    "battle.queue_minutes": (3, time_in_the_queue),
    "battle.ladder_tries": (1, ladder_tries),
    "battle.banned_species": (STARTER.id, practice_species),
    "battle.banned_moves": (STARTER.known_at(5), practice),
    "capture.max_energy": (3, energy_after_a_while),
    "capture.energy_minutes": (1, energy_after_a_while),
    "capture.hunt_common": (1, hunting_odds),
    "capture.hunt_uncommon": (1, hunting_odds),
    "capture.hunt_rare": (1, hunting_odds),
    "capture.featured_element": ("water", wild_species),
    "capture.featured_species": (STARTER.id, wild_species),
    "capture.featured_percent": (100, hunting_a_featured_species),
    "capture.hunt_legendary": (1, hunting_odds),
    "capture.throws": (1, throws_after_one),
    "capture.full_health_odds": (0.5, opening_odds),
    "capture.worn_out_odds": (0.5, closing_odds),
    "capture.status_bonus": (3, odds_with_a_status),
    "capture.collection_limit": (6, seventh_creature),
    "entry.creatures": ("loaned", rated_team),
    "entry.evened_rolls": (True, rated_team),
    "entry.rolls_percent": (100, rated_team),
    "entry.evolution_percent": (0, rated_team),
    "entry.loan_percent": (0, rated_team),
    "entry.one_of_each": (False, rated_team),
    "entry.legendaries": (0, rated_team),
    "entry.hand_size": (8, rental_draft),
    "entry.draft_seconds": (60, rental_draft),
    "tower.floor_seconds": (20, time_for_a_floor),
    "tower.foe_health": (2, foe_hp),
    "tower.growth": (1.5, foe_hp_high_up),
    "tower.recovery_percent": (0, health_after_floors),
    "rewards.xp_factor": (20, level_after_a_floor),
    "rewards.xp_duels_a_day": (0, notes_after_practice),
    "rewards.capture_coins": (500, coins_after_a_catch),
    "rewards.release_coins": (50, coins_after_a_release),
    "rewards.release_coins_a_day": (1, coins_after_a_release),
    "rewards.floor_coins": (500, coins_after_a_floor),
    "rewards.delve_coins": (500, coins_after_a_room),
    "rewards.daily_coins": (500, coins_after_the_daily),
    "rewards.season_first_coins": (0, coins_after_a_season),
    "rewards.season_second_coins": (0, coins_after_a_season),
    "rewards.season_third_coins": (0, coins_after_a_season),
    "rewards.price_factor": (2, prices),
    "raid.level": (10, raid_battle),
    "raid.fewest_members": (1, raid_alone),
    "raid.lobby_minutes": (1, lobby_deadline),
    "raid.coins": (1, raid_reward),
    "raid.xp_wins": (1, raid_reward),
    "raid.capture_chance": (0, raid_reward),
    "raid.boss_health": (2, raid_battle),
    "raid.boss_power": (2, raid_battle),
    "raid.evening": (0, raid_battle),
    "raid.warning_seconds": (10, raid_battle),
    "raid.rest_seconds": (10, raid_battle),
    "raid.stagger_seconds": (0, raid_battle),
    "raid.mend_percent": (0, unbroken_mend),
    "raid.fury_percent": (50, raid_battle),
    "goals.weekly_quests": (5, quests_dealt),
    "goals.quest_battles": (1, quests_of_a_month),
    "goals.quest_coins": (500, quests_dealt),
    "goals.title_coins": (1, cosmetic_prices),
    "goals.frame_coins": (1, cosmetic_prices),
    "goals.match_reminder_minutes": (2, match_reminder_time),
    "saves.slots": (1, saving_in_slot_two),
    "saves.loads_per_run": (0, loading),
}


@pytest.mark.parametrize("key", [key for key in PARAMETERS if key not in COMBAT_KEYS + AT_THE_COGS])
async def test_any_other_parameter_changes_a_use_case(game, key):
    value, probe = PROBES[key]
    start, seen = game.clock.ms, []
    game.new_seed = lambda: 1
    for server_id, rules in enumerate((Rules(), Rules(), altered(key, value)), start=1):
        game.clock.ms = start
        # A banned starter cannot be chosen, so that member joins before the ban.
        early = await enrol(game, 1, server=server_id) if key == "battle.banned_species" else None
        game.servers[server_id] = dataclasses.replace(await game.server(server_id), rules=rules, secret=1)
        seen.append(await probe(game, early or await enrol(game, 1, server=server_id)))
        game.live.clear()
    usual, again, different = seen
    assert usual == again
    assert different != usual
