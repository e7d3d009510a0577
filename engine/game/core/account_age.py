"""How old a Discord account is, which its id tells."""

DISCORD_EPOCH_MS = 1_420_070_400_000


def created_at(user_id: int) -> int:
    return (user_id >> 22) + DISCORD_EPOCH_MS
