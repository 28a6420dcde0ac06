"""The `timertrap` command."""

import os
import subprocess
import sys

from ._runtime import command_line, environment


def main() -> None:
    try:
        arguments = [*command_line("timertrap.js"), *sys.argv[1:]]
    except RuntimeError as error:
        sys.exit(str(error))
    # Windows cannot replace a process. Elsewhere that hands over signals and the exit code too.
    if os.name == "nt":
        sys.exit(subprocess.call(arguments, env=environment()))
    os.execve(arguments[0], arguments, environment())


if __name__ == "__main__":
    main()
