"""One call of the built library, in a process of its own. src/cli/python/request.ts reads what is sent."""

import json
import warnings
from collections.abc import Mapping
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import IO, Any, cast

from ._errors import Caution, refusal_from
from ._plain import json_bytes
from ._runtime import command_line, environment
from ._sources import Part, parts_of


def _request(name: str, parts: list[Part], options: Mapping[str, object]) -> list[bytes | memoryview]:
    """A line of JSON, then the bytes that it points into."""
    attachments: list[memoryview] = []
    edges = [0]

    def pointing(value: object) -> object:
        if isinstance(value, memoryview):
            attachments.append(value)
            edges.append(edges[-1] + value.nbytes)
            return edges[-2:]
        if isinstance(value, dict):
            return {key: pointing(inner) for key, inner in value.items()}
        return [pointing(inner) for inner in value] if isinstance(value, list) else value

    return [json_bytes({"call": name, "parts": pointing(parts), "options": options}) + b"\n", *attachments]


def call(name: str, data: object, options: Mapping[str, object]) -> Any:
    """Logs go through a pipe, so nothing is written to disk."""
    notes: list[str] = []
    # It starts while the logs are being packed.
    with Popen(command_line("python.js"), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment()) as process:
        try:
            request = _request(name, parts_of(data, notes), options)
            # `communicate` would write a few kilobytes at a time. Why a pipe broke is told by the exit code.
            with suppress(BrokenPipeError):
                cast(IO[bytes], process.stdin).writelines(request)
            printed, warned = process.communicate()
        finally:
            process.kill()
    said = warned.decode(errors="replace").strip()
    if (code := process.returncode) != 0:
        cause = "It may have run out of memory." if code < 0 else "That is its own fault; please report it."
        raise RuntimeError(f"timertrap stopped with code {code}. {cause}\n{said}")
    reply = json.loads(printed)
    notes += [note if isinstance(note, str) else str(refusal_from(note)) for note in reply["notes"]]
    for note in filter(None, [*notes, said]):
        warnings.warn(note, Caution, stacklevel=3)
    if "refused" in reply:
        raise refusal_from(reply["refused"])
    return reply["value"]
