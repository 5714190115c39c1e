"""The rows of a spreadsheet of Debts."""

from collections import Counter
from collections.abc import Iterator

from journal.domain.command import Command, Context
from journal.files.rows import _BLANK, Rows
from journal.files.spreadsheet import SheetRow
from journal.history.story import Story
from journal.language.lexicon import Scope
from journal.rules.debts.commands import Owe
from journal.rules.debts.events import DebtIncurred
from journal.text import values
from journal.text.matching import loose


class DebtRows(Rows):
    required, optional = ("debtor", "creditor"), ("count", "reason", "secret")

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        super().__init__(story, context, headings)
        present_id = story.state.present_id
        # Spent Debts count too, or importing again would bring them back.
        self._logged = Counter(
            (present_id(e.debtor), present_id(e.creditor), loose(e.reason))
            for version in story.history.live()
            for e in version.events
            if isinstance(e, DebtIncurred)
        )

    def commands(self, row: SheetRow) -> Iterator[Command]:
        cells = self.filled(row)
        names = (self.read(cells, column, values.name) for column in self.required)
        debtor, creditor = (
            self.names.holder(one) or Scope(self.context).find(one) for one in names
        )
        reason = values.text(row.cells.get("reason", ""))
        count = self.read(cells, "count", values.count, "1")
        if loose(row.cells.get("count", "")) in _BLANK:
            self.row_notices["The count is no number, and was taken for 1"].add(row.number)
        if not count:
            self.notices["A row with a count of 0 is no Debt."] = None
        already = min(count, self._logged[debtor, creditor, loose(reason)])
        self._logged[debtor, creditor, loose(reason)] -= already
        if count > already:
            yield Owe(
                debtor=debtor,
                creditor=creditor,
                reason=reason,
                count=count - already,
                secret=self.is_secret(cells),
            )
