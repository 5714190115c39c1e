"""A table's own reports: `queries/NAME.sql` beside the journal is `stats NAME`."""

from collections.abc import Sequence
from pathlib import Path

from journal.errors import JournalError, UsageError
from journal.text.files import GUESSES, as_text, encoding_of, read_bytes
from journal.text.values import quoted
from journal.text.wording import either
from journal.viewing import View
from projections.analytics.definitions import Narrowing
from projections.analytics.narrowing import narrowing
from projections.analytics.report_files import Query, only_part, queries_in, report_of
from projections.analytics.results import Part, Report
from projections.analytics.sandbox import QueryError, run_queries
from projections.text.tables import is_numeric


def own_report(view: View, path: Path, choice: Narrowing, part: str | None) -> Report:
    data = read_bytes(path)
    encoding = encoding_of(data)
    name = path.name.partition(".")[0]
    every = queries_in(as_text(path, data, encoding).text, name)
    _check_parts(path, every)
    queries = only_part(every, name, part)
    first = narrowing(_name(path), [query.code for query in queries], choice)
    try:
        results = run_queries(view, [query.sql for query in queries], choice, first)
    except QueryError as failure:
        if failure.query is None:
            raise _at(path, None, failure.error) from None
        query, error = queries[failure.query], failure.error
        line = query.first_line if failure.line is None else query.line + failure.line
        if isinstance(error, UsageError):
            error.hint = "For several queries, put a line before each: -- part NAME: Title"
        raise _at(path, line, error) from None
    report = report_of(queries, results)
    for query in queries:
        _settle_bar(path, query, report[query.name])
    if encoding in GUESSES and not data.isascii():
        report.notices.append(
            f"{_name(path)} is not UTF-8, and was read as {GUESSES[encoding]}. "
            "If its accents look wrong, save it as UTF-8."
        )
    return report


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _at(path: Path, line: int | None, error: JournalError) -> JournalError:
    where = _name(path) if line is None else f"{_name(path)}, line {line}"
    return type(error)(f"{where}: {error.message}", error.hint)


def _check_parts(path: Path, queries: Sequence[Query]) -> None:
    names = [query.name for query in queries]
    for place, query in enumerate(queries):
        if query.name in names[:place]:
            twice = f"There is already a part called {quoted(query.name)}."
            raise _at(path, query.line, UsageError(twice, "Give each its own name."))
        if not query.code.strip("; \t\n"):
            example = "Write one, such as: SELECT who, count(*) FROM rolls GROUP BY who"
            raise _at(path, query.line, UsageError("There is no query here.", example))


def _settle_bar(path: Path, query: Query, part: Part) -> None:
    numbers = [name for name in part.columns if all(is_numeric(row[name]) for row in part)]
    bar, line = query.setting("bar")
    if bar is None:
        part.bar = part.natural_bar
    elif bar not in numbers:
        missing = f"There is no column of numbers called {quoted(bar)} to draw."
        raise _at(path, line, UsageError(missing, f"It has {either(numbers, 'and')}."))
