"""What every game shares: state, steps, the table, effects, places and turn order."""
