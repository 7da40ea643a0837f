"""From what is typed to what is meant."""
