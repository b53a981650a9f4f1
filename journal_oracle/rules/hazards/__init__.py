"""Weird Hazards, from the blog Roll to Doubt."""
