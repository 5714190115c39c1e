"""A page shows a refusal's message and a reminder's text, so what to type belongs in the hint."""

import ast
import re
import tomllib

from tests.table import ROOT

TYPED = re.compile(r"--\w|`|: [a-z]+ \{(who|partner)\}")
RULES = ROOT / "journal/rules"


def test_no_message_of_the_rules_says_what_to_type():
    calls = (
        node
        for path in RULES.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and node.args
        if re.fullmatch(r"\w+Error|reminder", ast.unparse(node.func))
    )
    messages = [ast.unparse(call.args[0]) for call in calls]
    assert len(messages) > 100
    assert list(filter(TYPED.search, messages)) == []


def texts(data):
    if isinstance(data, dict):
        for name, value in data.items():
            yield from () if name.endswith("advice") else texts(value)
    elif isinstance(data, list):
        for value in data:
            yield from texts(value)
    elif isinstance(data, str):
        yield data


def test_no_note_on_a_move_says_what_to_type():
    books = [tomllib.loads(path.read_text("utf-8")) for path in RULES.rglob("*.toml")]
    assert len(books) > 12
    assert list(filter(TYPED.search, texts(books))) == []
