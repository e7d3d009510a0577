"""The real bot on a simulated Discord, for the demo and the tests. Every use of simcord is in this package."""

from cli.demo.computers import add_computer_members
from cli.demo.members import Member, Shown
from cli.demo.world import World, open_world

__all__ = ["Member", "Shown", "World", "add_computer_members", "open_world"]
