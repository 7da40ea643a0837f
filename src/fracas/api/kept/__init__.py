"""What the GM keeps between fights, as ordinary files: encounters, sheets and house rules."""
