"""A webhook's three requests. Its address is a key, so no error or log of ours repeats it."""

import logging
import math
import time
from contextlib import suppress
from ipaddress import ip_address
from json import loads
from typing import Any
from urllib.parse import quote

import httpx

from journal import UsageError

CONNECT_SECONDS, ANSWER_SECONDS = 5.0, 10.0
_LONGEST_ANSWER = 100_000  # bytes
_UNKNOWN_WEBHOOK = 10015  # Discord's code, to tell that 404 from the one for a deleted message
_ABOUT_THE_TEXT = (200000, 200001, 240000)  # its codes for what a server's moderation blocks
_OURS = "urban-shadows-journal"


class WebhookError(Exception):
    """Its text ends the sentence "The address ..."."""


class UnreachableError(WebhookError):
    """It may work later."""


class UnansweredError(UnreachableError):
    """The request went out, and may have been carried out."""


class BusyError(WebhookError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"asks us to wait {math.ceil(seconds):,} s")
        self.seconds = seconds


class DeadError(WebhookError):
    """It will never work."""


class RejectedError(WebhookError):
    """It will not take this one message."""


class PuzzlingError(RejectedError):
    """It did not say why, so it may take none."""


def read_address(typed: str) -> str:
    address = typed.strip().strip("<>")
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        is_whole = url.host and (url.port or 0) < 2**16 and len(address.split()) == 1
        if url.scheme in ("http", "https") and is_whole:
            path = url.raw_path.partition(b"?")[0].decode().rstrip("/")  # one spelling for each
            return str(url.copy_remove_param("wait").copy_with(path=path or "/", fragment=None))
    raise UsageError(
        "That is not a web address, which starts with https:// or http://.",
        "In Discord, open the channel's settings, then Integrations and Webhooks. Copy its URL.",
    )


class _WithoutOurRequests(logging.Filter):
    """httpx logs the address of each request, for any program that listens."""

    addresses: set[str] = set()  # noqa: RUF012

    def filter(self, record: logging.LogRecord) -> bool:
        said = record.getMessage()
        return not any(address in said for address in tuple(self.addresses))


logging.getLogger("httpx").addFilter(_WithoutOurRequests())


class Webhook:
    def __init__(self, address: str) -> None:
        url = httpx.URL(address)
        self._path = url.raw_path.partition(b"?")[0].decode().rstrip("/")
        self._url = url  # its `thread_id` goes with every request
        _WithoutOurRequests.addresses.add(f"{url.netloc.decode()}{self._path}")
        self._client: httpx.Client | None = None
        self._is_hanging = False
        self.rest_seconds = 0.0  # that its last answer asked for, before the next request

    def close(self) -> None:
        if self._client:
            self._client.close()

    def post(self, text: str) -> str:
        """Gives the message's id, or nothing if the address gives none."""
        if self._is_hanging:  # each try could add a copy, so first see whether it answers at all
            self._request("GET", self._url)
        status, answer = self._request("POST", self._url.copy_set_param("wait", "true"), text)
        _require_success(status, answer)
        if answer is None:
            raise DeadError("gives a web page, and so is no webhook")
        return str(answer.get("id", ""))

    def edit(self, message: str, text: str) -> bool:
        """Gives whether the message is still there."""
        return self._about(message, "PATCH", text)

    def delete(self, message: str) -> None:
        self._about(message, "DELETE")

    def _about(self, message: str, method: str, text: str | None = None) -> bool:
        url = self._url.copy_with(path=f"{self._path}/messages/{quote(message, safe='')}")
        status, answer = self._request(method, url, text)
        if status == 404 and (answer or {}).get("code") != _UNKNOWN_WEBHOOK:
            return False
        if status in (405, 501):
            raise RejectedError("cannot change its messages")
        _require_success(status, answer)
        return True

    def _request(
        self, method: str, url: httpx.URL, text: str | None = None
    ) -> tuple[int, dict[str, Any] | None]:
        """With an answer of None for a web page."""
        # With no mention allowed, a name such as @everyone pings no one.
        body = None if text is None else {"content": text, "allowed_mentions": {"parse": []}}
        try:
            self._client = self._client or _client_for(url)
            with self._client.stream(method, url, json=body) as response:
                answer = _answer_of(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise UnreachableError("cannot be reached") from None
        except httpx.TimeoutException:
            self._is_hanging = True
            raise UnansweredError("is too slow to answer") from None
        except httpx.HTTPError:
            raise UnansweredError("broke off before it answered") from None
        except (httpx.InvalidURL, OSError, ValueError, ImportError):  # as from a proxy's settings
            raise UnreachableError("cannot be reached with this computer's settings") from None
        self._is_hanging, headers = False, response.headers
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        self.rest_seconds = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
        if response.status_code == 429:
            raise BusyError(_seconds((answer or {}).get("retry_after", headers.get("retry-after"))))
        return response.status_code, answer


def _client_for(url: httpx.URL) -> httpx.Client:
    is_here = url.host == "localhost"
    with suppress(ValueError):
        is_here = ip_address(url.host).is_loopback
    timeout = httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS)
    return httpx.Client(timeout=timeout, trust_env=not is_here, headers={"user-agent": _OURS})


def _answer_of(response: httpx.Response) -> dict[str, Any] | None:
    end, body = time.monotonic() + ANSWER_SECONDS, b""
    for chunk in response.iter_bytes():
        body += chunk
        if time.monotonic() > end:
            raise httpx.ReadTimeout("")
        if len(body) > _LONGEST_ANSWER:
            break
    with suppress(ValueError, RecursionError):
        if isinstance(answer := loads(body), dict):
            return answer
    return None if body.lstrip().startswith(b"<") else {}


def _require_success(status: int, answer: dict[str, Any] | None) -> None:
    if status >= 500 or status == 408:
        raise UnreachableError(f"is out of order (error {status})")
    if status in (400, 413, 422):
        kind = RejectedError if (answer or {}).get("code") in _ABOUT_THE_TEXT else PuzzlingError
        raise kind(f"refused a message (error {status})")
    if status >= 300:
        raise DeadError(f"is wrong, or its webhook was deleted (error {status})")


def _seconds(said: object) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(said))) < math.inf:
            return seconds
    return 1.0
