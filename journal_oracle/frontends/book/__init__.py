"""A campaign as one self-contained HTML page. docs/book.md says what a reader gets.

A note goes: `privacy` → `manuscript`, with `plays` → `parsing` → `rendering` → `safe_html`. `outline` orders the notes,
`links` and `pictures` join them up, and `page` binds them with the appendix, whose `sheets` show only their
`public_sheet`.
"""

from journal_oracle.frontends.book.page import Book, make_book

__all__ = ["Book", "make_book"]
