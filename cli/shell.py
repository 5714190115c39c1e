"""Typer's part: the options before the verb, and shell completion.

What follows the verb goes to our own grammar, which the prompt and session files share.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cli.app import PROGRAM, App
from cli.screen import Screen
from journal import JournalError, RefusedError, StorageError, UsageError
from journal.language.reader.options import HelpWantedError
from journal.language.reader.parser import parse_arguments
from journal.text.matching import printable
from projections.conversation.answers import Answer

INTERRUPTED = 130


class _Verb(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.obj = [self.name, *args]
        return []

    def invoke(self, ctx: Any) -> int:
        return execute(ctx.obj, Screen(), **ctx.parent.params_for_verb)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        return _completions(ctx.obj, incomplete, ctx.parent.params["journal"])


class _Verbs(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand:
        return _Verb(cmd_name, add_help_option=False)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        if incomplete.startswith("-"):
            return super().shell_complete(ctx, incomplete)
        return _completions([], incomplete, None)

    def get_help(self, ctx: Any) -> str:
        from projections.conversation.help import overview

        return "\n".join(overview(PROGRAM, "shell"))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("shadows", version("urban-shadows-journal"))
        raise typer.Exit


program = typer.Typer(
    cls=_Verbs, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)


@program.callback(invoke_without_command=True)
def _options(
    ctx: typer.Context,
    journal: Annotated[str | None, typer.Option("-j", "--journal")] = None,
    mc: Annotated[bool, typer.Option("--mc")] = False,
    version: Annotated[bool, typer.Option("--version", callback=_show_version)] = False,
) -> None:
    vars(ctx)["params_for_verb"] = {"location": journal, "mc": mc}
    if ctx.invoked_subcommand is None:
        print(ctx.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run the program, and give its exit status."""
    try:
        return (
            typer.main.get_command(program).main(arguments, "shadows", standalone_mode=False) or 0
        )
    except SystemExit as end:  # how Typer ends after completion, and on a closed pipe
        if isinstance(end.__context__, BrokenPipeError):
            raise end.__context__ from None
        raise
    except typer.TyperException as error:
        hint = "Options such as --json go after the verb. See: shadows --help"
        Screen().error(
            UsageError(f"{str(error).rstrip('.')}.", hint), as_json=_has(arguments, "--json")
        )
        return 2


def execute(arguments: Sequence[str], screen: Screen, location: str | None, mc: bool) -> int:
    app = App(screen, location, mc=mc)
    try:
        if _has(arguments[1:], "-j", "--journal"):
            raise UsageError("-j goes before the verb.", "Try: shadows -j JOURNAL VERB ...")
        _see_through(app, app.carry_out(parse_arguments(arguments, app.lexicon(), PROGRAM)))
    except HelpWantedError as wanted:
        from projections.conversation.help import about

        screen.lines(about(PROGRAM.look_up(wanted.verb)))
    except JournalError as error:
        screen.error(error, as_json=_has(arguments, "--json"))
        return 1 if isinstance(error, RefusedError) else 3 if isinstance(error, StorageError) else 2
    except MemoryError:
        app.close()
        short = StorageError("There is not enough memory.", "Nothing is half logged. Free some.")
        screen.error(short, as_json=_has(arguments, "--json"))
        return 3
    except KeyboardInterrupt:
        stopped = JournalError("Stopped.", "Nothing is half logged. See: log --last 3")
        screen.error(stopped, as_json=_has(arguments, "--json"))
        return INTERRUPTED
    finally:
        app.close()
    return 0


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


def _has(arguments: Sequence[str], *flags: str) -> bool:
    return any(word in flags for word in takewhile(lambda word: word != "--", arguments))


def _completions(before: list[str], incomplete: str, location: str | None) -> list[Any]:
    from typer._click.shell_completion import CompletionItem

    from cli.shell_completion import completions

    found = completions(before, incomplete, location)
    return [CompletionItem(text, help=about or None) for text, about in found]
