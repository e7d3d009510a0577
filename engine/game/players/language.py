"""The language in which to call a member."""

from engine.game.core.context import Game, Who


async def language_for(game: Game, member: Who) -> str:
    """The server's if admins chose one, else that in which the member last played. Empty if neither is known."""
    async with game.scope(member.server_id) as scope:
        player = await scope.find_player(member.user_id)
        return scope.server.language or (player.language if player else "")
