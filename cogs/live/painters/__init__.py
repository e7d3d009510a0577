"""Each ruleset's panel, its spectators' lines and its help. The type of the view chooses the painter."""

import functools

from cogs.live.painters import default, formation, mercy, raid, tempo

paint = functools.singledispatch(default.paint)
spectate = functools.singledispatch(default.spectate)
explain = functools.singledispatch(default.explain)
for painter in (tempo, formation, mercy, raid):
    paint.register(painter.paint)
    spectate.register(painter.spectate)
    explain.register(painter.explain)
