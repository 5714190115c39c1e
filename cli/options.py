"""Typer's part: the options before the verb, and shell completion.

What follows the verb goes to our own grammar, which the prompt and session files share.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cli.app import PROGRAM, App
from cli.screen import Screen
from cli.shell import execute, has_flag
from journal import UsageError


class _Verb(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.obj = [self.name, *args]
        return []

    def invoke(self, ctx: Any) -> int:
        return execute(ctx.obj, ctx.parent.obj)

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
        from projections.conversation.help import front_door

        return "\n".join(front_door(PROGRAM, "shell"))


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
    ctx.obj = App(Screen(), journal, mc=mc)
    if ctx.invoked_subcommand is None:
        from cli.next_steps import say_what_is_next

        say_what_is_next(ctx.obj)


def run(arguments: Sequence[str]) -> int:
    """Run the program, and give its exit status."""
    try:
        command = typer.main.get_command(program)
        return command.main(arguments, "shadows", standalone_mode=False) or 0
    except SystemExit as end:  # how Typer ends after completion, and on a closed pipe
        if isinstance(end.__context__, BrokenPipeError):
            raise end.__context__ from None
        raise
    except typer.TyperException as error:
        hint = "Options such as --json go after the verb. See: shadows --help"
        usage = UsageError(f"{str(error).rstrip('.')}.", hint)
        Screen().error(usage, as_json=has_flag(arguments, "--json"))
        return 2


def _completions(before: list[str], incomplete: str, location: str | None) -> list[Any]:
    from typer._click.shell_completion import CompletionItem

    from cli.shell_completion import completions

    found = completions(before, incomplete, location)
    return [CompletionItem(text, help=about or None) for text, about in found]
