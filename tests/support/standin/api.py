"""The HTTP side: keeps commands and messages, with rate limits, lag and errors on edits."""

import asyncio
import json
import os
import random
import time
from collections import defaultdict, deque
from typing import Any

from aiohttp import web

from tests.support.standin.files import Files, attachments
from tests.support.standin.gateway import Gateway
from tests.support.standin.limits import COMPONENTS_V2, Json, total_errors, walk
from tests.support.standin.model import (
    APP,
    BOT,
    COMMAND,
    EPHEMERAL,
    JOINED,
    LOADING,
    TOKEN,
    TOKEN_SECONDS,
    Interaction,
    Member,
    Message,
    Refusal,
    channel_of,
    snowflake,
)

EDIT_LIMITS = {"channels": (5, 5.0), "webhooks": (5, 2.0)}  # requests, per seconds


class Api:
    def __init__(self, gateway: Gateway, faults: list[str]) -> None:
        self.gateway, self.faults = gateway, faults
        self.token = TOKEN  # any other is answered with 401
        self.lag = 0.0  # seconds added to each edit
        self.error_rate = 0.0  # share of edits answered with a 500
        self.failures: list[int] = []  # the next edits are answered with these: 500 or 429
        self.token_edits_a_minute: int | None = None  # in a channel; Discord may have such a limit, told in no header
        self.files = Files(faults)
        self.commands: list[Json] = []
        self.messages: dict[str, Message] = {}
        self.in_channel: dict[str, list[Message]] = defaultdict(list)  # deleted ones too
        self.unserved: set[str] = set()  # routes that this stand-in lacks
        self.requests = self.rate_limited = self.syncs = 0
        self.members: dict[str, Member] = {}
        self.interactions: dict[str, Interaction] = {}
        self._by_nonce: dict[str, Message] = {}
        self._edits: dict[str, deque[float]] = defaultdict(deque)

    async def serve(self, request: web.Request) -> web.Response:
        self.requests += "/emojis" not in request.path  # uploads go on in the background
        if request.headers.get("Authorization") not in (None, f"Bot {self.token}"):
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            path, body = request.match_info["path"], await _body(request)
        except ConnectionResetError:  # the bot was killed in the middle of an upload
            return web.Response(status=400)
        parts, headers = path.split("/"), {}
        if request.method == "PATCH" and parts[0] in EDIT_LIMITS:
            await asyncio.sleep(self.lag)
            failure = self.failures.pop(0) if self.failures else None
            if failure == 429:
                self.rate_limited += 1
                return _json({"message": "rate limited", "retry_after": 1.0}, 429, {"Via": "1.1 google"})
            if failure or random.random() < self.error_rate:
                return _json({"message": "Internal Server Error", "code": 0}, 500)
            if parts[0] == "webhooks" and (wait := self._take_token_edit(parts[2])):
                self.rate_limited += 1
                return _json({"message": "rate limited", "retry_after": wait}, 429, {"Via": "1.1 google"})
            allowed, headers = self._take_edit(parts)
            if not allowed:
                self.rate_limited += 1
                return _json(
                    {"message": "rate limited", "retry_after": float(headers["X-RateLimit-Reset-After"])}, 429, headers
                )
        try:
            return _json(self._route(request.method, parts, body), 200, headers)
        except Refusal as refusal:
            return _json({"message": "refused by the stand-in", "code": refusal.code}, refusal.status)

    def _take_token_edit(self, token: str) -> float:
        """The seconds to wait, if any."""
        if not self.token_edits_a_minute:
            return 0
        recent, now = self._edits[self.interactions[token].member.guild], time.monotonic()
        while recent and recent[0] <= now - 60:
            recent.popleft()
        if len(recent) >= self.token_edits_a_minute:
            return recent[0] + 60 - now
        recent.append(now)
        return 0

    def _take_edit(self, parts: list[str]) -> tuple[bool, dict[str, str]]:
        limit, window = EDIT_LIMITS[parts[0]]
        recent, now = self._edits["/".join(parts[:3])], time.monotonic()
        while recent and recent[0] < now - window:
            recent.popleft()
        if allowed := len(recent) < limit:
            recent.append(now)
        return allowed, {
            "X-RateLimit-Bucket": parts[0],
            "X-RateLimit-Limit": str(limit),
            "Via": "1.1 google",
            "X-RateLimit-Remaining": str(limit - len(recent)),
            "X-RateLimit-Reset-After": f"{recent[0] + window - now:.3f}",
        }

    def _route(self, method: str, parts: list[str], body: Any) -> Any:
        match method, parts:
            case "GET", ["users", "@me"]:
                return BOT
            case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return {
                    "id": APP,
                    "name": "arena",
                    "description": "",
                    "icon": None,
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    "owner": BOT,
                    "verify_key": "",
                    "flags": 0,
                }
            case "GET", ["users", user] if user in self.members:
                return self.members[user].user()
            case "GET", ["guilds", _, "members", user] if user in self.members:
                return self.members[user].member()
            case "GET", ["guilds", _, "members", _]:
                raise Refusal(404, 10007)
            case "GET", ["channels", channel]:
                return channel_of(channel)
            case "POST", ["users", "@me", "channels"]:
                raise Refusal(403, 50007)  # every member has direct messages switched off
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
            case "PUT" | "GET", ["applications", *_, "commands"]:
                self.syncs += method == "PUT"
                self.commands = self.commands if body is None else body
                return [{"description": "", **c, "id": snowflake(), "application_id": APP} for c in self.commands]
            case "GET", ["applications", _, "emojis"]:
                return {"items": []}
            case "POST", ["applications", _, "emojis"]:
                return {"id": snowflake(), "name": body["name"], "roles": []}
            case "POST", ["interactions", token, _, "callback"]:
                return self._callback(token, body)
            case "POST", ["webhooks", _, token]:
                interaction = self._webhook(token)
                if interaction.message and interaction.message.data["flags"] & LOADING:
                    return self._write(interaction.message, body)
                sent = self._create(interaction.member.guild, interaction.member, body).data
                interaction.follow_ups.add(sent["id"])
                return sent
            case "POST", ["channels", channel, "messages"]:
                return self._post(channel, body).data
            case _, ["webhooks", _, token, "messages", "@original"]:
                original = self._webhook(token).message
                return self._existing(method, original.data["id"] if original else "", body)
            case _, ["webhooks", _, token, "messages", message]:
                if message not in self._webhook(token).follow_ups:
                    self._unreachable("a message through a token that did not send it")
                return self._existing(method, message, body)
            case _, ["channels", _, "messages", message]:
                if message in self.messages and self.messages[message].only_for:
                    self._unreachable("a private message through the channel")
                return self._existing(method, message, body)
        self.unserved.add(f"{method} /{'/'.join('{id}' if part.isdigit() else part for part in parts)}")
        raise Refusal(404, 0)

    def _webhook(self, token: str) -> Interaction:
        interaction = self.interactions[token]
        if not interaction.answered.is_set():
            raise Refusal(404, 10015)
        if time.monotonic() - interaction.sent > TOKEN_SECONDS:
            raise Refusal(401, 50027)
        return interaction

    def _unreachable(self, what: str) -> None:
        self.faults.append(f"reached for {what}")
        raise Refusal(404, 10008)

    def _callback(self, token: str, body: Json) -> Json:
        interaction, kind, data = self.interactions[token], body["type"], body.get("data") or {}
        if interaction.answered.is_set():
            self.faults.append(f"answered twice: {interaction.label}")
            raise Refusal(400, 40060)
        if time.monotonic() - interaction.sent > 3:
            raise Refusal(404, 10062)
        if kind == 5 and (data.get("flags") or 0) & COMPONENTS_V2:
            self._refuse_if(["Components V2 on a deferral"], "flags")
        if kind in (4, 5):
            interaction.message = self._create(interaction.member.guild, interaction.member, data)
            interaction.message.data["flags"] |= LOADING if kind == 5 else 0
        elif kind == 7 and interaction.message:
            self._write(interaction.message, data)
        interaction.callback = body
        interaction.answered.set()
        if kind not in (4, 5, 7) or not interaction.message:
            return {"interaction": {"id": token, "type": COMMAND}}
        message = interaction.message.data
        return {
            "interaction": {
                "id": token,
                "type": COMMAND,
                "response_message_id": message["id"],
                "response_message_loading": kind == 5,
                "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
            },
            "resource": {"type": kind, "message": message},
        }

    def _existing(self, method: str, message_id: str, body: Any) -> Json:
        if message_id not in self.messages:
            raise Refusal(404, 10008)
        if method == "DELETE":
            return self.messages.pop(message_id).data
        return self._write(self.messages[message_id], body) if method == "PATCH" else self.messages[message_id].data

    def _post(self, channel: str, body: Json) -> Message:
        """An enforced nonce that was seen before returns its message, unchanged."""
        if not body.get("enforce_nonce"):
            return self._create(channel, None, body)
        self._refuse_if(["over 25 characters"] * (len(body["nonce"]) > 25), "nonce")
        if body["nonce"] not in self._by_nonce:
            self._by_nonce[body["nonce"]] = self._create(channel, None, body)
        return self._by_nonce[body["nonce"]]

    def _create(self, channel: str, member: Member | None, body: Json) -> Message:
        message = Message(
            {
                "id": snowflake(),
                "channel_id": channel,
                "author": BOT,
                "type": 0,
                "flags": (body.get("flags") or 0) & EPHEMERAL if member else 0,
                "timestamp": JOINED,
                "edited_timestamp": None,
                "tts": False,
                "pinned": False,
                "mention_everyone": False,
                "mentions": [],
                "mention_roles": [],
                "content": "",
                "embeds": [],
                "components": [],
                "attachments": [],
            },
            member if (body.get("flags") or 0) & EPHEMERAL else None,
        )
        self._write(message, body)
        message.notification = message.data["content"]
        allowed = (body.get("allowed_mentions") or {}).get("users", [])
        message.called = [str(user) for user in allowed if f"<@{user}>" in message.text() and not message.only_for]
        self.messages[message.data["id"]] = message
        self.in_channel[channel].append(message)
        return message

    def _write(self, message: Message, body: Json) -> Json:
        held, asked = message.data["flags"], body.get("flags")
        if asked is not None and held & ~asked & COMPONENTS_V2:
            self._refuse_if(["Components V2 cannot be undone"], "flags")
        new = {**message.data, "flags": (held | (asked or 0) & ~EPHEMERAL) & ~LOADING}
        new |= {key: body[key] or type(new[key])() for key in ("content", "embeds", "components") if key in body}
        files = self.files.after(message.files, body)
        new["attachments"] = attachments(files, new["components"])
        self._refuse_if(total_errors(new), "message")
        message.data, message.files = new, files
        message.frames.append(time.monotonic())
        message.staged += message.has_stage
        message.uploaded += sum(each.get("size", 0) for each in body.get("attachments") or [])
        parsed = (body.get("allowed_mentions") or {"parse": ["everyone"]}).get("parse", [])
        pingable = [body.get("content"), *(part.get("content") for part in walk(body.get("components")))]
        if "everyone" in parsed and any("@everyone" in (text or "") for text in pingable):
            self.faults.append("sent @everyone without allowed_mentions")
        return new

    def _refuse_if(self, errors: list[str], what: str) -> None:
        if errors:
            self.faults.append(f"invalid {what}: {errors[0]}")
            raise Refusal(400, 50035)


async def _body(request: web.Request) -> Any:
    if not request.can_read_body:
        return None
    if request.content_type == "application/json":
        return await request.json()
    form = await request.post()
    body = json.loads(str(form["payload_json"]))
    for entry in body.get("data", body).get("attachments") or []:
        if file := form.get(f"files[{entry['id']}]"):
            entry["uploaded"], entry["size"] = True, file.file.seek(0, os.SEEK_END)
    return body


def _json(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py reads a reply as JSON only when the content type has no charset.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json", **(headers or {})}
    )
