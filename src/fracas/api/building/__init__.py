"""Building an encounter for a party, from a bestiary."""
