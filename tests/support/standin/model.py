"""The members, messages and interactions that the stand-in keeps."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field

from tests.support.standin.limits import Json, walk

TOKEN = "stand-in.secret.token"
APP = "900000000000000001"
BOT = {"id": APP, "username": "arena", "discriminator": "0", "avatar": None, "bot": True}
JOINED = "2026-01-01T00:00:00+00:00"
EPHEMERAL, LOADING = 1 << 6, 1 << 7
ADMIN, ORDINARY, ATTACH_FILES = (1 << 50) - 1, 0x44_8005_CC00, 1 << 15
ADMIN_ROLE = "900000000000000002"
YEAR_MS = 365 * 86_400_000
TOKEN_SECONDS = 15 * 60
COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5

_counter = itertools.count()


def snowflake() -> str:
    return str((int(time.time() * 1000) - 1420070400000) << 22 | next(_counter) % (1 << 22))


@dataclass
class Member:
    guild: str  # also the id of the guild's one text channel
    name: str
    admin: bool = False
    locale: str = "en-US"
    id: str = field(default_factory=lambda: str(int(snowflake()) - (YEAR_MS << 22)))  # old enough to trade

    def user(self) -> Json:
        return {"id": self.id, "username": self.name, "global_name": self.name, "discriminator": "0", "avatar": None}

    def member(self) -> Json:
        roles, permissions = ([ADMIN_ROLE], ADMIN) if self.admin else ([], ORDINARY)
        return {"user": self.user(), "roles": roles, "joined_at": JOINED, "flags": 0, "permissions": str(permissions)}


@dataclass
class Message:
    data: Json
    only_for: Member | None
    frames: list[float] = field(default_factory=list)  # when each version arrived
    files: dict[str, str] = field(default_factory=dict)  # names, by attachment id
    staged: int = 0  # how many versions had a battle's stage
    uploaded: int = 0  # bytes
    notification: str = ""  # what a phone shows: the content that it was first sent with
    called: list[str] = field(default_factory=list)  # the members whose phones show it

    @property
    def has_stage(self) -> bool:
        return any(name.startswith("stage-") for name in self.files.values())

    @property
    def has_film(self) -> bool:
        return any(name.endswith(".gif") for name in self.files.values())

    def controls(self, prefix: str = "") -> list[Json]:
        parts = walk(self.data["components"])
        return [p for p in parts if "custom_id" in p and p["custom_id"].startswith(prefix) and not p.get("disabled")]

    def text(self) -> str:
        return json.dumps([self.data[key] for key in ("content", "embeds", "components")], ensure_ascii=False)


@dataclass
class Interaction:
    member: Member
    label: str
    message: Message | None  # what "@original" means for this interaction
    sent: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    callback: Json = field(default_factory=dict)
    follow_ups: set[str] = field(default_factory=set)


class Refusal(Exception):
    def __init__(self, status: int, code: int) -> None:
        self.status, self.code = status, code


def channel_of(guild: str) -> Json:
    return {"id": guild, "guild_id": guild, "type": 0, "name": "arena", "position": 0, "permission_overwrites": []}
