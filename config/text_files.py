"""Turns a file into text, however its editor saved it."""

import codecs
import re
from pathlib import Path

from config.errors import SetupError

_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f]")
_LINE_END = re.compile(r"\r+\n|\r")
_INVISIBLE = re.compile("[\ufeff\u200b]")


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16 or Windows-1252. Anything else is a UnicodeError."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        if _encoding(data) != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise
        text = data.decode("cp1252")
    text = text.removesuffix("\x1a")  # the end-of-file mark of DOS tools
    if _CONTROL.search(text):
        raise UnicodeError("not text")
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text))


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte over `limit`, so that a huge file is never loaded."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): check its name and permissions.") from None


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    if len(data) > limit:
        raise SetupError(f"{path} is over the limit of {limit // 1024} KiB: make it smaller.")
    try:
        return decode(data)
    except UnicodeError:
        raise SetupError(f"{path} is not plain text: save it as UTF-8 text.") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows itself by the zero half of each Latin letter.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 4 > len(data[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
