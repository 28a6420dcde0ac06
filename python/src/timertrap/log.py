"""The few lines that an evaluation loop calls to log its episodes. It needs only the standard library."""

from __future__ import annotations

import json
import math
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, SupportsFloat, SupportsIndex, get_args

__all__ = ["Episode", "Log", "Vector"]

Split = Literal["test", "calibration", "train"]
Name = str | SupportsIndex

# Each line opens with this key. It tells timertrap that the line is a whole episode, whose columns need no guessing.
_MARK = "timertrap_log"
_FORMAT = 1
_OPENING = f'{{"{_MARK}":'.encode()

# What timertrap takes for something other than a monitor, without case and punctuation.
_RESERVED = re.compile(
    r"episode(id|index|idx|success|length)?|ep|rollout(id)?|trial|task(id|name|index|description)?|(is)?success"
    r"|succeeded|solved|outcome|failed|isfailure(episode)?|t|time(step|stamp)?|steps?|frame(index)?|duration|length"
    r"|numsteps|done|terminated|isterminal|(failure)?onset|onsettime|tfailure|split|stream|init(state(id)?|ialstate|id)"
    r"|monitor|detector|index|level0|timertraplog"
)


class Log:
    """Appends whole episodes to a JSON Lines file, so that a crash loses only those that had not ended.

    >>> log = Log("runs/monday")
    >>> for episode in log.episodes("open drawer", 50):   # those that the log lacks
    ...     for observation in rollout(seed=episode.id):
    ...         episode.step(risk=monitor(observation))
    ...     episode.end(success)

    It holds nothing open, so there is nothing to close. Several processes may share one.
    """

    def __init__(self, path: str | os.PathLike[str], *, stream: Name = "all") -> None:
        """`path` is a .jsonl file, or a folder for episodes.jsonl. `stream` names the robot, the day or the seed."""
        given = Path(path).absolute()
        if re.fullmatch(r"\.(csv|tsv|json|parquet|gz|zip)", given.suffix.lower()):
            raise ValueError(f"Log writes JSON Lines, so name a folder or a .jsonl file, not {given.name}.")
        self.path = given if given.suffix.lower() == ".jsonl" else given / "episodes.jsonl"
        self._stream = _name("stream", stream)
        self._logged: dict[_Group, set[str]] = {}
        self._spellings: dict[str, str] = {}
        self._last_line = b""
        self._read_to = 0
        self._refresh()

    def episodes(self, task: Name, ids: SupportsIndex | Iterable[Name], *, split: Split = "test") -> Iterator[Episode]:
        """The episodes with these ids that are not logged yet, so that a loop resumes. A count stands for 0, 1, …"""
        group = self._group(task, split)
        if isinstance(ids, str):
            raise TypeError(f"Give a count or a list of ids, not {ids!r}.")
        wanted = [_plain(one) for one in ids] if _is_list(ids) else range(_plain(ids))  # type: ignore[union-attr]
        names = [_name("id", one) for one in wanted]
        if len(set(names)) < len(names):
            raise ValueError("The ids must differ.")

        def lacking() -> Iterator[Episode]:
            for one, name in zip(wanted, names, strict=True):
                self._refresh()
                if name not in self._logged.get(group, ()):
                    yield Episode(self, group, one)

        return lacking()

    def episode(self, task: Name, id: Name | None = None, *, split: Split = "test") -> Episode:
        """Begins one episode. With no id, it gets the task's lowest free number when it ends."""
        group = self._group(task, split)
        if id is not None:
            self._refresh()
            self._refuse_repeat(group, _name("id", id))
        return Episode(self, group, _plain(id))

    def vector(
        self,
        task: Name,
        ids: SupportsIndex | Iterable[Name],
        *,
        envs: int,
        autoreset: Literal["next-step", "same-step"],
        split: Split = "test",
    ) -> Vector:
        """The same `episodes`, for environments that run side by side and each begin anew when they end.

        With "next-step", as in Gymnasium 1, the step after an end only resets, and is not logged.
        """
        if autoreset not in ("next-step", "same-step"):
            raise ValueError(f'autoreset is "next-step" or "same-step", not {autoreset!r}. With none, use batches().')
        return Vector(self.episodes(task, ids, split=split), envs, skips_reset=autoreset == "next-step")

    def batches(
        self, task: Name, ids: SupportsIndex | Iterable[Name], *, envs: int, split: Split = "test"
    ) -> Iterator[Vector]:
        """The same `episodes`, for environments that are reset together. One that has ended waits for the others."""
        episodes = self.episodes(task, ids, split=split)
        while batch := Vector(episodes, envs, refills=False):
            yield batch

    def _group(self, task: Name, split: Split) -> _Group:
        if split not in get_args(Split):
            raise ValueError(f'The split is "test", "calibration" or "train", not {split!r}.')
        return _Group(_name("task", task), split, self._stream)

    def _refuse_repeat(self, group: _Group, name: str) -> None:
        if name in self._logged.get(group, ()):
            raise ValueError(
                f"{self.path} already has episode {name!r} of task {group.task!r}. "
                "Loop over log.episodes(), which skips those that are logged, or log to another folder or stream."
            )

    def _check_monitors(self, names: Iterable[str]) -> None:
        for name in names:
            known = self._spellings.setdefault(_monitor_key(name), name)
            if known != name:
                raise ValueError(f"{name!r} and {known!r} would be taken for one monitor. Rename one.")

    def _refresh(self) -> None:
        with self._opened():
            pass

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        """The file, locked, once all that others have appended is known."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with open(self.path, "a+b") as file, _locked(file):
            file.seek(self._read_to - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:
                # It was deleted or replaced, as between two runs of a notebook's cell.
                self._logged, self._last_line, self._read_to = {}, b"", 0
            file.seek(self._read_to)
            for line in file.readlines():
                self._take(line, file)
            yield file

    def _take(self, line: bytes, file: BinaryIO) -> None:
        is_whole = line.rstrip().endswith(b"]}")
        if not line.endswith(b"\n") and not is_whole and _OPENING.startswith(line.rstrip(b"\0")[: len(_OPENING)]):
            # A crash tore it. After a power cut, what was not yet on the disk reads as zeros.
            file.truncate(self._read_to)
            return
        if line.strip():
            self._note(line)
        if not line.endswith(b"\n"):
            file.write(b"\n")
            line += b"\n"
        self._last_line = line
        self._read_to += len(line)

    def _note(self, line: bytes) -> None:
        fault = "this is not an episode as Log writes it. Mend it"
        try:
            record = json.loads(line)
            if record[_MARK] > _FORMAT:
                fault = f"it is in format {record[_MARK]}, and this Log writes format {_FORMAT}. Use a newer timertrap"
            if record[_MARK] != _FORMAT:
                raise ValueError
            group = _Group(record["task"], record["split"], record["stream"])
            self._logged.setdefault(group, set()).add(record["episode"])
        except (KeyError, TypeError, ValueError):
            number = self.path.read_bytes().count(b"\n", 0, self._read_to) + 1
            raise ValueError(f"{self.path}, line {number}: {fault}, or log to another file.") from None
        for name in record:
            self._spellings.setdefault(_without_punctuation(name), name)

    def _append(self, group: _Group, id: Name | None, fields: dict[str, Any]) -> Name:
        """Gives the episode's id."""
        with self._opened() as file:
            if id is None:
                taken = self._logged.get(group, set())
                id = next(number for number in range(len(taken) + 1) if str(number) not in taken)
            name = _name("id", id)
            self._refuse_repeat(group, name)
            record = {_MARK: _FORMAT, **group._asdict(), "episode": name, **fields}
            file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        return id


class Episode:
    """One episode's samples, which reach the log when it ends. One that never ends leaves no trace."""

    def __init__(self, log: Log, group: _Group, id: Any) -> None:
        self.id: Any = id
        """As it was given, so that it can seed the environment."""
        self._log = log
        self._group = group
        self._times: list[float] = []
        self._is_timed = False
        self._scores: dict[str, list[float | None]] = {}
        self._onset: float | None = None
        self._has_ended = False

    def step(self, score: SupportsFloat | None = None, /, *, time: SupportsFloat | None = None, **scores: Any) -> None:
        """Logs a sample: one score, or each monitor's by name. None and NaN are missing.

        `time` counts from the start of the episode. Without it, samples count from 0.
        """
        self._refuse_ended()
        named = scores if score is None else {"score": score, **scores}
        self._log._check_monitors(name for name in named if name not in self._scores)
        values = {name: _number(name, value) for name, value in named.items()}
        count = len(self._times)
        self._times.append(self._next_time(time))
        for name in values:
            if name not in self._scores:
                self._scores[name] = [None] * count
        for name, column in self._scores.items():
            column.append(values.get(name))

    def mark_onset(self) -> None:
        """Says that the failure began at the last sample. Only the first call counts."""
        self._refuse_ended()
        if self._onset is None:
            self._onset = self._times[-1] if self._times else 0

    def end(self, success: object, *, onset: SupportsFloat | None = None, init_state: Name | None = None) -> None:
        """Writes the episode to the disk.

        `onset` is when the failure began, on the samples' clock. `init_state` names the state that it began from, where
        several episodes of a task share one.
        """
        self._refuse_ended()
        succeeded = _truth("success", success)
        times = self._times or [0]
        fields: dict[str, Any] = {"success": succeeded}
        began = _number("onset", onset)
        if began is not None and not succeeded and not times[0] <= began <= times[-1]:
            raise ValueError(f"The onset is at {began}, but the episode's samples run from {times[0]} to {times[-1]}.")
        if began is None and self._onset is not None:
            began = max(self._onset, times[0])
        # A slip from which the robot recovered began no failure.
        if began is not None and not succeeded:
            fields["onset"] = began
        if init_state is not None:
            fields["init_state"] = _name("init_state", init_state)
        self.id = self._log._append(self._group, self.id, {**fields, "time": times, **self._scores})
        self._has_ended = True
        self._times, self._scores = [], {}

    def _refuse_ended(self) -> None:
        if self._has_ended:
            raise ValueError(f"Episode {self.id!r} of task {self._group.task!r} has ended. Begin another.")

    def _next_time(self, time: SupportsFloat | None) -> float:
        if self._times and self._is_timed != (time is not None):
            raise ValueError("Give time= at every sample of an episode, or at none.")
        self._is_timed = time is not None
        now = len(self._times) if time is None else _number("time", time)
        if now is None or not 0 <= now < math.inf:
            raise ValueError(f"The time is {time}. It counts from 0, at the start of the episode.")
        if self._times and now <= self._times[-1]:
            raise ValueError(f"The time must rise within an episode, but {now} follows {self._times[-1]}.")
        return now


class Vector:
    """An episode in each of several environments. It is true while any of them has yet to end.

    Every episode that it begins is run to its end, since stopping at the first so many to end would drop the long ones,
    which are the failures. Environments that are left over are ignored, so nothing is padded.
    """

    def __init__(self, episodes: Iterator[Episode], envs: int, refills: bool = True, skips_reset: bool = False) -> None:
        if envs < 1:
            raise ValueError(f"envs is {envs}. There must be at least one.")
        self.episodes: list[Episode | None] = [next(episodes, None) for _ in range(envs)]
        """By environment; None where it has none."""
        self._waiting = episodes if refills else iter(())
        self._skips_reset = skips_reset
        self._resetting: set[int] = set()
        self._just_ended: set[int] = set()

    def __bool__(self) -> bool:
        return any(self.episodes)

    @property
    def ids(self) -> list[Any]:
        """Each environment's episode, to seed it with; None where it has none."""
        return [episode and episode.id for episode in self.episodes]

    def step(self, score: Any = None, /, *, time: Any = None, **scores: Any) -> None:
        """As `Episode.step`, with a value for each environment. One `time` may stand for all."""
        named = scores if score is None else {"score": score, **scores}
        columns = {name: self._each(name, values) for name, values in named.items()}
        times = self._each("time", time) if _is_list(time) else [time] * len(self.episodes)
        self._resetting, self._just_ended = self._just_ended, set()
        for env, episode in self._running():
            episode.step(time=times[env], **{name: values[env] for name, values in columns.items()})

    def mark_onset(self, began: Any) -> None:
        """As `Episode.mark_onset`, where `began` is true."""
        flags = self._each("began", began)
        for env, episode in self._running():
            if _truth("began", flags[env]):
                episode.mark_onset()

    def end(self, done: Any, success: Any, *, init_state: Any = None) -> None:
        """Call it after each step. Ends the episodes where `done` is true; the others are read only there."""
        dones, successes = self._each("done", done), self._each("success", success)
        states = [None] * len(dones) if init_state is None else self._each("init_state", init_state)
        for env, episode in self._running():
            if _truth("done", dones[env]):
                episode.end(successes[env], init_state=states[env])
                self.episodes[env] = next(self._waiting, None)
                if self._skips_reset:
                    self._just_ended.add(env)

    def _running(self) -> list[tuple[int, Episode]]:
        idle = self._resetting | self._just_ended
        return [(env, episode) for env, episode in enumerate(self.episodes) if episode and env not in idle]

    def _each(self, what: str, values: Any) -> Sequence[Any]:
        if not _is_list(values) or len(values) != len(self.episodes):
            raise ValueError(f"{what} needs a value for each of the {len(self.episodes)} environments, not {values!r}.")
        # One transfer from the GPU, where a value at a time would make one for each environment.
        listed = values.tolist() if hasattr(values, "tolist") else values
        return [value[0] if _is_list(value) and len(value) == 1 else value for value in listed]


class _Group(NamedTuple):
    """What an id is unique within."""

    task: str
    split: str
    stream: str


@contextmanager
def _locked(file: BinaryIO) -> Iterator[None]:
    if sys.platform == "win32":
        import msvcrt

        # Its locks also keep readers out, so the locked byte lies far past any log's end.
        file.seek(2**31 - 2)
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        yield
    else:
        import fcntl

        # Some clusters' file systems have no locks, and one process needs none.
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            # Closing would leave it with any process that was forked meanwhile.
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_UN)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def _plain(value: Any) -> Any:
    """NumPy's and torch's scalars as Python's. An array of several stays as it is."""
    return value.item() if hasattr(value, "item") and math.prod(getattr(value, "shape", ())) == 1 else value


def _number(what: str, value: Any) -> float | None:
    plain = _plain(value)
    if plain is None:
        return None
    if isinstance(plain, (str, bytes)) or _is_list(plain) or not hasattr(plain, "__float__"):
        raise TypeError(f"{what} must be one number, not {value!r}.")
    number = float(plain)
    return None if math.isnan(number) else number


def _truth(what: str, value: Any) -> bool:
    plain = _plain(value)
    if not isinstance(plain, (int, float)) or plain not in (0, 1):
        raise TypeError(f"{what} must be true or false, not {value!r}.")
    return bool(plain)


def _name(what: str, value: Any) -> str:
    """As timertrap reads it, for which names that look the same are the same."""
    plain = _plain(value)
    if not isinstance(plain, (str, int)) or isinstance(plain, bool):
        raise TypeError(f"The {what} must be a string or a whole number, not {value!r}.")
    text = unicodedata.normalize("NFC", plain if isinstance(plain, str) else str(int(plain)))
    text = "".join(" " if unicodedata.category(sign) == "Zs" else sign for sign in text if sign not in "\u200b\ufeff")
    text = text.replace("\r\n", "\n").strip()
    if text in ("", "nan", "NaN", "NA", "N/A", "None"):
        raise ValueError(f"The {what} is {value!r}, which reads as missing. Give it another name.")
    return text


def _without_punctuation(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@lru_cache
def _monitor_key(name: str) -> str:
    key = _without_punctuation(name)
    last_part = _without_punctuation(re.sub(r"(?s)^.*[/.](?=.*[^\W_])", "", name))
    if not key or _RESERVED.fullmatch(key) or _RESERVED.fullmatch(last_part):
        raise ValueError(f"{name!r} cannot name a monitor, since timertrap gives it another meaning. Rename it.")
    return key
