"""The market's listings"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "past_listings",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("seller_id", sa.BigInteger(), nullable=True),
        sa.Column("buyer_id", sa.BigInteger(), nullable=True),
        sa.Column("creature_id", sa.BigInteger(), nullable=False),
        sa.Column("species", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("ivs", sa.Text(), nullable=False),
        sa.Column("iv_total", sa.Integer(), nullable=False),
        sa.Column("quality", sa.Integer(), nullable=False),
        sa.Column("nature", sa.Text(), nullable=False),
        sa.Column("radiant", sa.Boolean(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=False),
        sa.Column("sold", sa.Boolean(), nullable=False),
        sa.Column("closed_at", sa.BigInteger(), nullable=False),
        sa.Column("seen", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["buyer_id"], ["players.id"], name=op.f("fk_past_listings_buyer_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["seller_id"], ["players.id"], name=op.f("fk_past_listings_seller_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_past_listings_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_past_listings")),
    )
    op.create_index(op.f("ix_past_listings_buyer_id"), "past_listings", ["buyer_id"], unique=False)
    op.create_index(
        "ix_past_listings_prices", "past_listings", ["server_id", "sold", "species", "closed_at"], unique=False
    )
    op.create_index("ix_past_listings_recent", "past_listings", ["server_id", "sold", "closed_at"], unique=False)
    op.create_index(op.f("ix_past_listings_seller_id_seen"), "past_listings", ["seller_id", "seen"], unique=False)
    op.create_table(
        "listings",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("seller_id", sa.BigInteger(), nullable=False),
        sa.Column("creature_id", sa.BigInteger(), nullable=False),
        sa.Column("species", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("ivs", sa.Text(), nullable=False),
        sa.Column("iv_total", sa.Integer(), nullable=False),
        sa.Column("quality", sa.Integer(), nullable=False),
        sa.Column("nature", sa.Text(), nullable=False),
        sa.Column("radiant", sa.Boolean(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["creature_id"], ["creatures.id"], name=op.f("fk_listings_creature_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["seller_id"], ["players.id"], name=op.f("fk_listings_seller_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_listings_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_listings")),
        sa.UniqueConstraint("creature_id", name=op.f("uq_listings_creature_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_listings_by_age",
        "listings",
        ["server_id", "id", "price", "species", "level", "iv_total", "quality", "nature", "radiant", "expires_at"],
        unique=False,
    )
    op.create_index(
        "ix_listings_by_price",
        "listings",
        ["server_id", "price", "id", "species", "level", "iv_total", "quality", "nature", "radiant", "expires_at"],
        unique=False,
    )
    op.create_index(op.f("ix_listings_seller_id"), "listings", ["seller_id"], unique=False)
    op.create_index(op.f("ix_listings_server_id_expires_at"), "listings", ["server_id", "expires_at"], unique=False)
