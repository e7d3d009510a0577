"""Collecting creatures, and looking them up."""
