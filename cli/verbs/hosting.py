"""The verbs that last all night: the prompt, and the players' page."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any

import projections
from cli import locating
from cli.app import App
from cli.main import last_all_night
from cli.verbs import action, only_from_the_shell
from journal import Campaign, UsageError
from journal.language.syntax import Given, Opt, ParsedLine
from journal.text import values
from projections.conversation.answers import Answer, saying
from projections.conversation.verbs.recaps import post_option
from projections.text.writer import Styled

_PORT = 7420
_URL = re.compile(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?(/[\w./~-]*)?", re.I | re.A)


def _read_url(word: str) -> str:
    if not _URL.fullmatch(word):
        raise UsageError(
            f"{values.quoted(word)} is not a web address.", "Give one such as https://city.example"
        )
    return word.rstrip("/")


_HOSTING: Given = {
    "lan": Opt("--lan", "Let in phones on the same Wi-Fi."),
    "host": Opt("--host", "Listen at this address, and not at 127.0.0.1.", "ADDRESS", values.name),
    "port": Opt(
        "--port",
        f"Use this port, and not {_PORT}. 0 picks a free one.",
        "N",
        values.number(0, 65535),
    ),
    "url": Opt("--url", "The public address of a tunnel or proxy.", "URL", _read_url),
    "new_links": Opt("--new-links", "Withdraw every link, and make new ones."),
    "opens": Opt("--open", "Open your own screen in the browser."),
}


@contextmanager
def _hosting(
    app: App,
    as_json: bool,
    lan: bool = False,
    host: str | None = None,
    port: int = _PORT,
    url: str | None = None,
    new_links: bool = False,
    opens: bool = False,
) -> Iterator[None]:
    from cli.web.server import serving

    if lan and host:
        raise UsageError("--lan and --host do not go together.", "Give one of them.")
    address = "0.0.0.0" if lan else host or "127.0.0.1"
    location, screen = locating.existing(app.location), app.screen
    app.close()
    with serving(location, screen, address, port, url, new_links=new_links) as served:
        links = served["links"]
        if as_json:
            screen.json(served)
        else:
            screen.line("Give each player their own link. Yours has them all as QR codes.")
            rows = (*links["players"].items(), ("The table", links["table"]))
            for name, link in (*rows, ("You, the MC", links["mc"])):
                screen.line(Styled(f"  {name:<12} ", "bold"), link)
            if not (lan or host or url):
                screen.line("They open on this computer only. For phones, add --lan.")
        screen.out.flush()
        if opens:
            _open_in_a_browser(app, links["mc"])
        yield


def _open_in_a_browser(app: App, link: str) -> None:
    import webbrowser

    if not webbrowser.open(link):
        app.screen.warn("No browser could be opened here. Copy your own link into one.")


_POST = post_option("rolls, harm, Debts and scenes")


@contextmanager
def _posting(app: App, address: str | None, notify: Callable[[str], object]) -> Iterator[None]:
    """With a campaign of its own, so that no line waits while a post is being worded."""
    with ExitStack() as stack:
        if address is not None:
            campaign = stack.enter_context(Campaign.open(locating.existing(app.location)))
            stack.enter_context(projections.posting(campaign, address or None, notify=notify))
        yield


@action("serve --lan --open", **_HOSTING, post=_POST)
def serve(app: App, line: ParsedLine, post: str | None = None, **where: Any) -> Answer:
    """Give yourself a screen in the browser, and each player a live page for their phone.

    It prints a link for each PC, one for a television and one for you. Whoever has a link can
    act as its owner. Ctrl-C stops it, and the same links work next time.
    """
    only_from_the_shell(app, "serve")
    posting = _posting(app, post, app.screen.warn)
    with suppress(KeyboardInterrupt), posting, _hosting(app, line.json, **where):
        last_all_night()
        if not line.json:
            app.screen.line("Ctrl-C stops it.")
            app.screen.out.flush()
        while True:
            time.sleep(3600)
    raise SystemExit(0)  # it has given its answer


@action(
    "play",
    **_HOSTING,
    post=_POST,
    serve=Opt("--serve", "Also serve the players' page."),
    what_if=Opt("--what-if", "Play on a scratch copy, and keep or discard it on leaving."),
)
def play(
    app: App,
    line: ParsedLine,
    serve: bool = False,
    what_if: bool = False,
    post: str | None = None,
    **where: Any,
) -> Answer:
    """Open the prompt: the same verbs with no quoting, Tab to complete, and a status bar.

    With --serve, or an option such as --lan, the players' page runs beside it.
    """
    from cli.prompt import Prompt
    from cli.what_if import play_what_if

    def hear_all(prompt: Prompt) -> None:
        last_all_night()
        if app.screen.has_keys:
            from cli.terminal import Terminal

            Terminal(prompt).run()
        else:
            prompt.hear_piped()

    only_from_the_shell(app, "play")
    if line.json:
        raise UsageError("The prompt has no JSON of its own.", "Add --json to a line inside it.")
    if what_if and (serve or where):
        raise UsageError("A what-if has no players' page.", "Run `serve` in another terminal.")
    if what_if and post is not None:
        raise UsageError("A what-if is never posted.", "Leave out --post.")
    app.mc = line.mc
    if what_if:
        play_what_if(app, hear_all)
    else:
        tell = app.notices.append if app.screen.has_keys else app.screen.warn
        hosting = _hosting(app, False, **where) if serve or where else nullcontext()
        with _posting(app, post, tell), hosting:
            hear_all(Prompt(app))
        for notice in app.notices:
            app.screen.warn(notice)
    return saying(None)
