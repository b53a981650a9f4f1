"""What a sheet would be if all its entries had been played on one device. `!reconcile` writes that."""

from journal_oracle.play.replaying.replay import Replayed, replayed

__all__ = ["Replayed", "replayed"]
