"""Other processes that log beside a test."""

import subprocess
import sys

from tests.table import environment

# Says when it is ready, waits for the word, and then prints each entry that it was promised.
WRITER = """
import sys
from journal import Campaign, RefusedError
campaign = Campaign.open(sys.argv[1])
print("ready", flush=True)
sys.stdin.readline()
for number in range(int(sys.argv[3])):
    try:
        print(campaign.record(sys.argv[2].format(number)).entry, flush=True)
    except RefusedError:
        pass
"""


def writers(location, lines, times):
    started = [
        subprocess.Popen(
            [sys.executable, "-c", WRITER, location, line, str(times)],
            env=environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for line in lines
    ]
    assert [process.stdout.readline() for process in started] == ["ready\n"] * len(lines)
    for process in started:
        print(file=process.stdin, flush=True)
    return started


def acknowledged(process):
    with process:
        return [int(line) for line in process.stdout]
