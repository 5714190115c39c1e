"""The campaign as linked Markdown notes, for Obsidian and its like. It is safe to write again."""

from collections.abc import Iterator
from os import PathLike
from typing import Any, NamedTuple

from journal import Campaign
from journal.text.digest import digest
from journal.text.paths import user_path
from journal.text.vault_note import VaultNote
from journal.text.wording import some_of
from journal.viewing import viewing
from projections.vault.folder import Folder, link_targets_of
from projections.vault.pages import Content, Linker, Pages
from projections.vault.placing import THEIRS, Placing

_GONE = Content({}, "The journal no longer has this.")


class _Change(NamedTuple):
    old: str | None  # a path in the vault
    new: str | None
    note: VaultNote


def export_vault(
    campaign: Campaign, out: str | PathLike[str], *, mc: bool = False
) -> dict[str, Any]:
    """Write a note for each character, place, faction, thread and session. In a vault that is
    there already it changes only our own block and properties."""
    folder, readers = Folder(user_path(out)), "mc" if mc else "players"
    folder.require_readers(readers)
    with viewing(campaign, mc=mc) as view:
        pages = Pages(view)
        every = list(pages)
        placing = Placing(folder, pages.campaign, every)
        targets = link_targets_of(placing.paths, placing.every_path())
        linker = Linker(pages, targets.__getitem__)
        contents = {page.id: (page.content(linker), page.aliases) for page in every}
    planned = list(_planned(folder, placing, contents, readers))
    skipped = [one.old for one in planned if one.old and one.note.is_edited]
    changes = [one for one in planned if not _is_as_it_was(one, folder)]
    folder.require_writable(path for one in changes for path in (one.old, one.new) if path)
    folder.sign(readers)
    done = [one for one in changes if folder.change(one.old, one.new, one.note.text)]
    emptied = [p for page, paths in placing.files.items() if page not in contents for p in paths]
    removed = [one.old for one in done if not one.new]
    reports: dict[str, list[Any]] = {
        "Left as they are, since our block in them was edited. To bring one up to date, move your "
        "words out of the block, delete the block, and export again": skipped,
        "Left as they are, since they changed just now. Export again": [
            one.old or one.new for one in changes if one not in done
        ],
        "Their front matter cannot be read, so only their block is up to date": [
            one.new for one in planned if one.note.front.is_broken and one.old not in skipped
        ],
        "They keep an old name, since you have linked to them or edited them. Rename them in your "
        "editor": placing.outdated,
        "No longer in the journal, but kept for what you wrote or linked": [
            path for path in emptied if path not in (*removed, *skipped)
        ],
    }
    return {
        "files": [str(folder.root / path) for path in placing.paths.values()],
        "written": [one.new for one in done if one.new],
        "removed": removed,
        "skipped": skipped,
        "notices": [f"{why}: {some_of(paths)}." for why, paths in reports.items() if paths],
    }


def _planned(
    folder: Folder, placing: Placing, contents: dict[str, tuple[Content, list[str]]], readers: str
) -> Iterator[_Change]:
    for page in dict.fromkeys([*contents, *placing.files]):
        content, aliases = contents.get(page, (_GONE, []))
        properties = {k: v for k, v in content.properties.items() if v not in (None, "", [])}
        for number, old in enumerate(placing.files.get(page) or [None]):
            note = folder.notes[old] if old else VaultNote("")
            new = old if number or page not in contents else placing.paths[page]
            assert new
            is_ours_to_name = not old or placing.is_as_we_named_it(old)
            if note.is_edited:
                yield _Change(old, old, note)
            elif content is _GONE and is_ours_to_name and _is_unwanted(note, new, placing):
                yield _Change(old, None, note)
            else:
                place = digest(new) if is_ours_to_name else THEIRS
                note = note.with_properties({"id": page, **properties}, aliases)
                yield _Change(old, new, note.with_block(page, readers, place, content.body))


def _is_unwanted(note: VaultNote, path: str, placing: Placing) -> bool:
    return not note.theirs().strip() and not placing.is_linked(path)


def _is_as_it_was(change: _Change, folder: Folder) -> bool:
    old, new, note = change
    return old is not None and old == new and note.text == folder.notes[old].text
