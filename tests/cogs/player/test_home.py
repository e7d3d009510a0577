import itertools
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import app_commands

from cogs.runtime.translator import CommandTranslator
from cogs.ui.navigation import with_way_home
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.screens.player.home import home_screen, places_screen
from config.catalogue import catalogue, languages
from engine.game.goals.quests import Quest
from engine.game.market.selling import News
from engine.game.players import overview
from engine.game.players.hints import Hint
from tests.support.playing import finish, give_up, join, panel_of, stored
from tests.support.tour.home import from_home, pick_member, right_click

UNLINKED_COMMAND = re.compile(r"(?<![\w<>/*)}])/[a-z]{3,}")
COSTLY = ("enter:", "sweep:", "stray:", "boon:", "inn:", "ware:", "apply:", "capture", "climb:", "load:", "savepoint:")
PLACES = {"capture", "duel", "climb", "delve", "quests", "market", "team", "collection", "profile", "shop", "codex"}
PLACES |= {"raid", "tournaments", "board", "duels", "reminders", "help"}


def suggested(shown):
    return [each["custom_id"] for each in shown.components if each.get("style") == Style.GREEN]


async def test_home_follows_the_players_day(world):
    ana = await join(world, "Ana")
    home = await ana.slash("start")
    assert home.private and suggested(home) == ["capture"] and "10/10" in home.text and home.controls("lesson")

    panel = await ana.press(home, "capture")
    assert not panel.controls("home")
    home = await ana.slash("start")
    assert "under way" in home.text.splitlines()[-1] and "9/10" in home.text
    await ana.press(await ana.press(home, suggested(home)[0]), "throw:")

    home = await ana.slash("start")
    assert suggested(home) == ["daily"] and not home.controls("watch:") and home.controls("lesson")
    await ana.press(await ana.press(home, "daily"), "home")
    assert not home.controls("daily") and f"**{(await stored(world, ana))['coins']}**" in home.text

    await ana.press(await ana.press(home, "climb"), "home")
    assert suggested(home) == ["climb"] and "**Floor 1** is next" in home.text
    home = await ana.press(await from_home(ana, "delve"), "home")
    assert suggested(home) == ["delve"] and "**room 1** of 5" in home.text
    for run in ("delve", "climb"):
        await give_up(ana, await ana.press(await ana.press(await ana.slash("start"), run), "enter:"))
    text = (await ana.slash("start")).text
    assert "Fell on floor 1" in text and "Next delve" in text

    world.skip(86_400)
    home = await ana.slash("start")
    assert suggested(home) == ["daily"] and "delve: **open**" in home.text


def ids_on(shown):
    return [each["custom_id"] for each in shown.components if "custom_id" in each]


async def test_each_place_is_within_two_taps_opens_in_place_and_leads_back(world):
    ana = await join(world, "Ana")
    home = await ana.slash("start")
    places = {*ids_on(home), *ids_on(await ana.press(home, "places"))} - {"places", "home"}
    assert {each.partition(":")[0] for each in places} == PLACES | {"lesson", "daily"}
    for place in sorted(places - {"capture", "lesson", "duel"}):
        assert not (shown := await from_home(ana, place)).text.startswith("### 🏠"), place
        assert (await ana.press(shown, "home")).id == shown.id and shown.text.startswith("### 🏠"), place
        world.skip(2)


async def test_home_opens_up_with_play(world, ana):
    assert ids_on(await ana.slash("start")) == ["capture", "lesson", "daily", "duel", "climb", "help", "places"]
    for _ in range(3):
        await give_up(ana, await ana.slash("duel practice"))
    assert {"delve", "quests", "team", "collection"} <= {*ids_on(await ana.slash("start"))}


async def test_no_state_of_home_is_crowded_or_loses_a_place(world, ana):
    t, quiet = world.bot.texts["en"], await overview.read(world.game, world.who(ana))
    owed = replace(quiet.quests, quests=[Quest(0, 0, "tower", 1, 1, 150, False)])
    states = {
        "newcomer": (True, False),
        "captures": (0, 9),
        "battle_id": (None, 7),
        "match": (None, SimpleNamespace(id=1, state=SimpleNamespace(deadline=1, terms=SimpleNamespace(round=None)))),
        "wild_waiting": ("", "pirua"),
        "next_daily_at": (None, 1),
        "market_news": (quiet.market_news, News(1, 5, 1)),
        "quests": (quiet.quests, owed),
        "hint": (None, Hint("tidy"), Hint("shop")),
    }
    for admin, *values in itertools.product((False, True), *states.values()):
        now = replace(quiet, **dict(zip(states, values, strict=True)))
        home = home_screen(t, now, admin=admin)
        buttons = [*itertools.chain(*home.rows), *(button for _, button in home.entries)]
        ids = [each.id for each in buttons]
        assert len(ids) == len({*ids}) <= (8 if now.newcomer else 12), now
        assert ("admin" in ids) == admin and [each.style for each in buttons].count(Style.GREEN) == 1
        assert ("watch:7" in ids, "ready:match:1" in ids) == (bool(now.battle_id), bool(now.match))
        ids += [each.id for row in places_screen(t, now, admin=admin).rows for each in row]
        assert {each.partition(":")[0] for each in ids} >= PLACES


async def test_only_admins_have_the_admin_button_with_or_without_an_account(world, ana):
    boss = await world.member("Boss", admin=True)
    offer = await boss.slash("start")
    assert offer.controls("admin")
    await boss.press(offer, "starter:")
    assert (await boss.slash("start")).controls("admin") and not (await ana.slash("start")).controls("admin")


async def test_help_leads_a_member_to_the_rules(world, ana):
    assert (await ana.press(await ana.slash("help"), "rules")).controls("rules")


@pytest.mark.parametrize("how", ["menu", "right click"])
async def test_a_challenge_without_a_command_hands_both_their_panels(world, how):
    ana, bo = await join(world, "Ana"), await join(world, "Bo")
    if how == "menu":
        offer = await pick_member(ana, await ana.press(await ana.slash("start"), "duel"), bo)
    else:
        offer = await right_click(ana, "Challenge", bo)
    assert not offer.private and not offer.controls("home")
    await bo.press(offer, "accept:")
    assert [panel_of(each).control("move:")["custom_id"].split(":")[2] for each in (ana, bo)] == ["0", "1"]


async def test_a_picked_or_right_clicked_member_meets_the_same_checks(world):
    ana, bo, robot = await join(world, "Ana", admin=True), await join(world, "Bo"), await world.member("R", bot=True)
    for target in (robot, ana, await world.member("New")):
        refusal = (await ana.slash("duel challenge", opponent=target)).text
        assert (await right_click(ana, "Challenge", target)).text == refusal
        assert (await pick_member(ana, await ana.press(await ana.slash("start"), "duel"), target)).text == refusal
    assert (await right_click(ana, "Profile", bo)).text == (await ana.slash("profile", member=bo)).text
    await ana.slash("arena ban", member=bo)
    for name in ("Challenge", "Profile"):
        assert "barred" in (shown := await right_click(bo, name, ana)).text
        assert [each["custom_id"] for each in shown.controls()] == ["report:write:appeal:0", "report"]


async def test_user_commands_have_local_names(world):
    tree = world.bot.tree
    menus = [each for each in tree.get_commands() if isinstance(each, app_commands.ContextMenu)]
    payloads = [await each.get_translated_payload(tree, CommandTranslator()) for each in menus]
    assert {each["name"]: each["name_localizations"]["pt-BR"] for each in payloads} == {
        "Challenge": "Desafiar",
        "Profile": "Perfil",
    }


@pytest.mark.parametrize("language", languages())
async def test_every_command_that_a_catalogue_names_can_be_clicked(world, language):
    commands = [each for each in world.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    clickable = re.compile("|".join(f"`/{each.qualified_name}`" for each in commands))
    unlinked = {
        key: found
        for key, message in catalogue(language).items()
        if not key.startswith("command.") and (found := UNLINKED_COMMAND.findall(clickable.sub("", str(message))))
    }
    assert unlinked == {}


async def test_a_lobby_after_a_floor_ends_in_buttons_that_cost_nothing(world):
    ana = await join(world, "Ana")
    lobby = await finish(world, await ana.press(await ana.slash("tower climb"), "enter:"))
    last = [each["custom_id"] for each in lobby.message.components[-1]["components"]]
    assert "home" in last and not any(each.startswith(COSTLY) for each in last)


async def test_home_gives_way_on_a_screen_that_is_full(world):
    t = world.bot.texts["en"]
    rows = [[Button(f"{row}:{each}", "x") for each in range(5)] for row in range(6)]
    assert with_way_home(t, Screen(rows=rows)).rows == rows
    assert with_way_home(t, Screen(rows=rows[:5])).rows[-1][-1].id == "home"
