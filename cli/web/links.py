"""The keys in the links, kept in a file that only the user can read."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hmac import compare_digest
from string import ascii_letters, digits

from journal import Campaign, JournalError
from journal.frontend.watching import Pulse
from journal.text.keys import beside, write_privately

MC, TABLE, JOINING = "mc", "table", "joining"  # any other holder is a PC
_KEY_LENGTH = 25  # 148 bits


class Links:
    def __init__(
        self, location: str, campaign: str, pcs: Callable[[], Mapping[str, str]], *, renew: bool
    ) -> None:
        """`campaign` tells this one from an earlier one in the same place. `pcs` gives each PC's
        lasting id, under which their key is kept: a sync may give their number to another."""
        self.path, self._campaign, self._pcs = beside(location, "links"), campaign, pcs
        self._keys: dict[str, str] = {}
        self._seen: tuple[int, int] | None = None
        if renew:
            self._save({})

    def keys(self, pcs: Iterable[str]) -> dict[str, str]:
        """By holder. One who has no key yet is given one."""
        lasting = self._pcs()
        holders = {MC: MC, TABLE: TABLE} | {pc: lasting[pc] for pc in pcs if pc in lasting}
        # Release 1.1 kept a key under the PC's number.
        stored = self._load()
        known = {lasting.get(who, who): key for who, key in stored.items()}
        known |= {who: _new_key() for who in holders.values() if who not in known}
        if known != stored:
            self._save(known)
        return {holder: known[who] for holder, who in holders.items()}

    def joining(self) -> str | None:
        """The key on which a player can make a PC, while the MC has it open."""
        return self._load().get(JOINING)

    def set_joining(self, *, is_open: bool) -> None:
        """Each opening has a new key, so a link that was closed stays closed."""
        others = {who: key for who, key in self._load().items() if who != JOINING}
        self._save(others | {JOINING: self.joining() or _new_key()} if is_open else others)

    def holder(self, key: str) -> str | None:
        typed = key.encode(errors="replace")
        who = next((w for w, k in self._load().items() if compare_digest(k.encode(), typed)), None)
        return next((pc for pc, lasting in self._pcs().items() if lasting == who), who)

    def _load(self) -> dict[str, str]:
        """Afresh if the file has changed, so that `--new-links` reaches a running server."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stat = self.path.stat()
            if (seen := (stat.st_ino, stat.st_mtime_ns)) != self._seen:
                stored = json.loads(self.path.read_bytes())
                keys = stored["keys"].items() if stored["campaign"] == self._campaign else ()
                self._keys = {who: key for who, key in keys if type(key) is str and len(key) > 20}
                self._seen = seen
        return self._keys

    def _save(self, keys: dict[str, str]) -> None:
        write_privately(self.path, json.dumps({"campaign": self._campaign, "keys": keys}))
        self._keys = keys


def anchor_links(location: str) -> None:
    """Before a journal's numbers change, keep by lasting ids any keys that were kept by them."""
    # The other copy may be a backup. If it is anything worse, the sync will say so.
    with suppress(JournalError), Campaign.open(location) as campaign:
        if beside(campaign.location, "links").exists():
            pulse = Pulse(campaign)
            Links(campaign.location, pulse.identity, lambda: pulse.take().pcs, renew=False).keys(())


def _new_key() -> str:
    """Letters and digits alone, as a chat's Markdown drops a _ from the end of a link."""
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(_KEY_LENGTH))
