"""The rules measured as a game: fair, deep and balanced."""
