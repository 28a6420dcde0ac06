import csv
import json
import math
import random
import shutil
import statistics
import subprocess
import sys

import pytest

from timertrap import alarm as alarm_module
from timertrap.alarm import Alarm

NAN = math.nan


def saved(steps=None, **monitor):
    return {"format": 1, "monitor": {"name": "m", **monitor}, "alpha": 0.1, "successes": 9, **(steps or constant(1))}


def constant(value):
    return {"all": {"times": [0], "values": [value]}}


def first_alarm(alarm, scores, times=None, task=None):
    alarm.reset(task)
    raised = [alarm.step(score, times and times[i]) for i, score in enumerate(scores)]
    assert raised == sorted(raised), "an alarm stays raised"
    assert raised[-1] == (alarm.raised_at is not None)
    return alarm.raised_at


@pytest.mark.parametrize(
    ("monitor", "limit", "scores", "expected"),
    [
        ({}, 1, [0, 1, 1.5, 0], 2),
        ({}, 1, [1, None, NAN], None),
        ({}, 1, [-math.inf, math.inf], 1),
        ({"direction": "lower"}, 1, [2, 1, NAN, 0.5], 3),
        ({"transform": "cumsum"}, 3, [1, NAN, 2, None, 0.5], 4),
        ({"transform": "cumsum", "direction": "lower"}, 1, [NAN, 2, -1, -1], 3),
        # The missing score takes a place, so 2 and 2 never share a window of two.
        ({"transform": {"sum": 2}}, 3, [2, NAN, 2, 1, 2.5], 4),
        ({"transform": {"sum": 2}}, 3, [-math.inf, 5, 0], 2),
        # Added from the left this is 0.6000000000000001; sum() makes it 0.6.
        ({"transform": {"sum": 3}}, 0.6, [0.1, 0.2, 0.3], 2),
    ],
)
def test_worked_examples(monitor, limit, scores, expected):
    alarm = Alarm(saved(constant(limit), **monitor))
    assert [first_alarm(alarm, scores) for _ in range(2)] == [expected] * 2


def test_a_band_takes_the_last_value_that_has_begun_and_needs_the_time():
    alarm = Alarm(saved({"all": {"times": [0, 2.5], "values": [5, 1]}}))
    assert first_alarm(alarm, [4, 4, 4], [-1, 2.4, 2.5]) == 2.5
    with pytest.raises(ValueError, match="Pass time="):
        alarm.step(0)
    with pytest.raises(ValueError, match=r"Call reset\(\) when"):
        alarm.step(0, time=0)


def test_no_task_gets_another_ones_threshold():
    alarm = Alarm(saved({"tasks": {"3": constant(1)["all"], "pour": constant(5)["all"]}}))
    with pytest.raises(ValueError, match="for each task"):
        alarm.step(0)
    assert [first_alarm(alarm, [2], task=task) for task in (3, "pour")] == [0, None]
    with pytest.raises(ValueError, match="none for 'lift'"):
        alarm.reset("lift")
    with pytest.raises(ValueError, match="for each task"):
        alarm.step(0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(saved())[:-9], "not valid JSON"),
        ("[]", "cannot be used"),
        ('{"format": 1}', "lacks 'monitor'"),
        (json.dumps({**saved(), "format": 2}), "format is 2"),
        (json.dumps(saved(direction="low")), "direction is 'low'"),
        (json.dumps(saved(transform="mean")), "transform is 'mean'"),
        (json.dumps(saved(transfrom="cumsum")), "unknown key 'transfrom'"),
        (json.dumps(saved(constant(NAN))), "all finite"),
        (json.dumps(saved({"all": {"times": [1], "values": [1]}})), "start at 0"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "limit.json").write_text(text)
    with pytest.raises(ValueError, match=rf"limit\.json.*{cause}"):
        Alarm.load(tmp_path / "limit.json")


def test_the_one_file_works_alone(tmp_path):
    shutil.copy(alarm_module.__file__, tmp_path)
    (tmp_path / "threshold.json").write_text(json.dumps(saved()), encoding="utf-8-sig")
    script = "from alarm import Alarm; a = Alarm.load('threshold.json'); print(a.step(1), a.step(2))"
    printed = subprocess.check_output([sys.executable, "-ES", "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["False", "True"]


def simulated_episodes(seed):
    """Coarse scores, so that many sums tie with a threshold, at irregular times and with holes."""
    rng = random.Random(seed)
    for task, offset in (("pour", 0), ("stack", 0.3)):
        for number in range(120):
            failed = rng.random() < 0.3
            count = 30 if failed else rng.randint(12, 25)
            times = [round(0.1 * i + rng.choice([0, 0.03]), 2) for i in range(count)]
            scores = [
                NAN if rng.random() < 0.1 else round(offset + rng.gauss(0, 0.2 + failed * i / 60), 1)
                for i in range(count)
            ]
            yield task, number, "calibration" if number % 2 else "test", failed, times, scores


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize(
    ("transform", "rule", "scope"),
    [
        (None, "constant", "all"),
        (None, "band", "task"),
        ("cumsum", "constant", "task"),
        ("cumsum", "band", "all"),
        ({"sum": 4}, "constant", "all"),
        ({"sum": 4}, "band", "task"),
    ],
)
def test_a_replay_raises_the_reports_alarms(command, tmp_path, direction, transform, rule, scope):
    run = tmp_path / "run"
    run.mkdir()
    monitor = {"name": "m", "direction": direction, **({"transform": transform} if transform else {})}
    (run / "run.json").write_text(json.dumps({"format": 1, "origin": "simulated", "monitors": [monitor]}))
    episodes = list(simulated_episodes(f"{direction} {transform} {rule}"))
    with open(run / "steps.csv", "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["task", "episode", "split", "failed", "onset", "time", "m"])
        for *key, failed, times, scores in episodes:
            # With every onset at the end, the median lead tells when the alarms came.
            rows.writerows([*key, failed, times[-1] if failed else "", *row] for row in zip(times, scores, strict=True))
    settings = ["--alpha", "0.3", "--rule", rule, "--scope", scope]
    command("calibrate", run, *settings, "-o", tmp_path / "threshold.json")
    figures = command("report", run, *settings, "--json")["monitors"]["m"]

    alarm = Alarm.load(tmp_path / "threshold.json")
    alarms = {True: [], False: []}
    for task, _, split, failed, times, scores in episodes:
        if split == "test":
            alarms[failed].append((first_alarm(alarm, scores, times, task), times[-1]))
    raised = {failed: sum(time is not None for time, _ in own) for failed, own in alarms.items()}
    assert (raised[True], raised[False]) == (figures["alarms"]["caught"], figures["alarms"]["falseAlarms"])
    assert 0 < raised[False] < len(alarms[False])
    leads = [-math.inf if time is None else end - time for time, end in alarms[True]]
    assert sum(lead > 0 for lead in leads) == figures["lead"]["forecast"]
    middle = statistics.median(leads)
    assert figures["lead"]["median"] == (None if middle == -math.inf else pytest.approx(middle))


def test_the_thresholds_of_0_2_0_alarm_as_they_did(frozen):
    by_task, band = (Alarm.load(frozen / f"threshold-{name}.json") for name in ("tasks", "band"))
    assert [first_alarm(by_task, [8, 8.5, 18, 18.5], task=task) for task in ("cup", "lid")] == [1, 3]
    # The band stands at 18 at time 2, and near 13.3 otherwise.
    assert first_alarm(band, [13, 13, 17, 14], times=[0, 1, 2, 3]) == 3
