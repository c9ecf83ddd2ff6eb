from concurrent.futures import ThreadPoolExecutor

import pytest

from leanside import logic
from leanside.errors import InputError
from leanside.logic import Situation, confirm, judge, read_formula

# gold ; answer ; status or mistake
CASES = """
∀x (S(x) → ¬K(x))        ; ~Ey(Ky & Sy)                ; correct
∃x P(x) → Q(a)           ; ∀x (P(x) → Q(a))            ; correct
P(a) ∨ ¬P(a)             ; ∃x (P(x) → ∀y P(y))         ; correct
∃x (P(x) ∧ ∀y (P(y) → x = y)) ; ∃x ∀y (P(y) ↔ y = x)   ; correct
P(f(a))                  ; ∃x (x = f(a) ∧ P(x))        ; correct
∀x ∃y L(x, y)            ; ∀y ∃x L(y, x)               ; correct
∀y L(x1, y) ∨ T          ; T                           ; error
∀x (P(x) → Q(x))         ; ∀x (Q(x) → P(x))            ; conditional-reversed
∀x (P(x) → Q(x))         ; ¬∃x (Q(x) ∧ ¬P(x))          ; conditional-reversed
P(a) ↔ Q(a)              ; Q(a) → P(a)                 ; conditional-for-biconditional
∃x (P(x) ∧ Q(x))         ; ∃x (P(x) → Q(x))            ; connective
∀x (P(x) → Q(x))         ; ∃x (P(x) ∧ Q(x))            ; quantifier
∀x ∃y L(x, y)            ; ∃y ∀x L(x, y)               ; scope
∃x P(x) → Q(a)           ; ∃x (P(x) → Q(a))            ; scope
¬∀x P(x)                 ; ∀x ¬P(x)                    ; scope
P(a) ∧ L(a, d)           ; P(a) ∧ L(a, c)              ; constant
∀x L(x, a)               ; ∀x L(a, x)                  ; argument-order
P(a) ∧ ¬Q(a)             ; P(a) ∧ Q(a)                 ; negation
P(f(a))                  ; Q(f(a))                     ; predicate
∃x ∃y ∃z (x≠y ∧ y≠z ∧ x≠z) ; ∃x P(x) ∧ ∃x ¬P(x)        ; other
∀x (P(x) → Q(x))         ; ∀x P(x) → Q(x)              ; not-a-sentence
P(a)                     ; P(a, a)                     ; ill-formed
P(a)                     ; P(a                         ; ill-formed
P(a)                     ;                             ; missing
"""
BANK = logic.load_bank()


@pytest.mark.parametrize("row", CASES.strip().splitlines())
def test_statuses_and_mistakes(row, pool):
    gold, answer, expected = map(str.strip, row.split(";"))
    if expected == "error":
        with pytest.raises(InputError, match="gold answer is not a sentence"):
            judge(answer, gold)
        return
    judged = judge(answer, gold, pool=pool)
    assert (judged.mistake or judged.status) == expected
    assert judged.confirmed == (judged.status in ("correct", "incorrect"))
    if judged.difference:
        world = judged.difference.situation
        assert world.satisfies(read_formula(answer)) == judged.difference.answer_true
        assert world.satisfies(read_formula(gold)) != judged.difference.answer_true


def test_a_difference_that_needs_five_things_is_found():
    four = "∃x ∃y ∃z (w≠x ∧ w≠y ∧ w≠z ∧ x≠y ∧ x≠z ∧ y≠z ∧ Pw ∧ Px ∧ Py ∧ Pz)"
    assert judge(f"∀w {four}", f"∃w {four}").difference.situation.size == 5


def test_a_difference_that_needs_infinity_is_undetermined():
    endless = "∀x ∃y L(x,y) ∧ ∀x ¬L(x,x) ∧ ∀x ∀y ∀z (L(x,y) ∧ L(y,z) → L(x,z))"
    assert judge(endless, "L(a,a) ∧ ¬L(a,a)").status == "undetermined"


def test_feedback_speaks_in_the_words_of_the_key():
    judged = BANK.task("orchestra/2").judge("∀x (L(x) → D(x))")
    assert judged.reading == "For every x, if x is late, then x is a drummer."
    assert judged.difference.situation.size == 1
    assert judged.difference.description.startswith("there is one thing (#1); #1 is ")
    assert BANK.task("orchestra/1").judge("~Hom").reading == "Otto does not hear Mira."
    assert "The key has no Z" in BANK.task("orchestra/1").judge("Z(m)").message


def test_any_gold_answer_will_do():
    unless = BANK.task("picnic/5")
    statuses = [unless.judge(answer).status for answer in ("P v R", "P xor R", "R -> ~P")]
    assert statuses == ["correct", "correct", "incorrect"]


@pytest.mark.parametrize(
    ("task", "answer", "status"),
    [
        ("blocks/2", "Smaller(d, b) ∧ RightOf(d, b)", "correct"),
        ("blocks/3", "¬Cube(c)", "correct"),
        ("blocks/6", "∀x (Ball(x) → ¬Larger(x, c))", "incorrect"),
    ],
)
def test_background_axioms(task, answer, status, pool):
    sentence = BANK.task(task)
    judged = sentence.judge(answer, pool)
    assert (judged.status, judged.confirmed) == (status, True)
    assert judge(answer, sentence.gold).status == "incorrect"


def test_lean_confirms_nothing_false(pool):
    formulas = [read_formula("∀x ∃y L(x,y)"), read_formula("¬∃y ∀x L(x,y)")]
    assert not confirm.contradictory(pool, formulas)
    assert not confirm.true_in(pool, Situation(size=1, predicates={"L": ((1, 1),)}), formulas)


def test_threads_get_the_same_judgement():
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda _: judge("Ey Ax Lxy", "Ax Ey Lxy"), range(8)))
    assert found == [found[0]] * 8
