"""What any program on these libraries must pay to start. The benchmark measures against it."""

import eventsourcing.application
import eventsourcing.sqlite  # noqa: F401
import typer  # noqa: F401
from pydantic import BaseModel


class Roll(BaseModel):
    total: int


Roll(total=7)
