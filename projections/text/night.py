"""A night's figures in words: in one screen, or in a few lines as the session ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from journal.text.wording import aside, counted
from projections.text.tables import draw_table, sparkline
from projections.text.writer import Styled, Writer, clipped

Row = Mapping[str, Any]
Night = Mapping[str, Sequence[Row]]

_MOST_TURNS, _BRIEF_TURNS = 6, 3  # the first keeps a night to one screen
_ORDINARY = 20  # percent of nights, or more
_TREND = 24  # nights
_LONGEST_ASIDE = 30
_VERDICTS = {
    "unlucky": "The dice really were bad.",
    "lucky": "The dice really were good.",
    "as expected": "That is ordinary luck.",
    "too few to tell": "But that is too few rolls to judge a night by.",
}
_CHANCE = "% chance"  # the unit of a night of dice
_SINGULARS = {"rolls": "roll", "sessions": "session", "Debts": "Debt", "boxes left": "box left"}


def _is_bad(luck: Row) -> bool:
    return bool(luck["hits"] < luck["expected"])


def luck_in_words(luck: Row) -> str:
    rolls, hits, unjudged = luck["rolls"], luck["hits"], luck["unjudged"]
    if not rolls:
        return "No roll was logged with both its dice, as in 4,3, so luck cannot be judged."
    is_bad = _is_bad(luck)
    percent, verdict = luck["as_bad_pct" if is_bad else "as_good_pct"], _VERDICTS[luck["verdict"]]
    if luck["verdict"] == "as expected" and percent < _ORDINARY:
        verdict = f"That is {'poor' if is_bad else 'good'} luck, though nothing rare."
    sentences = [
        f"{counted(hits, 'hit')} in {counted(rolls, 'roll')}.",
        f"Fair dice would give {luck['expected']:.1f},",
        f"and would do this {'badly or worse' if is_bad else 'well or better'}",
        f"{_how_often(percent)}.",
        verdict,
    ]
    if unjudged:
        sentences.append(f"This leaves out {counted(unjudged, 'roll')} with no dice logged.")
    return " ".join(sentences)


def _how_often(percent: float) -> str:
    if percent >= _ORDINARY:
        return f"on {min(percent, 99):.0f} nights in 100"
    if percent < 1e-4:
        return "on fewer than 1 night in a million"
    return f"on about 1 night in {float(f'{100 / percent:.2g}'):,.0f}"


def ranked_luck_in_words(luck: Row) -> str:
    """With how it stands among the earlier nights."""
    return f"{luck_in_words(luck)} {_rank_in_words(luck)}".strip()


def _rank_in_words(luck: Row) -> str:
    way = "worse" if _is_bad(luck) else "better"
    earlier, beyond = luck["earlier_nights"], luck[f"{way}_nights"]
    if not earlier or luck["verdict"] == "too few to tell":
        return ""
    if earlier == 1:
        return f"The one earlier night was {way if beyond else f'no {way}'}."
    some = "None" if not beyond else "Each" if beyond == earlier else str(beyond)
    verb = "were" if 1 < beyond < earlier else "was"
    return f"{some} of the {earlier} earlier nights {verb} {way}."


def amount_in_words(value: float, unit: str | None) -> str:
    number = f"{value:g}"
    if not unit:
        return number
    if unit == _CHANCE:
        return f"{number}{unit}"
    return f"{number} {_SINGULARS.get(unit, unit) if value == 1 else unit}"


def turn_in_words(turn: Row) -> tuple[str, str]:
    """Its label, and what happened."""
    kind, who, other = turn["kind"], turn["who"], turn["other"]
    what = clipped(turn["what"] or "", _LONGEST_ASIDE)
    label = kind.capitalize()
    if kind == "death":
        return label, f"{who}{aside(what)}"
    amount = amount_in_words(turn["value"], turn["unit"])
    if kind == "record":
        if turn["unit"] == _CHANCE:
            amount = f"a {amount}"
        return "New record", f"{turn['what']} ({who}, {amount}; it was {turn['previous']:g})"
    if kind != "closest call":
        turned = f"{who}'s {turn['previous']:g} into {amount}{aside(what)}"
        return label, f"{other or 'someone'} turned {turned}"
    if not turn["unit"]:
        return label, f"{who} only just hit, on {amount}{aside(what)}"
    by = f" from {other}" if other else ""
    if turn["unit"] == "boxes left":
        return label, f"{who} had {amount} after a hit{by}{aside(what)}"
    return label, f"{who} took a scar to ignore {turn['value']:g} harm{by}{aside(what)}"


def _turns(night: Night, most: int) -> Iterator[tuple[str, str]]:
    """Each kind gets a line before any gets a second."""
    turns = night["turning_points"]
    kinds = [turn["kind"] for turn in turns]
    by_need = sorted(range(len(turns)), key=lambda n: kinds[:n].count(kinds[n]))
    for turn in (turns[n] for n in sorted(by_need[:most])):
        label, text = turn_in_words(turn)
        yield label, f"{text}, #{turn['entry']}"


def draw_night(out: Writer, night: Night) -> None:
    if not night["night"]:
        out.line("Nothing yet.")
        return
    [about] = night["night"]
    if about["session"] is None:
        out.line("No session has begun, so there is no night. For the dice so far: stats luck")
        return
    title = f"Session {about['session']}" + (f": {about['title']}" if about["title"] else "")
    whose = f", for {about['who']}" if about["who"] else ""
    out.line(Styled(clipped(title, 50), "bold"), f" ({about['date']}){whose}")
    for luck in night["luck"]:
        out.hanging("", ranked_luck_in_words(luck), always=True)
    if not night["luck"]:
        out.line("No one rolled.")
    out.line()
    _draw_comparison(out, night["compared"])
    turns = night["turning_points"]
    for number, (label, text) in enumerate(_turns(night, _MOST_TURNS)):
        if not number:
            out.line()
        out.hanging(Styled(f"{label}: ", "bold"), text, always=True)
    if (more := len(turns) - _MOST_TURNS) > 0:
        out.line(Styled(f"For {more} more, add: --part turning_points", "dim"))


def _draw_comparison(out: Writer, figures: Sequence[Row]) -> None:
    shown = [figure for figure in figures if figure["tonight"] or figure["usual"]]
    if not shown:
        out.line("Nothing has been counted yet.")
    elif not shown[0]["earlier_nights"]:
        draw_table(out, ["", "tonight"], [[row["figure"], row["tonight"]] for row in shown])
    else:
        rows = [
            [
                *(row["figure"], row["tonight"], row["usual"]),
                *(sparkline(out, row["trend"], _TREND), row["verdict"]),
            ]
            for row in shown
        ]
        draw_table(out, ["", "tonight", "usual", "trend", ""], rows)


def draw_night_briefly(out: Writer, night: Night, indent: str) -> None:
    """Nothing, for a night with no roll and no turning point."""
    lines = [luck_in_words(luck) for luck in night["luck"] if luck["rolls"]]
    lines += [f"{label}: {text}" for label, text in _turns(night, _BRIEF_TURNS)]
    for line in lines:
        out.hanging(indent, line, always=True)
    if lines or night["luck"]:
        out.hanging(indent, "For the whole night: stats night. For the group's chat: recap", "dim")
