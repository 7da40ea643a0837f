"""House rules for the fronts: keeping sets, and comparing one with the game as written."""
