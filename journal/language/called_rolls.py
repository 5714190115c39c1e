"""A roll as the table calls it: two faces, a total, or the sum that a dice bot prints."""

import re

from journal.errors import UsageError
from journal.language.syntax import Fields
from journal.text import values
from journal.text.matching import loose

# The words that belong to a called roll. Bold and code marks come with a paste from a chat.
CALL = r"[(\[*`=]*\d(?:2?d6|[\d\s,+\-=()\[\]*`:/⇒→⟵←>]|result|total)*"
_BONUS = r"(?P<bonus>(?:[+-]\d{1,2})*)"
_FACES = r"(?P<one>\d+)[,+/ ](?P<other>\d+)"
_TOTAL = r"(?P<total>-?\d{1,2})"
_SUMS = [
    re.compile(pattern)
    for pattern in (
        rf"\({_FACES}\){_BONUS}(?:[= ]{_TOTAL})?",
        rf"(?P<one>[1-6])[+,](?P<other>[1-6]){_BONUS}={_TOTAL}",
        r"(?P<one>[1-6])\+(?P<other>[1-6])(?P<bonus>(?:[+-]\d)+)",
        rf"2d6{_BONUS}=?\({_FACES}\)(?:(?P=bonus))?(?:[= ]?{_TOTAL})?",
        rf"2d6=?\({_FACES}\){_BONUS}(?:={_TOTAL})?",
        rf"{_TOTAL}=?\({_FACES}\)(?:2d6)?{_BONUS}",
        rf"2d6{_BONUS}={_TOTAL}",
        rf"(?P<both>\d\d?)(?P<bonus>[+-]\d)={_TOTAL}",
    )
]
_LOWEST_TOTAL, _HIGHEST_TOTAL = 2, 18


def read_call(typed: str) -> Fields:
    text = loose(typed).rstrip(",:")
    if outcome := {"6-": "miss", "7-9": "weak", "10+": "strong"}.get(text):
        return Fields(result=outcome)
    total = re.fullmatch(r"=? ?(\d\d?)", text)
    if total and _LOWEST_TOTAL <= int(total[1]) <= _HIGHEST_TOTAL:
        return Fields(total=int(total[1]))
    if both := re.fullmatch(r"(\d ?[, ] ?\d) ?([+-] ?\d\d?)", text):
        return Fields(dice=values.dice(both[1]), mod=values.signed(both[2].replace(" ", "")))
    if re.fullmatch(r"(?:[7-9]|1\d) ?[+-] ?\d", text):
        raise UsageError(
            f"{values.quoted(typed)} could be a total with its bonus in it, or without.",
            "Give the final total alone, or both faces, as 4,3 +1.",
        )
    is_two_faces = re.fullmatch(r"\(?\d+ ?[,+ ] ?\d+ ?\)?|\d\+\d [+-]\d", text)
    if not is_two_faces and (pasted := _sum(text, typed)):
        return pasted
    return Fields(dice=values.dice(typed))


def _sum(text: str, typed: str) -> Fields | None:
    text = re.sub(r"[*`]", "", text).translate(str.maketrans("[]", "()"))
    text = re.sub(
        r"(?:[=-]?>|[⇒→⟵←=:]|result|total|\s)+", lambda m: "=" if m[0].strip() else " ", text
    )
    text = re.sub(r"(?<![\d)]) | (?!\d)|(?<=\)) (?=2d6)", "", text)
    found = next((match for pattern in _SUMS if (match := pattern.fullmatch(text))), None)
    if found is None:
        return None
    parts = found.groupdict()
    bonus = sum(map(int, re.findall(r"[+-]\d+", parts["bonus"])))
    total = None if parts.get("total") is None else int(parts["total"])
    dice = values.dice(f"{parts['one']},{parts['other']}") if "one" in parts else None
    thrown = sum(dice) if dice else int(parts["both"]) if "both" in parts else (total or 0) - bonus
    is_open = "," in text and not parts["bonus"] and "2d6" not in text  # as in 4,3 = 9
    if not 2 <= thrown <= 12 or (total is not None and total != thrown + bonus and not is_open):
        raise UsageError(
            f"{values.quoted(typed)} does not add up.", "Check it, or give only the total."
        )
    if dice is None:
        return Fields(total=total)
    if total is None and not parts["bonus"]:
        return Fields(dice=dice)
    return Fields(dice=dice, called=thrown + bonus if total is None else total)
