"""A message's files, on the strict reading: `attachment://` finds only those that the same request lists."""

from tests.support.standin.limits import Json, walk
from tests.support.standin.model import Refusal, snowflake


class Files:
    def __init__(self, faults: list[str]) -> None:
        self.faults = faults
        self.received = 0
        self.keeps = True  # if not, an edit must upload again whatever it shows

    def after(self, held: dict[str, str], body: Json) -> dict[str, str]:
        """The names of the files that a request leaves on a message, by id. Points its components at them."""
        listed = dict(self._attach(held, entry) for entry in body.get("attachments") or [])
        ids = {f"attachment://{name}": key for key, name in listed.items()}
        for media in media_of(body.get("components")):
            if media["url"].startswith("attachment://"):
                if not (key := ids.get(media["url"])):
                    self.faults.append(f"named a file that the request does not list: {media['url']}")
                    raise Refusal(400, 50035)
                media |= {"url": _url(key, listed[key]), "proxy_url": _url(key, listed[key]), "attachment_id": key}
        return listed if "attachments" in body else held

    def _attach(self, held: dict[str, str], entry: Json) -> tuple[str, str]:
        if entry.get("uploaded"):
            self.received += 1
            return snowflake(), entry["filename"]
        if not self.keeps or (key := str(entry["id"])) not in held:
            raise Refusal(400, 50035)
        return key, held[key]


def attachments(files: dict[str, str], components: list[Json]) -> list[Json]:
    """Discord leaves out those that a component shows."""
    shown = {media.get("attachment_id") for media in media_of(components)}
    return [
        {"id": key, "filename": name, "size": 1, "url": _url(key, name), "proxy_url": _url(key, name)}
        for key, name in files.items()
        if key not in shown
    ]


def media_of(components: list[Json] | None) -> list[Json]:
    holders = [holder for part in walk(components) for holder in (part, *part.get("items", []))]
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


def _url(key: str, name: str) -> str:
    return f"https://cdn.invalid/attachments/1/{key}/{name}?ex=0"
