"""Campaigns: one party, through fights and the times between them."""
