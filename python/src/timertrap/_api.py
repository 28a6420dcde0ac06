"""The calls. Every figure comes from the built command's code; none is computed here."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._keywords import Keywords, as_options
from ._notebook import present
from ._result import Result
from ._wire import call

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _options(keywords: Mapping[str, object], **own: object) -> dict[str, object]:
    return {**as_options(keywords), **{key: value for key, value in own.items() if value is not None}}


def report(data: object, /, **keywords: Unpack[Keywords]) -> Result:
    """Ranking, false alarms and lead time of each monitor, beside a mere timer's.

    `data` is a path, a pandas or polars DataFrame, a list of episodes that are each a dict with arrays or tensors, a
    dict of columns, or a dict of such tables by name. The keywords are the settings, such as `alpha=0.05`, and the keys
    of run.json, such as `columns={"time": "tick"}`. Raises `Refusal`, or `Question` where other keywords would help.
    """
    return Result(call("report", data, _options(keywords)))


def table(
    data: object, /, *, by: str | None = None, study: Mapping[str, Any] | None = None, **keywords: Unpack[Keywords]
) -> Result:
    """Methods by benchmarks, as means over seeds. `by` slices by a column, and `study` stands for study.json."""
    return Result(call("table", data, _options(keywords, by=by, study=study)))


def compare(
    data: object,
    /,
    method: str | None = None,
    against: str | None = None,
    *,
    episodes: bool = False,
    study: Mapping[str, Any] | None = None,
    **keywords: Unpack[Keywords],
) -> Result:
    """One method or monitor against another, or against the timer. `episodes` adds those that only one gets right."""
    options = _options(keywords, method=method, against=against, episodes=episodes, study=study)
    return Result(call("compare", data, options))


def calibrate(data: object, /, monitor: str | None = None, **keywords: Unpack[Keywords]) -> dict[str, Any]:
    """Sets a monitor's threshold on logged successes: the content of a threshold.json."""
    content: dict[str, Any] = call("calibrate", data, _options(keywords, monitor=monitor))
    return content


def export(
    data: object,
    /,
    output: str | os.PathLike[str],
    *,
    anonymous: bool = False,
    rename: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    carry_videos: str | Sequence[str] | None = None,
    force: bool = False,
    study: Mapping[str, Any] | None = None,
    **keywords: Unpack[Keywords],
) -> Path:
    """Writes a run or a study as one .html file, a .zip of tidy tables, or a folder that is a static site."""
    path = os.path.expanduser(output)
    options = _options(keywords, anonymous=anonymous, rename=rename, keep=keep, carryVideos=carry_videos, study=study)
    call("export", data, {**options, "output": path, "force": force})
    return Path(path)


def figures(
    data: object,
    /,
    folder: str | os.PathLike[str],
    *,
    width: float | None = None,
    monitor: str | Sequence[str] | None = None,
    against: str | None = None,
    by_task: bool = False,
    episode: str | Sequence[str] | None = None,
    force: bool = False,
    study: Mapping[str, Any] | None = None,
    **keywords: Unpack[Keywords],
) -> list[Path]:
    """Writes the charts for a paper's column of `width` inches, as PDF and SVG with their data and captions."""
    options = _options(keywords, width=width, monitor=monitor, against=against, episode=episode, study=study)
    written = call(
        "figures", data, {**options, "byTask": by_task, "output": os.path.expanduser(folder), "force": force}
    )
    return [Path(path) for path in written]


def show(
    data: object,
    /,
    *,
    height: int = 800,
    carry_videos: str | Sequence[str] | None = None,
    study: Mapping[str, Any] | None = None,
    **keywords: Unpack[Keywords],
) -> None:
    """The page, inside the notebook. It carries the logs and needs no server. From a script, it opens the browser."""
    present(call("page", data, _options(keywords, carryVideos=carry_videos, study=study)), height)
