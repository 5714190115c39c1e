"""A stand-in for Discord's webhooks on loopback, with the limits that its documentation gives."""

import json
import re
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Lock, Thread
from urllib.parse import parse_qs, urlsplit

TOKEN = "k3y-0f-the-h00k"
_ROUTE = re.compile(r"/api/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


class Discord:
    def __init__(self):
        self.messages = {}  # by id: the webhook, the thread and the text
        self.webhooks = {"1", "2"}
        self.requests = []  # each with its method and the status that it got
        self.ever = []  # every text that was ever sent
        self.offences = []  # what a well-behaved client never does
        self.limit = None  # so many requests in so many seconds
        self.failing = None  # a status to give to everything
        self.delay = 0  # seconds between doing a thing and answering
        self._ids, self._lock, self._times, self._blocked_until = count(1000), Lock(), [], 0
        self._server, self.port = None, 0
        self.up()

    def address(self, webhook=1, query=""):
        return f"http://127.0.0.1:{self.port}/api/webhooks/{webhook}/{TOKEN}{query}"

    def channel(self, webhook=1, thread=None):
        with self._lock:
            return [text for *at, text in self.messages.values() if at == [str(webhook), thread]]

    def until(self, texts, **where):
        deadline = time.monotonic() + 30
        while self.channel(**where) != texts and time.monotonic() < deadline:
            time.sleep(0.02)
        assert self.channel(**where) == texts

    def up(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _handler(self))
        self._server.handle_error = lambda *_: None  # a client that gave up has hung up
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def down(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def answer(self, method, path, body):
        with self._lock:
            status, answer = self._answer(method, urlsplit(path), body)
            self.requests.append((method, status))
        time.sleep(self.delay)
        return status, answer

    def _answer(self, method, url, body):
        route, query = _ROUTE.fullmatch(url.path), parse_qs(url.query)
        if self.failing:
            return self.failing, {"message": "Trouble", "code": 0}
        if not route:
            return 200, "<!doctype html><title>Discord</title>"
        if route[1] not in self.webhooks:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if route[2] != TOKEN:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if wait := self._wait():
            return 429, {"message": "Rate limited", "retry_after": wait, "global": False}
        place = [route[1], query.get("thread_id", [None])[0]]
        if route[3] and list(self.messages.get(route[3], ())[:2]) != place:
            return 404, {"message": "Unknown Message", "code": 10008}
        if method == "GET":
            return 200, {"id": route[1]}
        if method == "DELETE":
            del self.messages[route[3]]
            return 204, None
        text = body.get("content", "")
        if not text.strip() or len(text.encode("utf-16-le")) > 4000:
            self.offences.append("a message that is empty or too long")
            return 400, {"message": "Invalid Form Body", "code": 50035}
        if "forbidden" in text:
            return 400, {"message": "Blocked by AutoMod", "code": 200000}
        if body.get("allowed_mentions") != {"parse": []}:
            self.offences.append("a message that could ping someone")
        message = route[3] or str(next(self._ids))
        self.messages[message] = (*place, text)
        self.ever.append(text)
        is_waiting = route[3] or query.get("wait") == ["true"]
        return (200, {"id": message, "content": text}) if is_waiting else (204, None)

    def _wait(self):
        now = time.monotonic()
        if now < self._blocked_until - 0.01:
            self.offences.append("a request before retry_after was up")
        if self.limit:
            most, seconds = self.limit
            self._times = [then for then in self._times if then > now - seconds]
            if len(self._times) >= most:
                self._blocked_until = self._times[0] + seconds
                return round(self._blocked_until - now + 0.001, 3)
            self._times.append(now)
        return 0


def _handler(discord):
    class Handler(BaseHTTPRequestHandler):
        def handle_it(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, answer = discord.answer(self.command, self.path, json.loads(body or "{}"))
            text = answer if isinstance(answer, str) else json.dumps(answer) if answer else ""
            self.send_response(status)
            self.send_header("content-length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST = do_PATCH = do_DELETE = handle_it  # noqa: N815

        def log_message(self, *_):
            pass

    return Handler
