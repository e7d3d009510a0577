"""An index for browsing collections"""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_index(
        "ix_creatures_browsing",
        "creatures",
        ["player_id", "number", "species", "level", "iv_total", "quality", "favourite", "nickname_key"],
        unique=False,
    )
