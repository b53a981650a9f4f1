"""Answering notes while someone types in them: the pass with a memory. It is handed its clock and told of saves."""

from journal_oracle.engine.live.news import News
from journal_oracle.engine.live.session import LiveSession

__all__ = ["LiveSession", "News"]
