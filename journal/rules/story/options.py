"""A table's own way with the rules."""

from typing import Annotated

from journal.domain.command import CAST, Command
from journal.domain.event import Event, Teller
from journal.domain.marks import Public
from journal.domain.state import State
from journal.errors import UsageError, either
from journal.language.syntax import Arg
from journal.text import values

# Each with its values, the usual one first, and what it decides.
OPTIONS = {
    "offers": (("ask", "auto"), "With auto, sure offers are logged at once"),
    "bonds": (("everyone", "wolf"), "Whose intimacy leaves a bond"),
    "help-marks": (("off", "on"), "Whether helping or hindering marks the other's Circle"),
    "city-marks": (("off", "on"), "Whether a city move marks its Circle"),
}


class OptionSet(Event):
    """The table chose its own way, from here on."""

    kind = "option_set"
    option: Public
    value: Public

    def apply(self, state: State) -> None:
        state.options[self.option] = self.value

    def tell(self, say: Teller) -> str:
        return f"The option {self.option} is now {self.value}"

    def recount(self, say: Teller) -> str:
        return ""


class Option(Command):
    """Set a table's own way, from here on. Alone, it lists the options."""

    verb, group, example = "option", CAST, "option offers auto"
    option: Annotated[str, Arg("NAME", values.choice("an option", *OPTIONS))] = ""
    value: Annotated[str, Arg("VALUE", values.name)] = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        if not self.option:
            raise UsageError(
                "option needs NAME and VALUE.", f"The options are {either(OPTIONS, 'and')}."
            )
        value = values.choice(f"a value of {self.option}", *OPTIONS[self.option][0])(self.value)
        return [OptionSet(option=self.option, value=value)]
