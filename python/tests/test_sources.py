"""Whatever holds the logs, the figures are the same."""

import collections
import dataclasses
import math
import subprocess
import sys

import numpy
import pandas
import polars
import pytest

import timertrap


def auc_of(data, **keywords):
    return timertrap.report(data, **keywords)["monitors"]["risk"]["ranking"]["auc"]


def dated(frame):
    """Samples 0.25 ms apart, which a date in milliseconds would merge."""
    return pandas.Timestamp("2026-03-04", tz="Asia/Tokyo") + pandas.to_timedelta(
        frame.episode * 10**6 + frame.time * 250, unit="us"
    )


FRAMES = {
    "plain": lambda f: f,
    "shuffled": lambda f: f.sample(frac=1, random_state=1),
    "objects": lambda f: f.astype(object),
    "nullable": lambda f: f.convert_dtypes(),
    "backed by Arrow": lambda f: f.convert_dtypes(dtype_backend="pyarrow"),
    "categories": lambda f: f.astype({"task": "category", "episode": "category", "success": "category"}),
    "narrow numbers": lambda f: f.astype({"risk": "float32", "time": "uint8", "episode": "int16", "success": "int8"}),
    "ids and time in the index": lambda f: f.set_index(["task", "episode", "time"]),
    "an index that is a column too": lambda f: f.set_index("episode", drop=False),
    "ids that differ only in zeros": lambda f: f.assign(episode=["0" * number + "7" for number in f.episode]),
    "ids that a single would merge": lambda f: f.assign(episode=f.episode + 2**24),
    "ids that a double would merge": lambda f: f.assign(episode=f.episode + 2**62),
    "an outcome on the last row only": lambda f: f.assign(
        success=f.success.astype(object).where(f.episode != f.episode.shift(-1), None)
    ),
    "the same as floats": lambda f: f.assign(success=(f.success * 1.0).where(f.episode != f.episode.shift(-1))),
    "dates": lambda f: f.assign(time=dated(f)),
    "durations": lambda f: f.assign(time=pandas.to_timedelta(f.time, unit="ms")),
    "a vector and a record in each row": lambda f: f.assign(
        action=list(numpy.ones((len(f), 3))), info=[{"robot": "left"}] * len(f)
    ),
    "scores in arrays of one": lambda f: f.assign(risk=[numpy.array([risk]) for risk in f.risk]),
    "a row for each episode": lambda f: f.groupby(["task", "episode", "success"]).risk.apply(list).reset_index(),
    "two tables": lambda f: {
        "episodes": f[["task", "episode", "success"]].drop_duplicates(),
        "steps": f.drop(columns="success"),
    },
    "a table for each task": lambda f: [own for _, own in f.groupby("task")],
    "a dict of arrays": lambda f: {name: values.to_numpy() for name, values in f.items()},
    "a dict of lists, with long ids": lambda f: f.assign(episode=f.episode + 2**62).to_dict("list"),
    "an image in each row": lambda f: f.assign(image=[numpy.zeros((480, 640, 3))] * len(f)),
    "polars": polars.from_pandas,
    "polars, with long ids": lambda f: polars.from_pandas(f.assign(episode=f.episode + 2**62)),
    "polars, lazy and narrow": lambda f: polars.from_pandas(f).lazy().cast({"risk": polars.Float32}),
    "polars, with dates": lambda f: polars.from_pandas(f.assign(time=dated(f))),
    "polars, with lists": lambda f: polars.from_pandas(f).group_by("task", "episode", "success").agg("risk"),
}


@pytest.mark.parametrize("form", FRAMES)
def test_a_frame(form, frame, auc):
    report = timertrap.report(FRAMES[form](frame))
    assert report["monitorNames"] == ["risk", "timer"]
    assert report["counts"]["episodes"] == 40
    assert report["monitors"]["risk"]["ranking"]["auc"] == auc


class Tensor:
    """As one on a GPU, which gives a list but no array."""

    def __init__(self, values):
        self._values = numpy.array(values)
        self.shape = self._values.shape

    def __getitem__(self, index):
        return Tensor(self._values[index])

    def tolist(self):
        return self._values.tolist()


FIELDS = ["task", "episode", "success", "risk"]


def each(change):
    return lambda episodes: [{**own, **change(own)} for own in episodes]


EPISODES = {
    "lists": lambda episodes: episodes,
    "a generator": iter,
    "arrays": each(lambda e: {"risk": numpy.float32(e["risk"]), "success": numpy.bool_(e["success"])}),
    "columns of one": each(lambda e: {"risk": numpy.array(e["risk"])[:, None]}),
    "batches of one": each(lambda e: {"risk": Tensor([e["risk"]]), "success": Tensor([e["success"]])}),
    "a tensor for each step": each(lambda e: {"risk": [Tensor(risk) for risk in e["risk"]]}),
    "a flag for each step": each(lambda e: {"done": numpy.arange(len(e["risk"])) == len(e["risk"]) - 1}),
    "a list that can be read once": each(lambda e: {"risk": iter(e["risk"])}),
    "bytes, as HDF5 has text": each(lambda e: {"task": e["task"].encode()}),
    "steps": lambda episodes: [
        {**{key: e[key] for key in FIELDS[:3]}, "steps": [{"risk": risk} for risk in e["risk"]]} for e in episodes
    ],
    "data classes": lambda episodes: [dataclasses.make_dataclass("Rollout", FIELDS)(**e) for e in episodes],
    "named tuples": lambda episodes: [collections.namedtuple("Rollout", FIELDS)(**e) for e in episodes],
    "by id": lambda episodes: {f"demo_{e.pop('episode')}": e for e in episodes},
    "ragged columns": lambda episodes: {key: [e[key] for e in episodes] for key in FIELDS},
}


@pytest.mark.parametrize("form", EPISODES)
def test_episodes(form, episodes, auc):
    assert auc_of(EPISODES[form](episodes)) == auc


@pytest.mark.parametrize("library", [pandas, polars])
def test_a_frame_of_steps_in_each_episode(library, episodes, auc):
    nested = [{"steps": library.DataFrame({"risk": own.pop("risk")}), **own} for own in episodes]
    assert auc_of(nested, monitors=[{"name": "risk", "column": "steps/risk"}]) == auc


def test_images_are_left_out_and_named(episodes, auc):
    filmed = [{**own, "obs": {"image": numpy.zeros((len(own["risk"]), 64, 64, 3))}} for own in episodes]
    with pytest.warns(UserWarning, match="Left out.*obs/image"):
        assert auc_of(filmed) == auc


@pytest.mark.parametrize("missing", [math.nan, None, pandas.NA])
def test_a_missing_score_is_not_zero_and_an_infinite_one_counts(missing):
    # Peaks of -2 and infinity for the failures, and -1 and -3 for the successes: three of four pairs are in order.
    scores = [[-2, missing], [-9, math.inf], [-1, -4], [missing, -3]]
    episodes = [{"episode": e, "task": "lift", "success": e > 1, "risk": risk} for e, risk in enumerate(scores)]
    frame = pandas.DataFrame(episodes).explode("risk").assign(time=[0, 1] * 4)
    for data in (episodes, frame, frame.astype({"risk": "Float64"})):
        assert auc_of(data, window="whole") == 0.75


@pytest.mark.parametrize("library", [lambda frame: frame, polars.from_pandas])
def test_ids_stay_as_they_are_written(library, frame):
    named = frame.assign(task=frame.task.map({"lift": "007", "pour": "7"}))
    assert sorted(timertrap.report(library(named))["taskNames"]) == ["007", "7"]
    assert timertrap.report(library(frame.assign(task=frame.episode % 2)), tasks=[1])["taskNames"] == ["1"]


@pytest.mark.parametrize("column", ["task", "episode"])
@pytest.mark.parametrize("kind", [float, "Int64", object, "category"])
def test_a_missing_id_is_refused_with_its_row(column, kind, frame):
    frame = frame.assign(task=frame.episode % 2)
    frame[column] = frame[column].where(frame.index != 5).astype(kind)
    with pytest.raises(timertrap.Refusal, match=f'row 6, column "{column}"'):
        timertrap.report(frame)


def test_a_threshold_is_the_very_single_that_was_logged(frame):
    singles = frame.astype({"risk": "float32"})
    assert timertrap.report(singles)["monitors"]["risk"]["alarms"]["threshold"] in singles.risk.tolist()


def test_names_of_tables_tell_splits(frame):
    counts = timertrap.report({"calibration": frame[frame.episode < 10], "test": frame[frame.episode >= 10]})["counts"]
    assert (counts["calibration"], counts["episodes"]) == (10, 30)


def test_pandas_needs_no_pyarrow(frame, auc, tmp_path):
    frame.to_csv(tmp_path / "log.csv", index=False)
    script = """
import sys
sys.modules["pyarrow"] = None
import pandas, timertrap
print(timertrap.report(pandas.read_csv("log.csv"))["monitors"]["risk"]["ranking"]["auc"])
"""
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)) == auc


@pytest.mark.parametrize(
    ("data", "error", "said"),
    [
        (None, TypeError, "NoneType holds no logs"),
        (numpy.zeros((4, 9)), TypeError, "cannot hold this ndarray"),
        ([], timertrap.Refusal, "empty"),
        (pandas.DataFrame({"risk": []}), timertrap.Refusal, "no rows"),
        ({"success": [True], "risk": [[1], [2]]}, timertrap.Refusal, "'success' has 1, 'risk' has 2"),
        ("no such folder", timertrap.Refusal, "no such file or folder"),
    ],
)
def test_what_holds_no_logs_is_told_so(data, error, said):
    with pytest.raises(error, match=said):
        timertrap.report(data)


CLOCKS = {
    "seconds": lambda count: pandas.Index(numpy.arange(count) * 0.5),
    "durations": lambda count: pandas.to_timedelta(numpy.arange(count) * 0.5, unit="s"),
    "dates": lambda count: pandas.date_range("2026-03-04", periods=count, freq="500ms"),
    "named": lambda count: pandas.Index(numpy.arange(count) * 0.5, name="time"),
    "every eighth step": lambda count: pandas.Index(numpy.arange(count) * 8),
}


# Within one episode, whole numbers with no name may be those of a larger frame's rows.
@pytest.mark.parametrize(
    ("clock", "form"),
    [
        *((clock, "joined") for clock in CLOCKS),
        *((clock, form) for clock in list(CLOCKS)[:-1] for form in ("a Series in each", "a frame in each")),
    ],
)
def test_an_index_of_times_is_the_time(clock, form):
    # The failure crosses 1 at its fourth sample, and begins at its sixth.
    gap = 8 if clock == "every eighth step" else 0.5
    data = []
    for number, risk in enumerate([[0, 0, 0], [0, 0.5, 0, 0], [0, 0, 0, 2, 2, 2, 2, 2]]):
        series = pandas.Series(risk, index=CLOCKS[clock](len(risk)), name="risk")
        facts = {"episode": number, "success": number < 2, **({"onset": series.index[5]} if number == 2 else {})}
        steps = series.to_frame()
        forms = {"joined": steps.assign(**facts), "a Series in each": {**facts, "risk": series}}
        data.append(forms.get(form, {**facts, "steps": steps}))
    monitor = "steps/risk" if form == "a frame in each" else "risk"
    report = timertrap.report(pandas.concat(data) if form == "joined" else data, thresholds={monitor: 1})
    assert report["monitors"][monitor]["lead"]["median"] == 2 * gap


def test_a_list_of_durations_is_in_seconds():
    times = [[numpy.timedelta64(500 * step, "ms") for step in range(3)]] * 2
    report = timertrap.report({"success": [True, False], "time": times, "risk": [[0, 0, 0], [0, 0, 1]]})
    assert report["tasks"]["all"]["cutoff"] == 1


def test_rows_are_not_counted_against_their_index(frame, auc):
    untimed = frame.drop(columns="time")
    assert auc_of(untimed.set_axis(untimed.index + 1000 * untimed.episode.to_numpy())) == auc
    for changed in (untimed[frame.time != 1], untimed.sort_values(["episode", "risk"])):
        with pytest.raises(timertrap.Question, match="this index skips or goes back"):
            timertrap.report(changed)


def test_series_are_never_paired_against_their_indexes(frame, auc):
    by_episode = frame.groupby("episode")
    columns = {"task": by_episode.task.first(), "success": by_episode.success.first()}
    risk = by_episode.risk.apply(numpy.array)
    assert auc_of({**columns, "risk": risk}) == auc
    with pytest.raises(timertrap.Refusal, match="different indexes"):
        timertrap.report({**columns, "risk": risk[::-1]})
    with pytest.raises(timertrap.Refusal, match="different indexes"):
        timertrap.report({**dict(frame.items()), "risk": frame.risk[::-1]})


def test_a_frame_s_cells_are_read_as_an_episode_s_are(episodes, auc):
    cells = [{**own, "risk": numpy.array([own["risk"]]), "pose": numpy.ones((len(own["risk"]), 2))} for own in episodes]
    with pytest.warns(UserWarning, match="Left out.*: pose"):
        assert auc_of(pandas.DataFrame(cells)) == auc


def test_joined_and_filtered_frames_keep_their_own_time(frame, auc):
    for key in ("task", "episode"):
        joined = pandas.concat(own.reset_index(drop=True) for _, own in frame.groupby(key))
        report = timertrap.report(joined[joined.time != 5])
        assert (report["monitorNames"], report["monitors"]["risk"]["ranking"]["auc"]) == (["risk", "timer"], auc)


def test_dates_under_an_unknown_name_are_asked_about(frame):
    with pytest.raises(timertrap.Question, match="logged_at"):
        timertrap.report(frame.assign(logged_at=dated(frame)).set_index("logged_at").drop(columns="time"))
