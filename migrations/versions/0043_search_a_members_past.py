"""Search a member's ledger by reason, and their battles by kind and ruleset"""

import sqlalchemy as sa
from alembic import op

revision = "0043"
down_revision = "0042"


def upgrade() -> None:
    op.create_index("ix_ledger_by_reason", "ledger", ["player_id", "reason", "at"])
    op.drop_index("ix_seats_player_id_battle_id", "seats")
    for column in ("kind", "ruleset"):
        op.add_column("seats", sa.Column(column, sa.Text(), server_default="", nullable=False))
    op.execute("UPDATE seats SET kind = b.kind, ruleset = b.ruleset FROM battles AS b WHERE b.id = seats.battle_id")
    op.create_index("ix_seats_own", "seats", ["player_id", "battle_id", "kind", "ruleset"])
