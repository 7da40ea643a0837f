"""What users write, as pydantic models: sheets, rulings and combatants. Never compiled."""
