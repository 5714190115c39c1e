"""One command from a shell: carrying it out, and giving an exit status."""

from collections.abc import Sequence
from itertools import takewhile

from cli.app import PROGRAM, App
from journal import JournalError, RefusedError, StorageError, UsageError
from journal.language.reader.options import HelpWantedError
from journal.language.reader.parser import parse_arguments
from journal.language.syntax import ParsedLine
from journal.language.words import line_of
from journal.text.matching import printable
from projections.conversation.answers import Answer

INTERRUPTED = 130


def execute(arguments: Sequence[str], app: App) -> int:
    screen, as_json = app.screen, has_flag(arguments, "--json")
    try:
        if has_flag(arguments[1:], "-j", "--journal"):
            raise UsageError("-j goes before the verb.", "Try: shadows -j JOURNAL VERB ...")
        _see_through(app, app.carry_out(_read(arguments, app)))
    except HelpWantedError as wanted:
        from projections.conversation.help import about

        screen.lines(about(PROGRAM.look_up(wanted.verb)))
    except JournalError as error:
        screen.error(error, as_json=as_json)
        return 1 if isinstance(error, RefusedError) else 3 if isinstance(error, StorageError) else 2
    except MemoryError:
        short = StorageError("There is not enough memory.", "Nothing is half logged. Free some.")
        screen.error(short, as_json=as_json)
        return 3
    except KeyboardInterrupt:
        stopped = JournalError("Stopped.", "Nothing is half logged. See: log --last 3")
        screen.error(stopped, as_json=as_json)
        return INTERRUPTED
    finally:
        app.close()
    return 0


def _read(arguments: Sequence[str], app: App) -> ParsedLine:
    try:
        return parse_arguments(arguments, app.lexicon(), PROGRAM)
    except HelpWantedError:
        raise
    except JournalError as error:
        app.suggest(error, line_of(arguments))
        raise


def _see_through(app: App, answer: Answer) -> None:
    """Ask whatever the line waits on. With no answer, it is refused."""
    while (asked := answer.question) and asked.refusal:
        try:
            choice = asked.chosen(input(f"{printable(asked.text)} "))
        except EOFError:
            choice = None
        if choice is None:
            raise asked.refusal
        answer = app.carry_out(*choice.lines)


def has_flag(arguments: Sequence[str], *flags: str) -> bool:
    return any(word in flags for word in takewhile(lambda word: word != "--", arguments))
