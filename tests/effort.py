"""How hard the tests try. `make test` is quick, and with SHADOWS_TEST_ALL=1 it is thorough.

A test that sweeps over many seeds or lines is marked `sample(n)`, and so is a file of tests in a
browser or a terminal. The quick run takes n of those cases, evenly spread, and the thorough
one takes all.
"""

import os
from collections import defaultdict

IS_THOROUGH = os.environ.get("SHADOWS_TEST_ALL", "") not in ("", "0")


def effort(quick, thorough):
    """A count of seeded tries."""
    return thorough if IS_THOROUGH else quick


def left_out(items):
    """The cases that the quick run passes over."""
    sweeps = defaultdict(list)
    for item in items:
        for node, marker in item.iter_markers_with_node("sample"):
            sweeps[node.nodeid.partition("[")[0], marker.args[0]].append(item)
            break
    unwanted = []
    for (_, count), cases in sweeps.items():
        always_run = [case for case in cases if "postgres" not in case.name] or cases
        sample = {always_run[int((n + 0.5) * len(always_run) / count)] for n in range(count)}
        unwanted += [case for case in cases if case not in sample]
    return unwanted
