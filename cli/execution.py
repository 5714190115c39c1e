"""Carrying out one parsed line, from the shell or the prompt."""

import sys
from collections.abc import Collection
from typing import Any

from cli import locating
from cli.app import App
from cli.verb import Action, Answer, Query
from journal import Campaign
from journal.domain.command import ChoiceDueError
from journal.domain.terms import term
from journal.errors import either
from journal.language.parser import ParsedLine
from journal.rules.story.options import Option
from journal.rules.story.sessions import Init
from journal.text.matching import loose
from projections.text.receipts import draw_receipt


def carry_out(app: App, line: ParsedLine) -> Answer:
    line = line._replace(mc=line.mc or app.mc)
    if isinstance(line.verb, Option) and not line.verb.option:
        line = line._replace(verb=app.catalog.look_up("options")())
    if isinstance(verb := line.verb, Action) and verb.doing:
        with app.screen.working(verb.doing):
            answer = verb.answer(app, line)
    else:
        answer = verb.answer(app, line) if isinstance(verb, Query | Action) else _record(app, line)
    if line.json:
        app.screen.json(answer.data)
    else:
        answer.draw(app.screen)
        if line.dry_run:
            app.screen.line("A dry run: nothing was logged.")
    return answer


def _record(app: App, line: ParsedLine) -> Answer:
    creates = isinstance(line.verb, Init) and not app.is_open
    campaign = app.use(Campaign.blank(locating.new(app.location))) if creates else app.campaign
    try:
        receipt = campaign.record(line)
    except ChoiceDueError as choice:
        if line.json or app.at_prompt or not (sys.stdin.isatty() and app.screen.is_terminal):
            raise
        receipt = campaign.record(line._replace(answers=_ask(app, choice)))
    if creates:
        receipt.notices.append(f"It is kept in {campaign.location}. Next: pc NAME wolf, or: play")
    # An answer to a question takes the offer that says the same, so that it is not logged twice.
    taking = {
        o["commands"][0].removesuffix(" 1"): f"take {o['number']} --entry {o['entry']}"
        for o in receipt.offers
    }
    choices = {answer: taking.get(command, command) for answer, command in receipt.choices.items()}
    return Answer(receipt.as_json(), lambda screen: draw_receipt(screen, receipt), choices)


def _ask(app: App, choice: ChoiceDueError) -> dict[str, Any]:
    app.screen.line(choice.message)
    try:
        answer = chosen(input(f"{question(choice.answers)} "), choice.answers)
    except EOFError:
        answer = None
    if answer is None:
        raise choice
    return choice.answers[answer]


def question(answers: Collection[str]) -> str:
    if list(answers) == ["yes"]:
        return "Go ahead? (y/n)"
    return f"{either(answers).capitalize()}?"


def chosen(reply: str, answers: Collection[str]) -> str | None:
    """The one answer that a reply is, or is the start of."""
    typed = term(loose(reply).removeprefix("--").removeprefix("scar "))
    fits = [answer for answer in answers if typed and answer.startswith(typed)]
    return fits[0] if len(fits) == 1 else None
