"""What the GM keeps between fights, as ordinary files: encounters, a party and a bestiary."""
