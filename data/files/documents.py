"""Reading the YAML and JSON that people write: config, content, profiles and replays."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from data.files.syntax import json_problem, yaml_problem
from rules.problems import plainly
from rules.values import Refused
from rules.words import clip, nearest

M = TypeVar("M", bound=BaseModel)

UPLOAD_LIMIT = 64 * 1024
YAML_LIMIT = 1024 * 1024
JSON_LIMIT = 16 * 1024 * 1024
DEPTH_LIMIT = 20
VALUE_LIMIT = 100_000
"""Counted with aliases expanded, since a few lines of them can stand for billions."""

_BYTES_A_VALUE = 8
"""A file with a lower limit on its size may hold fewer values too."""
_PROBLEMS_SHOWN = 5


class BadDocument(Refused):
    """Names the file, the entry and the reason. It never quotes a value, which may be a token."""


YAML_READER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
"""PyYAML has the first only where it was built with libyaml, which reads text much faster."""


class _Loader(yaml.composer.Composer, yaml.constructor.SafeConstructor, yaml.resolver.Resolver):
    """Python builds the tree from the reader's events, so that it can stop at a limit, and so that
    other threads get their turn meanwhile."""

    def __init__(self, text: str, source: str, most_values: int) -> None:
        yaml.composer.Composer.__init__(self)
        yaml.constructor.SafeConstructor.__init__(self)
        yaml.resolver.Resolver.__init__(self)
        events = YAML_READER(text)
        self.check_event, self.peek_event = events.check_event, events.peek_event
        self.get_event = events.get_event
        self._source, self._most_values = source, most_values
        self._depth = self._values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        _check_depth(self._depth, self._source)
        _check_count(self._values, self._source, self._most_values)
        self._depth, self._values = self._depth + 1, self._values + 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def number_or_text(self, node: yaml.ScalarNode) -> Any:
        """YAML reads 007 as 7, 010 as 8 and 12:30 as 750. Such a value is kept as it was typed, so
        a name stays whole, and a model that wants a number reads it in decimal or refuses it."""
        number = yaml.SafeLoader.yaml_constructors[node.tag](self, node)
        return number if str(number) == node.value else node.value


_Loader.yaml_constructors = dict(yaml.SafeLoader.yaml_constructors)
for _kind in ("int", "float"):
    _Loader.yaml_constructors[f"tag:yaml.org,2002:{_kind}"] = _Loader.number_or_text


def read_file(path: Path, limit: int = YAML_LIMIT) -> bytes:
    """Read just enough of a file for the parsers to tell whether it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadDocument(f"{path}: can't be read ({error.strerror}).") from None


def text_of(raw: bytes, source: str, save_as: str = "UTF-8") -> str:
    """The one place where a file's bytes become text. It reads UTF-8, UTF-16 and UTF-32.

    An older code page is refused, since nothing in a short file tells £ from Ł, and a wrong guess
    would change people's names.
    """
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        problem = f"not readable as text. Save it as {save_as}."
        raise BadDocument(f"{source}, line {line}: {problem}") from None


def read_yaml(raw: bytes, model: type[M], source: str, limit: int = YAML_LIMIT) -> M:
    return validate(load_yaml(raw, source, limit), model, source)


def load_yaml(raw: bytes, source: str, limit: int = YAML_LIMIT) -> Any:
    """Plain values from YAML. An empty file is an empty mapping."""
    check_size(len(raw), source, limit)
    most_values = min(VALUE_LIMIT, limit // _BYTES_A_VALUE)
    text = text_of(raw, source)
    try:
        loader = _Loader(text, source, most_values)
        root = loader.get_single_node()
        _check_tree(root, source, most_values)
        loaded = root and loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has its own limit.
            _check_depth(DEPTH_LIMIT + 1, source)
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadDocument(f"{source}{line}: not valid YAML. {yaml_problem(error, text)}") from None
    except yaml.YAMLError:
        raise BadDocument(f"{source}: holds control characters. Save it as UTF-8 text.") from None
    except (ValueError, LookupError, AttributeError):  # What PyYAML's constructors let escape.
        raise BadDocument(f"{source}: holds an impossible date or number. Quote it.") from None
    return {} if loaded is None else loaded


def load_json(raw: bytes, source: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise BadDocument(f'{source}: the key "{clip(key, 40)}" is there twice.')
            found[key] = value
        return found

    check_size(len(raw), source, JSON_LIMIT)
    try:
        return json.loads(text_of(raw, source), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno}, column {error.colno}"
        raise BadDocument(f"{place}: {json_problem(error)}") from None
    except (RecursionError, ValueError):
        raise BadDocument(f"{source}: nested too deeply, or a number is too long.") from None


def validate(values: Any, model: type[M], source: str) -> M:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A misspelt key also makes the right one go missing; the misspelling is the news.
        found = sorted(
            error.errors(include_url=False), key=lambda e: e["type"] != "extra_forbidden"
        )
        problems = [_describe(e, values, model) for e in found[:_PROBLEMS_SHOWN]]
        if len(found) > _PROBLEMS_SHOWN:
            problems.append(f"and {len(found) - _PROBLEMS_SHOWN} more")
        raise BadDocument(f"{source}: {'; '.join(problems)}.") from None


def dump_yaml(values: Mapping[str, Any]) -> str:
    return yaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True)


def check_size(size: int, source: str, limit: int) -> None:
    if size > limit:
        raise BadDocument(f"{source}: larger than the limit of {limit // 1024:,} KiB.")


def _check_depth(depth: int, source: str) -> None:
    if depth > DEPTH_LIMIT:
        raise BadDocument(f"{source}: nested deeper than the limit of {DEPTH_LIMIT} levels.")


def _check_count(count: int, source: str, most: int) -> None:
    if count > most:
        raise BadDocument(f"{source}: more than {most:,} values, aliases included.")


def _check_tree(root: yaml.Node | None, source: str, most_values: int) -> None:
    """Walk the tree through its aliases, as whatever reads the values will."""
    nodes, count = deque([(root, 0)]), 0
    while nodes:
        node, depth = nodes.popleft()
        _check_depth(depth, source)
        if isinstance(node, yaml.MappingNode):
            _check_keys(node, source)
            inner = [part for pair in node.value for part in pair]
        else:
            inner = node.value if isinstance(node, yaml.SequenceNode) else []
        count += len(inner)
        _check_count(count, source, most_values)
        nodes.extend((part, depth + 1) for part in inner)


def _check_keys(mapping: yaml.MappingNode, source: str) -> None:
    """YAML keeps the last of two equal keys without a word."""
    seen = set()
    for key, _ in mapping.value:
        if isinstance(key, yaml.ScalarNode):
            if key.value in seen:
                where = f"{source}, line {key.start_mark.line + 1}"
                raise BadDocument(f'{where}: the key "{clip(key.value, 40)}" is there twice.')
            seen.add(key.value)


def _describe(error: ErrorDetails, values: Any, model: type[BaseModel]) -> str:
    reason = plainly(error)
    if error["type"] == "string_type" and not isinstance(error["input"], list | dict | None):
        reason = "needs quotes round it, or it is read as a yes, a no or a date"
    elif error["type"] == "input":  # The wording is our own, from `rules.inputs`.
        reason = error["msg"]
    elif error["type"] == "extra_forbidden":
        meant = nearest(str(error["loc"][-1]), _field_names(model, set()), 1)
        reason = "is not a known key" + (f' (did you mean "{meant[0]}"?)' if meant else "")
    where = " > ".join(_path(error["loc"], values))
    return f"{where}: {reason}" if where else reason


def _path(location: Sequence[int | str], values: Any) -> Iterator[str]:
    """Count list entries from 1, and call them by name where they have one."""
    for depth, part in enumerate(location, 1):
        if isinstance(values, dict):
            # Some models take their keys in any case, and report them in lower case.
            values = {str(key).lower(): value for key, value in values.items()} | values
        if isinstance(values, list) and isinstance(part, int) and part < len(values):
            values = values[part]
            name = values.get("name") if isinstance(values, dict) else None
            yield f"entry {part + 1}" + (f" ({clip(name, 40)})" if isinstance(name, str) else "")
        elif isinstance(values, dict) and part in values:
            values = values[part]
            yield clip(str(part), 40)
        elif depth == len(location):
            yield clip(str(part), 40)


def _field_names(annotation: Any, seen: set[type]) -> set[str]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return {name for inner in get_args(annotation) for name in _field_names(inner, seen)}
    if annotation in seen:
        return set()
    seen.add(annotation)
    names = set()
    for name, field in annotation.model_fields.items():
        names |= {field.alias or name, *_field_names(field.annotation, seen)}
    return names
