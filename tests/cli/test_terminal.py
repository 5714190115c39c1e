"""The prompt, and whatever else needs a terminal, through a real pseudo-terminal."""

import re
from io import StringIO
from pathlib import Path
from threading import Event

import pytest

from cli.screen import Screen
from projections.text.writer import cells

pytestmark = pytest.mark.sample(5)

UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


@pytest.fixture
def prompt(cast, terminal):
    return terminal("play").asks(">")


def test_a_line_needs_no_quoting_and_the_status_bar_follows(cast, prompt):
    prompt.enters("harm ada 2 Rook's 6\" blade", "#6 Ada suffers 2 harm (Rook's 6\" blade)")
    prompt.types(
        "corrupt ada\rmark ada wild\rforward ada +1\rhold ada 3\rset ada advances.pending 1\r"
    )
    prompt.sees("Ada harm 2 corr 1 ---W fwd +1 hold 3 ADVANCE")
    assert prompt.types("quit\r").status() == 0


def test_an_error_or_ctrl_c_never_ends_it(prompt):
    prompt.enters("roll ada cool 7,1", "cannot show 7").enters("dance", "not a verb")
    prompt.enters("sql SELECT nothing", "The query failed").enters("init", "already holds")
    prompt.enters("roll --help", "Usage: roll").types("half a line").asks("half a line")
    prompt.types(CTRL_C).asks(">").enters("note still here", "#6 Note: still here")
    assert prompt.types(CTRL_D).status() == 0


def test_tab_completes_verbs_names_moves_circles_and_options(cast, terminal):
    cast.given('npc "Old Tom"\nnpc Olga --secret')
    prompt = terminal("play").asks(">")
    for start, whole in [
        ("ro", "roll"),
        ("a", "Ada"),
        ("str", "streets"),
        ("--w", "--with"),
        ("ni", "night"),
        ("--o", "--on"),
        ("ol", '"Old Tom"'),
    ]:
        prompt.types(start + TAB).asks(whole)
    prompt.enters("4,3", "Ada hits the streets (Old Tom): 4+3 +2 Night = 9")


def test_history_reaches_earlier_nights_but_brings_no_secret(cast, terminal):
    cast.given("harm Ada 1\nnote the pact --secret")
    terminal("play").asks(">").types(UP).asks("> harm Ada 1").enters("", "#8 Ada suffers 1")


def test_it_asks_for_a_scar_or_death(cast, prompt):
    prompt.enters("harm ada 6", "broken or die?").enters("note wait", "Not logged: harm ada 6")
    prompt.types("harm ada 7\r").asks("broken or die? >").enters("scar", "> scar")
    prompt.enters("bro", "takes a scar: Broken")
    cast.then("Ada", harm=0, scars=["broken"])


def test_it_asks_for_a_refusals_cost(cast, prompt):
    prompt.enters("debt ada owes rook", "#6").enters("refuse ada 5,5", "Debt or corruption?")
    prompt.enters("c", "#8 Ada marks 1 corruption").enters("refuse ada 1,1", "Honor or forfeit?")
    prompt.enters("forfeit", "#10 Ada forfeits")


def test_it_offers_to_create_an_unknown_npc_only_where_one_would_do(cast, prompt):
    prompt.enters("roll Adda cool", "Did you mean Ada?")
    assert "as an NPC" not in prompt.text()
    prompt.enters("harm Vic 2", "Add Vic as an NPC?").enters("night", "#7 Vic suffers 2 harm")
    cast.then("Vic", circle="night", harm=2)


def test_it_picks_up_entries_from_another_terminal(cast, prompt):
    cast.given("harm Bo 3")
    prompt.sees("#6 Bo suffers 3 harm").sees("Bo  harm 3")


def test_the_shell_asks_for_a_choice_too(cast, terminal):
    assert terminal("harm", "Ada", "6").asks("die?").types("\r").status() == 1
    assert terminal("harm", "Ada", "6").asks("die?").types("die\r").status() == 0
    cast.then("Ada", state="dead")
    undo = terminal("undo", SHADOWS_AUTHOR="kit").sees("#6 was logged by mc").asks("(y/n)")
    assert undo.types("y\r").status() == 0
    cast.then("Ada", state="active")


def test_replay_steps_forward_and_back_by_key(cast, terminal):
    replay = terminal("replay", "--step").sees("#1 ")
    for key, shown in [(" ", "#2 Ada"), ("\x1b[C", "#3 Bo"), ("b", "Back to:\n#2 Ada"), ("q", "")]:
        # A key typed before the terminal is raw again would be thrown away.
        replay.until(lambda: not replay.child.getecho()).types(key).sees(shown)
    assert replay.status() == 0


def test_colour_is_for_a_terminal_that_wants_it(cast, terminal):
    assert "\x1b[" in terminal("sheet").sees("Bo, the Fae").raw
    assert "\x1b[" not in terminal("sheet", NO_COLOR="1").sees("Bo, the Fae").raw


def test_a_wide_table_is_folded_to_fit_and_loses_nothing(cast, terminal):
    query = "SELECT 7 AS n, repeat('龍', 70) AS wide, repeat('[b]rain ', 30) AS long"
    shown = terminal("sql", query)
    assert shown.status() == 0
    lines = re.sub(r"\x1b\[\d+m", "", shown.sees("[b]rain").raw).splitlines()
    assert max(map(cells, lines)) <= 100
    assert ("".join(lines).count("龍"), "".join(lines).count("[b]rain")) == (70, 30)


def test_a_long_run_shows_progress(cast, terminal):
    Path("long.session").write_text("note rain\n" * 1000)
    assert "Line 500 of 1,000" in terminal("run", "long.session").sees("Logged 1,000 entries").raw


def test_long_work_shows_its_seconds_at_a_terminal_and_then_clears_them():
    class Tty(StringIO):
        def isatty(self):
            return True

        def flush(self):
            shown.set()

    shown, err = Event(), Tty()
    with Screen(StringIO(), err).working("Restoring"):
        assert shown.wait(30)
    assert err.getvalue().startswith("Restoring... 1 s\r")
    assert err.getvalue().endswith(" " * 16 + "\r")


def test_one_key_picks_a_suggestion_and_any_other_line_goes_on(cast, prompt):
    prompt.types("Adda escapes 8\r").sees("1  Ada tries to escape: 8, weak hit").asks("none) >")
    prompt.types("1").sees("#6 Ada tries to escape").asks(">")
    prompt.types("Ada whistles\r").sees("1  Note: Ada whistles").asks("none) >")
    prompt.enters("harm Bo 1", "#7 Bo suffers 1 harm")
    assert len(cast.trail()) == 7


def test_the_preview_shows_each_thing(prompt):
    prompt.types("Ada and Bo take 1 harm from the blast that took the whole roof off the old mill")
    prompt.sees("= Ada suffers 1 harm (from the blast").sees("= Bo suffers 1 harm (from the blast")


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_a_pasted_note_is_one_note_as_its_preview_shows(cast, prompt):
    prompt.types(pasted("note The bell rings\nharm Ada 1 is what it says")).sees("= Note: The bell")
    prompt.enters("", "#6 Note: The bell rings")
    assert (len(cast.trail()), cast.sheet("Ada")["harm"]) == (6, 0)


def test_other_pasted_lines_are_run_in_turn_as_their_preview_shows(cast, prompt):
    prompt.types(pasted("harm Ada 1\nharm Bo 2")).sees("2 lines, each run in turn")
    prompt.enters("", "#7 Bo suffers 2 harm")


def test_the_status_bar_says_that_no_session_is_open(prompt):
    prompt.sees("No session is open").enters("session start", "#6 Session starts")
    prompt.enters("harm Ada 1", "Ada harm 1")
    assert not any("No session" in row for row in prompt.screen.display)


def test_a_what_if_says_so_at_all_times_and_asks_on_leaving(cast, terminal):
    prompt = terminal("play", "--what-if").asks("what if >").sees("a scratch copy. `quit` asks")
    prompt.enters("harm ada 2", "#6 Ada suffers").asks("what if >")
    cast.then("Ada", harm=0).given("harm Bo 1")
    prompt.types(CTRL_D).sees("Ada: harm 0 -> 2").asks("(keep/discard)")
    assert prompt.types("k\r").sees("Kept 1 entry").status() == 0
    cast.then("Ada", harm=2).then("Bo", harm=1)


def test_the_up_key_forgets_what_is_erased_here_or_elsewhere(cast, prompt):
    prompt.enters("note rain", "#6").enters("note spiders", "#7").enters("note moths", "#8")
    prompt.enters("erase --words moths", "Go ahead?").enters("y", "#9 Erased")
    cast.given("erase 7 --yes")
    prompt.sees("The words of #7 were erased").asks(">").types(UP).asks("> note rain")


def test_an_enter_from_habit_after_one_key_passes_no_question_over(cast, prompt):
    prompt.types("setup Ada\r").asks(">").sees("Ada's moves?").enters("1", "Ada's territory?")
    prompt.enters("Bo shoots Ada for 1", "two ways").types("2\r").sees("Ada suffers 1 harm")
    prompt.enters("The Docks", "Ada is linked to The Docks (territory)")
