"""Input that cannot give a trustworthy number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ._keywords import Keywords, as_keyword


@dataclass(frozen=True)
class Answer:
    """One way to read the logs. Lay its `keywords` over those of the call that asked."""

    label: str
    examples: list[str]
    keywords: dict[str, Any]

    def __str__(self) -> str:
        passed = ", ".join(f"{keyword}={value!r}" for keyword, value in self.keywords.items())
        return f"{passed}\n      {': '.join(filter(None, [self.label, ', '.join(self.examples)]))}"


class Caution(UserWarning):
    """The figures stand, but whoever uses them should know this."""


class Refusal(ValueError):
    """Each of `problems` has a message and a remedy, and its file, place and column where those are known."""

    def __init__(self, message: str, problems: Sequence[dict[str, str]] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)


class Question(Refusal):
    """The logs can be read in ways that give different figures. `answers` has them, the likeliest first."""

    def __init__(self, message: str, problems: Sequence[dict[str, str]] = (), answers: Sequence[Answer] = ()) -> None:
        super().__init__(message, problems)
        self.answers = list(answers)


def _in_python_terms(message: str) -> str:
    """Remedies speak of run.json and of flags, and a caller has keywords."""
    message = message.replace("give --force", "pass force=True")
    named = [as_keyword(key) for key in re.findall(r'"(\w+)"', message)]
    keywords = [f"{name}=" for name in dict.fromkeys(named) if name in Keywords.__annotations__]
    if "run.json" not in message:
        return message
    return f"{message}\nThe keys of run.json are keywords here, such as {', '.join(keywords or ['columns='])}"


def refusal_from(refused: dict[str, Any]) -> Refusal:
    question = refused["question"]
    if question is None:
        return Refusal(_in_python_terms(refused["message"]), refused["problems"])
    answers = [
        Answer(own["label"], own["examples"], {as_keyword(key): value for key, value in own["options"].items()})
        for own in question["answers"]
    ]
    lines = [refused["message"], "", f"{question['text']} Pass one of:", *(f"  {answer}" for answer in answers)]
    return Question("\n".join(lines), refused["problems"], answers)
