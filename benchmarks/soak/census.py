"""Counts what really happened in a soak, from the database that it left and from what members were shown."""

import contextlib
import sqlite3
from collections import Counter
from pathlib import Path

from benchmarks.scratch import SERVER
from engine.game.kinds import KINDS
from engine.game.tournaments.store import MOST
from tests.support.standin.kills.mixed_play import RULESETS
from tests.support.standin.kills.witness import Witness

SHOWN = ("Exports of the largest account", "Other exports", "Rule previews", "Board files")
_ENDED = f"battles WHERE server_id != {SERVER} AND ended_at"
_ROWS = {
    **{f"Battles: {kind}": f"{_ENDED} AND kind = '{kind}'" for kind in KINDS},
    **{f"Duels: {each}": f"{_ENDED} AND kind = 'duel' AND ruleset = '{each}'" for each in RULESETS},
    "Duels: rental": f"{_ENDED} AND kind = 'duel' AND json_extract(context, '$.format_key') = 'rental'",
    "Catches": f"{_ENDED} AND kind = 'wild' AND json_extract(context, '$.caught')",
    "Raids cleared": f"{_ENDED} AND kind = 'raid' AND id IN (SELECT battle_id FROM seats WHERE result = 'win')",
    "Trades": "trades WHERE done_at",
    "Market purchases": "past_listings WHERE sold",
    "Tidyings that paid": "ledger WHERE key LIKE 'tidy:%'",
    "Quests collected": "quests WHERE paid",
    "Spawns won": "claims WHERE key LIKE 'spawn:%'",
    "Tournaments finished": "tournaments WHERE status = 'done'",
    f"Rounds of {MOST} resolved unseen": (
        "(SELECT 1 FROM matches WHERE round = 1 AND done AND NOT json_extract(state, '$.attended')"
        f" AND json_array_length(state, '$.games') GROUP BY tournament_id HAVING count(*) = {MOST // 2})"
    ),
}


def count(database: Path, witness: Witness, seen: Counter[str]) -> dict[str, int]:
    with contextlib.closing(sqlite3.connect(database)) as raw:
        stored = {name: raw.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for name, rows in _ROWS.items()}
        waiting = {entry for (entry,) in raw.execute("SELECT id FROM queue_entries")}
    queued = {each.facts[0] for each in witness.told if each.what == "queue place"}
    messages = witness.messages.values()
    files = (name for message in messages for name in message.files.values())
    return {
        **stored,
        "Waits in the queue that ended": len(queued - waiting),
        "Members who saved": sum(each.what == "save" for each in witness.told),
        "Messages left with a picture": sum(name.endswith((".png", ".webp", ".jpg")) for name in files),
        "Frames with a stage": sum(each.staged for each in messages),
        "Films watched": sum(each.has_film for each in messages),
        **{name: seen[name] for name in SHOWN},
    }
