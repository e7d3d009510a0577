"""The ways an editor or a spreadsheet saves the same text."""

import codecs

SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "title": lambda text: f"Arena de São João, 2nd draft\n\n{text}".encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "spaces": lambda text: (" " + text.replace("\n", " \u00a0\n  ")).encode(),
}
