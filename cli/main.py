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
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        status = _output_failed(error)
    except KeyboardInterrupt:  # while starting or ending; a command answers for its own
        status = 130
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    if arguments and not arguments[0].startswith("-"):  # with no options, there is no use for Typer
        from cli.screen import Screen
        from cli.shell import execute

        return execute(arguments, Screen(), None, mc=False)
    from cli.options import run

    return run(arguments)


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
