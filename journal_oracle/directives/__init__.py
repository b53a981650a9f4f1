"""From the words of a directive, through the rules, to an answer. One module a game."""
