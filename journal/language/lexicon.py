"""What the grammar knows of a campaign: whether some words are a name in it."""

from enum import Enum, IntEnum, auto


class Known(Enum):
    """A kind of thing that the campaign has names for."""

    PERSON = auto()  # a command's argument of this kind is resolved to an id
    PC = auto()  # likewise, where only a PC will do
    MOVE = auto()  # or a stat or Circle
    CIRCLE_MOVE = auto()  # a move that is rolled with whichever Circle it is about
    ANY_MOVE = auto()  # even one with no roll
    PLAYBOOK = auto()
    CLOCK = auto()  # any words, as a new name starts one
    NEW = auto()  # a name that is being given, so any words will do

    @property
    def is_someone(self) -> bool:
        return self in (Known.PERSON, Known.PC)


class Fit(IntEnum):
    NONE = 0
    START = 1  # of a word of a name
    WORDS = 2  # some whole words of one
    EXACT = 3


class Lexicon:
    """This one knows no names, so that a name is one word unless it is in quotes."""

    def fit(self, kind: Known, text: str) -> Fit:
        return Fit.NONE

    def is_near(self, word: str) -> bool:
        """Whether it looks like a slip for someone's name."""
        return False

    def pcs(self) -> list[str]:
        return []


NO_NAMES = Lexicon()
