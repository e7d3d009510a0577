"""The picture that a battle's message opens with. A film borrows its backdrops, sprites and places."""
