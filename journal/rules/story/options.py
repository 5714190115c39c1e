"""A table's own way with the rules."""

from journal.domain.command import Command
from journal.domain.event import Event
from journal.domain.marks import Public
from journal.domain.state import State
from journal.text import values

# Each with its values, the usual one first, and what it decides.
OPTIONS = {
    "offers": (("ask", "auto"), "Whether what a move is sure to do waits for `take`"),
    "bonds": (("everyone", "wolf"), "Whose intimacy leaves a bond"),
    "help-marks": (("off", "on"), "Whether helping or hindering marks the other's Circle"),
    "city-marks": (("off", "on"), "Whether a city move marks its Circle"),
}


class OptionSet(Event):
    """The table chose its own way, from here on."""

    kind = "option_set"
    told = "The option {option} is now {value}"
    recounted = ""
    option: Public
    value: Public

    def apply(self, state: State) -> None:
        state.options[self.option] = self.value


class Option(Command):
    """Choose one of the table's options, from here on. Alone, it lists them."""

    verb = "option"
    option: Public = ""
    value: Public = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        option = values.choice("an option", *OPTIONS)(self.option)
        value = values.choice(f"a value of {option}", *OPTIONS[option][0])(self.value)
        return [OptionSet(option=option, value=value)]
