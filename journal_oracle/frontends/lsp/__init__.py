"""The language server: it answers in the editor's buffer, and never writes to a note's file."""
