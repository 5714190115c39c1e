"""Who is looking at a page."""

from typing import Literal, NamedTuple

Role = Literal["table", "player", "mc", "newcomer"]  # a newcomer has yet to make their PC


class Viewer(NamedTuple):
    role: Role
    pc: str | None = None
    secrets: bool = False

    @property
    def holder(self) -> str:
        """Whose link it is."""
        return self.pc or self.role
