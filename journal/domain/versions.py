"""A stored event or command names its kind and its version, as in `harm_suffered.v2`."""

from collections.abc import Callable, Sequence
from typing import Any

Upcaster = Callable[[dict[str, Any]], dict[str, Any]]


def topic_for(name: str, upcasters: Sequence[Upcaster]) -> str:
    """Of today's version."""
    return f"{name}.v{len(upcasters) + 1}"


def name_in(topic: str) -> str:
    return topic.rpartition(".v")[0]


def upcasters_from(topic: str, upcasters: Sequence[Upcaster]) -> Sequence[Upcaster]:
    """Those that bring its version up to today's. A version that we lack is a LookupError."""
    versions = {str(done + 1): done for done in range(len(upcasters) + 1)}
    return upcasters[versions[topic.rpartition(".v")[2]] :]
