"""A short stand-in for a text. Vaults and outboxes keep these, so it must never change."""

from hashlib import sha256


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]
