"""A folder of notes, and what follows from it: settings, sheets, tables, and the safe write."""
