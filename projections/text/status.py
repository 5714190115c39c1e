"""The prompt's status bar."""

from journal import Campaign
from journal.domain.terms import CIRCLES
from journal.text.matching import printable
from journal.viewing import Sheet, Sheets, viewing
from projections.text.writer import cells, padded


def status_of(campaign: Campaign, width: int, *, mc: bool) -> str:
    with viewing(campaign, mc=mc) as view:
        state, everyones = view.state, Sheets(view.state)
        pcs = [everyones.sheet(pc, view.rulebook()) for pc in state.pcs()]
        return _status_bar(pcs, width, in_session=state.in_session)


def _status_bar(pcs: list[Sheet], width: int, *, in_session: bool) -> str:
    """Each active PC's tracks, two or more to a line where they fit."""
    sheets = [pc for pc in pcs if pc["state"] == "active"]
    if not sheets:
        return "No PCs yet. To be asked for them: setup"
    names = [printable(sheet["name"])[:16] for sheet in sheets]
    longest = max(map(cells, names))
    texts = [f"{padded(n, longest)} {_tracks(s)}" for n, s in zip(names, sheets, strict=True)]
    column = max(map(cells, texts))
    across = max(1, (width + 3) // (column + 3))
    texts = [padded(text, column) for text in texts]
    rows = [" | ".join(texts[at : at + across]) for at in range(0, len(texts), across)]
    return "\n".join(rows if in_session else ["No session is open: session start", *rows])


def _tracks(sheet: Sheet) -> str:
    marks = "".join(circle[0].upper() if circle in sheet["marks"] else "-" for circle in CIRCLES)
    waiting = sheet["advances"]["pending"] + sheet["corruption_advances"]["pending"]
    text = f"harm {sheet['harm']} corr {sheet['corruption']} {marks}"
    if sheet["forward"]:
        text += f" fwd {sheet['forward']:+}"
    if sheet["hold"]:
        text += f" hold {sheet['hold']}"
    if waiting:
        text += " ADVANCE" if waiting == 1 else f" ADVANCE x{waiting}"
    return text
