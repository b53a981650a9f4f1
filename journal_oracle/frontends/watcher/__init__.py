"""The watcher: saves in, answers out, and an echo of them in the terminal."""

from journal_oracle.frontends.watcher.loop import watch

__all__ = ["watch"]
