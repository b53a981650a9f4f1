"""Answering a text against a campaign: the one path, which every front end takes."""
