"""The verbs that last all night: the prompt, and the players' page."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Annotated

from cli import locating
from cli.app import App
from cli.verb import Action, Answer, saying
from journal import UsageError
from journal.language.parser import ParsedLine
from journal.language.syntax import Opt
from journal.text import values
from projections.text.writer import Styled

_PORT = 7420
_URL = re.compile(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?(/[\w./~-]*)?", re.I | re.A)


def _read_url(word: str) -> str:
    if not _URL.fullmatch(word):
        raise UsageError(
            f"{values.quoted(word)} is not a web address.", "Give one such as https://city.example"
        )
    return word.rstrip("/")


class _Hosting(Action):
    lan: Annotated[bool, Opt("--lan", "Let in phones on the same Wi-Fi.")] = False
    host: Annotated[
        str | None, Opt("--host", "Listen there; 127.0.0.1 by default.", "ADDRESS", values.name)
    ] = None
    port: Annotated[
        int | None,
        Opt("--port", f"{_PORT} by default; 0 for any.", "N", values.number(0, 65535)),
    ] = None
    url: Annotated[
        str | None, Opt("--url", "The public address of a tunnel or proxy.", "URL", _read_url)
    ] = None
    new_links: Annotated[bool, Opt("--new-links", "Withdraw every link, and make new.")] = False

    def check(self) -> None:
        if self.lan and self.host:
            raise UsageError("--lan and --host do not go together.", "Give one of them.")

    @contextmanager
    def hosting(self, app: App, *, as_json: bool) -> Iterator[None]:
        from cli.web.server import serving

        host = "0.0.0.0" if self.lan else self.host or "127.0.0.1"
        port = _PORT if self.port is None else self.port
        location, screen = locating.existing(app.location), app.screen
        app.close()
        with serving(location, screen, host, port, self.url, new_links=self.new_links) as served:
            links = served["links"]
            if as_json:
                screen.json(served)
            else:
                screen.line("Give each player their own link. Yours has them all as QR codes.")
                rows = (*links["players"].items(), ("The table", links["table"]))
                for name, link in (*rows, ("You, the MC", links["mc"])):
                    screen.line(Styled(f"  {name:<12} ", "bold"), link)
                if not (self.lan or self.host or self.url):
                    screen.line("They open on this computer only. For phones, add --lan.")
            screen.out.flush()
            yield


class Serve(_Hosting):
    """Give each player a live page for their phone: the sheets, and their own moves to tap.

    It prints a link for each PC, one for the table to read and one for you. Whoever has a link can
    act as its owner. Ctrl-C stops it, and the same links work next time.
    """

    verb, example = "serve", "serve --lan"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        self.only_from_the_shell(app)
        with suppress(KeyboardInterrupt), self.hosting(app, as_json=line.json):
            if not line.json:
                app.screen.line("Ctrl-C stops it.")
                app.screen.out.flush()
            while True:
                time.sleep(3600)
        raise SystemExit(0)  # it has given its answer


class Play(_Hosting):
    """Open the prompt: the same verbs with no quoting, Tab to complete, and a status bar.

    With --serve, or any option of `serve`, the players' page runs beside it.
    """

    verb, example = "play", "play"
    serve: Annotated[bool, Opt("--serve", "Also serve the players' page.")] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        from cli.prompt import play

        self.only_from_the_shell(app)
        if line.json:
            raise UsageError(
                "The prompt has no JSON of its own.", "Add --json to a line inside it."
            )
        app.mc = line.mc
        with self.hosting(app, as_json=False) if self.stated() else nullcontext():
            play(app)
        return saying(None)
