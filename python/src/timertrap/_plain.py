"""Arrays, tensors and records as JSON. No library of theirs is imported: each is known by what it can do."""

import dataclasses
import datetime
import enum
import json
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

# A double holds every whole number up to this.
EXACT = 2**53


def fields_of(value: Any) -> Mapping[Any, Any] | None:
    """Of a mapping, a data class or a named tuple; None for anything else."""
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value._asdict() if hasattr(value, "_asdict") else None


def is_a(value: object, *names: str) -> bool:
    """By its classes' package and name, so that no library is imported only to ask."""
    return any(f"{own.__module__.partition('.')[0]}.{own.__name__}" in names for own in type(value).__mro__)


def is_list(value: Any) -> bool:
    if hasattr(value, "shape"):
        return len(value.shape) > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and fields_of(value) is None


def shape_of(value: Any) -> tuple[int, ...]:
    return tuple(getattr(value, "shape", ()))


def is_matrix(value: Any) -> bool:
    return sum(size > 1 for size in shape_of(value)) > 1


def without_batch(cells: list[Any]) -> list[Any]:
    """A first axis of one is a batch only if it is so in every cell. Otherwise it is an episode of one step."""
    while {shape_of(cell)[:1] for cell in cells if cell is not None} == {(1,)}:
        cells = [None if cell is None else cell[0] for cell in cells]
    return cells


def left_out(names: Iterable[str]) -> str:
    return f"Left out, for having more than one number at each step: {', '.join(names)}."


def plain(value: Any) -> Any:
    # pandas' NA and NaT
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if (fields := fields_of(value)) is not None:
        return dict(fields)
    # NumPy would give times finer than a microsecond as bare counts.
    if getattr(getattr(value, "dtype", None), "kind", None) in ("m", "M") and hasattr(value, "tobytes"):
        return value.astype(f"{value.dtype.kind}8[us]").tolist()
    # An image or a matrix is never a score, and as text it would fill the memory.
    if is_matrix(value):
        return None
    # This also brings a tensor from its GPU.
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__()
    if is_list(value):
        return list(value)
    return float(value) if isinstance(value, numbers.Real) else str(value)


def json_bytes(value: object) -> bytes:
    """With NaN and Infinity as Python writes them, which the command reads."""
    return json.dumps(value, default=plain, separators=(",", ":")).encode()
