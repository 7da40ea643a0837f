"""A fight at the prompt."""
