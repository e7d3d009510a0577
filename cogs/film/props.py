"""Small outlined shapes and lettering, in the roster's style. What is cached here is pasted, never drawn on."""

from PIL import Image, ImageDraw

from cogs.film.script import Tone
from cogs.ui.pictures import parts
from cogs.ui.pictures.lettering import font
from cogs.ui.pictures.shapes import GOLD, INK, PAPER, figure

SMALLEST = 18
TONES = {
    Tone.PLAIN: "#ffffff",
    Tone.STRONG: "#ff8a4c",
    Tone.CRITICAL: GOLD,
    Tone.HURT: "#d9b3ff",
    Tone.HEAL: "#7be584",
    Tone.GUARD: "#8fdcff",
    Tone.TRICK: "#ff9fe0",
    Tone.MERCY: "#ffe66b",
}
_BARE = 'stroke="none"'


def _line(path: str, colour: str, width: float) -> str:
    both = f'<path d="{path}" fill="none" stroke-linecap="round" '
    return f'{both}stroke-width="{width + 4}"/>{both}stroke-width="{width}" stroke="{colour}"/>'


SHAPES = {
    "flame": '<path d="M33 3q2 14 13 22 9 8 8 17-2 19-22 19T10 42q0-9 7-17 1 6 5 8-2-18 11-30z" fill="#f0603c"/>'
    f'<path d="M32 28q12 12 11 20-2 9-11 9t-11-9q0-8 11-20z" fill="{GOLD}" {_BARE}/>',
    "drop": '<path d="M32 4q20 26 20 37a20 19 0 0 1-40 0q0-11 20-37z" fill="#4aa8f0"/>'
    '<path d="M21 40q0 9 7 12" fill="none" stroke="#dff4ff" stroke-width="5" stroke-linecap="round"/>',
    "wave": '<path d="M3 61Q6 14 34 8q22-3 26 17-10-8-17-1-8 16 18 37z" fill="#4aa8f0" stroke-width="1.6"/>'
    f'<path d="M18 19Q25 9 36 9q19-1 22 13-9-5-15 0-3-6-9-2-3-5-8-1-4-3-8 0z" fill="#dff4ff" {_BARE}/>',
    "leaf": '<path d="M9 55Q0 12 57 7q3 54-48 48z" fill="#62c25c"/>'
    '<path d="M6 58l35-35M24 40V27m0 13h14" fill="none"/>',
    "bolt": '<path d="M28 1h17L35 22h11L32 40h8L22 63l5-19h-8l8-17h-9z" fill="#ffe14d" stroke-width="1.4"/>',
    "spark": '<path d="M38 3L12 36h17l-5 25 28-36H34z" fill="#ffe14d"/>',
    "feather": '<path d="M10 54Q8 14 57 6q-1 16-9 22l-7 2 4 4q-10 18-35 20z" fill="#e4f0ff"/>'
    '<path d="M5 60l35-38" fill="none"/>',
    "gust": _line("M5 24h36a8 8 0 1 0-8-9M10 35h42a7 7 0 1 1-7 9M6 46h22", "#cfe3ff", 3),
    "star": '<path d="M32 4l9 18 19 3-14 14 4 20-18-10-18 10 4-20L4 25l19-3z" fill="#fff0b8"/>',
    "ring": '<circle cx="32" cy="32" r="28" fill="none" stroke-width="5"/>'
    '<circle cx="32" cy="32" r="28" fill="none" stroke="#ff8fd0" stroke-width="3"/>',
    "eye": '<path d="M3 32Q32 0 61 32 32 64 3 32z" fill="#ff8fd0"/><circle cx="32" cy="32" r="10" fill="#fff"/>'
    f'<circle cx="32" cy="32" r="3" fill="{INK}"/>',
    "wisp": '<path d="M12 26a20 21 0 0 1 40 0q0 30-38 35 10-7 7-16-9-7-9-19z" fill="#a58bea"/>'
    f'<path d="M24 20v6m16-6v6" stroke-width="6" stroke-linecap="round"/><circle cx="32" cy="36" r="2" fill="{INK}"/>',
    "spike": '<path d="M14 62l7-26 5-3 7-30 9 30 8 29z" fill="#c4915a" stroke-width="2"/>'
    f'<path d="M33 8l8 26 7 27H36z" fill="#96683c" {_BARE}/>',
    "clod": '<path d="M8 38q-2-16 14-18 8-14 22-4 16 2 13 20 0 17-20 15-22 8-29-13z" fill="#c4915a"/>',
    "boulder": '<path d="M20 7l24-2 16 20-5 26-23 9L7 48 4 25z" fill="#a89e8c"/>'
    '<path d="M44 5l-6 22 17 24M38 27l-20 7L4 25" fill="none" stroke-width="2"/>',
    "shard": '<path d="M32 2l13 22-4 30-9 8-9-8-4-30z" fill="#b4f0f8" stroke-width="2.4"/>'
    f'<path d="M32 7v50l-7-5-3-28z" fill="#fff" {_BARE}/>',
    "flake": _line("M32 7v50M10 19l44 26M54 19L10 45", "#dffaff", 5),
    "slash": '<path d="M3 3q42 14 58 58Q38 28 3 3z" fill="#f2f6fc" stroke-width="1.2"/>',
    "gear": '<path d="M27 4h10l2 9 9-5 8 8-5 9 9 2v10l-9 2 5 9-8 8-9-5-2 9'
    'H27l-2-9-9 5-8-8 5-9-9-2V27l9-2-5-9 8-8 9 5z" '
    f'fill="#b3bfd0"/><circle cx="32" cy="32" r="7" fill="{INK}"/>',
    "burst": '<path d="M32 2l6 16 14-9-5 16 15 5-15 6 8 16-16-7-6 17-7-16-15 8 6-16-15-7 16-5-7-16 15 8z" '
    'fill="#fff3a8" stroke-width="1.4"/>',
    "bubble": '<circle cx="32" cy="32" r="30" fill="#8fdcff" fill-opacity=".25" stroke="#8fdcff" stroke-width="1.6"/>'
    '<path d="M11 24q4-11 15-14" fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round"/>',
    "shield": '<path d="M32 4q12 7 24 7 2 36-24 49Q6 47 8 11q12 0 24-7z" fill="#5fb8f5"/>'
    f'<path d="M32 11q-9 5-18 6 0 25 18 36z" fill="#c9efff" {_BARE}/>',
    "chip": '<path d="M10 8l46 14-32 36z" fill="#8fdcff"/>',
    "plus": '<path d="M24 6h16v18h18v16H40v18H24V40H6V24h18z" fill="#7be584"/>',
    "heart": '<path d="M32 59Q3 39 3 22 5 6 19 6q9 0 13 9 4-9 13-9 14 0 16 16 0 17-29 37z" fill="#ffe66b"/>',
    "sparkle": '<path d="M32 4q4 24 28 28-24 4-28 28-4-24-28-28 24-4 28-28z" fill="#fff3a8"/>',
    "puff": f'<path d="M14 50q-13-4-8-17 3-6 9-6 0-16 16-15 10 0 13 10 16 0 16 15 0 13-14 13z" fill="{PAPER}"/>',
    "alarm": '<path d="M32 5l28 51H4z" fill="#ffc83d"/>'
    '<path d="M32 24v14m0 9v1" stroke-width="6" stroke-linecap="round"/>',
    "forward": f'<path d="M4 12l28 20L4 52zM32 12l28 20-28 20z" fill="#c3b9d6" {_BARE}/>',
    "logo": f'<circle cx="32" cy="32" r="26" fill="none" stroke="{GOLD}" stroke-width="8"/><g fill="{PAPER}" {_BARE}>'
    '<path d="M32 31q5 0 9 9 2 8-9 5-11 3-9-5 4-9 9-9z"/><circle cx="20" cy="31" r="4"/><circle cx="27" cy="22" r="4"/>'
    '<circle cx="37" cy="22" r="4"/><circle cx="44" cy="31" r="4"/></g>',
    **{
        f"confetti{number}": f'<rect x="8" y="20" width="48" height="24" rx="5" fill="{colour}" stroke-width="5"/>'
        for number, colour in enumerate((GOLD, "#ff9fe0", "#7be584", "#8fdcff"))
    },
}


@parts.kept
def prop(name: str, size: int, turn: int = 0) -> Image.Image:
    """`turn` is in degrees, clockwise."""
    if turn:
        return prop(name, size).rotate(-turn, Image.Resampling.BILINEAR, expand=True)
    return figure(SHAPES[name], size)


@parts.kept
def words(text: str, size: int, colour: str = PAPER, room: int = 580, outline: int = 0) -> Image.Image:
    """Shrunk to fit, and then cut."""
    while size > SMALLEST and font(size, text).getlength(text) + 2 * outline > room:
        size -= 2
    face, kept = font(size, text), text
    while kept and face.getlength(text) + 2 * outline > room:
        kept = kept[:-1]
        text = kept.rstrip() + "..."
    image = Image.new("RGBA", (round(face.getlength(text)) + 2 * outline + 2, size * 3 // 2 + 2 * outline), f"{INK}00")
    at = (outline + 1, image.height // 2)
    ImageDraw.Draw(image).text(at, text, colour, face, "lm", stroke_width=outline, stroke_fill=INK)
    return image
