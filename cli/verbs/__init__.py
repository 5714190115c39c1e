"""The verbs that handle files or hold the terminal. Those that only show are in `projections`."""

from functools import partial

from cli.app import App
from journal import UsageError
from journal.language.syntax import verb

action = partial(verb, is_action=True)


def only_from_the_shell(app: App, name: str) -> None:
    if app.place == "prompt":
        raise UsageError(f"`{name}` does not run inside the prompt.", "Leave it first, with: quit")
