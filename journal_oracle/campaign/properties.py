"""Reading frontmatter. Every scalar stays a string, so `No`, `010` and a bad date mean what they say."""

import re
from typing import Any, NamedTuple

from journal_oracle.journal.inert import uncommented

LARGEST_FRONTMATTER = 256 * 1024
TOO_LARGE = "The frontmatter is over the limit of 256 KiB, counting what its aliases expand to."
_DEEPEST = 20
_TOP_KEY = re.compile(r"""^["']?([^\s#"'-][^:"'\n]*?)["']? *:""", re.MULTILINE)


class PropertyError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Properties(NamedTuple):
    """Keys are in lower case. Lines count from 0, at the first line inside the frontmatter."""

    values: dict[str, Any]
    lines: dict[str, int]

    def words(self, key: str) -> list[str]:
        """A scalar or a list as a list. YAML reads `[[Sam]]` as nested lists, so those are flattened."""
        return _flattened(self.values.get(key))

    def text(self, key: str) -> str:
        return ", ".join(self.words(key))

    def pairs(self, key: str) -> str:
        """A map, or a list of `name: value`, as one string."""
        return "; ".join(word.replace(";", ",") for word in self.words(key))


def read_properties(text: str) -> Properties:
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = re.sub("[\0\xa0\x85\u2028\u2029\u202f]", " ", text)
    lines = _key_lines(text)
    try:
        if "*" in text or sum(map(text.count, "[{-?")) > _DEEPEST:
            _check_size(yaml.parse(text, loader))
        loaded = YAMLHandler().load(text, Loader=loader) or {}
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a stray character")
        line = min(mark.line, text.count("\n") - 1) if mark else 0
        raise PropertyError(line, f"The frontmatter is not valid YAML: {problem}.") from None
    if not isinstance(loaded, dict):
        raise PropertyError(0, 'The frontmatter must be lines of "key: value".')
    return Properties({str(key).strip().lower(): value for key, value in loaded.items()}, lines)


def _key_lines(text: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n")):
        if match := _TOP_KEY.match(line):
            # YAML would silently keep the last.
            if match[1].lower() in lines:
                raise PropertyError(number, f'"{match[1]}" is given twice in the frontmatter.')
            lines[match[1].lower()] = number
    return lines


def _check_size(events: Any) -> None:
    """Measures what aliases would expand to, without expanding them."""
    import yaml

    size, sizes = 0, dict[str, int]()
    open_nodes: list[tuple[str, int]] = []
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor or "", size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_before = open_nodes.pop()
            sizes[anchor] = size - size_before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor or ""] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor or "", 0)
        if size > LARGEST_FRONTMATTER:
            raise PropertyError(0, TOO_LARGE)
        if len(open_nodes) > _DEEPEST:
            raise PropertyError(event.start_mark.line, f"The frontmatter nests over {_DEEPEST} deep.")


def _flattened(value: object) -> list[str]:
    if isinstance(value, list):
        return [word for item in value for word in _flattened(item)]
    if isinstance(value, dict):
        return [f"{uncommented(name)}: {', '.join(_flattened(item))}" for name, item in value.items()]
    return [words] if isinstance(value, str) and (words := uncommented(value)) else []
