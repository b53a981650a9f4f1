"""The games. Values in, values out: no Markdown, files, terminal or global random state."""
