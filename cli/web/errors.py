"""An error that has a status of its own."""

from journal import JournalError


class HttpError(JournalError):
    def __init__(self, status: int, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.status = status
