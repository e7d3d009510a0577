"""The tables, and the transactions that reach them."""
