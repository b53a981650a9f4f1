"""The ways in: command line, watcher, REPL, language server and book."""
