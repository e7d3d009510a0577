"""Says why Discord would refuse a message."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

COMPONENTS_V2 = 1 << 15


def walk(components: list[Json] | None) -> Iterator[Json]:
    """Yield every component of a message or modal, nested ones included."""
    for component in components or []:
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def total_errors(message: Json) -> list[str]:
    """Check a message as it stands after an edit."""
    parts = list(walk(message["components"]))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    v2 = bool(message["flags"] & COMPONENTS_V2)
    broken = {
        "content over 2,000 characters": len(message["content"]) > 2000,
        "embeds over 6,000 characters": sum(map(_embed_length, message["embeds"])) > 6000,
        "a custom_id used twice": len(ids) != len(set(ids)),
        "a custom_id over 100 characters": any(len(each) > 100 for each in ids),
        "a label over 80 characters": any(len(part.get("label") or "") > 80 for part in parts),
        "a row of more than 5": any(part["type"] == 1 and len(part["components"]) > 5 for part in parts),
        "a select without 1 to 25 options": any(not 1 <= len(p["options"]) <= 25 for p in parts if p["type"] == 3),
        "more than 5 rows": not v2 and len(message["components"]) > 5,
        "a Components V2 part without the flag": not v2 and any(part["type"] > 8 for part in parts),
        "more than 40 components": v2 and len(parts) > 40,
        "text over 4,000 characters": v2 and sum(len(part.get("content", "")) for part in parts) > 4000,
        "content or embeds beside Components V2": v2 and bool(message["content"] or message["embeds"]),
    }
    return [reason for reason, is_broken in broken.items() if is_broken]


def _embed_length(embed: Json) -> int:
    texts = [embed.get("title"), embed.get("description")]
    texts += [embed.get("footer", {}).get("text"), embed.get("author", {}).get("name")]
    texts += [field[key] for field in embed.get("fields", []) for key in ("name", "value")]
    return sum(len(text or "") for text in texts)
