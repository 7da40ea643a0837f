"""A fight as data: its journal, snapshots, exports and imports."""
