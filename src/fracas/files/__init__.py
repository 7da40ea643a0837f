"""Encounter files and the sheets that they include."""
