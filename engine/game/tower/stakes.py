"""What a floor's battle is fought for."""

from engine.game.core.live_battles import BattleKind


class Stakes(BattleKind):
    run: int
    floor: int
    boss: bool
    gold: int
    exp: int
    name: str
    """A named character of the route."""
    zone: int | None
    stray: bool
    twists: tuple[str, ...] = ()

    def name_key(self, side: int) -> str | None:
        return f"{character_key(self.name)}.name" if side and self.name else None


def character_key(name: str) -> str:
    return f"cast.{name.replace('.', '_')}"
