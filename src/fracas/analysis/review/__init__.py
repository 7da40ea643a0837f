"""The review of a fight: how the chance of winning moved, and what moved it."""
