"""What a member who is called sees: on their phone, and then in the channel."""

import discord
import pytest
import simcord.interactions

from tests.support.admin import set_language
from tests.support.playing import join


@pytest.fixture
def notifications(world, monkeypatch):
    """The content that each message was first sent with, which is all that a phone shows."""
    first, settle = {}, world.env.backend.edit_message

    def edit(channel_id, message_id, *arguments, **options):
        first.setdefault(message_id, world.env.backend.messages[channel_id][message_id].content)
        return settle(channel_id, message_id, *arguments, **options)

    monkeypatch.setattr(world.env.backend, "edit_message", edit)
    return first


async def test_a_challenge_is_in_the_language_of_whom_it_invites(world, ana, notifications):
    rui = await join(world, "Rui", locale="pt-BR")
    await world.restart()
    shown = await ana.slash("duel challenge", opponent=rui)
    assert shown.control("accept:")["label"] == "Aceitar" and not shown.message.content
    assert notifications[shown.id].startswith("⚔️ Ana desafia você para um duelo ranqueado")
    assert notifications[shown.id].endswith(f"<@{rui.id}>")
    assert (await rui.slash("duel challenge", opponent=ana)).control("accept:")["label"] == "Accept"


async def test_a_member_who_changes_language_is_called_in_the_new_one(world, ana, bo, notifications):
    world._locales[bo.id] = "pt-BR"
    await bo.slash("daily")
    shown = await ana.slash("trade", member=bo)
    assert notifications[shown.id] == f"🤝 Ana quer trocar com você. <@{bo.id}>"


async def test_the_servers_language_comes_first(world, ana):
    rui, admin = await join(world, "Rui", locale="pt-BR"), await world.member("Ada", admin=True)
    await set_language(admin, "en")
    assert (await ana.slash("duel challenge", opponent=rui)).control("accept:")["label"] == "Accept"


async def test_a_challenge_follows_its_call_if_that_cannot_be_edited(world, ana, bo):
    world.env.inject_error("PATCH", "*", status=403, code=50013)
    await ana.slash("duel challenge", opponent=bo)
    called, challenge = bo.inbox[-2:]
    assert "Ana challenges you" in called.text and f"<@{bo.id}>" not in challenge.text
    await bo.press(challenge, "accept:")
    assert world.game.live


@pytest.mark.parametrize(("command", "option"), [("duel challenge", "opponent"), ("trade", "member")])
async def test_nobody_is_invited_in_a_channel_that_they_cannot_see(world, ana, bo, monkeypatch, command, option):
    build = simcord.interactions.base_payload

    def with_permissions(*arguments, **options):
        """Discord tells each named member's permissions in the channel, which simcord leaves out."""
        record, payload = build(*arguments, **options)
        for member in payload["data"]["resolved"]["members"].values():
            member["permissions"] = str(discord.Permissions(send_messages=True).value)
        return record, payload

    monkeypatch.setattr(simcord.interactions, "base_payload", with_permissions)
    shown = await ana.slash(command, **{option: bo})
    assert shown.private and "Bo cannot see this channel" in shown.text
