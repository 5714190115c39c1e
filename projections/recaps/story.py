"""A chapter for someone who missed the night: who was there, what turned, and what hangs."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event, Teller
from journal.domain.folding import parts
from journal.domain.marks import PERSON
from journal.domain.state import State
from journal.rules.cast.facts import FactNoted
from journal.rules.cast.joining import Joined
from journal.rules.city.clock_events import ClockEvent, ClockStarted, ClockTicked, steps_reached
from journal.rules.debts.events import DebtCashed
from journal.rules.rolls.events import Rolled
from journal.rules.sheet.harm import HarmSuffered, Stunned, tier_of
from journal.rules.sheet.intimacy import IntimacyShared
from journal.rules.story.reveal import SecretRevealed
from journal.rules.story.sessions import NoteTaken, SceneStarted
from journal.text.wording import either
from journal.viewing import Chapter, Moment, View
from projections.recaps.retelling import Told, beat, concerns, opening_of, stretches_of
from projections.recaps.sentences import finished, sentences

# Whom these name was there.
_IN_THE_ROOM = (Rolled, HarmSuffered, Stunned, IntimacyShared, DebtCashed)
_MOST_HANGING = 4  # of a kind


def story_of(view: View, chapter: Chapter, who: str | None = None) -> Told:
    told = _beats_by_entry(view, chapter)
    scenes = [
        scene
        for part, title, moments in stretches_of(chapter)
        for scene in _scenes(view, part, title, moments, who, told)
    ]
    opening = opening_of(view, chapter, who, lambda moment: told[moment.entry])
    now = view.state if chapter.after else chapter.end
    return opening | {"scenes": scenes, "hanging": list(_hanging(now))}


def _beats_by_entry(view: View, chapter: Chapter) -> dict[int, list[Told]]:
    moments = chapter.moments
    tonight = {moment.entry for moment in moments}
    # A tick holds a change and no total, so the clocks are run again to see where each one stood.
    clocks, found = chapter.start.copy(), {}
    counted_in = {m.entry for m in chapter.before} if chapter.end.sessions == 1 else set()
    for moment in moments:
        said = list(_said(moment.events, view))
        for event in moment.events:
            if isinstance(event, SecretRevealed) and event.entry not in tonight:
                said += _come_to_light(view, event)
            if isinstance(event, ClockStarted | ClockEvent) and moment.entry not in counted_in:
                said += (("play", text) for text in _run(clocks, event, view))
        found[moment.entry] = [beat(view, moment, *one) for one in dict.fromkeys(said)]
    return found


def _said(events: Sequence[Event], view: View) -> Iterator[tuple[str, str]]:
    """Each beat's kind and its text."""
    for part in parts(events):
        if isinstance(part[0], NoteTaken):
            yield "note", view.with_its_writer(part[0])
        else:
            yield from (("play", sentence) for sentence in sentences(part, view.say))


def _come_to_light(view: View, reveal: SecretRevealed) -> Iterator[tuple[str, str]]:
    """A secret from an earlier night is news tonight."""
    for event in view.shown(reveal.entry):
        if reveal.only and event.brings_in() not in reveal.only:
            continue
        if isinstance(event, FactNoted):
            yield "play", finished(event.tell(view.say))
        elif not isinstance(event, Joined):  # whom the reveal has named
            yield from _said([event], view)


def _run(clocks: State, event: ClockStarted | ClockEvent, view: View) -> Iterator[str]:
    was = event.find(clocks) if isinstance(event, ClockTicked) else None
    event.apply(clocks)
    clock = was and clocks.clocks[was.id]
    if not (was and clock and clock.filled > was.filled):
        return
    steps = steps_reached(clocks, clock, clock.filled - was.filled)
    for step in steps:
        text = finished(f'The countdown "{clock.name}" moved on: {step.text}')
        yield f"{text} (secret)" if step.id in view.state.secrets else text
    if clock.filled == clock.size:
        yield "That was its last step." if steps else f'The countdown "{clock.name}" ran out.'


def _scenes(
    view: View,
    part: str,
    title: str | None,
    moments: list[Moment],
    who: str | None,
    told: dict[int, list[Told]],
) -> Iterator[Told]:
    scenes: list[tuple[Told, list[Moment]]] = [({"title": title, "secret": False}, [])]
    for moment in moments:
        if isinstance(first := moment.events[0], SceneStarted):
            scenes.append(({"title": first.title, "secret": view.is_secret(moment.entry)}, []))
        elif concerns(view, moment, who):
            scenes[-1][1].append(moment)
    for number, (scene, some) in enumerate(scenes):
        beats = [one for moment in some for one in told[moment.entry]]
        present = _present(view, some) if number or part == "play" else []
        if beats or (present and len(scenes) == 1) or (number and (present or not who)):
            yield scene | {"part": part, "with": present, "beats": beats}


def _present(view: View, moments: list[Moment]) -> list[str]:
    """The PCs, and then whom they met."""
    events = (event for m in moments for event in m.events if isinstance(event, _IN_THE_ROOM))
    named = (view.state.character(who) for event in events for who in event.ids(PERSON))
    people = {one.id: one for one in named if one and not one.sort}
    return [one.name for one in sorted(people.values(), key=lambda one: not one.is_pc)]


def _hanging(state: State) -> Iterator[Told]:
    say, living = Teller(state), {c.id for c in state.characters.values() if c.state == "active"}
    debts = [
        (
            debt.id,
            f"{say.name(debt.creditor)} is waiting for {say.name(debt.debtor)} to pay a Debt"
            + (f': "{debt.asked}"' if debt.asked else ""),
        )
        for debt in state.debts.values()
        if debt.state == "called" and living >= {debt.debtor, debt.creditor}
    ]
    threads = [
        (t.id, f"{t.sort.title()}: {t.text}") for t in state.threads.values() if t.outcome is None
    ]
    clocks = [
        (clock.id, f'The countdown "{clock.name}" is {clock.filled} of {clock.size} along')
        for clock in state.clocks.values()
        if clock.filled and clock.owner not in [pc.id for pc in state.pcs()]
    ]
    dying = [pc.name for pc in state.active_pcs() if tier_of(pc.harm) == "critical"]
    wounds = [("", f"Close to death: {either(dying, 'and')}")] if dying else []
    for some in (wounds, debts, clocks, threads):
        for key, text in some[-_MOST_HANGING:]:
            yield {"text": finished(text), "secret": key in state.secrets}
