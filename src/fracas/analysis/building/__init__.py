"""Searching mixes of foes for a wanted chance of winning."""
