"""Looking up the city."""

from typing import Annotated

import projections
from cli.app import App
from cli.screen import Screen
from cli.verb import Answer, Query
from journal.language.parser import ParsedLine
from journal.language.syntax import Opt
from journal.rules.cast.facts import Subject
from journal.text.matching import quote
from projections.text.brief import thread_line
from projections.text.cards import draw_about, draw_factions, draw_places
from projections.text.fitting import SCREEN
from projections.text.sheets import section
from projections.text.writer import Styled


class About(Query):
    """Who was that again? All that is known of a person, a place or a faction, on one screen."""

    verb, example = "about", "about Rook"
    who: Subject
    everything: Annotated[bool, Opt("--all", "Every entry, however many screens it takes.")] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        last = None if self.everything or line.json else SCREEN
        known, edition = (
            projections.about(app.campaign, self.who, last=last, mc=line.mc),
            app.campaign.edition,
        )
        return Answer(known, lambda screen: draw_about(screen, known, edition, self.everything))


class Places(Query):
    """List the places."""

    verb, example = "places", "places"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        places, edition = projections.places(app.campaign, mc=line.mc), app.campaign.edition
        return Answer(places, lambda screen: draw_places(screen, places, edition))


class Factions(Query):
    """List the factions, with their numbers."""

    verb, example = "factions", "factions"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        factions = projections.factions(app.campaign, mc=line.mc)
        return Answer(factions, lambda screen: draw_factions(screen, factions))


class Threads(Query):
    """List the open rumors, threats and threads, oldest first."""

    verb, example = "threads", "threads"
    everything: Annotated[bool, Opt("--all", "Include those that are resolved.")] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        threads = projections.threads(app.campaign, all=self.everything, mc=line.mc)

        def draw(screen: Screen) -> None:
            for number, _, text in (thread_line(thread).partition(" ") for thread in threads):
                screen.hanging(Styled(f"{number} ", "bold"), text)
            if not threads:
                screen.line("No open threads. To open one: rumor TEXT")

        return Answer(threads, draw)


class Downtime(Query):
    """List what is still to do since time last passed."""

    verb, example = "downtime", "downtime"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        due = projections.downtime(app.campaign, mc=line.mc)

        def ticked(is_done: bool, text: str, made: list[str] | None = None) -> str:
            return f"[{'x' if is_done else ' '}] {text}" + (f": {', '.join(made)}" if made else "")

        sections = {
            "Factions": [
                ticked(one["moved"], one["name"], one["moves"]) for one in due["factions"]
            ],
            "City moves": [
                ticked(
                    len(pc["made"]) >= pc["allowed"],
                    f"{pc['who']}, {len(pc['made'])} of {pc['allowed']}",
                    pc["made"],
                )
                for pc in due["city_moves"]
            ],
            "Playbooks": [ticked(move["done"], move["text"]) for move in due["due"]],
            "Could heal": [
                f"{pc['who']} has {pc['harm']} harm: heal {quote(pc['who'])}"
                for pc in due["healing"]
            ],
        }

        def draw(screen: Screen) -> None:
            since = (
                f"Since time passed, at #{due['since']}"
                if due["since"]
                else "Time has not yet passed"
            )
            screen.line(Styled(since, "bold"))
            for label, lines in sections.items():
                section(screen, label, lines)

        return Answer(due, draw)
