"""A replay, key by key."""

from collections.abc import Sequence

import typer

from cli.screen import Screen
from journal.domain.terms import Edition
from projections.text.replay import Step, draw_step
from projections.text.writer import Styled

_FORWARD = (" ", "\r", "\n", "n", "j", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "àM", "àP")
_BACK = ("b", "p", "k", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "àK", "àH")
_KEYS = "Space or right: on. b or left: back. q: quit."


def step_through(screen: Screen, steps: Sequence[Step], edition: Edition) -> None:
    screen.line(Styled(_KEYS, "dim"))
    draw_step(screen, steps[0], None, edition)
    at = 0
    while True:
        screen.out.flush()
        try:
            key = typer.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        if key in ("q", "\x1b", ""):
            return
        if key in _FORWARD and at + 1 < len(steps):
            at += 1
            draw_step(screen, steps[at], steps[at - 1], edition)
        elif key in _BACK and at:
            at -= 1
            screen.line(Styled("Back to:", "dim"))
            draw_step(screen, steps[at], steps[at + 1], edition)
        else:
            edge = "That is the end. " * (key in _FORWARD) + "That is the start. " * (key in _BACK)
            screen.line(Styled(edge + _KEYS, "dim"))
