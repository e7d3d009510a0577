"""Turns a file into text, however its editor saved it."""

import re
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from config.errors import SetupError

_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0e-\x19\x1b-\x1f]")
_LINE_END = re.compile(r"(?<!\r)\r+\n")  # tried once for each run
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # the last is the end-of-file mark of DOS tools


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode_with_encoding(data: bytes) -> Decoded:
    """Text with `\\n` line ends, from UTF-8, UTF-16 with a BOM, or Windows-1252. Anything else is a UnicodeError."""
    if not data:  # the library would log a warning
        return Decoded("", "utf-8")
    # Latin-1 reads any bytes at all, so the library never goes on to guess.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text, encoding = read.unicode_markup or "", read.original_encoding or ""
    if encoding == "latin-1" or _NOT_TEXT.search(text):
        raise UnicodeError("not text")
    return Decoded(_INVISIBLE.sub("", _LINE_END.sub("\n", text).replace("\r", "\n")), encoding)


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
        raise SetupError(
            f"{path} holds control characters, or is in an encoding that is not read: save it as plain UTF-8."
        ) from None
