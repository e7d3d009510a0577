"""The shop's titles and card frames."""

from cogs.ui.pictures.cards import creature_picture
from cogs.ui.screen import Button, Menu, Option, Screen, Style, lines
from cogs.ui.screens.player.achievements import task
from cogs.ui.text import Text
from engine.game.players.wardrobe import FRAME, TITLE, Piece, Wardrobe

ICONS = {TITLE: "🎖️", FRAME: "🖼️"}


def title_line(t: Text, title: str) -> str | None:
    return f"{ICONS[TITLE]} *{t(f'cosmetic.title.{title}')}*" if title else None


def wardrobe_button(t: Text) -> Button:
    return Button("wardrobe", t("wardrobe.button"), ICONS[TITLE])


def wardrobe_screen(t: Text, shown: Wardrobe) -> Screen:
    screen = Screen(t("wardrobe.title"), t("wardrobe.purse", coins=shown.coins))
    for kind, icon in ICONS.items():
        pieces = [each for each in shown.pieces if each.kind == kind]
        worn = next((f"**{_name(t, each)}**" for each in pieces if each.worn), t("wardrobe.nothing"))
        owned = t("wardrobe.collected", owned=sum(each.owned for each in pieces), total=len(pieces))
        about = f"-# {t(f'wardrobe.about.{kind}')}"
        screen.fields.append((f"{icon} {t(f'wardrobe.kind.{kind}')}", lines(f"{worn} · {owned}", about)))
        options = [Option(each.name, _name(t, each), _standing(t, each), _mark(each)) for each in pieces]
        screen.rows.append([Menu(f"cosmetic:{kind}", t(f"wardrobe.pick.{kind}"), options)])
    screen.rows.append([Button("shop", t("button.shop"), "🛒")])
    return screen


def piece_screen(t: Text, shown: Wardrobe, kind: str, name: str, paid: int = 0) -> Screen:
    piece = shown.piece(kind, name)
    short = (piece.price or 0) - shown.coins
    actions = []
    if piece.worn:
        actions.append(Button(f"take_off:{kind}:{name}", t("wardrobe.take_off")))
    elif piece.owned:
        actions.append(Button(f"wear:{kind}:{name}", t("wardrobe.wear"), style=Style.GREEN))
    elif piece.price:
        label = t("wardrobe.buy", coins=piece.price)
        actions.append(Button(f"confirm:cosmetic:{kind}:{name}:{piece.price}", label, "🪙", Style.GREEN, short > 0))
    body = lines(
        t("wardrobe.bought", coins=paid) if paid else None,
        f"{_mark(piece)} {_standing(t, piece)}",
        f"-# {t(f'wardrobe.about.{kind}')}",
        t("wardrobe.purse", coins=shown.coins),
        t("wardrobe.short", coins=short) if short > 0 and not piece.owned else None,
    )
    picture = creature_picture(t, shown.model, name) if kind == FRAME and shown.model else None
    return Screen(f"{ICONS[kind]} {_name(t, piece)}", body, [actions, [wardrobe_button(t)]], picture=picture)


def _name(t: Text, piece: Piece) -> str:
    return t(f"cosmetic.{piece.kind}.{piece.name}")


def _mark(piece: Piece) -> str:
    return "✅" if piece.worn else "🎒" if piece.owned else "🔒" if piece.achievement else "🏷️"


def _standing(t: Text, piece: Piece) -> str:
    if piece.owned:
        return t("wardrobe.worn" if piece.worn else "wardrobe.owned")
    if needed := piece.achievement:
        return f"{task(t, needed)} ({t.number(needed.progress)}/{t.number(needed.goal)})"
    return t("shop.price", coins=piece.price or 0)
