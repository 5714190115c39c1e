"""What the MC looks up during a night."""

from typing import Annotated

from cli.app import App
from cli.render.brief import debt_line, draw_brief
from cli.render.sheets import tally
from cli.render.tables import draw_table
from cli.screen import Screen, Styled
from cli.verb import Answer, Anyone, Query, look_up, saying
from journal import StorageError
from journal._language import values
from journal._language.parser import Typed
from journal._language.syntax import Arg, Opt
from journal._rules.command import Who
from journal._rules.dice import Bonus, Conditions
from journal._rules.modifiers import TRAITS
from journal._rules.rolls import On, Roll, SpendsDebt, What, With
from journal._rules.rulebook import Rulebook
from projections._odds import odds
from projections._table import brief, cast, ledger


class Debts(Query):
    """Show the ledger, or one character's part of it."""

    verb, example = "debts", "debts Ada"
    who: Anyone = None
    everything: Annotated[bool, Opt("--all", "Include those honored, forgiven or erased.")] = False

    def answer(self, app: App, typed: Typed) -> Answer:
        view = app.view(typed)
        debts = ledger(view.state, self.who and view.find(self.who).id, spent=self.everything)

        def draw(screen: Screen) -> None:
            for line in tally(f"#{debt['entry']} {debt_line(debt)}" for debt in debts):
                number, _, text = line.partition(" ")
                screen.hanging(Styled(f"{number} ", "bold"), text)
            if not debts:
                screen.line("No Debts.")

        return Answer(debts, draw)


class Cast(Query):
    """List everyone."""

    verb, example = "cast", "cast"

    def answer(self, app: App, typed: Typed) -> Answer:
        view = app.view(typed)
        people = cast(view.state)
        columns = [
            "name",
            "is",
            view.say.word("circle").lower(),
            "status",
            "harm",
            "owes",
            "owed",
            "",
        ]
        rows = [
            [
                one["name"],
                (one["playbook"] or "").title() or one["kind"].upper(),
                one["circle"] and view.say.word(one["circle"]),
                *(one["status"], one["harm"], one["owes"], one["owed"]),
                [one["state"]] * (one["state"] != "active")
                + ["secret"] * one["secret"]
                + [f"also {alias}" for alias in one["aliases"]],
            ]
            for one in people
        ]
        return Answer(people, lambda screen: draw_table(screen, columns, rows))


class Brief(Query):
    """Open the night: where we left off, wounds, modifiers, advances, Debts and clocks."""

    verb, example = "brief", "brief"

    def answer(self, app: App, typed: Typed) -> Answer:
        view = app.view(typed)
        data = brief(view)
        return Answer(data, lambda screen: draw_brief(screen, data, view.state.edition))


class Odds(Query):
    """Give the exact chances of a roll, with the modifiers now in force."""

    verb, example = "odds", "odds Ada violence"
    who: Who
    what: What
    using: With = None
    on: On = None
    spends_debt: SpendsDebt = False
    mod: Bonus = 0
    use: Conditions = ()

    def answer(self, app: App, typed: Typed) -> Answer:
        view = app.view(typed)
        data = odds(view, Roll(**dict(self)))
        parts = [
            f"{n:+} {view.say.word(p) if p in TRAITS else p}" for p, n in data["parts"].items()
        ]
        cap = [f"(capped at {data['modifier']:+})"] * (data["modifier"] != data["raw_modifier"])
        heading = ", ".join(filter(None, (data["who"], data["move"])))
        rows = [
            [outcome, ways, round(100 * ways / 36, 1)]
            for outcome, ways in data["ways"].items()
            if ways or outcome != "advanced"
        ]

        def draw(screen: Screen) -> None:
            screen.line(Styled(" ".join([f"{heading}: 2d6", *parts, *cap]), "bold"))
            draw_table(screen, ["outcome", "in 36", "chance_pct"], rows, "chance_pct")

        return Answer(data, draw)


class Moves(Query):
    """List the moves and playbooks that we know, house rules included."""

    verb, example = "moves", "moves"

    def answer(self, app: App, typed: Typed) -> Answer:
        try:
            rulebook, edition = app.journal.rulebook(), app.view(typed).state.edition
        except StorageError:  # the list is of use before there is a journal
            rulebook, edition = Rulebook(), 2
        moves = [
            {"move": key, "name": (edition == 1 and move.name_1e) or move.name, "rolls": move.rolls}
            for key, move in rulebook.moves().items()
            if edition in move.editions and not move.own_verb
        ]
        playbooks = [key for key, book in rulebook.playbooks().items() if edition in book.editions]

        def draw(screen: Screen) -> None:
            draw_table(screen, ["type", "name", "rolls"], [list(move.values()) for move in moves])
            screen.line()
            screen.hanging("Playbooks: ", ", ".join(playbooks), always=True)

        return Answer({"moves": moves, "playbooks": playbooks}, draw)


class Help(Query):
    """List the verbs, or show how to use one."""

    verb, example = "help", "help roll"
    topic: Annotated[str | None, Arg("VERB", values.name)] = None

    def answer(self, app: App, typed: Typed) -> Answer:
        from cli.help import about, overview

        lines = about(look_up(self.topic)) if self.topic else overview(at_prompt=app.at_prompt)
        return saying(lines, *lines)
