"""Every sheet of a campaign, kept current as single notes change."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from journal_oracle.campaign.account import Account, Posting, open_account
from journal_oracle.campaign.note import CHARACTER, Note
from journal_oracle.campaign.problem import Problem
from journal_oracle.campaign.starts import Start, read_start
from journal_oracle.journal.entries import find_entries
from journal_oracle.journal.names import name_key
from journal_oracle.rules.sheet import Schema


class Ledger:
    """Subjects go by `name_key`. An account is worked out when asked for, and kept until its entries change."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._starts: dict[str, dict[Path, Start]] = defaultdict(dict)
        self._postings: dict[str, dict[Path, list[Posting]]] = defaultdict(dict)
        self._subjects_in: dict[Path, set[str]] = defaultdict(set)
        self._unscanned: dict[Path, Note] = {}
        self._accounts: dict[str, Account] = {}
        # Every roll asks who is there, and a long campaign has hundreds of foes and clocks.
        self._by_kind: dict[str | None, list[Account]] | None = None
        self._names: dict[tuple[str, ...], dict[str, str]] = {}

    def load(self, path: Path, note: Note | None) -> None:
        """Takes `note` in place of all that was known of `path`."""
        start = read_start(note, self.schema) if note else None
        start_key = name_key(start.name) if start else None
        postings = self._read_postings(path, note)
        subjects = set(postings) if start_key is None else {start_key, *postings}
        for key in subjects | self._subjects_in.pop(path, set()):
            old_start, old_postings = self._starts[key].pop(path, None), self._postings[key].pop(path, [])
            new_start, new_postings = start if key == start_key else None, postings.get(key, [])
            if new_start:
                self._starts[key][path] = new_start
            if new_postings:
                self._postings[key][path] = new_postings
            if _gist(old_start, old_postings) != _gist(new_start, new_postings) or self._points_at_lines(key):
                self._accounts.pop(key, None)
            elif key in self._accounts:
                self._accounts[key].move_to(new_start, new_postings)
            self._recount()
        if subjects:
            self._subjects_in[path] = subjects

    def record(self, posting: Posting) -> None:
        """An entry that was just made, and so is its subject's last."""
        key, path = name_key(posting.entry.name), posting.note.path
        self._postings[key].setdefault(path, []).append(posting)
        self._subjects_in[path].add(key)
        account = self._accounts.get(key)
        kind = account and account.kind
        if account:
            account.post(posting)
        if not account or account.kind != kind:
            self._recount()

    @contextmanager
    def supposing(self, accounts: list[Account]) -> Iterator[None]:
        """These stand in for the accounts of their names, for a trial that records nothing."""
        real = self._accounts
        self._accounts = real | {name_key(account.name): account for account in accounts}
        self._recount()
        try:
            yield
        finally:
            self._accounts = real
            self._recount()

    def account(self, name: str) -> Account | None:
        return self._account(name_key(name))

    def accounts(self) -> list[Account]:
        keys = sorted(self._starts.keys() | self._postings.keys())
        return [account for key in keys if (account := self._account(key))]

    def of_kind(self, kind: str | None) -> list[Account]:
        """Those of no kind have entries but no start."""
        if self._by_kind is None:
            by_kind: dict[str | None, list[Account]] = {}
            for account in self.accounts():
                by_kind.setdefault(account.kind, []).append(account)
            self._by_kind = by_kind
        return self._by_kind.get(kind, [])

    def names(self, *kinds: str) -> dict[str, str]:
        """Each `name_key` that means just one subject of these kinds: its name, an alias, or its first name."""
        if kinds not in self._names:
            self._names[kinds] = _names([account for kind in kinds for account in self.of_kind(kind)])
        return self._names[kinds]

    def uncounted(self) -> list[Problem]:
        """Entries that reach no sheet: those with no start, and any in a note that cannot be read."""
        return [warning for account in self.of_kind(None) for warning in account.warnings] + self.unread()

    def unread(self) -> list[Problem]:
        """The notes whose entries, if they have any, are not counted."""
        return [note.refusal for note in self._unscanned.values() if note.refusal]

    def _account(self, key: str) -> Account | None:
        if key not in self._accounts:
            starts = list(self._starts.get(key, {}).values())
            postings = [posting for found in self._postings.get(key, {}).values() for posting in found]
            # With no start and nothing readable, it is prose: `· Episode #3: The Return`.
            if not starts and not any(posting.entry.changes for posting in postings):
                return None
            account = self._accounts[key] = open_account(starts, postings, self.schema)
            ascii_name = account.name.encode("ascii", "ignore").decode()
            for note in self._unscanned.values():
                if any(f"{name} #" in note.text for name in (account.name, ascii_name) if name):
                    account.fault = account.fault or note.refusal
        return self._accounts[key]

    def _read_postings(self, path: Path, note: Note | None) -> dict[str, list[Posting]]:
        if self._unscanned.pop(path, None):
            self._accounts.clear()
            self._recount()
        postings = defaultdict(list)
        if note and (note.fault or "·" in note.text):
            if note.refusal:
                self._unscanned[path] = note
                self._accounts.clear()
                self._recount()
                return {}
            for found in find_entries(note.document):
                postings[name_key(found.entry.name)].append(Posting(found.entry, note, found.start))
        return postings

    def _recount(self) -> None:
        self._by_kind, self._names = None, {}

    def _points_at_lines(self, key: str) -> bool:
        account = self._accounts.get(key)
        return bool(account and (account.warnings or account.fault))


def _names(accounts: list[Account]) -> dict[str, str]:
    meant: dict[str, set[str]] = {}
    for account in accounts:
        aliases = account.start.aliases if account.start else []
        first_name = account.name.split()[:1] if account.kind == CHARACTER else []
        for alias in [*aliases, *first_name]:
            meant.setdefault(name_key(alias), set()).add(account.name)
    names = {key: min(names) for key, names in meant.items() if len(names) == 1}
    return names | {name_key(account.name): account.name for account in accounts}


def _gist(start: Start | None, postings: list[Posting]) -> object:
    entries = sorted((posting.entry for posting in postings), key=lambda entry: entry.number)
    return start and (start.name, start.kind, start.values, start.fault), entries
