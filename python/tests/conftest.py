import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
# check.sh takes Node off the path, so that the package cannot lean on it.
NODE = os.environ.get("NODE") or shutil.which("node")


@pytest.fixture(scope="session")
def samples():
    """The folder of the simulated sample runs."""
    return CHECKOUT / "sample-runs"


@pytest.fixture(scope="session")
def frozen():
    """What 0.2.0 wrote. src/export/frozen.test.ts says what the files hold."""
    return CHECKOUT / "src/export/fixtures/0.2.0"


@pytest.fixture(scope="session")
def command():
    """Runs the checkout's built command on Node, and returns what it printed: parsed, if given --json."""

    def run(*args):
        done = subprocess.run(
            [NODE, CHECKOUT / "dist/cli/timertrap.js", *map(str, args)], capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in args else done.stdout

    return run


@pytest.fixture
def episodes():
    """Simulated. Each task's shortest success ends at step 3, so only the first four scores of an episode rank."""
    random = Random(7)
    made = []
    for number in range(40):
        success = number % 5 < 3
        length = (4 if number < 2 else random.randint(4, 9)) if success else 12
        risk = [random.random() + (0 if success else 0.2) for _ in range(length)]
        made.append({"task": ["lift", "pour"][number % 2], "episode": number, "success": success, "risk": risk})
    return made


@pytest.fixture
def auc(episodes):
    """The ranking of `episodes`, pair by pair."""
    failures, successes = ([own for own in episodes if own["success"] == wanted] for wanted in (False, True))
    wins = [max(f["risk"][:4]) > max(s["risk"][:4]) for f in failures for s in successes if f["task"] == s["task"]]
    return pytest.approx(sum(wins) / len(wins), abs=1e-12)


@pytest.fixture
def frame(episodes):
    """`episodes` with a row for each sample."""
    import pandas

    return pandas.DataFrame(
        {**episode, "time": time, "risk": risk} for episode in episodes for time, risk in enumerate(episode["risk"])
    )
