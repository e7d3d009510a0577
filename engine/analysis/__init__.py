"""Measures rules by playing many battles."""
