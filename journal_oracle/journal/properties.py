"""Reading frontmatter. Every scalar stays a string, so `No`, `010` and a bad date mean what they say."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from journal_oracle.journal.front_matter import NULLS, as_yaml
from journal_oracle.journal.inert import uncommented

_LARGEST = 256 * 1024
_DEEPEST = 20
_TOO_LARGE = "The frontmatter is over the limit of 256 KiB, counting what its aliases expand to."
_INDENT = re.compile(r"^ +", re.MULTILINE)


class PropertyError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Properties(NamedTuple):
    """Keys are in lower case. Lines count from 0, at the first line inside the frontmatter."""

    values: dict[str, Any]
    lines: dict[str, int]

    def words(self, key: str) -> list[str]:
        """Returns a scalar or a list as a list. YAML reads `[[Sam]]` as nested lists, so those are flattened."""
        return flattened(self.values.get(key))

    def text(self, key: str) -> str:
        return ", ".join(self.words(key))

    def pairs(self, key: str) -> str:
        """Returns a map, or a list of `name: value`, as one string."""
        return "; ".join(word.replace(";", ",") for word in self.words(key))


def read_properties(text: str) -> Properties:
    """Reads frontmatter, YAML or JSON. Raises PropertyError."""
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    check_limits(text)
    text = as_yaml(text)
    try:
        loaded = YAMLHandler().load(text, Loader=_loader())
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a stray character")
        line = min(mark.line, text.count("\n") - 1) if mark else 0
        raise PropertyError(line, f"The frontmatter is not valid YAML: {problem}.") from None
    if loaded and not isinstance(loaded, Properties):
        raise PropertyError(0, 'The frontmatter must be lines of "key: value".')
    return loaded or Properties({}, {})


def check_limits(text: str) -> None:
    """Raises PropertyError for frontmatter that is too large or too deep. Most is plainly neither, with no YAML."""
    if len(text.encode(errors="replace")) > _LARGEST:
        raise PropertyError(0, _TOO_LARGE)
    text = as_yaml(text)
    most_levels = 1 + len(set(_INDENT.findall(text))) + sum(map(text.count, "[{-?"))
    if most_levels > _DEEPEST or ("&" in text and "*" in text):
        import yaml

        try:
            _measure(yaml.parse(text, _loader()))
        except yaml.YAMLError:
            return  # Told by whoever reads the properties.


@cache
def _loader() -> Any:
    """Returns a YAML loader for which `null` is empty, and a whole mapping is `Properties`."""
    import yaml

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        def construct_scalar(self, node: Any) -> Any:
            is_null = not node.style and node.value in NULLS
            return "" if is_null else super().construct_scalar(node)

        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            _key_lines(node)
            return super().construct_mapping(node, deep)

        def construct_document(self, node: Any) -> Any:
            loaded = super().construct_document(node)
            if not isinstance(loaded, dict):
                return loaded
            return Properties({key.strip().lower(): value for key, value in loaded.items()}, _key_lines(node))

    return Loader


def _key_lines(mapping: Any) -> dict[str, int]:
    """Returns the line of each key of a YAML node. Raises PropertyError for one that YAML would silently overwrite."""
    lines: dict[str, int] = {}
    for key, _ in mapping.value:
        name = str(key.value).strip().lower()
        if name in lines:
            raise PropertyError(key.start_mark.line, f'"{key.value}" is given twice in the frontmatter.')
        lines[name] = key.start_mark.line
    return lines


class _Extent(NamedTuple):
    size: int
    depth: int


def _measure(events: Iterable[Any]) -> None:
    """Checks the size and depth that aliases would expand to, without expanding them."""
    import yaml

    size = 0
    anchored: dict[str | None, _Extent] = {}
    opened: list[tuple[str | None, int]] = []  # The anchor of each open list or map, and the size before it.
    depths = [0]  # Of the deepest thing inside the document, and inside each of those.
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            depths.append(0)
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_before = opened.pop()
            anchored[anchor] = _Extent(size - size_before, depths.pop() + 1)
            depths[-1] = max(depths[-1], anchored[anchor].depth)
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = _Extent(len(event.value) + 1, 0)
            size += len(event.value) + 1
        elif isinstance(event, yaml.AliasEvent) and event.anchor in anchored:
            size += anchored[event.anchor].size
            depths[-1] = max(depths[-1], anchored[event.anchor].depth)
        if size > _LARGEST:
            raise PropertyError(0, _TOO_LARGE)
        if len(opened) + depths[-1] > _DEEPEST:
            raise PropertyError(event.start_mark.line, f"The frontmatter nests over {_DEEPEST} deep.")


def flattened(value: object) -> list[str]:
    """Returns the words of a YAML value, however it nests."""
    if isinstance(value, list):
        return [word for item in value for word in flattened(item)]
    if isinstance(value, dict):
        return [f"{uncommented(name)}: {', '.join(flattened(item))}" for name, item in value.items()]
    return [words] if isinstance(value, str) and (words := uncommented(value)) else []
