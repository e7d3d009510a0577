"""What admins read of one member."""
