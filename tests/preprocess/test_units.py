"""What the pre-processor makes of a text, and that it skips none of it."""

from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leanside.errors import InputError
from leanside.preprocess import Vocabulary, read_units
from leanside.preprocess.grammar import english
from leanside.proof.expr import Head, Name, Node, walk
from leanside.proof.units import Move
from tests.preprocess.cases import all_cases

HERE = Path(__file__).parent
VOICES = (HERE / "voices.txt").read_text("utf-8").strip().split("\n----\n")
FALSEHOODS = (HERE / "falsehoods.txt").read_text("utf-8").splitlines()
SURROUNDINGS = [
    ("", ""),
    ("Let n be odd. ", " So n + 1 is even."),
    ("So n is odd\n", "\nso n + 1 is even"),
    ("x = y + 1\n", "\n= z"),
    ("Case 1: n odd\n\n", "\n\nQED"),
    ("We want to show that x > 0. ", ""),
    ("Not sure how to go on.\n", ""),
]


@pytest.mark.parametrize("case", all_cases(".units"), ids=str)
def test_case(case):
    assert case.reading() == case.expected


@pytest.mark.parametrize("text", VOICES, ids=lambda text: text[:40])
def test_a_whole_proof_is_read(text):
    units = read_units(text)
    assert [unit.span.of(text) for unit in units if unit.move is Move.UNREAD] == []
    _assert_well_formed(text, units)


@pytest.mark.parametrize("sentence", FALSEHOODS)
@pytest.mark.parametrize(("before", "after"), SURROUNDINGS)
def test_an_assertion_is_a_claim_or_unread(sentence, before, after):
    start, end = len(before), len(before) + len(sentence)
    units = read_units(before + sentence + after)
    inside = [u for u in units if u.span.end > start and u.span.start < end]
    unread = any(unit.move is Move.UNREAD for unit in inside)
    assert unread or any(u.move is Move.ASSERT and u.span.start >= start for u in inside)


def test_each_link_of_a_chain_has_its_own_words():
    text = "Then $a = b + 1 \\le c$, since $c$ is odd."
    spans = [unit.span.of(text) for unit in read_units(text)]
    assert spans == ["since $c$ is odd", "Then $a = b + 1", "\\le c$"]


def test_an_unread_sentence_suggests_a_wording():
    (unit,) = read_units("Suppose the graph wiggles.")
    assert "Suppose x > 0" in unit.suggestion


def test_a_course_adds_words():
    words = Vocabulary({"goes evenly through": "divides"}, frozenset({"threeven"}))
    text = "So n is threeven and 3 goes evenly through n."
    first, second = read_units(text, vocabulary=words)
    assert first.consequent == Node(Head.SAID, (Name("n"),), "threeven")
    assert second.consequent.word == "divides"
    assert second.span.of(text) == "3 goes evenly through n"


@pytest.mark.parametrize(
    "text",
    [
        "x = 1, " * 120,
        "x is odd and " * 300,
        "if x > 0 then " * 300,
        "x = 1 so " * 500,
        "(so " * 90 + "x = 1" + ")" * 90,
        "the square of " * 300 + "x is odd",
        "blah " * 5000,
        "a = b\n" * 150,
    ],
    ids=lambda text: text[:14],
)
def test_a_monotonous_text_gives_units(text):
    assert read_units(text)


_SCRAPS = ["x = 2k", "x", "3", "≤ y", "P(k)", "x ∈ A", "(1)", "\n", "\n\n", "$", "(", ")", ".", ","]
_COMMON = ["is", "and", "so", "let", "if", "for", "the", "it", "which", "they", "where", "odd"]
_WORDS = st.sampled_from(sorted(english().vocabulary))


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(_SCRAPS + _COMMON) | _WORDS, max_size=12).map(" ".join) | st.text())
def test_any_text_gives_units_or_an_input_error(text):
    try:
        units = read_units(text)
    except InputError as error:
        assert str(error)
    else:
        _assert_well_formed(text, units)


def _assert_well_formed(text, units):
    for position, unit in enumerate(units):
        assert 0 <= unit.span.start < unit.span.end <= len(text)
        assert all(earlier < position for earlier in unit.antecedents)
        assert unit.move is not Move.ASSERT or unit.consequent
        assert unit.move is not Move.UNREAD or (unit.obstacle and unit.suggestion)
        parts = walk(unit.consequent) if unit.consequent else ()
        assert not any(part.word.startswith("#") for part in parts if isinstance(part, Node))
    assert all(first.sentence <= second.sentence for first, second in pairwise(units))
