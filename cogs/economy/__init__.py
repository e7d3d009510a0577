"""The shop, the market and trades."""
