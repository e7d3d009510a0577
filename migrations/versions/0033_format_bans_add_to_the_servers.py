"""A format's bans add to the server's. Those of the server's that its list left out become lifts"""

import contextlib
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    bind, servers = op.get_bind(), _table("revisions")
    for name, key in (("format_revisions", "number"), ("proposals", "id")):
        table = _table(name)
        rows = sa.select(table.c.server_id, table.c.format, table.c[key], sa.cast(table.c.rules, sa.Text))
        for server_id, duel_format, number, text in bind.execute(rows.where(table.c.format != "")).all():
            newest = sa.select(sa.cast(servers.c.rules, sa.Text)).filter_by(server_id=server_id)
            beneath = bind.scalar(newest.order_by(servers.c.number.desc()).limit(1))
            # What cannot be read stays as it is, and the bot says so.
            with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError):
                rules = _with_lifts(json.loads(text), json.loads(beneath or "{}"))
                this = table.update().filter_by(server_id=server_id, format=duel_format, **{key: number})
                bind.execute(this.values(rules=rules))


def _table(name: str) -> sa.TableClause:
    columns = sa.column("server_id", sa.BigInteger), sa.column("rules", sa.JSON)
    return sa.table(name, *columns, *map(sa.column, ("number", "format", "id")))


def _with_lifts(rules: dict[str, Any], server: dict[str, Any]) -> dict[str, Any]:
    for name in ("banned_species", "banned_moves"):
        if (own := rules["changes"].get(key := f"battle.{name}")) is not None:
            banned = server.get("changes", {}).get(key) or server.get("battle", {}).get(name, ())
            rules["changes"][key] = sorted([*own, *(f"-{each}" for each in banned if each not in own)])
    return rules
