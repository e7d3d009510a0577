"""Built teams, and room for the name of their format"""

import itertools
import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"

TAKEN = ("open", "livre")
"""The new built-in format's names. A format that admins gave one of them gets a number after it."""


def upgrade() -> None:
    op.create_table(
        "built_teams",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("team", sa.JSON(), nullable=False),
        sa.Column("typed", sa.Text(), nullable=False),
        _owned("built_teams"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_built_teams")),
        sa.UniqueConstraint("player_id", "number", name=op.f("uq_built_teams_player_id_number")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "built_defences",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("format_key", sa.Text(), nullable=False),
        sa.Column("team", sa.JSON(), nullable=False),
        _owned("built_defences"),
        sa.PrimaryKeyConstraint("player_id", "format_key", name=op.f("pk_built_defences")),
    )
    op.add_column("entrants", sa.Column("built_team", sa.JSON(none_as_null=True)))
    _rename_formats()


def _owned(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["player_id"], ["players.id"], name=op.f(f"fk_{table}_player_id"), ondelete="CASCADE"
    )


def _rename_formats() -> None:
    connection = op.get_bind()
    rows = connection.execute(sa.text("SELECT server_id, number, name FROM formats")).all()
    used = {(server, _folded(name)) for server, _, name in rows}
    for server, number, name in rows:
        if (folded := _folded(name)) in TAKEN:
            suffix = next(each for each in itertools.count(2) if (server, f"{folded} {each}") not in used)
            used.add((server, f"{folded} {suffix}"))
            connection.execute(
                sa.text("UPDATE formats SET name = :name WHERE server_id = :server AND number = :number"),
                {"name": f"{name} {suffix}", "server": server, "number": number},
            )


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['‘’`´ʼ\"“”]", "", name)).casefold()
    visible = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cc", "Cf"))
    return re.sub(r"[\s_-]+", " ", visible).strip()
