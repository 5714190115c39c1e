"""What a sync did, or would do."""

from collections.abc import Sequence
from typing import Any

from journal.text.values import spans
from journal.text.wording import counted
from projections.text.receipts import draw_findings
from projections.text.writer import Styled, Writer


def draw_sync(out: Writer, done: dict[str, Any], *, is_real: bool) -> None:
    def say(text: str, style: str = "") -> None:
        out.hanging("", text, style)

    other, whole = done["other"], counted(done["entries"], "entry", "entries")
    took, gave, get = ("Took", "Gave", "now") if is_real else ("Would take", "Would give", "then")
    if received := done["received"]:
        say(f"{took} {_entries(received)} from {other}: {_at(received)}.")
    if sent := done["sent"]:
        say(f"{gave} {_entries(sent)} to {other}: {_at(sent)}.")
    draw_differences(out, done)
    if done["mended"]:
        say(f"Both copies changed one entry, so the sync adds {_at(done['mended'])}.")
    if done["renumbered"]:
        was, now = done["renumbered"][0].values()
        where = done["journal"] if done["shared"] else other
        say(f"Some numbers differ from those that {where} had: its #{was} is {get} #{now}.", "cyan")
        if not (done["shared"] or done["only_read"]):
            say("If another machine syncs with that copy too, add --shared on both.", "cyan")
    if done["only_read"]:
        say(f"This journal {'has' if is_real else 'would have'} {whole}. The other is only read.")
    else:
        say(f"The two copies {'are' if is_real else 'would be'} the same, with {whole}.")


def draw_differences(out: Writer, done: dict[str, Any]) -> None:
    for who, changes in done["changes"].items():
        out.hanging("    ", f"{who}: {changes}", "bold")
    if done["twins"]:
        out.line("Twins:")
    for twin in done["twins"]:
        label = "    #{} and #{} ".format(*twin["entries"])
        out.hanging(Styled(label, "bold"), twin["message"], "yellow")
    if done["untraced"]:
        lost = (
            f"Words were erased in one copy ({_at(done['untraced'])}), and the other may have them"
        )
        out.hanging("", f"{lost} in its new entries. To be sure: erase --words TEXT", "yellow")
    draw_findings(out, "    ", done["review"], most=len(done["review"]))


def _entries(some: Sequence[object]) -> str:
    return counted(len(some), "entry", "entries")


def _at(numbers: Sequence[int]) -> str:
    return spans(numbers, "#{}".format)
