"""What the game is made of: species and moves, and the rules a server plays by."""
