"""What a PC can do, and what may follow."""

from typing import Annotated

import projections
from cli.app import App
from cli.screen import Screen
from cli.verb import Answer, Query
from journal import StorageError
from journal.domain.command import Actor
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg
from journal.rules.playbooks.advance_lists import LATE_AFTER
from journal.text import values
from projections.text.receipts import draw_offers
from projections.text.sheets import section, tally
from projections.text.tables import draw_table
from projections.text.writer import Styled


class Moves(Query):
    """List the common moves and the playbooks; or the moves of a PC, a faction or a playbook."""

    verb, example = "moves", "moves wolf"
    of: Annotated[str | None, Arg("WHO|PLAYBOOK", values.name, rest=True)] = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        try:
            known = projections.moves(app.campaign, self.of, mc=line.mc)
        except StorageError:  # the list is of use before there is a journal
            known = projections.moves(None, self.of)

        def draw(screen: Screen) -> None:
            if not self.of:
                rows = [[move["move"], move["name"], move["rolls"]] for move in known["moves"]]
                draw_table(screen, ["type", "name", "rolls"], rows)
                screen.line()
                screen.hanging("Playbooks: ", ", ".join(known["playbooks"]), always=True)
                return
            for move in known["moves"]:
                facts = [move["kind"]] * (move["kind"] != "chosen") + [
                    f"rolls {move['rolls']}"
                ] * bool(move["rolls"])
                screen.line(Styled(move["name"], "bold"), Styled(f"  {', '.join(facts)}", "dim"))
                if move["effects"]:
                    screen.hanging("    ", move["effects"], always=True)
            if not known["moves"]:
                screen.line("None yet. To add one: learn WHO MOVE")

        return Answer(known, draw)


class Advances(Query):
    """List the boxes left on a PC's list of advances, and which are open now."""

    verb, example = "advances", "advances Ada"
    who: Actor

    def answer(self, app: App, line: ParsedLine) -> Answer:
        boxes = projections.advances(app.campaign, self.who, mc=line.mc)

        def draw(screen: Screen) -> None:
            for part in dict.fromkeys(box["list"] for box in boxes):
                own = [box for box in boxes if box["list"] == part]
                closed = [f"These open after {LATE_AFTER} advances."] * (not own[0]["open"])
                section(
                    screen,
                    part.title(),
                    closed + tally(f"{b['advance']}: {b['command']}" for b in own),
                )

        return Answer(boxes, draw)


class Offers(Query):
    """List the offers that can still be taken."""

    verb, example = "offers", "offers"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        offers = projections.offers(app.campaign, mc=line.mc)

        def draw(screen: Screen) -> None:
            for entry in dict.fromkeys(offer["entry"] for offer in offers):
                screen.line(Styled(f"#{entry}", "bold"))
                draw_offers(
                    screen, "  ", [o for o in offers if o["entry"] == entry], f" --entry {entry}"
                )
            if not offers:
                screen.line("No offers are open.")

        return Answer(offers, draw)


class Options(Query):
    """List the table's options."""

    verb, example = "options", "options"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        rows = projections.options(app.campaign)
        cells = [list(row.values()) for row in rows]
        return Answer(rows, lambda screen: draw_table(screen, list(rows[0]), cells))
