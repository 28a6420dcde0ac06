from typing import Any

Row = dict[str, Any]


class Result(dict[str, Any]):
    """The JSON that the command prints. An undefined figure is None, with a `reason` beside it."""

    def __init__(self, reply: dict[str, Any]) -> None:
        super().__init__(reply["result"])
        self._flat: dict[str, float] = reply["flat"]
        self._rows: list[Row] = reply["rows"]
        self._task_rows: list[Row] = reply["taskRows"]

    def flat(self, prefix: str = "") -> dict[str, float]:
        """Finite numbers under keys such as "risk/auc", for an experiment tracker."""
        return {f"{prefix}{key}": value for key, value in self._flat.items()}

    def rows(self, *, by_task: bool = False) -> list[Row]:
        """The rows of the command's CSV, which `pandas.DataFrame` and `polars.DataFrame` take."""
        return [_with_threshold(row) for row in (self._task_rows if by_task else self._rows)]


def _with_threshold(row: Row) -> Row:
    """JSON has an infinite one as a word."""
    return {**row, "threshold": float(row["threshold"])} if row.get("threshold") is not None else dict(row)
