"""The demo's web server, through the calls that its page makes. tests/browser drives the page itself."""

import contextlib
import re

import aiohttp
import pytest

from cli.demo.page import open_site
from cli.demo.page.site import STATIC
from cli.demo.welcome import post_welcome
from config.catalogue import catalogue
from tests.support.playing import join
from tests.support.small_pack import save_tables


@pytest.fixture
def settings(settings, tmp_path):
    """Few emojis to draw."""
    save_tables(tmp_path / "pack")
    return settings.model_copy(update={"pack": tmp_path / "pack"})


class Tab:
    def __init__(self, socket, opening):
        self.socket, self.opening, self.order = socket, opening, []

    async def ask(self, **request):
        await self.socket.send_json(request)
        while "answer" not in (sent := await self.socket.receive_json()):
            pass
        self.order = [int(each) for each in sent["news"]["order"]]
        return sent["answer"]

    async def press(self, shown, custom_id, *picked):
        return await self.ask(do="press", message=str(shown.id), control=custom_id, picked=picked)


@contextlib.asynccontextmanager
async def tabs_of(world, *members):
    async with open_site(world, members) as site, aiohttp.ClientSession() as session:
        sockets = [await session.ws_connect(f"{site.url}live?viewer={each.actor.name}") for each in members]
        yield [Tab(each, (await each.receive_json())["opening"]) for each in sockets]


async def test_a_private_message_reaches_and_obeys_only_its_owner(world):
    ana, beto = await world.member("Ana"), await world.member("Beto", locale="pt-BR")
    await post_welcome(world)
    (welcome,) = ana.inbox
    async with tabs_of(world, ana, beto) as (hers, his):
        await hers.press(welcome, welcome.control("start")["custom_id"])
        offer = ana.inbox[-1]
        starter = offer.control("starter:")["custom_id"]
        assert await his.press(offer, starter) == {"refusal": "gone"}
        assert (hers.order, his.order) == ([welcome.id, offer.id], [welcome.id])
        await hers.press(offer, starter)
        assert not offer.controls("starter:")
        assert await hers.press(offer, starter) == {"form": None}, "a press from a frame ago is still answered"


async def test_each_viewer_gets_their_own_commands_and_words(world):
    ana, beto = await world.member("Ana", admin=True), await world.member("Beto", locale="pt-BR")
    async with tabs_of(world, ana, beto) as tabs:
        hers, his = ({each["name"]: each for each in tab.opening["commands"]} for tab in tabs)
    assert "arena setup" in hers.keys() - his.keys()
    assert [each["duel challenge"]["description"][:7] for each in (hers, his)] == ["Challen", "Desafie"]
    assert "Um jogo" in [each["label"] for option in his["duel challenge"]["options"] for each in option["choices"]]
    assert [tab.opening["words"]["send"] for tab in tabs] == ["Send", "Enviar"]


async def test_a_bad_request_is_refused_with_its_cause(world):
    async with tabs_of(world, await join(world, "Ana")) as (tab,):
        assert "opponent" in (await tab.ask(do="slash", command="duel challenge", values={}))["cause"]
        assert "not visible" in (await tab.ask(do="slash", command="arena setup", values={}))["cause"]
        assert (await tab.ask(do="submit", values={}))["refusal"] == "refused"
        assert await tab.ask(do="slash", command="daily", values={}) == {"form": None}


async def test_only_its_own_page_is_served(world):
    async with open_site(world, [await world.member("Ana")]) as site, aiohttp.ClientSession() as session:

        async def status(url, **headers):
            async with session.get(url, headers=headers) as response:
                return response.status

        origin = site.url.rsplit("/", 2)[0]
        assert origin.startswith("http://127.0.0.1:")
        assert await status(site.url, Origin=origin) == 200
        assert [await status(f"{origin}/{path}") for path in ("", "live", "app.js")] == [404] * 3
        assert await status(site.url, Host="elsewhere.example") == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(f"{site.url}live", origin="http://elsewhere.example")


def test_the_page_says_only_words_that_exist():
    scripts = "".join(each.read_text(encoding="utf-8") for each in STATIC.glob("*.js"))
    said = {f"demo.page.{key}" for key in re.findall(r'say\("(\w+)"', scripts)}
    assert said
    assert said <= catalogue("en").keys()
