"""The plainer layout for a refused payload, and commands in text."""

import re

from cogs.ui import delivery, layout
from cogs.ui.screen import Button, Screen
from config.catalogue import catalogue, languages

SCREEN = Screen("Title", "<:p_x:1><:bar4_green:2><:bar0:3> see `/team add`", [[Button("help", "", "❓")]])


async def test_a_refused_payload_goes_plainer_and_is_logged_once_as_an_error(world, ana, surprises):
    parcel = await delivery.wrap(SCREEN, may_attach=True)
    for _ in range(2):
        world.env.inject_error("POST", "/channels/*", status=400, code=50035, times=1)
        await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
    for shown in ana.inbox[-2:]:
        assert shown.text == "### Title\n▰▱ see `/team add`"
        assert shown.control("help")["label"] == "❓" and "emoji" not in shown.control("help")
    assert delivery.FELL_BACK in surprises.pop().getMessage() and not surprises


async def test_every_command_that_a_catalogue_names_exists_and_can_be_clicked(world):
    commands, named = delivery.COMMANDS[world.bot], set()
    for message in (each for language in languages() for each in catalogue(language).values()):
        named |= set(re.findall(r"`/([^`{]+)`", message if isinstance(message, str) else " ".join(message.values())))
    assert len(named) > 20
    for name in named:
        text = layout.full(Screen(body=f"`/{name}`"), "", commands)["components"][0]["components"][0]["content"]
        assert re.fullmatch(rf"</{re.escape(name)}:\d+>", text), sorted(named - set(commands))
