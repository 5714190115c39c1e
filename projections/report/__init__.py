"""The campaign as one web page that needs nothing else."""

from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup

from journal import Campaign, RefusedError
from journal.domain.state import State
from journal.rules.story.sessions import NoteTaken
from journal.text.paths import user_path
from journal.viewing import View, replacing, viewing
from projections.parts import asset, render
from projections.parts.figures import Figures
from projections.parts.frames import Frames
from projections.recaps.retelling import heading, retell

_USUAL = "report.html"
_MARKS = {
    b'<meta name="shadows-report" content="mc">': "mc",
    b'<meta name="shadows-report" content="players">': "players",
    # Those of earlier releases are known only by their heading.
    b'"kicker">An Urban Shadows campaign</p>': "players",
    b'"kicker">An Urban Shadows campaign': "mc",
}


def write_report(
    campaign: Campaign, out: str | PathLike[str] = _USUAL, *, mc: bool = False
) -> dict[str, Any]:
    """Write the campaign as one web page that opens offline. The MC's copy never replaces the
    players': it takes another name, or is refused if `out` gives one."""
    path = user_path(out)
    if mc and out == _USUAL and _is_the_players(path):
        path = path.with_name("report-mc.html")
    if mc and _is_the_players(path):
        raise RefusedError(
            f"{path} is the players' copy, and this one would hold your secrets.",
            "Give --out another name.",
        )
    with viewing(campaign, mc=mc) as view:
        html = page(view)
    with replacing(path, _is_a_report) as draft:
        draft.write_text(html, encoding="utf-8")
    return {"files": [str(path)]}


def _is_the_players(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_file() and _readers_of(path) == "players"
    return False


def _is_a_report(path: Path) -> bool:
    return _readers_of(path) is not None


def _readers_of(path: Path) -> str | None:
    """The players or the MC, if the file is a report of ours."""
    with path.open("rb") as file:
        opening = file.read(200_000)
    marks = _MARKS.items() if opening.startswith(b"<!doctype html>") else ()
    return next((readers for mark, readers in marks if mark in opening), None)


def page(view: View) -> str:
    figures = Figures(view)  # first, so that DuckDB's memory is free again for the states
    chapters = list(view.chapters())
    recaps = [retell(view, chapter) for chapter in chapters]
    stops: list[tuple[str, str, State]] = [
        (f"session-{chapter.session}", f"After {heading(told)}", chapter.end)
        for chapter, told in zip(chapters, recaps, strict=True)
        if chapter.session is not None
    ]
    if view.state.in_session:
        stops[-1] = (stops[-1][0], f"Now, in {heading(recaps[-1])}", view.state)
    elif not stops or chapters[-1].after or _differ(view.state, chapters[-1].end):
        stops.append(("now", "Now", view.state))
    told = {beat["entry"] for one in recaps for scene in one["scenes"] for beat in scene["beats"]}
    secret_notes = (note for at, note in view.events(NoteTaken) if view.is_secret(at.entry, note))
    return render(
        "report/page.html",
        title=view.state.title,
        mc=view.mc,
        stops=stops,
        frames=Frames(view, [state for _, _, state in stops]),
        notes=list(map(view.with_its_writer, secret_notes)),
        figures=figures,
        told=lambda entries: [str(entry) for entry in dict.fromkeys(entries) if entry in told],
        recaps=recaps[::-1],
        css=Markup(asset("parts/parts.css", "parts/figures.css", "report/page.css")),
        script=Markup(asset("parts/parts.js", "report/page.js")),
    )


def _differ(now: State, then: State) -> bool:
    """With no downtime to show, a secret entry may still have marked a sheet."""
    return now.pcs() != then.pcs() or now.debts != then.debts
