"""Whatever a program could use in the release is still there. A slash command may change if CHANGELOG.md says so."""

import json
import re
from pathlib import Path

import pytest

import engine
from cli.main import main, wildring
from config.settings import Settings
from tests.support.release import FOLDER, RELEASE_94C3FCB, RELEASE_CBF52CD, missing, read_json

COMMAND_LINE = read_json("command_line.json")
CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"
SUBCOMMANDS = (1, 2)
BOUNDS = {"min_value": min, "min_length": min, "max_value": max, "max_length": max}


def breaks(old, new, command=""):
    """How a list of commands or options, as Discord is sent them, refuses what `old` took: (command, option, how)."""

    def place(each):
        if command and each["type"] not in SUBCOMMANDS:
            return command, each["name"]
        return f"{command} {each['name']}" if command else f"/{each['name']}", ""

    now = {each["name"]: each for each in new}
    was_required = {each["name"] for each in old if each.get("required")}
    for name, each in now.items():
        if each.get("required") and name not in was_required:
            yield *place(each), "is newly required"
    for was in old:
        where, each = place(was), now.get(was["name"])
        if not each or each["type"] != was["type"]:
            inner = [option for option in was.get("options", []) if option["type"] in SUBCOMMANDS]
            yield from breaks(inner, [], where[0]) if inner else [(*where, "is gone, or of another type")]
            continue
        if _narrower(_choices(was), _choices(each)) or _narrower(was.get("channel_types"), each.get("channel_types")):
            yield *where, "lost a choice"
        for bound, wider in BOUNDS.items():
            if bound in each and (bound not in was or wider(was[bound], each[bound]) != each[bound]):
                yield *where, f"has a narrower {bound}"
        if each.get("default_member_permissions") not in (None, was.get("default_member_permissions")):
            yield *where, "needs another permission"
        yield from breaks(was.get("options", []), each.get("options", []), where[0])


def is_named(changelog, command, option):
    """One line holds the command's full name and the option's, each as code or both as one."""
    quoted = (set(re.findall("`([^`]+)`", line)) for line in changelog.splitlines())
    return any({command, option or command} <= each or f"{command} {option}" in each for each in quoted)


def _choices(option):
    return [choice["value"] for choice in option.get("choices", [])]


def _narrower(old, new):
    """No choices at all means that anything goes."""
    return bool(new) and not (old and set(old) <= set(new))


def shape(value):
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    return "number" if type(value) in (int, float) else type(value).__name__


async def test_the_changelog_names_each_command_or_option_that_broke(world):
    now = [command.to_dict(world.bot.tree) for command in world.bot.tree.get_commands()]
    found = {
        each for kept in (RELEASE_94C3FCB, RELEASE_CBF52CD) for each in breaks(kept.read_json("commands.json"), now)
    }
    changelog = CHANGELOG.read_text(encoding="utf-8")
    assert sorted(each for each in found if not is_named(changelog, *each[:2])) == []


@pytest.mark.parametrize(
    ("changelog", "option", "named"),
    [
        ("`/pet grow` is gone", "", True),
        ("`/pet` and `/pet grow up` are gone", "", False),
        ("`/pet grow` lost `level`", "level", True),
        ("`/pet grow level` is gone", "level", True),
        ("`/pet grow` is faster\n`/pet feed` lost `level`", "level", False),
    ],
)
def test_what_counts_as_named(changelog, option, named):
    assert is_named(changelog, "/pet grow", option) == named


def test_a_group_that_is_gone_breaks_each_of_its_commands():
    group = {"name": "pet", "type": 1, "options": [{"name": "grow", "type": 1}, {"name": "feed", "type": 1}]}
    assert [each[0] for each in breaks([group], [])] == ["/pet grow", "/pet feed"]


LEVEL = {"name": "level", "type": 4, "min_value": 1, "max_value": 9, "choices": [{"value": 1}, {"value": 2}]}


@pytest.mark.parametrize(
    ("options", "broken"),
    [
        ([LEVEL, {"name": "extra", "type": 3}], False),
        ([LEVEL | {"min_value": 0, "max_value": 10, "choices": []}], False),
        ([], True),
        ([LEVEL | {"type": 3}], True),
        ([LEVEL | {"required": True}], True),
        ([LEVEL | {"min_value": 2}], True),
        ([LEVEL | {"max_value": 8}], True),
        ([LEVEL | {"choices": [{"value": 1}]}], True),
        ([LEVEL, {"name": "extra", "type": 3, "required": True}], True),
    ],
)
def test_what_counts_as_a_break(options, broken):
    command = {"name": "grow", "type": 1}
    assert any(breaks([command | {"options": [LEVEL]}], [command | {"options": options}])) == broken


@pytest.mark.parametrize(("path", "options"), COMMAND_LINE["commands"].items(), ids=list(COMMAND_LINE["commands"]))
def test_command_line_flags(path, options):
    command = wildring
    for name in path.split():
        command = command.get_command(None, name)
        assert command, f"`wildring {path}` is gone"
    now = {flag: each for each in command.params for flag in each.opts + each.secondary_opts}
    if f"`wildring {path}` loses `--json`" in CHANGELOG.read_text(encoding="utf-8"):
        options = {name: was for name, was in options.items() if name != "--json"}
    for name, was in options.items():
        assert set(was["flags"]) <= set(now)
        assert not _narrower(was["choices"], getattr(now[name].type, "choices", ())), name
    required = {now[name] for name, was in options.items() if was["required"]}
    assert {each for each in command.params if each.required} <= required


@pytest.mark.parametrize(("run", "printed"), COMMAND_LINE["json"].items(), ids=list(COMMAND_LINE["json"]))
def test_json_keys(run, printed, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    assert main([*run.split(), "--json"]) == 0
    assert missing(shape(printed), shape(json.loads(capsys.readouterr().out))) == []


def test_settings(monkeypatch):
    values = {
        "discord_token": "token",
        "database_url": "sqlite+aiosqlite:////srv/game.db",
        "api_base": "http://127.0.0.1:1/api",
        "gateway_url": "ws://127.0.0.1:1/gateway",
        "pack": str(FOLDER / "pack"),
        "frame_seconds": 2.5,
        "shard_count": 4,
        "shard_ids": "0-1",
    }
    assert list(values) == COMMAND_LINE["settings"]
    for name, value in values.items():
        monkeypatch.setenv(name.upper() if name == "discord_token" else f"WILDRING_{name.upper()}", str(value))
    settings = Settings(_env_file=None)
    read = settings.model_dump(mode="json") | {"discord_token": settings.discord_token.get_secret_value()}
    assert missing(values, read) == []


def test_the_python_api():
    assert {"Summary", "simulate"} <= set(engine.__all__)
    summary = engine.simulate("mercy", battles=2, seed=1, mirror=True, a="skilled", b="random", lag_a=50, lag_b=800)
    assert isinstance(summary, engine.Summary)
    assert summary.battles == sum(summary.wins) + summary.draws == 2
    assert summary.moves > 0
    assert summary.timeouts <= 2
    assert summary.median_seconds > 0
    assert engine.simulate(battles=1).battles == 1
