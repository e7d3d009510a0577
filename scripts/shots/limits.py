"""What a battle's panel must keep to on a phone."""

from dataclasses import dataclass, field

from cli.demo.camera import Shot

TALLEST_PANEL = 620
MOST_DRIFT = 6
"""Pixels. Labels are padded with spaces, which cannot make every width the same."""


@dataclass
class PanelWatch:
    """Judges the frames of one panel, in order."""

    faults: dict[str, tuple[int, str]] = field(default_factory=dict)
    """By kind: the worst figure, and a line about it."""
    _last: Shot | None = None
    _last_ring: Shot | None = None

    def see(self, name: str, shot: Shot, *, ring: bool) -> bool:
        """True if this frame is the worst of some kind so far. `ring` is false for a help page or a question.

        Those have a height of their own, so they are held only to the bottom edge, where a chat is anchored.
        """
        before = dict(self.faults)
        if shot.height > TALLEST_PANEL:
            self._note("tall", shot.height, f"{name}: {shot.height} px tall, over {TALLEST_PANEL}")
        for number, row in enumerate(shot.rows, 1):
            if row[-1].y >= row[0].y + row[0].height:
                widths = [each.width for each in row]
                self._note("wraps", sum(widths), f"{name}: row {number} wraps, with buttons of {widths} px")
        if not ring and self._last_ring:  # a question adds its own answers, above the panel's buttons
            shot = shot._replace(rows=shot.rows[-len(self._last_ring.rows) :])
        if self._last:
            self._compare(name, self._last, shot, shot.height - self._last.height)
        if ring and self._last_ring:
            self._compare(name, self._last_ring, shot, 0)
        self._last, self._last_ring = shot, shot if ring else self._last_ring
        return self.faults != before

    def _compare(self, name: str, old: Shot, new: Shot, growth: int) -> None:
        had, has = ([len(row) for row in each.rows] for each in (old, new))
        if had != has:
            self._note("changes", 1, f"{name}: rows of {had} buttons became {has}")
            return
        for number, (old_row, new_row) in enumerate(zip(old.rows, new.rows, strict=True), 1):
            for place, (was, now) in enumerate(zip(old_row, new_row, strict=True), 1):
                across, down = now.x - was.x, now.y - was.y - growth
                if (drift := max(abs(across), abs(down))) > MOST_DRIFT:
                    where = f"button {place} of row {number}"
                    self._note("moves", drift, f"{name}: {where} moved {across} px across and {down} px down")

    def _note(self, kind: str, figure: int, line: str) -> None:
        if figure > self.faults.get(kind, (0, ""))[0]:
            self.faults[kind] = figure, line
