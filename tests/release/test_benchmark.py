"""The benchmark is too slow for every run, so this checks only that its lines still read."""

import pytest

from tools.bench_growth import CAST, LOADS


@pytest.mark.parametrize("load", LOADS)
def test_a_load_is_logged_and_its_commands_run(table, tmp_path, load):
    lines_for, commands = LOADS[load]
    lines = [*CAST, *lines_for(1)]
    (tmp_path / "load.session").write_text("\n".join(lines), encoding="utf-8")

    table.shows("run load.session")

    assert len(table.trail()) == len(lines)
    for command in commands:
        assert table.shows(command)
