"""The live driver, the command language, undo, and what the GM and the players see."""
