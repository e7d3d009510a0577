"""Finds the pictures of a pack, and refuses those that could not be drawn."""

import subprocess
import sys
import warnings
from collections.abc import Collection, Iterable
from pathlib import Path
from xml.parsers import expat

from config.errors import SetupError
from config.text_files import read_within
from engine.content.pack.cells import as_id, hint
from engine.content.pack.findings import Findings

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
MAX_BYTES = 1024 * 1024
MAX_SIDE = 2048
DRAWING_SECONDS = 5

_TRIAL = f"""
import faulthandler, pathlib, resvg_py, sys
for name in sys.stdin.buffer.read().decode().split("\\0"):
    faulthandler.dump_traceback_later({DRAWING_SECONDS}, exit=True)
    svg = pathlib.Path(name).read_text(encoding="utf-8-sig", errors="replace")
    resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, width=256, height=256, dpi=96)
    print(flush=True)
"""
"""Prints a line for each drawing that it has drawn."""


def find_art(folder: Path, species: Collection[str], findings: Findings) -> dict[str, Path]:
    art: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() not in SUFFIXES or path.name.startswith("."):
            continue
        if (name := as_id(path.stem)) not in species:
            findings.fault(f"{path}: no species has this id, so rename or remove it. {hint(name, species)}")
        elif name in art:
            findings.fault(f"{path}: {art[name].name} is also a picture of {name}. Keep one.")
        else:
            art[name] = path
    return art


def check_pictures(paths: Iterable[Path], findings: Findings) -> None:
    drawings = []
    for path in paths:
        with findings.caught():
            check_picture(path)
            if path.suffix.lower() == ".svg":
                drawings.append(path)
    while drawings:  # in another process, because a drawing can crash or stall the renderer
        names = "\0".join(map(str, drawings)).encode()
        drawn = subprocess.run([sys.executable, "-c", _TRIAL], input=names, capture_output=True).stdout.count(b"\n")
        if drawn < len(drawings):
            findings.fault(
                f"{drawings[drawn]} cannot be drawn: it has no size, is nested too deeply or takes over "
                f"{DRAWING_SECONDS} s. Save it again, or as a PNG."
            )
        del drawings[: drawn + 1]


def check_picture(path: Path) -> None:
    data = read_within(path, MAX_BYTES)
    if path.suffix.lower() == ".svg":
        _check_drawing(path, data)
    else:
        _check_bitmap(path)


def _check_bitmap(path: Path) -> None:
    from PIL import Image  # slow to import, and most starts have no use for it here

    too_big = SetupError(f"{path} is over the limit of {MAX_SIDE} pixels a side: scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG", "WEBP")) as picture:
            if max(picture.size) > MAX_SIDE:
                raise too_big
            picture.load()  # `verify` reads no further than a JPEG's header
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, ValueError):
        raise SetupError(f"{path} is not a whole PNG, JPEG or WebP picture: save it again.") from None


def _check_drawing(path: Path, data: bytes) -> None:
    """A renderer would follow a link to any file on the host, so a drawing must stand alone."""
    tags: list[str] = []

    def refuse(*_: object) -> None:
        raise SetupError(f"{path} links to another file or defines entities: save it as a plain, self-contained SVG.")

    def visit(tag: str, attributes: dict[str, str]) -> None:
        tags.append(tag.rpartition(":")[2])
        if any(name.endswith("href") and not link.startswith(("#", "data:")) for name, link in attributes.items()):
            refuse()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = visit, refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):
        tags.clear()
    if tags[:1] != ["svg"]:
        raise SetupError(f"{path} is not a whole SVG drawing: save it again.")
