"""A screen as the body of a message: Components V2 in full, and a plainer form for when Discord refuses that."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cogs.ui.emojis import without_emojis
from cogs.ui.markup import clip
from cogs.ui.screen import Json, Row, Screen

ACTION_ROW, TEXT, GALLERY, FILE, CONTAINER = 1, 10, 12, 13, 17
LONGEST_TEXT, LONGEST_CONTENT, LONGEST_CALL = 4000, 2000, 300
_COMMAND = re.compile(r"`/([a-z]+(?: [a-z]+)?)`")

Commands = Mapping[str, int]
"""The id of each slash command, by its full name."""
Layout = Callable[[Screen, str, Commands], Json]
"""Takes a screen and the name of its picture, if it has one."""


def full(screen: Screen, picture: str, commands: Commands) -> Json:
    if picture and screen.picture and (shown := screen.picture.replaces):
        screen = replace(screen, fields=[each for each in screen.fields if each[0] != shown])
    text, footer = _words(screen, commands)
    inside: list[Json] = [{"type": TEXT, "content": text}] if text else []
    if picture and screen.picture:
        item = {"media": {"url": f"attachment://{picture}"}, "description": screen.picture.alt[:1024]}
        inside.insert(0 if screen.picture.on_top else len(inside), {"type": GALLERY, "items": [item]})
    for words, button in screen.entries:
        inside += [{"type": TEXT, "content": words}, *_rows([[button]])]
    if screen.files or screen.inner_row:
        inside += [*_files(screen), *_rows([screen.inner_row])]
    if footer:
        inside.append({"type": TEXT, "content": footer})
    container = {"type": CONTAINER, "accent_color": screen.colour, "components": inside}
    return {"components": [container, *_rows(screen.rows)]}


def bare(screen: Screen, picture: str, commands: Commands) -> Json:
    """No frame, picture or emoji that Discord would have to accept."""
    head, footer = _words(screen, {})
    parts = (head, *(words for words, _ in screen.entries), footer)
    text = {"type": TEXT, "content": without_emojis("\n".join(filter(None, parts)))}
    return {"components": [text, *_files(screen), *_plain_rows(screen)]}


def call(screen: Screen, picture: str, commands: Commands) -> Json:
    """One line for a phone's notification, which shows no markup."""
    mentions = _mentions(screen)
    words = without_emojis(screen.call or screen.title or screen.body.partition("\n")[0]).replace("**", "")
    return {"content": f"{clip(words, min(LONGEST_CALL, LONGEST_CONTENT - len(mentions) - 1))} {mentions}"}


def _words(screen: Screen, commands: Commands) -> tuple[str, str]:
    mentions = _mentions(screen) if screen.pings else ""
    text = "\n".join(filter(None, (mentions, screen.title and f"### {screen.title}", screen.body)))
    if screen.fields:
        text = "\n\n".join(filter(None, (text, *(f"**{name}**\n{words}" for name, words in screen.fields))))
    footer = screen.footer and _linked("\n".join([f"-# {line}" for line in screen.footer.splitlines()]), commands)
    text, room = _linked(text, commands), LONGEST_TEXT - len(footer)
    for words, _ in screen.entries:
        room -= len(words) + 1
    return text if len(text) <= room else clip(without_emojis(text), room), footer


def _linked(text: str, commands: Commands) -> str:
    if "`/" not in text:
        return text
    return _COMMAND.sub(lambda m: f"</{m[1]}:{commands[m[1]]}>" if m[1] in commands else m[0], text)


def _mentions(screen: Screen) -> str:
    return " ".join(f"<@{each}>" for each in screen.pings)


def _files(screen: Screen) -> list[Json]:
    return [{"type": FILE, "file": {"url": f"attachment://{name}"}} for name, _ in screen.files]


def _rows(rows: Sequence[Row]) -> list[Json]:
    return [{"type": ACTION_ROW, "components": [control.payload() for control in row]} for row in rows if row]


def _plain_rows(screen: Screen) -> list[Json]:
    rows = _rows([[button for _, button in screen.entries], screen.inner_row, *screen.rows])
    for control in (control for row in rows for control in row["components"]):
        for part in (control, *control.get("options", ())):
            if emoji := part.pop("emoji", None):
                part["label"] = clip(f"{emoji['name']} {part.get('label', '')}".strip(), 80)
    return rows
