"""The real server on loopback, for tests."""

import json
import subprocess
from contextlib import contextmanager
from io import StringIO

import httpx

from cli.screen import Screen
from cli.web.server import serving
from tests.table import PROGRAM, environment


class Served:
    def __init__(self, addresses):
        links = addresses["links"]
        self.url = addresses["url"]
        self.links = {"mc": links["mc"], "table": links["table"], **links["players"]}
        self.client = httpx.Client(trust_env=False, timeout=20)

    def get(self, who, route="", **options):
        return self.client.get(self.links[who] + route, **options)

    def log(self, who, line, key=None, route="/log", **options):
        body = {"line": line} | ({"id": key} if key else {})
        return self.client.post(self.links[who] + route, json=body, **options)

    def tap(self, who, verb, answer=None, key=None, /, **fields):
        """As a form on the page does."""
        body = {"command": {"topic": f"{verb}.v1", "data": fields}, "answer": answer, "id": key}
        return self.client.post(f"{self.links[who]}/log?page=1", json=body)

    @contextmanager
    def stream(self, who, route="/events", **options):
        """Gives each event's data as it comes."""
        with self.client.stream("GET", self.links[who] + route, **options) as reply:
            assert reply.status_code == 200
            yield (json.loads(x[6:]) for x in reply.iter_lines() if x.startswith("data: "))


@contextmanager
def served(location="campaign.shadows", port=0, url=None, *, new_links=False):
    screen = Screen(StringIO(), StringIO())
    with serving(location, screen, "127.0.0.1", port, url, new_links=new_links) as addresses:
        server = Served(addresses)
        server.terminal = screen.err
        with server.client:
            yield server


@contextmanager
def served_apart(port=0):
    """In a process of its own, which is killed at the end."""
    command = [*PROGRAM, "serve", "--json", "--port", str(port)]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as process:
        try:
            yield Served(json.loads(process.stdout.readline()))
        finally:
            process.kill()
