"""One scan for each version of a text, however many features ask."""

from weakref import WeakKeyDictionary

from journal_oracle.directives.registry import installed
from journal_oracle.journal.document import Document
from journal_oracle.journal.markdown import TangledMarkdown
from journal_oracle.journal.scan import Scan, scan

_scans: WeakKeyDictionary[Document, Scan] = WeakKeyDictionary()


def scanned(document: Document) -> Scan:
    """Empty for Markdown that is too tangled to read, which the diagnostics report."""
    if document not in _scans:
        try:
            _scans[document] = scan(document, installed())
        except TangledMarkdown:
            _scans[document] = Scan([], [])
    return _scans[document]
