"""One way to read and change a record, be it a dataclass, a named tuple or a model."""

from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from typing import Any

from pydantic import BaseModel


@cache
def defaults_of(record: Any) -> dict[str, Any]:
    if is_dataclass(record):
        return {f.name: f.default for f in fields(record) if f.default is not MISSING}
    if issubclass(record, BaseModel):
        return {name: f.default for name, f in record.model_fields.items() if not f.is_required()}
    return dict(record._field_defaults)


def changed(record: Any, changes: dict[str, Any]) -> Any:
    if isinstance(record, tuple):
        return record._replace(**changes)  # type: ignore[attr-defined]
    if isinstance(record, BaseModel):
        return record.model_copy(update=changes)
    return replace(record, **changes)
