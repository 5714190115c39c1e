"""Running a script on input that could take any time or memory, and stopping it if it does.

A library's own limits miss some of its work, and only a process can always be stopped.
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

MEGABYTES = 400
_LOOK_EVERY = 0.005


class OutOfTimeError(Exception):
    pass


class OutOfRoomError(Exception):
    """It took too much memory, or died, which is how a lack of memory often shows."""


def confined(script: Path, request: bytes, seconds: float) -> Any:
    """The JSON that the script prints, given the request on its standard input."""
    path = os.pathsep.join(filter(None, sys.path))
    with (
        psutil.Popen(
            [sys.executable, "-P", str(script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        ) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        end, reply = time.monotonic() + seconds, thread.submit(child.communicate, request)
        try:
            while not wait([reply], _LOOK_EVERY).done:
                if time.monotonic() > end:
                    raise OutOfTimeError
                with suppress(psutil.Error):
                    if sum(p.memory_info().rss for p in _family(child)) > MEGABYTES * 1_000_000:
                        raise OutOfRoomError
        finally:
            with suppress(psutil.Error):
                for process in _family(child):
                    process.kill()
    try:
        return json.loads(reply.result()[0])
    except ValueError:
        raise OutOfRoomError from None


def _family(child: psutil.Process) -> list[psutil.Process]:
    # On Windows, a virtual environment's Python only launches the real one.
    return [*(child.children() if sys.platform == "win32" else ()), child]
