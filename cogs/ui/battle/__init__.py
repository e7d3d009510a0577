"""Names, events and results of a battle in words, for frames and replays alike."""
