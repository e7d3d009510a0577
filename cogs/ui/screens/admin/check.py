"""What /arena check found: permissions, and what Discord accepted in the live test."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cogs.ui.markup import inert, moment
from cogs.ui.screen import WARNING, Button, Screen, lines
from cogs.ui.text import Text

STEPS = ("panel", "edit", "layout", "upload", "emoji", "change", "picture", "burst")
_UNTRIED = ("skipped", "battle")
_HARMLESS = ("accepted", "unlimited", *_UNTRIED)


class Finding(NamedTuple):
    step: str
    outcome: str
    figures: Mapping[str, int | str]


def probe_screen(t: Text, extra: str) -> Screen:
    return Screen(t("check.title"), lines(t("check.probe"), extra or None), [[_sample_button(t)]])


def with_status(t: Text, permissions: Screen, status: str) -> Screen:
    return replace(permissions, fields=[(t("check.title"), t(f"check.{status}"))])


def with_findings(t: Text, permissions: Screen, findings: Sequence[Finding], ran_at: int, again_at: int) -> Screen:
    tried = {each.step: each for each in findings if not each.outcome.endswith("_left")}
    listed = [tried.get(step, Finding(step, "skipped", {})) for step in STEPS]
    listed += [each for each in findings if each.outcome.endswith("_left")]
    troubled = permissions.colour == WARNING or any(each.outcome not in _HARMLESS for each in listed)
    verdict = "trouble" if troubled else "partly" if any(each.outcome in _UNTRIED for each in listed) else "fine"
    return replace(
        permissions,
        fields=[(t("check.title"), lines(t(f"check.verdict.{verdict}"), *(_line(t, each) for each in listed)))],
        footer=t("check.ran", ran=moment(ran_at), again=moment(again_at)),
        colour=WARNING if troubled else permissions.colour,
    )


def _line(t: Text, finding: Finding) -> str:
    figures = {
        name: inert(" ".join(value.split()), 160) if isinstance(value, str) else value
        for name, value in finding.figures.items()
    }
    told = t(f"check.outcome.{finding.outcome}", step=t(f"check.step.{finding.step}"), **figures)
    return lines(told, f"-# {t(f'check.without.{finding.step}')}" if finding.outcome in ("refused", "lost") else None)


def _sample_button(t: Text) -> Button:
    return Button("sample", t("check.sample"), "🧪", disabled=True)
