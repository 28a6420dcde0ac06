"""What a pandas index says: it may hold the episode or the time, and it says which rows belong together."""

from collections.abc import Mapping
from typing import Any

from ._errors import Refusal
from ._plain import is_a

# Taken for the time, unless a column has a better claim.
UNNAMED_TIME = "index/timestamp"
# Where no column is the time, it shows whether rows were left out or moved.
ROW_NUMBERS = "__index_level_0__"


def name_of(label: object) -> str:
    return "/".join(str(part) for part in label if part != "") if isinstance(label, tuple) else str(label)


def _numbers_rows(values: Any, columns: Mapping[Any, Any]) -> bool:
    """Whole numbers do, unless they both start over and leave gaps, as the steps of joined episodes may."""
    import numpy

    if values.dtype.kind not in "iu":
        return False
    if values.is_unique or not (values.diff() > 1).any():
        return True
    return any(numpy.array_equal(values, column) for column in columns.values() if column.dtype.kind in "iuf")


def index_columns(index: Any, columns: Mapping[Any, Any]) -> dict[str, Any]:
    """The levels that say more than these pandas columns do."""
    import pandas

    found = {}
    for level, name in enumerate(index.names):
        values = pandas.Series(index.get_level_values(level))
        if name is not None:
            if name not in columns:
                found[name_of(name)] = values
        elif level < index.nlevels - 1 or values.dtype.kind not in "iufmM":
            found[f"level_{level}"] = values
        elif not _numbers_rows(values, columns):
            found[UNNAMED_TIME] = values
        elif (values.diff().dropna() != 1).any():
            found[ROW_NUMBERS] = values
    return found


def with_index(fields: Mapping[Any, Any], are_rows: bool = False) -> Mapping[Any, Any]:
    """With the index of their Series. Their values go by position, so indexes that matter must agree.

    With `are_rows` the fields are a table's columns, and row numbers matter too.
    """
    series = {name: value for name, value in fields.items() if is_a(value, "pandas.Series")}
    levels = {name: index_columns(own.index, series) for name, own in series.items()}
    if not (any(levels.values()) or (are_rows and series)):
        return fields
    first, *others = series
    for other in others:
        if not series[other].index.equals(series[first].index):
            raise Refusal(
                f"The Series {first!r} and {other!r} have different indexes, so their values could be paired wrongly. "
                "Join them with pandas.DataFrame, or pass .to_numpy() of each if they are in one order."
            )
    return {**levels[first], **fields}
