"""One module a command, imported only when it is run. Each has `main(arguments) -> exit status`."""
