"""What a lobby and a panel say of twists."""

from cogs.ui.markup import ELEMENT_ICONS, plain
from cogs.ui.screen import Button, Style
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.game.tower.lobby import Lobby
from engine.game.tower.twists import Stretch, fits_any

ICONS = {
    **{"flood": "🌊", "blackout": "🌑", "rockfall": "⛰️", "dream": "💤", "painted": "🎨", "armoury": "🛡️"},
    **{"siesta": "🐌", "gale": "🌪️", "siege": "🏰", "feast": "🍲", "masquerade": "🎭"},
    **{"grudge": "💢", "giants": "🗿", "orchard": "🍏", "mire": "🥾", "fencers": "🤺", "hail": "🌨️"},
}


def twist_name(t: Text, name: str) -> str:
    return _words(t, name, "name")


def _name(t: Text, name: str) -> str:
    return f"{ICONS[name.partition(':')[0]]} {twist_name(t, name)}"


def twist_lines(t: Text, lobby: Lobby) -> list[str]:
    told = []
    if now := lobby.stretch:
        for each in now.twists:
            told += [f"**{_name(t, each.name)}** · {t('twist.until', floor=now.last)}"]
            told += [_words(t, each.name, "effect")]
    if coming := lobby.next_stretch:
        told.append(f"-# {t('twist.next', floor=coming.first)} {_foretold(t, coming)}")
    return [*told, ""] if told else []


def fit_line(t: Text, lobby: Lobby) -> str | None:
    if not (lobby.stretch and lobby.choice.level):
        return None
    climbing, twists = {each.id for each in lobby.members}, lobby.stretch.twists
    waiting = [plain(each.name) for each in lobby.choice.squad if each.id not in climbing]
    raised = t("twist.raised", level=lobby.choice.level)
    if waiting:
        return f"-# {raised} {t('twist.better')} {', '.join(waiting)}."
    return f"-# {raised if any(fits_any(twists, each.species) for each in lobby.members) else t('twist.none_fit')}"


def squad_button(t: Text, lobby: Lobby, spot: str) -> list[Button]:
    if lobby.choice.is_squad:
        return [Button(f"squad:{spot}", t("twist.usual"), "↩️")]
    return [Button(f"squad:{spot}", t("twist.swap"), "✨", Style.BLUE)] if lobby.choice.squad else []


def _foretold(t: Text, stretch: Stretch) -> str:
    return " + ".join(f"{_name(t, each.name)} ({_words(t, each.name, 'suits')})" for each in stretch.twists)


def _words(t: Text, name: str, part: str) -> str:
    kind, _, element = name.partition(":")
    colour = f"{ELEMENT_ICONS[Element(element)]}\u00a0{t(f'element.{element}')}" if element else ""
    return t(f"twist.{kind}.{part}", colour=colour)
