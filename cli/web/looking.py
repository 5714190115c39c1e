"""What a page asks for: a card or a form, what a line or a roll would do, and a backup."""

from collections import OrderedDict
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cli.completion import complete_line
from cli.web import lines
from cli.web.door import Door
from cli.web.errors import HttpError
from cli.web.hub import Hub
from cli.web.limits import MOST_QUERY, Limits
from cli.web.replies import as_json
from journal import RefusedError, UsageError
from journal.frontend.lines import preview, rehearse, was_logged
from journal.text.digest import digest
from journal.text.matching import quote
from projections import live
from projections.conversation.talk import VERBS
from projections.live import Role, Viewer

_LONGEST_LINE = 500  # that is completed
_MOST_COMPLETIONS = 12
_ANSWERS_KEPT = 64


class Looking:
    def __init__(self, hub: Hub, door: Door, limits: Limits) -> None:
        self._hub, self._door, self._limits, self._campaign = hub, door, limits, hub.campaign
        self._beat = hub.beat
        self._answers: OrderedDict[object, Any] = OrderedDict()  # while the journal stays as it is

    async def _visitor(self, request: Request, *roles: Role) -> Viewer:
        self._limits.count("look-ups", self._door.viewer(request, roles).holder)
        if len(request.url.query) > MOST_QUERY:
            message = f"A look-up is at most {MOST_QUERY:,} characters."
            raise HttpError(414, message, "Use fewer words.")
        return await self._door.visitor(request, roles)

    async def look_up(self, name: str, request: Request) -> Response:
        """A page that has `seen` this very answer is not sent it again."""
        wanted = live.LOOK_UPS[name]
        viewer, query = await self._visitor(request, *wanted.roles), dict(request.query_params)
        seen = query.pop("seen", None)

        def answer() -> Any:
            if self._beat != self._hub.beat:
                self._beat, self._answers = self._hub.beat, OrderedDict()
            if (key := (viewer, name, *query.items())) not in self._answers:
                self._answers[key] = wanted.answer(live.Asked(self._campaign, viewer, query))
            found = self._answers[key]
            if len(self._answers) > _ANSWERS_KEPT:
                self._answers.popitem(last=False)
            return found

        if not isinstance(found := await self._hub.call(answer), str):
            return as_json(found)
        version = {"X-Seen": digest(found)}
        return (
            Response(None, 204) if seen == version["X-Seen"] else HTMLResponse(found, 200, version)
        )

    async def adds(self, request: Request) -> Response:
        viewer, sent = await self._visitor(request, "player", "mc"), request.query_params

        def work() -> dict[str, Any]:
            command = sent.get("command")
            line = lines.read_command(command) if command else sent.get("line", "")
            player = viewer.pc and f"@{viewer.pc}"
            events = rehearse(self._campaign, line, player, mc=viewer.secrets)
            return live.what_it_adds(events, self._campaign.edition)

        try:
            return as_json(await self._hub.call(work))
        except (RefusedError, UsageError) as refusal:  # an answer like any other
            return as_json({"error": refusal.message})

    async def complete(self, request: Request) -> Response:
        viewer = await self._visitor(request, "mc")
        line = request.query_params.get("line", "")[:_LONGEST_LINE]
        talk = lines.talk_with(self._campaign, viewer)
        start, found = await self._hub.call(complete_line, talk, line)
        return as_json([(w, f"{line[:start]}{quote(w)} ") for w, _ in found[:_MOST_COMPLETIONS]])

    async def preview(self, request: Request) -> Response:
        viewer, line = await self._visitor(request, "mc"), request.query_params.get("line", "")
        found = await self._hub.call(preview, self._campaign, line, VERBS, mc=viewer.secrets)
        return as_json({"text": found.text, "would_log": found.would_log})

    async def logged(self, request: Request) -> Response:
        """Whether a save that got no answer was logged. Only its own link can ask."""
        await self._visitor(request, "player", "mc")
        key = lines.request_of(request, request.query_params.get("id", ""))
        return as_json({"logged": await self._hub.call(was_logged, self._campaign, key)})

    async def backup(self, request: Request) -> Response:
        self._limits.count("backups", (await self._door.visitor(request, ("mc",))).holder)

        def whole() -> bytes:
            with TemporaryDirectory() as folder:
                self._campaign.backup(path := Path(folder, "backup.jsonl"))
                return path.read_bytes()

        name = {"Content-Disposition": f'attachment; filename="shadows-{date.today()}.jsonl"'}
        return Response(await self._hub.call(whole), 200, name, "application/jsonl")
