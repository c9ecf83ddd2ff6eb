import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leanside.logic import FormulaError, read_formula, read_proposition
from leanside.logic.formula import Symbol, on_keyboard

PROPOSITIONS = {
    "¬p ∨ (q ∧ r)": [
        "~pv(q^r)",
        "!p | q & r",
        " [-p V {q /\\ r}] ",
        r"$\neg p \lor \left( q \land r \right)$",
        "not p or (q and r).",
        "¬𝑝 ∨ （𝑞 ∧ 𝑟）\u200b",
    ],
    "p → (q → r)": ["p->q->r", "p => (q ⊃ r)", r"p \to q \implies r"],
    "(p ∧ q) ↔ (p ⊕ r)": ["p&&q<->p xor r", r"p \wedge q \iff p \oplus r"],
    "T ∨ F ∨ p": ["TvFvp", "1 v False v p", r"\top \vee \bot \vee p"],
    "(p ∨ q) ∨ r": ["((pvq)vr)"],
    "rain ∨ snow": ["rain v snow", r"\text{rain} \lor \mathit{snow}"],
    "p1 ∨ p_2": ["p1vp_{2}"],
}
SENTENCES = {
    "∀x (P(x) → ∃y L(x, y))": [
        "Ax(Px -> EyLxy)",
        "∀x[P (x)→∃yL(x,y)]",
        r"\forall x\, (P(x) \rightarrow \exists y\ L(x,y))",
        "forall x. Px -> exists y: Lxy",
        "(∀x)(Px ⊃ (∃y)Lxy)",
    ],
    "∀x ∀y (x ≠ y ∨ R(x, y))": ["∀x,y (x != y v Rxy)", "∀xy(¬x=y ∨ Rxy)", "AxAy(~(x=y) | Rxy)"],
    "∀x (P(x) ∨ Q(x))": ["∀x(PxvQx)", "∀x(P(x)vQ(x))", "∀x(Pxv(Qx))"],
    "∃x R(x) → R(a)": ["∃x R(x) → R(a)", "ExRx->Ra"],
    "∀v (T(v) ∨ F(v))": ["∀v(T(v) v F(v))", "∀v(Tv v Fv)"],
    "Loves(dave, mother(eve)) ∧ Gov(a) ∧ Rain": ["Loves(dave,mother(eve)) & Gov(a) & Rain"],
    "∃x (P(x) ∧ ∀x' (P(x') → x' = x))": ["∃!x Px"],
    "Ex(a, b)": ["Ex(a,b)"],
    "P(zo\u00eb)": ["P(zoe\u0308)"],
    "q ∨ (r ∧ q)": ["qv(r^q)"],
}


def pairs(table):
    return [(typed, read) for read, spellings in table.items() for typed in spellings]


@pytest.mark.parametrize(("typed", "read"), pairs(PROPOSITIONS))
def test_propositional_spellings(typed, read):
    formula = read_proposition(typed)
    assert str(formula) == read
    assert read_proposition(read) == read_proposition(on_keyboard(read)) == formula


@pytest.mark.parametrize(("typed", "read"), pairs(SENTENCES))
def test_first_order_spellings(typed, read):
    assert str(read_formula(typed)) == read
    assert read_formula(read) == read_formula(typed)


def test_known_symbols_settle_what_a_word_is():
    assert str(read_formula("Wet")) == "W(e, t)"
    assert str(read_formula("Wet", [Symbol("atom", "Wet", 0)])) == "Wet"
    assert read_formula("T", [Symbol("atom", "T", 0)]).op == "atom"


@pytest.mark.parametrize(
    ("typed", "offset", "words"),
    [
        ("p ∧ (q ∨ r", 4, "never closed"),
        ("p ∧ q)", 5, "closes nothing"),
        ("[p ∧ q)", 6, "does not match"),
        (r"p \land \land q", 8, "is needed here"),
        ("p q", 2, "connective"),
        ("p ->", 3, "too soon"),
        ("∀(P(x))", 1, "variable"),
        ("P(x,)", 4, "name or a variable"),
        ("(" * 500 + "p" + ")" * 500, 60, "nest"),
        ("p" * 6000, 5000, "5,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_point_at_the_fault(typed, offset, words):
    with pytest.raises(FormulaError, match=words) as raised:
        read_formula(typed)
    assert raised.value.offset == offset


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.text("pvPxyAE∀∃!¬∧→=()[],. \\T1'", max_size=14))
def test_any_text_is_read_or_refused(text):
    for read in (read_formula, read_proposition):
        try:
            assert str(read(text))
        except FormulaError as error:
            assert 0 <= error.offset <= len(text)
