"""A frozen record that pydantic checks, but whose model is made only when it is first used.

A run of the program uses one verb in a hundred, and merely declaring a model takes a millisecond.
"""

from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, Self, dataclass_transform, get_origin

from pydantic import BaseModel, ConfigDict, create_model
from pydantic.fields import FieldInfo


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
class Form:
    """Its fields are its annotations, as in a dataclass."""

    __hash__: ClassVar[Any]  # or mypy would not let the class itself be a key of a cache

    def __init__(self, **given: Any) -> None:
        vars(self).update(vars(_model(type(self)).model_validate(given)))

    @classmethod
    def fields(cls) -> dict[str, FieldInfo]:
        return _model(cls).model_fields

    def but(self, **changes: Any) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **changes)
        return twin

    def stated(self) -> dict[str, Any]:
        """The fields that are not at their defaults."""
        fields = self.fields()
        return {name: value for name, value in vars(self).items() if value != fields[name].default}

    def as_json(self) -> dict[str, Any]:
        """Likewise, as they are stored."""
        model = _model(type(self)).model_construct(**vars(self))
        return model.model_dump(mode="json", exclude_defaults=True)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} never changes. Use: but({name}=...)")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.stated()})"


@cache
def _model(form: type[Form]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for base in reversed(form.__mro__):
        for name, annotation in get_annotations(base).items():
            origin: object = get_origin(annotation)
            if origin is not ClassVar:
                fields[name] = annotation, vars(base).get(name, ...)
    return create_model(form.__name__, __config__=ConfigDict(extra="forbid"), **fields)
