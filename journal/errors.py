"""What can go wrong. Each error names its cause and the way out, and nothing was appended."""

import re
from collections.abc import Sequence
from typing import Any, TypedDict

MOST_PROBLEMS = 1000  # past this, a file is surely not what it was taken for


# An address that was mistyped or misplaced can be quoted by any error.
# A webhook's address is a key too.
_PASSWORD = re.compile(
    r"(postgres(?:ql)?:/*[^:/@\s]*:|password=|/webhooks/|-post[\s=]+\W?(?=\S*[/.:]\w))\S+",
    re.IGNORECASE,
)
WEBHOOK = re.compile(r"(?<=/webhooks/)\d+/[\w-]+")  # the part of its address that is the key


def has_a_webhook(text: str) -> bool:
    return bool(WEBHOOK.search(text))


def has_a_password(text: str) -> bool:
    return bool(_PASSWORD.search(text))


class Suggestion(TypedDict):
    text: str  # what it would log
    line: str


class JournalError(Exception):
    """The base of every error that the journal raises on purpose."""

    message: str
    hint: str
    suggestions: Sequence[Suggestion] = []
    """For a line that was not taken, exact lines that would be: the likeliest first."""

    def __init__(self, message: str, hint: str) -> None:
        self.suggestions = []
        self.message, self.hint = (_PASSWORD.sub(r"\1***", text) for text in (message, hint))
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling would call the class again, and each kind of error takes other arguments.
        return type(self).__new__, (type(self), self.message), vars(self)


class RefusedError(JournalError):
    """The command is well formed, but the rules or the history do not allow it."""


class NotAllowedError(RefusedError):
    """A player asked for what only the MC, or another PC's player, may log."""


class UsageError(JournalError):
    """The command or file cannot be understood."""


class StorageError(JournalError):
    """The journal cannot be read or written."""


class ProblemsError(JournalError):
    """Several errors in one file, each with its place."""

    problems: list[JournalError]

    @staticmethod
    def of(problems: list[JournalError], message: str, hint: str) -> "ProblemsError":
        refused = any(isinstance(problem, RefusedError) for problem in problems)
        error = (_RefusalsError if refused else _MistakesError)(message, hint)
        error.problems = problems
        return error


class _RefusalsError(ProblemsError, RefusedError):
    pass


class _MistakesError(ProblemsError, UsageError):
    pass


class DamagedError(StorageError):
    def __init__(self, entry: int, how: str) -> None:
        super().__init__(
            f"Entry {entry} is damaged: {how}.",
            "To save every entry that is sound: shadows export jsonl --salvage --out saved.jsonl, "
            "then: shadows -j saved.shadows restore saved.jsonl",
        )
        self.entry = entry


def located(error: JournalError, place: str) -> JournalError:
    """The same error, saying where in a file it arose."""
    error.message = f"{place}: {error.message}"
    error.args = (error.message,)
    return error
