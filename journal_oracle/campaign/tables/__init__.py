"""Random tables, as players already write them."""
