"""The tactics that Fracas ships, and the plan that gives each combatant theirs."""
