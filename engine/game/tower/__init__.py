"""Solo runs: the tower, the route that opens it under mercy, the daily delve, and saves."""
