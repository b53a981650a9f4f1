"""The built-in games. Each module has a `GAME`, just as a plugin does."""
