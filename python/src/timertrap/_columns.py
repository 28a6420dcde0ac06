"""Plain lists, arrays and tensors as columns. Numbers go as bytes, since printing them takes ten times as long."""

import enum
import numbers
from array import array
from itertools import chain
from typing import Any

from ._plain import EXACT, json_bytes, plain, shape_of

Column = dict[str, memoryview]


def listed(values: Any) -> Any:
    """A matrix is None."""
    cells: Any = values if values is None or isinstance(values, list | tuple) else plain(values)
    return cells.tolist() if hasattr(cells, "tolist") else cells


def _is_number(kind: type) -> bool:
    """NumPy counts its durations among the whole numbers."""
    return issubclass(kind, numbers.Real) and not issubclass(kind, bool | enum.Enum) and kind.__name__ != "timedelta64"


def _doubles(cells: Any) -> Column | None:
    """None unless all are numbers that a double holds."""
    kinds = set(map(type, cells))
    if not kinds or not all(map(_is_number, kinds)):
        return None
    if any(issubclass(kind, numbers.Integral) for kind in kinds) and not -EXACT <= min(cells) <= max(cells) <= EXACT:
        return None
    return {"doubles": memoryview(array("d", cells).tobytes())}


def number_lists(cells: Any) -> Column | None:
    """None unless each cell is missing or a list of numbers."""
    if not all(cell is None or isinstance(cell, list | tuple) or shape_of(cell) for cell in cells):
        return None
    lists = [listed(cell) or [] for cell in cells]
    items = _doubles(list(chain.from_iterable(lists)))
    return {**items, "lengths": memoryview(array("i", map(len, lists)).tobytes())} if items else None


def json_cells(values: Any) -> memoryview:
    """A long id goes as text, since JavaScript would round it."""
    cells = listed(values)
    whole = tuple(kind for kind in set(map(type, cells)) if issubclass(kind, numbers.Integral))
    exact = [str(cell) if type(cell) in whole and abs(int(cell)) > EXACT else cell for cell in cells]
    return memoryview(json_bytes(exact))


def column_of(values: Any) -> Column:
    cells = listed(values)
    return _doubles(cells) or number_lists(cells) or {"cells": json_cells(cells)}
