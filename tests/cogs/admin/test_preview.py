import io

import pytest
from PIL import Image

from cogs.admin import preview
from cogs.runtime.context import Context
from engine.analysis.preview import Shift
from engine.content.rules.model import Rules


@pytest.fixture
async def admin(world, monkeypatch):
    monkeypatch.setattr(preview, "PAIRS", 6)
    return await world.member("Ada", admin=True)


@pytest.fixture
def updates(monkeypatch):
    screens, update = [], Context.update

    async def recording(ctx, screen):
        screens.append(screen)
        await update(ctx, screen)

    monkeypatch.setattr(Context, "update", recording)
    return screens


async def try_out(member, key="tempo.damage_scale", value="10"):
    return await member.slash("ruleset preview", key=key, value=value)


async def test_a_preview_warns_and_changes_nothing_until_applied(world, admin):
    shown = await try_out(admin)
    assert shown.private
    for words in ("Median duel", "Time-outs", "before players can react", "Too few duels", "rules: 6."):
        assert words in shown.text
    assert world.game.servers[world.guild.id].rules == Rules()
    await admin.press(shown, "confirm:")
    assert world.game.servers[world.guild.id].rules.tempo.damage_scale == 10


async def test_progress_comes_before_a_chart_with_alt_text(admin, updates, monkeypatch):
    monkeypatch.setattr(preview, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(preview, "SLICE_SECONDS", 0)
    await try_out(admin)
    *progress, result = updates
    assert [screen.body[-2] for screen in progress] == list("12345")
    assert "Time-outs 0% → 0%" in result.picture.alt
    assert Image.open(io.BytesIO(result.picture.draw())).format == "PNG"


async def test_the_time_budget_cuts_a_preview_short(admin, monkeypatch):
    monkeypatch.setattr(preview, "BUDGET_SECONDS", 0)
    monkeypatch.setattr(preview, "SLICE_SECONDS", 0)
    assert "rules: 1." in (await try_out(admin)).text


async def test_a_change_outside_duels_is_answered_without_any(world, admin):
    shown = await try_out(await world.member("Bia", admin=True, locale="pt-BR"), "energy_minutes", "1440")
    assert "nenhum foi simulado" in shown.text
    assert "Encontros por dia: 1." in shown.text
    assert shown.controls("confirm:")


async def test_previews_are_limited_by_server_and_by_process(world, admin):
    with preview._place(world.guild.id):
        assert "already running" in (await try_out(admin)).text
    with preview._place(1), preview._place(2):
        assert "2 previews at a time" in (await try_out(admin)).text
    for _ in range(2):
        assert "Median duel" in (await try_out(admin)).text


def test_a_shift_within_noise_is_never_shown_as_a_gain(world):
    t = world.bot.texts["en"]
    real, lucky = Shift("fire", 0.5, 0.7, 300, True), Shift("ice", 0.5, 0.4, 30, False)
    assert preview._shift_lines(t, [real, lucky], str) == "▲ fire 50% → **70%**"
    assert preview._shift_lines(t, [lucky], str) == "Nothing moved beyond noise.\n≈ ice 50% → 40% (luck?)"
