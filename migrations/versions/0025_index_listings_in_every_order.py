"""Index listings in every order"""

from alembic import op

revision = "0025"
down_revision = "0024"

ORDERS = ("level", "iv_total", "quality", "species", "radiant")
FILTERED = ("price", "species", "level", "iv_total", "quality", "nature", "radiant", "expires_at")


def upgrade() -> None:
    for column in ORDERS:
        rest = [each for each in FILTERED if each != column]
        op.create_index(f"ix_listings_by_{column}", "listings", ["server_id", column, "id", *rest])
