"""Settings, and the data that ships with the game: the pack and the message catalogues."""
