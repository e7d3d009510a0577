"""Owning creatures: finding, editing, growing and fielding them."""
