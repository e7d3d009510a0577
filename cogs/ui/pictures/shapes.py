"""Backdrops and marks. What is cached here is shared between threads: paste it, never draw on it."""

import io

import resvg_py
from PIL import Image

from cogs.ui.markup import ELEMENT_COLOURS
from cogs.ui.pictures import parts
from engine.combat.elements import Element

INK, PAPER, MUTED, TRACK, GOLD = "#2a2238", "#fff8ec", "#c3b9d6", "#4a4060", "#ffc83d"

_MARKS = {
    "sparkle": '<path d="M32 4q4 24 28 28-24 4-28 28-4-24-28-28 24-4 28-28z" fill="#fff3a8"/>',
    "crown": f'<path d="M10 54L4 16l17 14L32 8l11 22 17-14-6 38z" fill="{GOLD}"/>',
    "cross": '<path d="M15 5l17 17L49 5l10 10-17 17 17 17-10 10-17-17-17 17L5 49l17-17L5 15z" fill="#f0564a"/>',
    "gem": '<path d="M18 8h28l15 18-29 33L3 26z" fill="#7fe0f0"/><path d="M3 26h58H22l10 33 10-33" fill="none"/>',
    "socket": f'<path d="M20 12h24l12 15-24 27L8 27z" fill="none" stroke="{TRACK}" stroke-width="6"/>',
    "up": '<path d="M32 8l28 46H4z" fill="#8be08a"/>',
    "down": '<path d="M32 56l28-46H4z" fill="#ff9a8a"/>',
    "disc": f'<circle cx="32" cy="32" r="29" fill="{INK}" stroke="{PAPER}"/>',
}


def render(svg: str, size: int | None = None) -> Image.Image:
    drawn = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, width=size, height=size, dpi=96)
    return Image.open(io.BytesIO(drawn)).convert("RGBA")


def figure(body: str, size: int) -> Image.Image:
    """From outlined shapes on a square of 64."""
    return render(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        f'<g stroke="{INK}" stroke-width="3" stroke-linejoin="round">{body}</g></svg>',
        size,
    )


@parts.kept
def mark(name: str, size: int) -> Image.Image:
    return figure(_MARKS[name], size)


def tint(element: Element, white: float = 0) -> str:
    return "#" + "".join(f"{round(part + (255 - part) * white):02x}" for part in ELEMENT_COLOURS[element].to_bytes(3))


@parts.kept
def backdrop(elements: tuple[Element, ...], width: int, height: int) -> Image.Image:
    return _landscape(elements).resize((width, height), Image.Resampling.BILINEAR)


@parts.kept
def _landscape(elements: tuple[Element, ...]) -> Image.Image:
    """Pale throughout, so that dark outlines and lettering stand out. A second element colours the land."""
    sky, land = elements[0], elements[-1]
    hills = (
        (0.62, "M0 66Q14 50 32 64T66 62T100 56V100H0z"),
        (0.42, "M0 76Q26 68 52 76T100 72V100H0z"),
        (0.24, "M0 94Q40 86 70 93T100 91V100H0z"),
    )
    return render(
        '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="128" viewBox="0 0 100 100" '
        'preserveAspectRatio="none"><radialGradient id="sky" cy=".55" r=".75">'
        f'<stop stop-color="{tint(sky, 0.92)}"/><stop offset="1" stop-color="{tint(sky, 0.4)}"/></radialGradient>'
        '<rect width="100" height="100" fill="url(#sky)"/>'
        '<path d="M50 70L-10 20V-4zM50 70L14 0h16zM50 70L44 0h12zM50 70L70 0h16zM50 70L110 20V-4z" '
        'fill="#fff" opacity=".2"/>'
        + "".join(f'<path d="{outline}" fill="{tint(land, white)}"/>' for white, outline in hills)
        + "</svg>"
    ).convert("RGB")


def put(image: Image.Image, part: Image.Image, x: int, y: int) -> None:
    """Centres a part that has transparency on a point."""
    image.paste(part, (x - part.width // 2, y - part.height // 2), part)


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=85, method=1)
    return file.getvalue()
