"""The formula reader: what it cuts a text into, and its limits."""

import pytest

from leanside.errors import InputError
from leanside.notation.limits import MAX_CHARACTERS, MAX_NESTING
from leanside.notation.pieces import Formula
from leanside.notation.reader import parse_formula, read_pieces
from tests.preprocess.cases import all_cases


@pytest.mark.parametrize("case", all_cases(".pieces"), ids=str)
def test_case(case):
    assert case.reading() == case.expected


def test_spans_point_into_the_text_as_submitted():
    text = "𝑥 first,\r\nthen ‖x‖₂ ≤ 1."
    formula = [piece for piece in read_pieces(text) if isinstance(piece, Formula)][-1]
    assert formula.span.of(text) == "‖x‖₂ ≤ 1"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * (MAX_CHARACTERS + 1), "50,000"),
        ("(" * (MAX_NESTING + 1) + "x" + ")" * (MAX_NESTING + 1), "100 deep"),
    ],
    ids=["length", "nesting"],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(InputError, match=limit):
        read_pieces(text)


def test_a_bad_formula_is_pointed_at():
    with pytest.raises(InputError, match=r"column 5[\s\S]*\^"):
        parse_formula("x + = 2")
