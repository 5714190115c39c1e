"""Copying the state, field by field, as its types say.

`deepcopy` would do, but every correction copies the whole cast, and it is fifty times slower.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import is_dataclass
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from journal.domain.follow_up import Data
from journal.domain.marks import annotations_of

Copier = Callable[[Any], Any]


@cache
def is_frozen(annotation: Any) -> bool:
    """Whether nothing of this type can change in place, so that copies may share it."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return is_frozen(parts[0])
    if origin in (tuple, frozenset, Union, UnionType):
        return all(map(is_frozen, parts))
    if isinstance(annotation, type) and issubclass(annotation, Data):
        return True
    if hasattr(annotation, "_fields"):
        return all(map(is_frozen, annotations_of(annotation).values()))
    return origin is Literal or annotation in (str, int, float, bool, date, NoneType, ...)


@cache
def copier(annotation: Any) -> Copier:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return copier(parts[0])
    if origin in (dict, list, set) and is_frozen(parts[-1]):
        return vars(origin)["copy"]  # type: ignore[no-any-return]
    if origin is dict:
        copy = copier(parts[1])
        return lambda values: {key: copy(value) for key, value in values.items()}
    if isinstance(annotation, type) and is_dataclass(annotation):
        return _record_copier(annotation)
    return deepcopy


def _record_copier(record: type) -> Copier:
    changing = [(n, copier(a)) for n, a in annotations_of(record).items() if not is_frozen(a)]

    def copy(original: Any) -> Any:
        twin: Any = object.__new__(record)
        fields = twin.__dict__ = original.__dict__.copy()
        for name, copy_field in changing:
            fields[name] = copy_field(fields[name])
        return twin

    return copy
