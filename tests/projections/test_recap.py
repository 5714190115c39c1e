import re
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.recaps.chat import messages


def section(markdown, title):
    return markdown.split(f"## {title}\n\n")[1].split("\n\n")[0].strip().split("\n")


def test_the_recap_is_markdown_in_which_users_text_stays_text(cast):
    cast.given("""
        session start
        session start Rain --date 2026-03-14
        scene The <b>pier</b>
        note *loud* [x](y) @everyone
        note 12.
        note pier -> dock
        roll Ada violence 4,3
        harm Ada 2
    """)
    assert cast.shows("recap").replace("\n\n", "\n").split("\n") == [
        "# Session 2: Rain",
        "Played on 2026-03-14.",
        r"## The \<b\>pier\</b\>",
        r"- *\*loud\* \[x\](y) \@everyone*",
        r"- *12\.*",
        "- *pier -> dock*",
        "- Ada rolls Turn to Violence with Blood: weak hit on 9",
        "- Ada suffers 2 harm",
        "## Where everyone stands",
        "- **Ada** has 2 harm and no corruption.",
        "- **Bo** has no harm and no corruption.",
        "",
    ]


def test_the_recap_has_newcomers_and_late_shifts_but_no_merged_typo(cast):
    cast.given("""
        session start
        pc Cy --circle wild
        npc Rooke
        merge Rooke into Rook
        session end
        shift Cy --up wild --down night
    """)
    recap = cast.json("recap")
    assert recap["changes"] == {"Cy": "night 0 -> -1; wild 0 -> 1; marks none -> wild"}
    assert "Rooke" not in recap["markdown"]


def test_every_entry_is_in_exactly_one_recap(city):
    city.given("note after it all\nsession start\nnote open\nsession start\nsession end\nnote last")
    recaps = [city.json(f"recap --session {n}") for n in range(7)]
    log = city.json("log")
    assert list(chain(*(r["entries"] for r in recaps))) == [row["entry"] for row in log]
    told = {b["entry"] for r in recaps for scene in r["scenes"] for b in scene["beats"]}
    untold = {row["events"][0]["kind"] for row in log if row["entry"] not in told}
    assert untold <= {
        "moment_starred",
        *("campaign_started", "session_started", "session_ended", "scene_started"),
        *("character_renamed", "npcs_merged", "npc_joined", "option_set", "step_picked"),
    }


def test_downtime_closes_the_latest_recap_until_it_can_open_the_next(cast):
    cast.given("note prep\nsession start\nharm Ada 2\nsession end\nheal Ada 1\nnote a week on")
    first = cast.shows("recap")
    assert "- *prep*" in section(first, "Before the first session")
    assert first.endswith("## Downtime since\n\n- Ada heals 1 harm\n- *a week on*\n")
    assert "**Ada** has 2 harm" in first
    cast.given("session start")
    assert "a week on" not in cast.shows("recap --session 1")
    assert section(cast.shows("recap"), "Downtime") == ["- Ada heals 1 harm", "- *a week on*"]
    assert cast.json("recap")["changes"] == {"Ada": "harm 2 -> 1"}


@pytest.mark.parametrize("more", ["", "session start"])
@pytest.mark.parametrize(
    ("between", "wild"), [("", 2), ("note psst --secret", 2), ("note good night", 1)]
)
def test_a_session_has_the_shifts_straight_after_its_end(cast, between, wild, more):
    cast.given(f"session start\nsession end\n{between}\nshift Ada +wild -night\nharm Ada 1\n{more}")
    for options in ("", "--mc", "--as-logged"):
        sheet = cast.sheet("Ada", f"--session 1 {options}")
        assert (sheet["ratings"]["wild"], sheet["harm"]) == (wild, 0)
    assert ("wild 1 -> 2" in cast.json("recap --session 1")["changes"].get("Ada", "")) == (
        wild == 2
    )
    assert [row["session"] for row in cast.json("log --kind shift")] == [None]


def test_what_mattered_comes_first(cast):
    cast.given("""
        session start
        session start
        thread Who rang the bell
        rumor The docks are sold
        debt Ada owes Rook a ward
        cash Rook
        scar Bo broken
        set Ada advances.pending 1
        advance Ada +1 mind
        resolve bell
        die Sam
    """)
    assert section(cast.shows("recap"), "In short") == [
        "- Sam died.",
        "- Bo was scarred (Broken).",
        "- Advances: Ada took +1 Mind.",
        "- New Debts: Ada owes Rook.",
        "- Debts called in: Ada's to Rook.",
        '- Left hanging: "The docks are sold".',
        '- Settled: "Who rang the bell".',
    ]


def test_no_recap_has_a_field_name_or_an_entry_number(city):
    city.given("set Wren advances.taken 2\nset Wren status.night 1\nadjust Wren ratings.wild +1")
    for session in range(1, 5):
        text = city.shows(f"recap --session {session} --mc")
        assert re.findall(r"#\d+|[a-z]\.[a-z]|[a-z]_[a-z]|->|basic-moves|already", text) == []


def test_one_players_recap_has_their_part_and_their_debts_apart(cast):
    cast.given("""
        set Ada player Priya
        session start
        scene The pier
        debt Ada owes Rook a ward
        debt Bo owes Ada a lift
        scene The club
        harm Bo 1
    """)
    text = cast.shows("recap --who Ada")
    assert section(text, "What Ada owes") == ["- **Rook**: a ward"]
    assert section(text, "What Ada is owed") == ["- **Bo**: a lift"]
    assert "The pier" in text
    assert "The club" not in text
    assert cast.shows("recap --who priya") == text


def test_a_chat_gets_all_of_it_in_messages_that_break_between_lines(city):
    whole, parts = city.json("recap --session 3")["markdown"], city.json("recap --session 3 --chat")
    assert len(parts) > 2
    assert all(len(part) <= 2000 and part.startswith(("#", "- ")) for part in parts)
    assert not any(part.split("\n")[-1].startswith("#") for part in parts)
    assert "\n".join(parts).replace("\n\n", "\n") == whole.replace("\n\n", "\n")


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["## h\n\n", "\n- ", "a b. ", "\\*", "😀"]), st.integers(1, 1500)
        ),
        max_size=6,
    )
)
def test_no_message_is_too_long_and_nothing_is_lost(runs):
    text = "".join(piece * count for piece, count in runs)
    parts = messages(text)
    assert all(0 < len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_an_address_in_a_note_stays_whole(cast):
    cast.given("note see https://maps.example/a_b?c=d_e, or a_b.")
    assert "*see <https://maps.example/a_b?c=d_e>, or a\\_b.*" in cast.shows("recap --chat")


@pytest.mark.parametrize("word", ["rain ", "It rains. ", "x", "_"])
def test_italics_never_span_two_messages(cast, word):
    cast.shell("note", text := (word * 3200)[:3200].strip())
    notes = [
        line
        for message in cast.json("recap --chat")
        for line in message.splitlines()
        if word.strip() in line
        and "joins" not in line
        and line.startswith("- *")
        and line[3] != "*"
    ]
    assert all(line.endswith("*") for line in notes)
    whole = "".join(line[3:-1] for line in notes)
    assert whole.replace("\\", "").replace(" ", "") == text.replace(" ", "")


def test_a_pcs_recap_has_a_note_about_them_from_any_part_of_a_line(cast):
    cast.given("session start\nroll Ada violence 4,3 --then note Bo hides")
    assert "Bo hides" in cast.shows("recap --who Bo")


def test_a_thread_that_is_opened_again_in_the_same_words_is_left_hanging(cast):
    cast.given("session start\nthread the bell rings\nresolve last\nthread the bell rings")
    assert "Left hanging" in cast.shows("recap")
    assert "Left hanging" not in cast.given("resolve last").shows("recap")
