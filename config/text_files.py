"""Turns a file into text, however its editor saved it."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from config.errors import SetupError

_NAMES = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0e-\x1f]|^(?:ï»¿|ÿþ|þÿ)")  # or the BOM of a damaged file
_LINE_END = re.compile(r"(?<!\r)\r+\n")  # tried once for each run
_INVISIBLE = re.compile("[\ufeff\u200b]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """As editors name it, such as "Windows-1252"."""


def decode_with_encoding(data: bytes) -> Decoded:
    """Text with `\\n` line ends, from UTF-8, UTF-16 or Windows-1252. Anything else is a UnicodeError."""
    # The library's own choice is made for prose. In a short file it refuses a line of capitals, or takes Latin letters
    # for Chinese. So UTF-16 with no BOM must have the zeros of Latin letters, and the most nearly ASCII reading wins.
    unmarked = ["utf_16_le", "utf_16_be"] if data[:200].count(0) * 4 > len(data[:200]) else ["utf_8", "cp1252"]
    readings = from_bytes(
        data, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise UnicodeError("not text")
    match = min(readings, key=lambda each: len(str(each)) - len(str(each).encode("ascii", "ignore")))
    text = str(match).removesuffix("\x1a")  # the end-of-file mark of DOS tools
    if _NOT_TEXT.search(text):
        raise UnicodeError("not text")
    return Decoded(_INVISIBLE.sub("", _LINE_END.sub("\n", text).replace("\r", "\n")), _NAMES[match.encoding])


def decode(data: bytes) -> str:
    return decode_with_encoding(data).text


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte over `limit`, so that a huge file is never loaded."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): check its name and permissions.") from None


def read_within(path: Path, limit: int) -> bytes:
    data = read_bytes(path, limit)
    if len(data) > limit:
        raise SetupError(f"{path} is over the limit of {limit // 1024} KiB: make it smaller.")
    return data


def read_decoded(path: Path, limit: int) -> Decoded:
    try:
        return decode_with_encoding(read_within(path, limit))
    except UnicodeError:
        raise SetupError(f"{path} is not plain text: save it as UTF-8 text.") from None
