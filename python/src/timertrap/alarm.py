"""Raises a monitor's alarm on the robot, from a threshold.json that timertrap saved.

It needs only the standard library, so this one file can be copied to the robot.
"""

from __future__ import annotations

import json
import math
import os
from bisect import bisect_right
from collections import deque
from collections.abc import Mapping
from typing import Any, SupportsFloat

__all__ = ["Alarm"]

_FORMAT = 1


class Alarm:
    """Follows one episode at a time, and alarms on exactly the samples on which timertrap's report does.

    >>> alarm = Alarm.load("threshold.json")
    >>> alarm.reset(task)                  # at the start of each episode
    >>> if alarm.step(score, time=step):   # at each sample, with the score as it is logged
    ...     robot.stop()
    """

    def __init__(self, saved: Mapping[str, Any], source: str = "the threshold") -> None:
        """Takes the content of a threshold.json. `source` names it in errors."""
        self._source = source
        try:
            self._read(saved)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{source} cannot be used: {cause}. Save it with timertrap calibrate.") from None
        self._steps = self._shared
        self._restart()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Alarm:
        """Reads a threshold.json. Raises ValueError if it is none."""
        with open(path, encoding="utf-8-sig") as file:
            try:
                saved = json.load(file)
            except ValueError as error:
                raise ValueError(f"{path} is not valid JSON: {error}. Copy it again.") from None
        return cls(saved, os.fspath(path))

    def reset(self, task: object = None) -> None:
        """Begins an episode. Where each task has its own threshold, `task` is its name as in the logs."""
        name = str(_plain(task))
        # After a refusal, no other task's threshold may stay in force.
        self._steps = self._shared or (None if task is None else self._by_task.get(name))
        self._restart()
        if self._steps is None:
            raise self._no_task("" if task is None else f", and none for {name!r}")

    def _restart(self) -> None:
        self.raised_at: float | None = None
        """The time of the episode's first alarm. With no times, samples count from 0."""
        self.score = math.nan
        """The last sample's score after the transform."""
        self.threshold = math.nan
        """What that was held against."""
        self._time = -math.inf
        self._samples = 0
        self._total = 0.0
        self._window: deque[float] = deque(maxlen=self._width)

    def step(self, score: SupportsFloat | None, time: SupportsFloat | None = None) -> bool:
        """Takes the next sample, and tells whether the alarm is raised. It stays raised until `reset`.

        `score` is the monitor's value before any transform; None and NaN are missing. `time` counts from the start of
        the episode, in the unit of the logs. Only a threshold that varies with time needs it.
        """
        if self._steps is None:
            raise self._no_task("")
        times, values = self._steps
        if time is None and len(times) > 1:
            unit = self.time_unit or "the unit of the logs"
            raise ValueError(f"{self._source} varies with time. Pass time=, since the episode began, in {unit}.")
        now = float(self._samples if time is None else _plain(time))
        if not math.isfinite(now):
            raise ValueError(f"The time is {now}. Pass a finite one.")
        if now < self._time:
            raise ValueError(f"The time went back from {self._time} to {now}. Call reset() when an episode begins.")
        self.score = self._transformed(math.nan if score is None else float(_plain(score)))
        self._time = now
        self._samples += 1
        self.threshold = values[max(0, bisect_right(times, now) - 1)]
        crosses = self.score < self.threshold if self._is_lower else self.score > self.threshold
        if crosses and self.raised_at is None:
            self.raised_at = now
        return self.raised_at is not None

    def _read(self, saved: Mapping[str, Any]) -> None:
        if saved["format"] != _FORMAT:
            raise ValueError(f"its format is {saved['format']!r}, and this Alarm reads format {_FORMAT}")
        monitor = saved["monitor"]
        # A misspelt "transform" would hold single scores against the threshold of their sum.
        for key in monitor.keys() - {"name", "column", "direction", "transform"}:
            raise ValueError(f"its monitor has the unknown key {key!r}")
        self.monitor: str = monitor["name"]
        self.time_unit: str | None = saved.get("timeUnit")
        direction = monitor.get("direction", "higher")
        if direction not in ("higher", "lower"):
            raise ValueError(f"its direction is {direction!r}")
        self._is_lower = direction == "lower"
        transform = monitor.get("transform", {"sum": 1})
        self._width: int | None = None if transform == "cumsum" else _width_of(transform)
        if ("all" in saved) == ("tasks" in saved):
            raise ValueError('it needs either "all" or "tasks"')
        self._shared = _steps_of(saved["all"]) if "all" in saved else None
        self._by_task = {task: _steps_of(steps) for task, steps in saved.get("tasks", {}).items()}

    def _transformed(self, score: float) -> float:
        """A missing score adds nothing and cannot alarm, but it takes its place in a window."""
        if self._width is None:
            terms = [score]
        else:
            self._window.append(score)
            terms, self._total = list(self._window), 0.0
        # Oldest first, as the report adds them. sum() rounds otherwise since Python 3.12, which could break a tie.
        for term in terms:
            if not math.isnan(term):
                self._total += term
        return score if math.isnan(score) else self._total

    def _no_task(self, lack: str) -> ValueError:
        known = ", ".join(map(repr, self._by_task))
        return ValueError(f"{self._source} has a threshold for each task ({known}){lack}. Call reset() with one.")


def _plain(value: Any) -> Any:
    """NumPy's and torch's scalars as Python's, and pandas' NA as NaN."""
    if type(value).__name__ == "NAType":
        return math.nan
    return value.item() if hasattr(value, "item") else value


def _width_of(transform: Any) -> int:
    width = transform.get("sum") if isinstance(transform, Mapping) else None
    if not isinstance(width, int) or width < 1:
        raise ValueError(f"its transform is {transform!r}")
    return width


def _steps_of(steps: Mapping[str, Any]) -> tuple[list[float], list[float]]:
    times, values = ([float(number) for number in steps[key]] for key in ("times", "values"))
    if len(times) != len(values) or not all(map(math.isfinite, times + values)):
        raise ValueError("it needs as many values as times, all finite")
    if times[:1] != [0] or times != sorted(set(times)):
        raise ValueError("its times must start at 0 and rise")
    return times, values
