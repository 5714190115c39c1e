"""The entry point."""

import errno
import gc
import os
import signal
import sys


def main() -> None:
    # A command is over in a moment, and collecting garbage would take a fifth of that.
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # or it searches every installed package for some
    try:
        arguments = sys.argv[1:]
        if arguments and not arguments[0].startswith("-"):  # then there is no use for Typer
            from cli.app import App
            from cli.screen import Screen
            from cli.shell import execute

            app = App(Screen())
            status = execute(arguments, app)
        else:
            from cli.options import run

            status = run(arguments)
        sys.stdout.flush()
    except OSError as error:
        status = _output_failed(error)
    except KeyboardInterrupt:  # while starting or ending; a command answers for its own
        status = 130
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os._exit(status)  # all is closed, and freeing a long campaign piece by piece would take a while


def last_all_night() -> None:
    """For a command that is not over in a moment: collect garbage after all."""
    gc.freeze()
    gc.enable()


def is_closed_pipe(error: OSError, platform: str) -> bool:
    return error.errno == errno.EPIPE or (platform == "win32" and error.errno == errno.EINVAL)


def _output_failed(error: OSError) -> int:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if is_closed_pipe(error, sys.platform):  # as after `| head`, which is no failure
        return 0
    print(
        f"Cannot write the output: {error.strerror}. `log` shows what is logged.", file=sys.stderr
    )
    return 3
