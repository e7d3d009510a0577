"""The demo, through the HTTP calls that its page makes."""

import contextlib

import aiohttp
import pytest

from cli.demo.browser import open_preview
from cli.demo.welcome import post_welcome
from engine.game.economy import daily
from tests.support.playing import duel, panel_of
from tests.support.small_pack import save_tables


@pytest.fixture
def settings(settings, tmp_path):
    """Few emojis to draw."""
    save_tables(tmp_path / "pack")
    return settings.model_copy(update={"pack": tmp_path / "pack"})


class Tab:
    def __init__(self, preview, session):
        self.preview, self.session, self.sequence = preview, session, 0

    async def get(self, path):
        async with self.session.get(path) as response:
            return await response.json()

    async def state(self):
        await self.preview.refresh()
        return await self.get("/api/state")

    async def commands(self):
        return {each["invocation"]: each for each in (await self.get("/api/commands"))["entries"]}

    async def run(self, command):
        entry, state = (await self.commands())[command], await self.state()
        self.sequence += 1
        body = {
            "protocol_version": 3,
            "kind": "run_command",
            "request_id": f"request-{self.sequence}",
            "sequence": self.sequence,
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
            "command_id": entry["commandId"],
            "path": entry["path"],
            "schema_fingerprint": entry["schemaFingerprint"],
            "options": {},
        }
        return await self.preview._action(state["context"]["id"], body)


@contextlib.asynccontextmanager
async def tab_of(world, member):
    async with open_preview(world, [member]) as live:
        origin, _, capability = live.preview.url.partition("/#")
        headers = {"X-Simcord-Capability": capability, "X-Simcord-Context": live.preview._open_page().id}
        async with aiohttp.ClientSession(origin, headers=headers) as session:
            yield Tab(live.preview, session)


async def test_it_opens_on_a_welcome_whose_button_starts_the_game(world):
    beto = await world.member("Beto", locale="pt-BR")
    await post_welcome(world)
    (welcome,) = beto.inbox
    async with tab_of(world, beto) as tab:
        assert (await tab.state())["timeline"] == [str(welcome.id)]
        async with tab.session.get("/") as page:
            html = await page.text()
    assert "<title>Wildring demo</title>" in html
    assert "<strong>Wildring</strong>" in html
    assert (await beto.press(welcome, "start")).controls("starter:")
    assert welcome.controls("start")


async def test_it_follows_the_viewers_own_messages_and_draws_their_emojis(world):
    ana, bo = [await world.member(name) for name in ("Ana", "Bo")]
    for member in (ana, bo):
        await member.press(await member.slash("start"), "starter:")
    async with tab_of(world, ana) as tab:
        reply = await ana.slash("help")
        await bo.slash("duel challenge", opponent=ana)
        assert ana.inbox[-1].id > reply.id
        assert (await tab.state())["targetId"] == str(reply.id)
        await duel(bo, ana)
        state = await tab.state()
    assert state["targetId"] == str(panel_of(ana).id)
    assert any(each["filename"].startswith("p_tico") and each["available"] for each in state["assets"].values())


async def test_a_refusal_is_a_reply_and_a_bug_is_an_error(world, surprises, monkeypatch):
    ana = await world.member("Ana")
    async with tab_of(world, ana) as tab:
        receipt = await tab.run("daily")
        assert (receipt["settlement"], receipt["diagnostics"]) == ("settled", [])
        assert ana.inbox[-1].controls("start")
        monkeypatch.setattr(daily, "claim", None)
        assert (await tab.run("daily"))["settlement"] == "failed"
    assert surprises.pop()


@pytest.mark.parametrize(
    ("locale", "about", "choice"), [("en-US", "Challenge", "One game"), ("pt-BR", "Desafie", "Um jogo")]
)
async def test_commands_are_described_in_the_viewers_language(world, locale, about, choice):
    async with tab_of(world, await world.member("Beto", locale=locale)) as tab:
        entry = (await tab.commands())["duel challenge"]
    assert entry["description"].startswith(about)
    assert choice in [each["name"] for option in entry["options"] for each in option["choices"]]


async def test_the_page_holds_its_composer_to_the_screens_width(world):
    async with tab_of(world, await world.member("Ana")) as tab, tab.session.get("/preview.css") as styles:
        last_rule = (await styles.text()).rpartition(".channel-composer {")[2].partition("}")[0]
    assert "grid-template-columns: minmax(0, 1fr)" in last_rule
