"""Members whom the computer runs, so that one person can try what needs a crowd."""

from cli.demo.computers.computer import Computer
from cli.demo.computers.crowd import add_computer_members

__all__ = ["Computer", "add_computer_members"]
