"""Saved fights, in SQLite."""
