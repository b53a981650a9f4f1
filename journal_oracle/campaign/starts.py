"""The starting sheet of a character or a foe, from a note's frontmatter."""

import re
from typing import NamedTuple

from journal_oracle.campaign.note import CHARACTER, FOE, Note
from journal_oracle.campaign.problem import Problem
from journal_oracle.journal.entries import storable
from journal_oracle.journal.names import slip_for, unwrapped
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Schema, Value, label_of

FIELD_NAME = re.compile(r"[^\W\d_][\w'’]{0,59}")
# What note apps, site generators and we ourselves keep in frontmatter.
NOT_FIELDS = {
    "name", "type", "character", "oracle", "undone", "alias", "aliases", "tag", "tags", "title", "cssclass",
    "cssclasses", "layout", "date", "created", "modified", "updated", "publish", "permalink", "description",
    "image", "cover",
}  # fmt: skip


class Start(NamedTuple):
    name: str
    kind: str
    note: Note
    values: dict[str, Value]
    fault: Problem | None = None

    @property
    def aliases(self) -> list[str]:
        return [self.note.path.stem, *self.note.properties.words("aliases")]


def read_start(note: Note, schema: Schema) -> Start | None:
    if note.kind not in (CHARACTER, FOE):
        return None
    start = Start(unwrapped(note.name), note.kind, note, {}, note.properties_fault)
    if note.kind == FOE:
        return start._replace(values={"hazards": storable(note.properties.pairs("hazards"))})
    labels: dict[str, str] = {}
    for label in note.properties.values:
        key = schema.key_of(label)
        if key in labels:
            return start._replace(fault=note.property_problem(label, f"{label_of(key)} is given twice."))
        if key not in NOT_FIELDS and FIELD_NAME.fullmatch(key):
            labels[key] = label
    fault = start.fault
    # Maxima first, so that `grit: 4` beside `max_grit: 6` is 4 of 6.
    for key in sorted(labels, key=lambda key: not key.startswith(("max_", "base_"))):
        try:
            start.values.update(_read_field(note, key, labels, schema, start.values))
        except RuleError as error:
            fault = fault or note.property_problem(labels[key], str(error))
            start.values[key] = ""  # Still says which game the sheet is for.
    return start._replace(fault=fault)


def _read_field(
    note: Note, key: str, labels: dict[str, str], schema: Schema, present: dict[str, Value]
) -> dict[str, Value]:
    label, field = labels[key], schema.fields.get(key)
    if field is None:
        if not isinstance(note.properties.values[label], str):
            return {}
        meant = slip_for(key, (known for known in schema.fields if known not in labels and len(known) > 3))
        if meant and re.fullmatch(r"[+-]?[\d/ ]+", note.properties.text(label)):
            raise RuleError(f'Unknown field "{label}". Did you mean {meant}? If not, add {meant} as well.')
    text = note.properties.pairs(label) if field and field.read_words else note.properties.text(label)
    if not text and key == "grit":
        raise RuleError('Grit has no value. Give it one, as in "grit: 6".')
    return schema.read(key, storable(unwrapped(text)), present) if text else {}
