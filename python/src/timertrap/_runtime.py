"""Finds the JavaScript runtime on which the built command runs."""

import functools
import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SCRIPTS = Path(__file__).parent / "_built" / "cli"

OLDEST = {"deno": (2, 8), "node": (20, 19)}

# No project of the user's has a say, and no module is fetched.
DENO_FLAGS = ["run", "--allow-all", "--quiet", "--no-config", "--no-lock", "--no-remote", "--no-npm"]


def _candidates() -> Iterator[tuple[str, str]]:
    with suppress(ImportError, FileNotFoundError):
        from deno import find_deno_bin

        yield "deno", find_deno_bin()
    # A notebook's kernel often runs in an environment that was never activated.
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    for name in OLDEST:
        if path := shutil.which(name, path=folders):
            yield name, path


def _version(path: str) -> tuple[int, ...]:
    """Empty for a program that does not start, such as one built for a newer C library."""
    try:
        printed = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return ()
    return tuple(map(int, re.findall(r"\d+", printed)[:2]))


@functools.cache
def _runtime() -> list[str]:
    unfit = []
    for name, path in _candidates():
        if _version(path) >= OLDEST[name]:
            return [path, *DENO_FLAGS] if name == "deno" else [path]
        unfit.append(f" {path} is too old, or does not start.")
    wanted = " or ".join(f"{name.title()} {major}.{minor}" for name, (major, minor) in OLDEST.items())
    raise RuntimeError(f"timertrap needs {wanted}, or a later one.{''.join(unfit)} Run: pip install --upgrade deno")


def command_line(script: str) -> list[str]:
    if not SCRIPTS.is_dir():
        raise RuntimeError("This is timertrap's source, with nothing built. Install the wheel from: npm run wheel")
    return [*_runtime(), str(SCRIPTS / script)]


def environment() -> dict[str, str]:
    return {**os.environ, "DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
