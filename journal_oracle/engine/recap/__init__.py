"""Where things stand: sheets, clocks, foes and questions, for a player coming back after a month."""

from journal_oracle.engine.recap.note import keep_recap, write_recap
from journal_oracle.engine.recap.sections import NOTHING_YET, Item, Section, recap_sections

__all__ = ["NOTHING_YET", "Item", "Section", "keep_recap", "recap_sections", "write_recap"]
