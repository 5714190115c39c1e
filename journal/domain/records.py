"""One way to change a record, be it a dataclass, a named tuple or a model."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel


def changed(record: Any, changes: dict[str, Any]) -> Any:
    if isinstance(record, tuple):
        return record._replace(**changes)  # type: ignore[attr-defined]
    if isinstance(record, BaseModel):
        return record.model_copy(update=changes)
    return replace(record, **changes)
