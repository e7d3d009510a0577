"""One module a feature, with its tables and their typed rows. Times are Unix milliseconds."""
