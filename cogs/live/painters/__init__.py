"""Each ruleset's frame."""

import functools

from cogs.live.painters import default, formation, mercy, tempo

paint = functools.singledispatch(default.paint)
"""Chosen by the type of the view."""
for painter in (tempo.paint, formation.paint, mercy.paint):
    paint.register(painter)
