"""The keywords: a report's settings and the keys of run.json, in snake case."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict


class Keywords(TypedDict, total=False):
    # Settings
    window: str
    weighting: Literal["pairs", "tasks"]
    alpha: float
    rule: Literal["auto", "constant", "band"]
    scope: Literal["all", "task"]
    hold_out: float | Mapping[str, float] | None
    thresholds: Mapping[str, float]
    tasks: Sequence[str | int]
    streams: Sequence[str | int]
    onsets: Mapping[str, float | None]
    onset_edits: Sequence[Mapping[str, Any]]

    # What the run is
    name: str
    origin: Literal["logged", "simulated"]
    source: str
    licence: str
    description: str
    time_unit: str
    claims: Sequence[Mapping[str, str]]

    # How it is read
    columns: Mapping[str, str | Sequence[str] | None]
    monitors: Sequence[str | Mapping[str, Any]]
    values: Mapping[str, Mapping[str, str | bool]]
    derive: Sequence[Mapping[str, str]]
    files: Sequence[str]
    files_for: Literal["hosting"]
    ignore: Sequence[str]
    clock: bool
    time_limit: float
    outcome_from: Literal["last", "any"]
    repeated_ids: Literal["separate", "last"]
    padding: Literal["blanks", "repeats", "filler", "leading"]
    drop_unfinished: bool
    drop_copies: bool
    as_is: Sequence[str]
    onset_scale: float
    sensors: Sequence[str | Mapping[str, Any]]
    sensor_time_scale: float
    gripper_command: Literal["1-closes", "1-opens"]
    videos: str | Sequence[str | Mapping[str, str]]
    video_alignment: Mapping[str, Any]


# People guess that a column's role is a keyword of its own.
ROLES = ["episode", "task", "success", "failed", "time", "duration", "done", "mask", "onset", "split", "stream"]


def as_keyword(key: str) -> str:
    return re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", key)


def _hint(keyword: str, value: object) -> str:
    near = difflib.get_close_matches(as_keyword(keyword), Keywords.__annotations__, n=1, cutoff=0.8)
    hints = [f" To name that column, pass columns={{{keyword!r}: {value!r}}}."] if keyword in ROLES else []
    return "".join([*hints, *(f" Did you mean {name}=?" for name in near)])


def as_options(keywords: Mapping[str, object]) -> dict[str, object]:
    """Under the names that the built library has for them."""
    for keyword, value in keywords.items():
        if keyword not in Keywords.__annotations__:
            raise TypeError(f"There is no keyword {keyword!r}.{_hint(keyword, value)}")
    # None leaves a keyword unsaid, but for a hold-out it means that there is none.
    given = {keyword: value for keyword, value in keywords.items() if value is not None or keyword == "hold_out"}
    return {re.sub("_(.)", lambda start: start[1].upper(), keyword): value for keyword, value in given.items()}
