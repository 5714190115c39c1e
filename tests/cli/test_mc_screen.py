"""The MC's screen in a real browser, at the size of a laptop."""

import re

import pytest
from playwright.sync_api import expect

from journal import Campaign
from journal.catalog import CATALOG
from journal.domain.follow_up import Proposal
from journal.domain.several import commands_in
from journal.language.commands import from_outside
from journal.viewing import viewing
from tests.crowded import NPCS, crowded
from tests.serving import served

pytestmark = pytest.mark.sample(1)


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


@pytest.fixture
def laptop(phone):
    return lambda link, **options: phone(link, 1366, 768, **options)


@pytest.fixture
def mc(server, laptop):
    return laptop(server.links["mc"])


def test_a_first_night_with_nothing_typed_in_the_box(table, laptop):
    table.given("init Harbor Lights")
    with served() as server:
        mc = laptop(server.links["mc"]).sees("Start here").is_sound()
        mc.goes_to("Sheets").press("New PC").fills("Name", "Ada").chooses("Playbook", "Wolf")
        mc.logs("Ada joins").goes_to("Night").sees_no("Start here")
        mc.press("Start a session").fills("Its title", "Rain").logs("Rain")
        mc.press("Scene").fills("Where", "The pier").logs("The pier")
        mc.press("Roll").tap("Turn to Violence").reads("+1").throws(4, 3).done("Weak hit")
        mc.press("Harm").fills("How much", 2).logs("2 harm")
        mc.press("Debt").chooses("Who owes", "Ada").chooses("To whom", "Someone new…")
        mc.fills("Name", "Vic").tap("Night").press("Log it").fills("For what", "a lift")
        mc.logs("Ada owes Vic").tap("Vic").press("Cash in or settle").press("Cash it in")
        mc.writes("the bell").logs("the bell").sees('They ask: "the bell"')
        mc.press("Honor it").logs("honors")
        mc.press("Clock").fills("Its name", "Tide").fills("segments", 4).logs("Tide")
        mc.press("Move Tide on").done("1 of 4")
        mc.press("Undo").confirms("Tide").sees("0 of 4")
        mc.press("End the session").logs("Session ends").sees("Has not shifted")
    table.then("Ada", harm=2, owes=0)


def test_the_box_is_the_prompt(cast, mc):
    mc.page.fill("#line", "ada takes 2 harm")
    expect(mc.page.locator("#preview")).to_have_text("Ada suffers 2 harm")
    for line, shown in (("help", "A first night"), ("about Rook", "Status 2"), ("log", "#5")):
        mc.types(line)
        expect(mc.page.locator("#reply pre")).to_contain_text(shown)
    mc.types("Ada owes Vic").sees("No one is called")
    mc.types("night").sees("Ada owes Vic")
    mc.types("roll Ada escape 4,4").sees("take 1:").types("1").sees("Ada suffers 1 harm")
    mc.types("harm Ada 4").sees("#10 Ada suffers").types("amend 9 harm Ada 3")
    expect(mc.page.locator("#reply")).to_contain_text(re.compile("would now go otherwise.*#10"))
    mc.page.press("#line", "ArrowUp")
    expect(mc.page.locator("#line")).to_have_value("amend 9 harm Ada 3")
    mc.types("setup Bo").sees("Bo's moves?").types("1 2").sees("Bo's powers?")
    mc.press("Stop the questions").sees("To go on with the questions later")
    cast.then("Vic", circle="night")


def test_an_entry_is_amended_struck_starred_and_hidden_after_a_review(cast, mc):
    cast.given("session start\nharm Ada 2 shot\nharm Bo 4\nnote rain\nnote wind")
    mc.opens(7).press("Amend").chooses("Who?", "Bo").press("Review")
    mc.reads("On the sheets").reads("#8").reads("would now go otherwise")
    assert len(cast.trail()) == 10
    mc.press("Change it").fills("How much", 1).press("Review").confirms("Bo suffers 1 harm (shot)")
    mc.opens(8).press("Strike").press("Review").confirms("Struck #8")
    mc.opens(9).press("Star").confirms("Starred #9").sees("starred")
    mc.opens(10).press("Make secret").confirms("Amended #10").sees_no("wind")
    mc.opens(9).press("Put one before").press("Scene").fills("Where", "Docks").press("Review")
    mc.confirms("Docks")
    assert [entry["entry"] for entry in cast.json("log")][-4:] == [7, 15, 9, 13]
    cast.then("Bo", harm=1)


def test_every_entry_of_the_sample_survives_its_own_form(city, laptop):
    """The form, sent as it opens, must amend the entry into itself."""
    send_unchanged = """async (entry) => {
      const spec = await (await attempt(`amending?entry=${entry}`)).json();
      return spec.idle ?? asOne(spec.parts.flatMap((part) => fieldsOf(part).commands()));
    }"""

    def said(commands):
        own = (from_outside(one).stored() for one in commands)
        return [(one["topic"], one["data"] | {"secret": None, "as_of": None}) for one in own]

    entries = [entry["entry"] for entry in city.json("log --mc")]
    with served() as server, Campaign.open("campaign.shadows") as campaign:
        page = laptop(server.links["mc"] + "?mc=1").page
        for entry in entries:
            sent = CATALOG.load(Proposal(**page.evaluate(send_unchanged, entry)))
            with viewing(campaign, mc=True) as view:
                stored = view.commands_of(entry)
            assert said(one.proposed() for one in commands_in(sent, CATALOG)) == said(stored), entry
    assert len(entries) > 200


@pytest.mark.parametrize("change", ["amend 6 harm Ada 3", "strike 6"])
@pytest.mark.parametrize("correction", ["Amend", "Strike"])
def test_a_correction_fails_if_the_entry_changes_while_its_form_is_open(
    cast, mc, change, correction
):
    cast.given("harm Ada 1")
    mc.opens(6).press(correction).press("Review").reads("This is what it would do")
    cast.given(change)
    mc.dialog.locator(".message .go").click()
    mc.reads(re.compile("has changed since it was shown|already struck"))
    assert len(cast.trail()) == 7


def test_the_mc_and_a_player_answer_one_debt_at_once(cast, server, mc, phone):
    cast.given("Ada owes Rook\nAda owes Rook\ncash Rook Ada the bell")
    ada = phone(server.links["Ada"]).tap("Honor it")
    mc.press("Honor it").reads("the bell")
    ada.logs("honors")
    mc.press("Honor it")
    expect(mc.dialog.locator(".message")).not_to_be_empty()
    cast.then("Ada", owes=1)
    mc.press("Close").sees("Nothing waits").press("Undo").reads("which Ada logged")


def test_a_threat_is_revealed_whole_and_a_faction_makes_its_move(cast, server, mc):
    cast.given("threat The flood --clock 4 --secret\ntick flood\nfaction Lodge power\ntime-passes")
    mc.tap("Secrets").goes_to("Prep").press("Reveal all").confirms("#6").sees("Nothing is hidden")
    assert [clock["filled"] for clock in cast.json("clocks")] == [1]
    mc.press("Roll").press("Develop Infrastructure")
    mc.fills("number 1", 1).fills("number 2", 1).logs("Miss").sees_no("Has not moved")


def test_what_waits_can_be_put_away_and_brought_back(cast, mc):
    cast.given("roll Ada escape 3,3")
    mc.sees("Choose 2 (1 is your pick), from Escape").press("Ada takes 1 harm").logs("1 harm")
    mc.sees("Choose 1 more").press("Put this away").page.reload()
    expect(mc.page.locator("main .wait")).to_be_hidden()
    mc.press("Bring back 1 put away").sees("Choose 1 more")
    assert len(cast.trail()) == 7


def test_waiting_counts_its_cards_as_some_may_be_scrolled_out_of_sight(cast, mc):
    cast.given("roll Ada escape 3,3\nroll Bo escape 5,4\nAda owes Rook\ncash Rook Ada the bell")
    mc.sees("Waiting (3)").press("Put this away").sees("Waiting (2)")


def test_the_timeline_reaches_all_history_and_shows_the_sheets_of_the_time(table, laptop):
    crowded(table)
    with served() as server:
        mc = laptop(server.links["mc"]).goes_to("Story").sees("1 to 100 of")
        mc.press("Earlier").sees("101 to 200").press("Earlier").sees("begins (second edition)")
        mc.page.get_by_label("Session").first.select_option(label="Session 1: First Frost")
        mc.page.get_by_label("Search every entry").fill("true NAMES")
        mc.sees("1 to 1 of 1").opens(225).press("Sheets and Debts then").reads("×3")
        expect(mc.dialog).not_to_contain_text("called")
        assert mc.dialog.locator(".harm .on").count() == 0
        mc.is_sound().press("Just before it").reads("after #224")
        expect(mc.dialog).not_to_contain_text("×3")


def test_a_card_keeps_and_reveals_a_secret(cast, server, mc, phone):
    ada = phone(server.links["Ada"]).goes_to("City").tap("Rook").reads("Status 2")
    mc.tap("Secrets", "Rook").press("A secret").fills("What kind", "drive")
    mc.fills("What is it", "the throne").logs("the throne")
    mc.goes_to("Prep").sees("the throne")
    assert "throne" not in ada.page.content()
    mc.press("Reveal").confirms("#6")
    ada.reads("the throne")


def test_back_and_a_reload_never_turn_secrets_on_and_the_switch_spares_the_line(
    cast, server, laptop
):
    cast.given("npc Vesper --secret")
    mc = laptop(server.links["mc"] + "?mc=1").sees("Vesper").goes_to("City").goes_to("Night")
    mc.page.fill("#line", "note half a tho")
    mc.tap("Secrets").sees_no("Vesper").sees("Rook")
    expect(mc.page.locator("#line")).to_have_value("note half a tho")
    for _ in range(2):
        mc.page.go_back()
        mc.sees("Rook").sees_no("Vesper")
    mc.tap("Secrets").sees("Vesper").page.reload()
    mc.sees("Rook").sees_no("Vesper")
    mc.tap("Secrets").sees("Vesper").page.context.set_offline(True)
    mc.tap("Secrets")
    assert "Vesper" not in mc.page.content()


def test_back_goes_through_the_dialog_and_then_the_tabs(mc):
    mc.goes_to("City").tap("Rook").press("Harm").reads("before armor").page.go_back()
    mc.reads("In the story").page.go_back()
    expect(mc.dialog).to_be_hidden()
    mc.sees("The cast").tap("Rook").press("Close").page.go_back()
    mc.sees("Tonight")


def test_typing_goes_on_during_a_slow_save(cast, mc):
    held = []
    mc.page.route("**/log?*", lambda route: held.append(route), times=1)
    mc.types("harm Ada 1").page.keyboard.type("harm Bo 2\nnote ra")
    mc.sees("Sending")
    held[0].continue_()
    mc.sees("#7 Bo suffers 2 harm")
    expect(mc.page.locator("#line")).to_have_value("note ra")
    cast.then("Ada", harm=1)


@pytest.mark.parametrize("reaches_the_server", [True, False])
def test_a_line_that_is_cut_off_stays_in_sight_and_is_logged_once(cast, mc, reaches_the_server):
    mc.page.route("**/logged?*", lambda route: route.abort())
    mc.page.route("**/log?*", lambda r: (reaches_the_server and r.fetch(), r.abort()), times=1)
    mc.types("harm Ada 1").sees("may not be logged").press("Try again")
    mc.page.keyboard.press("Enter")
    mc.sees("#6 Ada suffers").sees_no("may not be logged")
    cast.then("Ada", harm=1)


def test_an_open_recap_drops_a_note_that_is_made_secret(cast, mc):
    cast.given("session start\nnote the twist\nsession end\nsession start")
    mc.goes_to("Story").page.locator("summary", has_text="Session 1").click()
    expect(mc.page.locator(".so-far")).to_contain_text("the twist")
    cast.given("amend 7 --secret")
    mc.sees_no("the twist")


def test_a_withdrawn_link_takes_its_secrets_off_the_screen(cast, server, laptop):
    cast.given("npc Vesper --secret")
    mc = laptop(server.links["mc"] + "?mc=1").tap("Vesper").reads("Reveal")
    with served(new_links=True):
        mc.sees("no longer works")
    assert "Vesper" not in mc.page.content()


def test_the_week_between(city, laptop):
    with served() as server:
        mc = laptop(server.links["mc"]).goes_to("Prep").sees("Can call in").sees("The dice")
        mc.press("Let time pass").logs("Time passes").sees("Has not moved yet")
        mc.page.get_by_label("Report").select_option("luck")
        expect(mc.page.locator(".figures").first).to_contain_text("Wren")
        with mc.page.expect_download() as download:
            mc.press("Download a backup")
        assert download.value.path().read_text("utf-8").count("\n") == len(city.trail()) + 1


@pytest.mark.parametrize(
    ("scheme", "width", "height"), [("light", 1366, 768), ("dark", 820, 1180), ("dark", 360, 740)]
)
def test_every_screen_is_accessible_and_fits(table, phone, scheme, width, height):
    crowded(table)
    with served() as server:
        server.tap("Wren", "note", text="I took the bell", to_mc=True)
        mc = phone(server.links["mc"] + "?mc=1", width, height, color_scheme=scheme)
        mc.types("about Wren").sees("Lately").is_sound()
        for tab in ("Story", "Prep", "Links", "Night"):
            mc.goes_to(tab).is_sound()
        mc.tap(NPCS[2]).reads("Is owed by").is_sound().press("Close")
        mc.opens(268).is_sound().press("Amend").reads("The two dice").is_sound()
        mc.press("Review").reads("This is what").is_sound().press("Close")
        mc.press("More…").reads("The city").is_sound()


def test_a_double_tap_on_an_answer_logs_once(cast, mc):
    mc.types("harm Rok 1").sees("Rook suffers 1 harm")
    cast.given("roll Ada escape 3,3")
    mc.page.locator("#reply").get_by_text("Rook suffers 1 harm").dblclick()
    mc.sees("#7 Rook suffers").types("note rain").sees("#8 Note")
    cast.then("Ada", harm=0)


@pytest.mark.parametrize("line", ["Ada owes Vic a lift", "harm Ada 9", "revive Sam"])
@pytest.mark.parametrize("is_typed_ahead", [True, False])
def test_a_line_that_is_not_logged_is_never_lost_in_silence(mc, line, is_typed_ahead):
    held = []
    mc.page.route("**/log?*", lambda route: held.append(route), times=1)
    mc.types(line).sees("Sending").page.keyboard.type(
        "harm Bo 1" + "\n" * is_typed_ahead + "n" * is_typed_ahead
    )
    held[0].continue_()
    if not is_typed_ahead:
        expect(mc.page.locator("#reply .message")).to_be_visible()
        mc.page.keyboard.press("Enter")
    mc.sees("#6 Bo suffers").sees(f"{line} was not logged")


def test_switching_secrets_off_forgets_the_lines_that_were_typed(mc):
    mc.tap("Secrets").types("note Rook did it --secret").sees("Rook did it").tap("Secrets")
    mc.sees_no("Rook did it").page.press("#line", "ArrowUp")
    expect(mc.page.locator("#line")).to_have_value("")


def test_a_clocks_forms_mean_that_very_clock(cast, mc):
    cast.given("clock Hunger --size 4 --for Ada")
    mc.press("Clock").fills("Its name", "Hunger").press("Log it").reads("already started")
    mc.press("Close").press("More for Hunger").press("Change its size or steps")
    cast.given("clock Hunger --end")
    mc.fills("segments", 8).press("Log it").reads("has ended since")


def test_a_half_written_secret_note_stays_out_of_the_public_form(mc):
    mc.goes_to("Prep").tap("Secret note").writes("Rook is the mole")
    mc.page.go_back()
    expect(mc.dialog).to_be_hidden()
    mc.goes_to("Night").tap("Note")
    expect(mc.dialog.get_by_role("textbox")).to_have_value("")
