"""The parts of a lobby that belong to mercy."""

from cogs.ui.markup import icons, plain
from cogs.ui.screen import Button
from cogs.ui.text import Text
from engine.combat.mercy import gear, stats
from engine.game.tower import mercy_route
from engine.game.tower.lobby import Lobby
from engine.game.tower.stakes import character_key
from engine.game.tower.state import State, Wanderer


def ahead_lines(t: Text, lobby: Lobby) -> list[str]:
    floor, told = lobby.floor, []
    assert floor.monster
    if floor.zone is not None:
        told.append(
            t(f"route.zone{floor.zone + 1}.{'empty' if mercy_route.zone_is_empty(lobby.run.state) else 'alive'}")
        )
    told.append(t("run.boss_ahead" if floor.boss else "run.ahead"))
    if floor.name:
        key = character_key(floor.name)
        told += [
            f"**{t(f'{key}.name')}**",
            f"*{t(f'{key}.dread' if mercy_route.is_dread(lobby.run) else f'{key}.meet')}*",
        ]
    else:
        foe = floor.foes[0]
        told.append(f"{t.emojis.portrait(foe.species)}{icons(foe.elements)} {plain(t.species(foe.species))}")
    told.append(t("route.numbers", hp=floor.monster.hp, at=max(0, floor.monster.attack), df=floor.monster.df))
    return [*told, t("route.strikes")] if floor.monster.strike else told


def wanderer_lines(t: Text, wanderer: Wanderer, *, numbers: bool) -> list[str]:
    """`numbers` adds what LV and gear are worth, for where gear is bought."""
    lv, weapon, armour = wanderer.lv, t(f"item.{wanderer.weapon}"), t(f"item.{wanderer.armour}")
    told = [
        f"{t.emojis.bar(wanderer.hp, wanderer.max_hp, 4)} {wanderer.hp}/{wanderer.max_hp}"
        f" · LV {lv} · EXP {t.number(wanderer.exp)}",
        *[t("run.about_lv")] * (lv == 1),
    ]
    if numbers:
        told += [
            t("route.attack", own=stats.shown_at(lv), gear=weapon, added=gear.WEAPONS[wanderer.weapon].power),
            t("route.defense", own=stats.shown_df(lv), gear=armour, added=gear.ARMOURS[wanderer.armour].power),
        ]
    else:
        told.append(f"🗡️ {weapon} · 🛡️ {armour}")
    if wanderer.all_kills >= stats.KILLS_SHOWN_FROM:
        told.append(t("route.kills", kills=wanderer.all_kills))
    return [*told, t(f"route.stance.{wanderer.stance}")]


def stance_button(t: Text, wanderer: Wanderer, spot: str) -> Button:
    return Button(f"stance:{spot}", t(f"route.change_stance.{wanderer.stance}"), "🔁")


def wayside_lines(t: Text, state: State) -> list[str]:
    told = [t("route.about.empty" if mercy_route.zone_is_empty(state) else "route.about.stray"), t("route.about.inn")]
    return [*told, t("route.about.lantern")] if mercy_route.has_save_point(state) else told


def wayside_rows(t: Text, state: State, spot: str) -> list[list[Button]]:
    assert state.wanderer
    price = mercy_route.ZONES[mercy_route.zone_of(state)].inn
    strays = [Button(f"stray:{spot}", t("route.stray"), "🐾"), Button(f"sweep:{spot}:stray", t("route.roam"), "⏩")]
    rests = [Button(f"inn:{spot}", t("route.inn", gold=price), "🛏️", disabled=state.wanderer.is_rested)]
    if mercy_route.has_save_point(state):
        rests.append(Button(f"savepoint:{spot}", t("route.save_point"), "🏮"))
    return [[] if mercy_route.zone_is_empty(state) else strays, [*rests, stance_button(t, state.wanderer, spot)]]


def ware_effect(t: Text, item: str) -> str:
    if item in gear.ITEMS:
        change = gear.ITEMS[item]
        amounts = {t("stat_short.hp"): change.heal, "AT": change.at, "DF": change.df, t("route.speed"): change.speed}
    elif piece := gear.WEAPONS.get(item) or gear.ARMOURS.get(item):
        amounts = {"AT" if item in gear.WEAPONS else "DF": piece.power, "INV": piece.inv}
    else:
        return t(f"run.ware.{item}")
    return " · ".join(f"{name} +{amount}" for name, amount in amounts.items() if amount)
