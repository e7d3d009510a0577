"""What each kind of battle adds to a frame, and how it ends."""
