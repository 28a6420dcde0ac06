import json
import math
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from timertrap import log as log_module
from timertrap.log import Log


def records(log):
    return [json.loads(line) for line in log.path.read_text().splitlines()]


def finish(episode, scores, success=False):
    for score in scores:
        episode.step(score)
    episode.end(success)


def ranking_by_pairs(episodes):
    """Of (task, failed, times, scores): pair by pair within tasks, up to each task's shortest success."""
    wins = []
    for task in {task for task, *_ in episodes}:
        own = [episode[1:] for episode in episodes if episode[0] == task]
        cutoff = min((times[-1] for failed, times, _ in own if not failed), default=0)
        peaks = {True: [], False: []}
        for failed, times, scores in own:
            seen = [s for t, s in zip(times, scores, strict=True) if t <= cutoff and not math.isnan(s)]
            peaks[failed].append(max(seen, default=-math.inf))
        wins += [(a > b) + (a == b) / 2 for a in peaks[True] for b in peaks[False]]
    return sum(wins) / len(wins) if wins else None


def test_an_episode_is_one_line_written_at_its_end(tmp_path):
    log = Log(tmp_path / "runs" / "monday", stream="left arm")
    episode = log.episode("pour", 7, split="calibration")
    episode.step(risk=0.5)
    episode.step(risk=math.nan, novelty=2)
    episode.mark_onset()
    episode.step(novelty=True)
    episode.mark_onset()
    assert records(log) == []
    episode.end(False, init_state=3)
    assert log.path == tmp_path / "runs" / "monday" / "episodes.jsonl"
    assert records(log) == [
        {
            **{"timertrap_log": 1, "task": "pour", "split": "calibration", "stream": "left arm", "episode": "7"},
            **{"success": False, "onset": 1, "init_state": "3"},
            **{"time": [0, 1, 2], "risk": [0.5, None, None], "novelty": [None, 2, 1]},
        }
    ]


def test_a_resumed_loop_gets_the_episodes_that_are_lacking(tmp_path):
    for episode in Log(tmp_path).episodes("pour", 4):
        if episode.id != 1:
            finish(episode, [1])
    log = Log(tmp_path)
    assert [episode.id for episode in log.episodes("pour", 6)] == [1, 4, 5]
    assert [episode.id for episode in log.episodes("pour", [0, "x"], split="calibration")] == [0, "x"]
    with pytest.raises(ValueError, match="already has episode '2'"):
        log.episode(" pour ", "2")
    unnamed = [log.episode("pour"), Log(tmp_path).episode("pour")]
    for episode in unnamed:
        finish(episode, [1])
    assert [episode.id for episode in unnamed] == [1, 4]
    log.path.unlink()
    assert [episode.id for episode in log.episodes("pour", 2)] == [0, 1]


def test_a_torn_line_is_lost_and_nothing_else(command, tmp_path):
    log = Log(tmp_path)
    for episode in log.episodes("pour", 3):
        finish(episode, [0.25, episode.id], episode.id == 0)
    whole = log.path.read_bytes()
    last = whole.rindex(b"\n", 0, -1) + 1
    for end in range(last, len(whole)):
        for zeros in (b"", b"\0\0\0")[: 1 if end == len(whole) - 1 else 2]:
            log.path.write_bytes(whole[:end] + zeros)
            if end in (last + 3, last + 60, len(whole) - 2):
                assert command("report", tmp_path, "--json")["counts"]["episodes"] == 2
            for episode in Log(tmp_path).episodes("pour", 3):
                finish(episode, [0.25, episode.id])
            assert log.path.read_bytes() == whole


def test_a_log_of_0_2_0_is_resumed_and_a_newer_one_refused(tmp_path, frozen):
    path, text = tmp_path / "episodes.jsonl", (frozen / "run/episodes.jsonl").read_text()
    path.write_text(text)
    log = Log(path, stream="arm 1")
    assert [[episode.id for episode in log.episodes(task, 10)] for task in ("cup", "lid")] == [[], [9]]
    path.write_text(text.replace('"timertrap_log":1', '"timertrap_log":2'))
    with pytest.raises(ValueError, match=r"line 1: it is in format 2.*newer timertrap"):
        Log(path)


@pytest.mark.parametrize("text", ['{"episode": 1, "score": [1]}', "task,episode\n", '{"episode": 1, "sco'])
def test_a_file_of_another_writer_is_left_alone(tmp_path, text):
    (tmp_path / "mine.jsonl").write_text(text)
    with pytest.raises(ValueError, match=r"mine\.jsonl, line 1"):
        Log(tmp_path / "mine.jsonl")
    assert (tmp_path / "mine.jsonl").read_text() == text


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda episode: episode.step([1, 2], time=6), "one number"),
        (lambda episode: episode.step("0.5", time=6), "one number"),
        (lambda episode: episode.step(1, time=5), "must rise"),
        (lambda episode: episode.step(1), "at every sample"),
        (lambda episode: episode.step(Score=1, time=6), "one monitor"),
        (lambda episode: episode.step(**{"env/done": 1}, time=6), "another meaning"),
        (lambda episode: episode.end("False"), "true or false"),
        (lambda episode: episode.end(0.5), "true or false"),
        (lambda episode: episode.end(False, onset=9), "run from 5.0 to 5.0"),
    ],
)
def test_a_slip_is_refused_and_spoils_nothing(tmp_path, slip, cause):
    log = Log(tmp_path)
    episode = log.episode("pour")
    episode.step(1, time=5)
    with pytest.raises((TypeError, ValueError), match=cause):
        slip(episode)
    episode.end(True)
    assert [(record["time"], record["score"]) for record in records(log)] == [([5], [1])]
    with pytest.raises(ValueError, match="has ended"):
        episode.step(1, time=6)


def test_no_monitor_can_take_the_name_of_a_role(tmp_path):
    roles = (Path(__file__).parents[2] / "src/run/roles.ts").read_text().split("satisfies")[0]
    names = set(re.findall(r'"(\w+)"', roles)) - {"time"}
    assert len(names) > 40
    for name in names:
        with pytest.raises(ValueError, match="another meaning"):
            Log(tmp_path).episode("pour").step(**{name.upper(): 1})


class Tensor:
    """As much of a torch tensor as Log relies on."""

    def __init__(self, value):
        self.value = value
        self.shape = (len(value),) if isinstance(value, list) else ()
        self.ndim = len(self.shape)

    def item(self):
        return self.value[0] if self.ndim else self.value

    def tolist(self):
        return self.value

    def __len__(self):
        return len(self.value)

    def __iter__(self):
        return map(Tensor, self.value)


def test_arrays_and_tensors_are_read_as_their_values(tmp_path):
    np = pytest.importorskip("numpy")
    log = Log(tmp_path)
    for episode in log.episodes(np.int64(3), np.arange(4, 5)):
        episode.step(a=np.float32(0.5), b=np.array([2]), c=Tensor(3.0), d=Tensor([4.0]), time=np.int32(1))
        episode.end(np.bool_(True))
    for batch in log.batches(np.str_("pour"), Tensor(2), envs=2):
        batch.step(a=np.array([[1.0], [2.0]]), b=Tensor([3.0, 4.0]), time=Tensor(0))
        batch.end(np.ones(2, bool), Tensor([1.0, 0.0]))
    assert [[record[key] for key in ("task", "episode", "success", "a", "b")] for record in records(log)] == [
        ["3", "4", True, [0.5], [2]],
        ["pour", "0", True, [1], [3]],
        ["pour", "1", False, [2], [4]],
    ]


@pytest.mark.parametrize("autoreset", ["next-step", "same-step", None])
def test_vector_environments_log_each_episode_whole_and_no_padding(tmp_path, autoreset):
    log, rng, envs = Log(tmp_path), random.Random(1), 3
    vectors = [log.vector("pour", 11, envs=envs, autoreset=autoreset)] if autoreset else log.batches("pour", 11, envs=3)
    for vector in vectors:
        # An episode of length n scores n, n - 1, … 1. What follows its end scores 0 or less.
        left = [rng.randint(1, 6) for _ in range(envs)]
        lengths = left[:]
        while vector:
            vector.step(left=left, of=lengths)
            vector.end([n == 1 for n in left], [n % 2 for n in lengths])
            left = [n - 1 for n in left]
            for env in range(envs):
                if left[env] == {"same-step": 0, "next-step": -1}.get(autoreset):
                    left[env] = lengths[env] = rng.randint(1, 6)
    assert sorted(int(record["episode"]) for record in records(log)) == list(range(11))
    for record in records(log):
        length = int(record["of"][0])
        assert (record["left"], record["success"]) == (list(range(length, 0, -1)), length % 2 == 1)


LOOP = """
import random, sys
from log import Log

def rollout(task, number):
    rng = random.Random(f"{task} {number}")
    failed = rng.random() < 0.4
    return failed, [rng.gauss(failed * 0.3, 1) for _ in range(400 if failed else rng.randint(100, 300))]

if __name__ == "__main__":
    log = Log(sys.argv[1])
    print(flush=True)
    for task in sys.argv[2:]:
        for episode in log.episodes(task, 60):
            failed, scores = rollout(task, episode.id)
            for score in scores:
                episode.step(risk=score)
            episode.end(not failed)
"""


def test_loops_that_share_a_log_and_are_killed_at_random_leave_the_whole_run(command, tmp_path):
    rng, kills = random.Random(2), 0
    shares = [["pour", "stack"], ["wipe"]]
    env = {**os.environ, "PYTHONPATH": str(Path(log_module.__file__).parent)}
    while shares:
        start = [sys.executable, "-c", LOOP, tmp_path]
        loops = [subprocess.Popen([*start, *tasks], env=env, stdout=subprocess.PIPE) for tasks in shares]
        for loop in loops:
            loop.stdout.readline()
        time.sleep(rng.uniform(0, 0.02 + kills / 1000))
        for loop in loops:
            loop.kill()
            loop.communicate()
            assert loop.returncode in (0, -9)
        shares = [tasks for tasks, loop in zip(shares, loops, strict=True) if loop.returncode != 0]
        kills += len(shares)
    assert kills > 0

    module = {"__name__": "loop"}
    exec(LOOP.replace("from log import Log", ""), module)
    rollouts = [(task, *module["rollout"](task, number)) for task in ("pour", "stack", "wipe") for number in range(60)]
    report = command("report", tmp_path, "--json")
    assert report["counts"]["episodes"] == 180
    expected = ranking_by_pairs([(task, failed, range(len(scores)), scores) for task, failed, scores in rollouts])
    assert report["monitors"]["risk"]["ranking"]["auc"] == pytest.approx(expected, abs=1e-12)


TASKS = ["pour", 7, "007", "π₀ stack", 'say "hi"]}', "a,b\nc", "null", "Infinity", "test", "[1, 2]", "1 2", 10**18]
OTHER_MONITORS = ["timer", "reward", "risk_threshold", "alarm", "x", "valid", "a/b", "seed", "count", "truncated"]


def odd_loop(folder, rng):
    """Logs a run with the habits that the audit asks about, and gives its test episodes."""
    habits = {
        habit
        for habit in ("flat ends", "copies", "streams", "breaks off", "early onsets", "holes", "tiny", "late", "level")
        if rng.random() < 0.3
    }
    clock = rng.choice([None, None, "steps", "seconds", "shares"])
    name = rng.choice(["score", "risk", "my monitor"])
    others = rng.sample(OTHER_MONITORS, rng.randint(0, 2))
    tasks, tested = rng.sample(TASKS, rng.randint(1, 3)), []
    for stream in ["easy", "hard"] if "streams" in habits else ["all"]:
        log = Log(folder, stream=stream)
        for task in tasks:
            ids = rng.choice([rng.randint(1, 3), 30, [f"{kind}_{n}" for kind in "ab" for n in range(15)]])
            for split in ["test", *rng.sample(["calibration", "train"], rng.randint(0, 2))]:
                for episode in log.episodes(task, ids, split=split):
                    own = random.Random(rng.randint(0, 5)) if "copies" in habits else rng
                    failed = own.random() < (0.85 if stream == "hard" or str(episode.id)[0] == "a" else 0.3)
                    count = 40 if failed or "level" in habits else own.randint(10, 40)
                    count = own.randint(2, 20) if "breaks off" in habits and own.random() < 0.1 else count
                    count = own.randint(0, 2) if "tiny" in habits else count
                    scores = [own.gauss(failed + (stream == "hard"), 1) for _ in range(count)]
                    if "flat ends" in habits and not failed:
                        scores[count // 2 :] = [0.0] * (count - count // 2)
                    if "holes" in habits:
                        scores[:-1] = [own.choice([s, s, math.nan, math.inf]) for s in scores[:-1]]
                    start = own.choice([0, 0, 0, 5]) if "late" in habits and count > 20 else 0
                    unit = {"steps": 8, "seconds": 0.05, "shares": 1 / max(1, count - 1)}.get(clock, 1)
                    times = [(i + start * bool(clock)) * unit for i in range(count)]
                    for i, score in enumerate(scores):
                        more = {other: rng.choice([0, 1, i, rng.random()]) for other in others if rng.random() < 0.9}
                        episode.step(**{name: score}, **more, time=times[i] if clock else None)
                        if i == (1 if "early onsets" in habits else 25):
                            episode.mark_onset()
                    if rng.random() < 0.03 and tested:
                        continue
                    episode.end(not failed, init_state=rng.choice([None, None, 1, "left"]))
                    if split == "test":
                        tested.append((task, failed, times or [0], scores or [math.nan]))
    return name, tested


FIRST_SEED = int(os.environ.get("LOOP_SEED", "0"))


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + int(os.environ.get("LOOP_RUNS", "25"))))
def test_whatever_the_loop_does_its_log_opens_with_no_question(command, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    name, tested = odd_loop(tmp_path, random.Random(seed))
    report = command("report", tmp_path, "--json")
    counts = report["counts"]
    assert (counts["episodes"], counts["failures"]) == (len(tested), sum(failed for _, failed, *_ in tested))
    if any(not math.isnan(score) for *_, scores in tested for score in scores):
        assert report["monitors"][name]["ranking"]["auc"] == pytest.approx(ranking_by_pairs(tested), abs=1e-12)
