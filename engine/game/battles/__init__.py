"""Starting, storing and replaying a battle of any kind."""
