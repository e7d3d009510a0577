"""Search a member's ledger by reason, and their battles by kind"""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    op.create_index("ix_ledger_by_reason", "ledger", ["player_id", "reason", "at"])
    op.drop_index("ix_seats_player_id_battle_id", "seats")
    op.add_column("seats", sa.Column("kind", sa.Text(), server_default="", nullable=False))
    op.execute("UPDATE seats SET kind = battles.kind FROM battles WHERE battles.id = seats.battle_id")
    op.create_index("ix_seats_own", "seats", ["player_id", "battle_id", "kind"])
