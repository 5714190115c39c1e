"""Completion in a shell, whose quoting rules decide how a name such as O'Brien is handed back."""

import os
import re
from shlex import quote

from cli.app import App
from cli.completion import complete
from cli.screen import Screen
from journal.language.words import from_shell


def completions(before: list[str], incomplete: str, location: str | None) -> list[tuple[str, str]]:
    app = App(Screen(), location)
    found = complete(app, from_shell(before), "", incomplete)
    app.close()
    shell = os.environ.get("_SHADOWS_COMPLETE", "")
    if "zsh" in shell:  # Typer would double a quote, and leave a backslash to be run
        print(for_zsh(found))
        raise SystemExit(0)
    if "bash" in shell:
        words, place = os.environ["COMP_WORDS"].split("\n"), int(os.environ["COMP_CWORD"])
        return [(for_bash(text, "".join(words[place:][:1])), "") for text, _ in found]
    return found


def for_bash(text: str, typed: str) -> str:
    """Bash puts a completion in as it is, so it must be safe to run. It closes an open quote."""
    if typed.startswith('"'):
        inside = re.sub(r'(["$`\\])', r"\\\1", text).replace("!", "\"'!'\"")
        return f'{inside}"' if inside.endswith('"') else inside  # or bash takes it for the last
    return text.replace("'", "'\\''") if typed.startswith("'") else quote(text)


def for_zsh(found: list[tuple[str, str]]) -> str:
    """The command that offers these."""
    if len(found) == 1:
        return f"compadd -U -- {quote(found[0][0])}"
    escaped = ((re.sub(r"([:\\])", r"\\\1", text), about) for text, about in found)
    offers = " ".join(quote(f"{text}:{about}" if about else text) for text, about in escaped)
    return f"local -a offers; offers=({offers}); _describe word offers" if found else "_files"
