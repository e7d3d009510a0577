"""The parameters that a server plays by, and the files that hold them."""
