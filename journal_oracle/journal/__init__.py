"""Markdown in and out: finding directives, the answer format, edits. Strings only."""
