"""What the MC looks up during a night."""

from typing import Annotated

import projections
from cli.app import App
from cli.screen import Screen
from cli.verb import Answer, Anyone, Query, saying
from journal.domain.command import Actor
from journal.domain.terms import TRAITS, read_circle, title
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Known, Opt, Phrase
from journal.rules.rolls.roll import On, SpendsDebt, What, With
from journal.rules.rolls.rolling import Bonus, Conditions
from journal.text import values
from projections.text.brief import debt_line, draw_brief
from projections.text.sheets import tally
from projections.text.tables import draw_table
from projections.text.writer import Styled


class Debts(Query):
    """Show the ledger, or one character's part of it."""

    verb, example = "debts", "debts Ada"
    who: Anyone = None
    everything: Annotated[bool, Opt("--all", "Include those honored, forgiven or erased.")] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        debts = projections.debts(app.campaign, self.who, all=self.everything, mc=line.mc)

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
    circle: Annotated[
        str | None,
        Opt("--circle", "Only that Circle.", "CIRCLE", read_circle),
        Phrase("_", after=""),
    ] = None
    faction: Annotated[
        str | None,
        Opt("--faction", "Only those linked to it.", "F", values.name, names=Known.PERSON),
    ] = None
    search: Annotated[str | None, Opt("--search", "Only those of whom this is known.", "TEXT")] = (
        None
    )

    def answer(self, app: App, line: ParsedLine) -> Answer:
        people, edition = (
            projections.cast(
                app.campaign,
                circle=self.circle,
                faction=self.faction,
                search=self.search,
                mc=line.mc,
            ),
            app.campaign.edition,
        )
        columns = [
            "name",
            "is",
            title("circle", edition).lower(),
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
                one["circle"] and title(one["circle"], edition),
                *(one["status"], one["harm"], one["owes"], one["owed"]),
                [one["state"]] * (one["state"] != "active")
                + ["secret"] * one["secret"]
                + [f"also {alias}" for alias in one["aliases"]]
                + [role for key, role in one["details"].items() if key == "role"],
            ]
            for one in people
        ]
        return Answer(people, lambda screen: draw_table(screen, columns, rows))


class Brief(Query):
    """Open the night: where we left off, wounds, modifiers, advances, Debts, clocks and threads."""

    verb, example = "brief", "brief"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        data, edition = projections.brief(app.campaign, mc=line.mc), app.campaign.edition
        return Answer(data, lambda screen: draw_brief(screen, data, edition))


class Odds(Query):
    """Give the exact chances of a roll, with the modifiers now in force."""

    verb, example = "odds", "odds Ada violence"
    joiners = "on to with"
    who: Actor
    what: What
    using: With = None
    on: On = None
    spends_debt: SpendsDebt = False
    mod: Bonus = 0
    use: Conditions = ()

    def answer(self, app: App, line: ParsedLine) -> Answer:
        data = projections.odds(
            app.campaign,
            self.who,
            self.what,
            using=self.using,
            on=self.on,
            debt=self.spends_debt,
            mod=self.mod,
            use=self.use,
            mc=line.mc,
        )
        edition = app.campaign.edition
        parts = [
            f"{n:+} {title(p, edition) if p in TRAITS else p}" for p, n in data["parts"].items()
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


class Help(Query):
    """List the verbs, or show how to use one."""

    verb, example = "help", "help roll"
    topic: Annotated[str | None, Arg("VERB", values.name)] = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        from cli.help import about, overview

        lines = (
            about(app.catalog.look_up(self.topic))
            if self.topic
            else overview(app.catalog, at_prompt=app.at_prompt)
        )
        return saying(lines, *lines)
