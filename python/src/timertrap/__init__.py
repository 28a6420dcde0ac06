"""Judge robot failure monitors from logged runs: ranking, false alarms and lead time, each beside a mere timer's."""

from ._api import calibrate, compare, export, figures, report, show, table
from ._errors import Answer, Caution, Question, Refusal
from ._result import Result
from .alarm import Alarm
from .log import Log

__all__ = [
    "Alarm",
    "Answer",
    "Caution",
    "Log",
    "Question",
    "Refusal",
    "Result",
    "calibrate",
    "compare",
    "export",
    "figures",
    "report",
    "show",
    "table",
]
