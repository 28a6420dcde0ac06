"""Whatever holds logs, as the parts of a request."""

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from ._columns import column_of
from ._episodes import episodes_part
from ._errors import Refusal
from ._frames import arrow_file_of, columns_of
from ._indexes import with_index
from ._plain import fields_of, is_a, is_list

Part = str | dict[str, object]

FORMS = "a path, a pandas or polars DataFrame, a list of episodes that are each a dict, or a dict of columns"


def _is_frame(value: object) -> bool:
    return is_a(value, "pandas.DataFrame", "polars.DataFrame", "polars.LazyFrame")


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _is_episodes(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(fields_of(own) is not None for own in value)


def _path(path: Any) -> str:
    return os.path.expanduser(os.fsdecode(path))


def _table(name: str, table: Any, notes: list[str]) -> Part:
    if is_a(table, "pandas.DataFrame"):
        return {"name": name, "columns": columns_of(table, notes)}
    if _is_frame(table):
        return {"path": f"{name}.arrow", "bytes": arrow_file_of(table)}
    return episodes_part(name, (fields_of(own) or {} for own in table), notes)


def _of_columns(columns: Mapping[Any, Any], notes: list[str]) -> Part:
    """A single value holds for all rows. A row may be a sample, or an episode with its arrays."""
    columns = with_index(columns, are_rows=True)
    lengths = {name: len(values) for name, values in columns.items() if is_list(values)}
    if len(set(lengths.values())) != 1:
        found = ", ".join(f"{name!r} has {length}" for name, length in lengths.items()) or "none is a list"
        raise Refusal(f"A dict's columns must have one length, and {found}. Pass {FORMS}.")
    rows = max(lengths.values())
    whole = {str(name): values if name in lengths else [values] * rows for name, values in columns.items()}
    if any(is_list(first) for values in whole.values() for first in islice(values, 1)):
        return _table("data", [dict(zip(whole, row, strict=True)) for row in zip(*whole.values(), strict=True)], notes)
    return {"name": "data", "columns": [[name, column_of(values)] for name, values in whole.items()]}


def _of_mapping(data: Mapping[Any, Any], notes: list[str]) -> list[Part]:
    if all(_is_frame(value) or _is_episodes(value) for value in data.values()):
        return [_table(str(name), table, notes) for name, table in data.items()]
    if _is_episodes(list(data.values())):
        return [_table("data", [{"episode": key, **(fields_of(own) or {})} for key, own in data.items()], notes)]
    return [_of_columns(data, notes)]


def _of_list(items: list[Any], notes: list[str]) -> list[Part]:
    if _is_episodes(items):
        return [_table("data", items, notes)]
    for item in items:
        if not (_is_path(item) or _is_frame(item)):
            raise TypeError(f"A list of logs cannot hold this {type(item).__name__}. Pass {FORMS}.")
    return [_path(item) if _is_path(item) else _table(f"data{i}", item, notes) for i, item in enumerate(items)]


def parts_of(data: object, notes: list[str]) -> list[Part]:
    if _is_path(data):
        return [_path(data)]
    if _is_frame(data):
        return [_table("data", data, notes)]
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise TypeError(f"This {type(data).__name__} holds no logs. Pass {FORMS}.")
    parts = _of_mapping(data, notes) if isinstance(data, Mapping) else _of_list(list(data), notes)
    if not parts:
        raise Refusal(f"This {type(data).__name__} is empty. Pass {FORMS}.")
    return parts
