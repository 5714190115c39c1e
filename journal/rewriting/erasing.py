"""`erase`: the one thing that changes what was stored. No error of it repeats the words."""

from typing import Any
from uuid import uuid4

from journal.errors import RefusedError, UsageError
from journal.history.entry import new_entry
from journal.history.history import History
from journal.history.markers import WordsErased
from journal.rewriting.free_text import FreeText
from journal.rewriting.phrases import count_inside_words, without_phrase
from journal.rewriting.secrets import with_prose_still_hidden
from journal.rewriting.terms import Terms
from journal.storage.repository import Repository
from journal.storage.whole import Whole
from journal.text.erased import Phrase, tagged
from journal.text.values import EntryRef
from journal.text.wording import counted
from journal.writing.transaction import retrying

OUT_OF_REACH = (
    "backups made before now",
    "session files, spreadsheets and the files of your notes",
    "exports, vaults, reports and recaps",
    "other copies of the journal, until you sync them",
    "chat that --post did not post, and what terminals and shells remember",
)


def erase(
    repository: Repository,
    what: tuple[EntryRef, EntryRef] | str,
    author: str,
    *,
    dry_run: bool = False,
) -> dict[str, Any]:
    """The free text of a range of entries, or a phrase."""
    repository.store.require_real()
    if isinstance(what, str) and not Phrase(what).has_a_word:
        raise UsageError("There is no word in that.", "Give the word or the phrase to erase.")

    def attempt() -> dict[str, Any]:
        old, uuid = repository.read_whole(), str(uuid4())
        if isinstance(what, str):
            ends, chosen, signed = None, [], Phrase(what).replaced(author, tagged(uuid))
            new, notices = _without_words(old, Phrase(what), uuid)
        else:
            ends = list(map(old.story.history.number, what))
            chosen, signed = _in_range(old.story.history, *ends), author
            new, notices = _without_text(old, chosen, Terms(repository.rulebook()))
        repository.store.require_writable(rewriting=True)
        pairs = zip(old.records, new.records, strict=True)
        touched = sum(was.rows != now.rows for was, now in pairs)
        number, erased = len(old.entries) + 1, (WordsErased(entries=tuple(chosen)),)
        if not dry_run:
            own = new_entry(number, 0, erased, author=signed, line="erase", uuid=uuid)
            repository.replace(old, new.with_entries([own]))
        return {
            "entry": number,
            "range": ends,
            "entries": touched,
            "notices": notices,
            "out_of_reach": list(OUT_OF_REACH),
        }

    return retrying(attempt)


def _in_range(history: History, low: int, high: int) -> list[int]:
    """By their numbers, and by their places in the story, so that what was inserted goes too."""
    chosen = set(range(low, high + 1))
    if low != high and history.is_slot(low) and history.is_slot(high):
        chosen.update(history.slots(history.position(low), history.position(high) + 1))
    if not chosen:
        raise RefusedError(f"#{low} comes after #{high}.", f"Try: erase {high}-{low}")
    return sorted(chosen)


def _without_text(old: Whole, chosen: list[int], terms: Terms) -> tuple[Whole, list[str]]:
    text = FreeText(set(chosen), terms)
    changed = text.erased_from(old.entries)
    stays = "Names stay, and so do words that were first typed in an earlier entry."
    way = "For those: erase --words TEXT"
    if not text.has_found_some:
        which = "Those entries have" if chosen[1:] else f"Entry {chosen[0]} has"
        raise RefusedError(f"{which} no free text to erase.", f"{stays} {way}")
    return with_prose_still_hidden(old, changed), [f"{stays} {way}"]


def _without_words(old: Whole, phrase: Phrase, uuid: str) -> tuple[Whole, list[str]]:
    new = with_prose_still_hidden(old, without_phrase(old, phrase, tagged(uuid)))
    notices = []
    if count := count_inside_words(new, phrase):
        entries = counted(count, "entry", "entries")
        notices.append(f"It stands inside a longer word in {entries}. Erase that word too.")
    if new is old:
        hint = "Give whole words, as `log --all --mc` shows them. The game's own terms stay."
        raise RefusedError("No entry holds those words.", " ".join(notices) or hint)
    return new, notices
