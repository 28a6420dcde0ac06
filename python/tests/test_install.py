"""The wheel as it is installed, and the runtime that it finds."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from importlib.metadata import requires
from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pandas
import pytest
from conftest import CHECKOUT, NODE

import timertrap

DENO = shutil.which("deno")


def run(*args, **options):
    return subprocess.run(list(map(str, args)), capture_output=True, text=True, **options)


def with_only(folder, *args):
    """Runs Python with nothing on its paths but this folder."""
    return run(sys.executable, *args, env={"PATH": str(folder), "PYTHONPATH": str(folder), "HOME": str(folder)})


def test_it_is_installed_outside_the_checkout_beside_deno_and_no_node():
    assert CHECKOUT not in Path(timertrap.__file__).parents
    assert (shutil.which("node"), DENO is None) == (None, False)
    assert requires("timertrap") == ["deno>=2.8"]


def test_the_command(samples, command, tmp_path):
    # A project of the user's must have no say.
    for name in ("package.json", "deno.json"):
        (tmp_path / name).write_text("{ broken")
    assert run("timertrap", "report", samples / "arm", cwd=tmp_path).stdout == command("report", samples / "arm")
    assert run("timertrap", "report", "nowhere").returncode == 1
    assert run("timertrap", "report", "--nothing").returncode == 2


def test_a_log_that_is_read_by_threads(frame, auc, tmp_path):
    # Each copy is two more tasks. Shifting their scores keeps them from being taken for copies, and moves no ranking.
    log = pandas.concat(frame.assign(task=frame.task + str(n), risk=frame.risk + n) for n in range(600))
    log.to_csv(tmp_path / "log.csv", index=False)
    assert (tmp_path / "log.csv").stat().st_size > 6e6
    assert timertrap.report(tmp_path)["monitors"]["risk"]["ranking"]["auc"] == auc


@pytest.mark.skipif(sys.platform != "linux", reason="The unit of memory is Linux's.")
def test_a_large_file_beside_the_logs_is_not_read(frame, tmp_path):
    frame.to_csv(tmp_path / "log.csv", index=False)
    with open(tmp_path / "policy.ckpt", "wb") as file:
        file.truncate(2**30)
    script = "import resource, sys, timertrap; timertrap.report(sys.argv[1]); print(resource.getrusage(-1).ru_maxrss)"
    assert int(run(sys.executable, "-c", script, tmp_path).stdout) * 1024 < 2**29


def test_the_deno_package_comes_first(tmp_path):
    (tmp_path / "deno.py").write_text(f"def find_deno_bin(): return {DENO!r}")
    assert with_only(tmp_path, "-m", "timertrap", "--version").stdout.count(".") == 2


def test_node_serves_where_deno_is_too_old(samples, command, tmp_path):
    (tmp_path / "deno").write_text("#!/bin/sh\necho deno 1.46.3")
    (tmp_path / "deno").chmod(0o755)
    script = "import json, sys, timertrap; print(json.dumps(timertrap.report(sys.argv[1])))"
    said = with_only(tmp_path, "-c", script, samples / "arm").stderr
    assert f"{tmp_path / 'deno'} is too old" in said and "pip install --upgrade deno" in said
    os.symlink(NODE, tmp_path / "node")
    printed = with_only(tmp_path, "-c", script, samples / "arm").stdout
    assert json.loads(printed) == command("report", samples / "arm", "--json")


def test_importing_it_loads_only_the_standard_library():
    script = "import sys; known = set(sys.modules); import timertrap; print(*set(sys.modules) - known)"
    loaded = {name.partition(".")[0] for name in run(sys.executable, "-c", script).stdout.split()}
    assert loaded - sys.stdlib_module_names == {"timertrap"}


def test_open_serves_the_page_and_the_run_until_ctrl_c(samples):
    arguments = ["timertrap", "open", samples / "arm", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            site, path = next(
                filter(None, (re.search(r"(http:\S+)#run=(\S+)", line) for line in server.stdout))
            ).groups()
            get = build_opener(ProxyHandler({})).open
            assert b'id="root"' in get(site).read()
            archive = ZipFile(BytesIO(get(site + path).read()))
            assert archive.read("arm/episodes.csv") == (samples / "arm/episodes.csv").read_bytes()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
