"""A fight in words and plain values, for the GM and for the players."""
