"""The benchmark is too slow for every run, so this checks only that its lines still read."""

import pytest

from tools.bench_growth import CAST, LOADS
from tools.bench_history import CASES, against_rebuild, diverge
from tools.long_campaign import long_campaign


@pytest.mark.sample(1)
@pytest.mark.parametrize("load", LOADS)
def test_a_load_is_logged_and_its_commands_run(table, tmp_path, load):
    lines_for, commands = LOADS[load]
    lines = [*CAST, *lines_for(1)]
    (tmp_path / "load.session").write_text("\n".join(lines), encoding="utf-8")

    table.shows("run load.session")

    assert len(table.trail()) == len(lines)
    for command in commands:
        assert table.shows(command)


def test_the_copies_diverge_and_can_be_erased_and_synced(table, tmp_path):
    (tmp_path / "long.session").write_text("\n".join(long_campaign(100)), encoding="utf-8")
    table.shows("run long.session")
    diverge(tmp_path, tmp_path / "campaign.shadows", 10)

    for case in CASES:
        against_rebuild(lambda words: len(table.shows(" ".join(words))), tmp_path, case, 1)

    assert table.json("verify")["entries"] >= 121
