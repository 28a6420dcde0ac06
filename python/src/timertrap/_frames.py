"""DataFrames as raw columns, with nothing rounded. Neither library needs pyarrow for it."""

import io
import math
from typing import Any

from ._columns import Column, column_of, json_cells
from ._indexes import index_columns, name_of
from ._plain import EXACT, is_matrix, left_out, without_batch

EXACT_AS_SINGLE = 2**24
PROBED_ROWS = 100


def _bytes(values: Any, dtype: str) -> memoryview:
    return memoryview(values.to_numpy(dtype=dtype, na_value=math.nan).tobytes())


def _largest(known: Any) -> int:
    return max(-int(known.min()), int(known.max())) if len(known) else 0


def _coded(values: Any) -> Column:
    """Each row as a position among the distinct cells, of which the first is the missing one."""
    import pandas

    try:
        codes, distinct = pandas.factorize(values)
    except (TypeError, NotImplementedError):
        # Lists, arrays and records have no hash.
        return column_of(without_batch(values.tolist()))
    return {"codes": memoryview((codes + 1).astype("int32").tobytes()), "cells": json_cells([None, *distinct.tolist()])}


def _column(values: Any) -> Column:
    import pandas

    kind = values.dtype.kind
    if kind in "iu" and (largest := _largest(values.dropna())) > EXACT:
        return _coded(values)
    if (kind in "iu" and largest <= EXACT_AS_SINGLE) or values.dtype == "float32":
        return {"singles": _bytes(values, "float32")}
    if kind in "iuf":
        return {"doubles": _bytes(values, "float64")}
    if kind == "m":
        return {"doubles": _bytes(values / pandas.Timedelta(seconds=1), "float64")}
    if kind == "M":
        since = pandas.to_datetime(values, utc=True) - pandas.Timestamp(0, tz="UTC")
        return {"moments": _bytes(since / pandas.Timedelta(microseconds=1), "float64")}
    return _coded(values)


def columns_of(frame: Any, notes: list[str]) -> list[list[object]]:
    """Of a pandas DataFrame."""
    own = [(name_of(label), values) for label, values in frame.items()]
    named = [*index_columns(frame.index, dict(frame.items())).items(), *own]
    if matrices := [
        name for name, values in own if values.dtype == object and any(map(is_matrix, values.head(PROBED_ROWS)))
    ]:
        notes.append(left_out(matrices))
    return [[name, _column(values)] for name, values in named]


def arrow_file_of(frame: Any) -> memoryview:
    """Of a polars DataFrame, in the types that are read fastest: each word once, and whole numbers as singles."""
    import polars

    frame = frame.lazy().cast({polars.String: polars.Categorical}).collect()
    small = [own.name for own in frame if own.dtype.is_integer() and _largest(own.drop_nulls()) <= EXACT_AS_SINGLE]
    file = io.BytesIO()
    frame.with_columns(frame[name].cast(polars.Float32) for name in small).write_ipc(file)
    return file.getbuffer()
