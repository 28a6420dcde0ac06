"""Episodes with arrays or tensors of any lengths."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._columns import Column, json_cells, listed, number_lists
from ._indexes import with_index
from ._plain import fields_of, is_list, json_bytes, left_out, shape_of, without_batch

Record = dict[str, Any]


def _flattened(fields: Mapping[Any, Any], prefix: str = "") -> Record:
    """As the command would flatten it, so that arrays are looked at wherever they lie."""
    record: Record = {}
    for key, value in with_index(fields).items():
        inner = {name: value[name] for name in value.columns} if hasattr(value, "columns") else fields_of(value)
        record.update({f"{prefix}{key}": value} if inner is None else _flattened(inner, f"{prefix}{key}/"))
    return record


def _holds_vectors(value: Any) -> bool:
    sample = shape_of(value[0]) if isinstance(value, list | tuple) and value else shape_of(value)[1:]
    return any(size > 1 for size in sample)


def _are_flags(cell: Any) -> bool:
    return is_list(cell) and set(map(type, cell)) == {bool}


def _flat_column(cells: list[Any]) -> Column | None:
    """Of single values, or of lists of numbers or flags. Anything else may nest, which only JSON can tell."""
    given = [cell for cell in cells if cell is not None]
    if not any(map(is_list, given)) or all(map(_are_flags, given)):
        return {"cells": json_cells(cells)}
    return number_lists(cells)


def episodes_part(name: str, episodes: Iterable[Mapping[Any, Any]], notes: list[str]) -> dict[str, object]:
    """Actions and images are no scores, and as text they would fill the memory, so they are left out."""
    records = [_flattened(fields) for fields in episodes]
    keys = list(dict.fromkeys(key for record in records for key in record))
    for key in keys:
        holders = [record for record in records if key in record]
        for record, cell in zip(holders, without_batch([record[key] for record in holders]), strict=True):
            record[key] = cell
    vectors = [key for key in keys if any(_holds_vectors(record.get(key)) for record in records)]
    if vectors:
        notes.append(left_out(vectors))
    kept = [
        {key: listed(value) if is_list(value) else value for key, value in record.items() if key not in vectors}
        for record in records
    ]
    columns = [[key, _flat_column([record.get(key) for record in kept])] for key in keys if key not in vectors]
    if columns and all(column for _, column in columns):
        return {"name": name, "columns": columns}
    return {"path": f"{name}.jsonl", "bytes": memoryview(b"".join(json_bytes(record) + b"\n" for record in kept))}
