"""The exact and sampled drivers, and what is built on them: odds, tactics and simulation."""
