"""Dice notation, the kinds of roll that rules ask for, and their exact distributions."""
