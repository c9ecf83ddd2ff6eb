from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from leanside import logic
from leanside.errors import InputError
from leanside.logic import Law, check_step, confirm, generate, hint, read_proposition, solve
from leanside.logic.equivalence import search, solver
from leanside.logic.equivalence.laws import law_named
from leanside.logic.equivalence.normal_form import by_normal_forms

STEPS = """
~(p^q) v r       ; De Morgan     ; ~p v ~q v r          ; right
~(p^~q)          ; De Morgan     ; ~p v q               ; right
~p v ~q v r      ; De Morgan     ; ~(p^q) v r           ; right
~~p ^ ~~q        ; double neg    ; p ^ q                ; right
p v q v ~p       ; Negation      ; T v q                ; right
p                ; Absorption    ; p v (p ^ (r -> s))   ; right
T                ; Negation      ; (p^q) v ~(p^q)       ; right
q v ~p           ; Implication   ; p -> q               ; right
p ^ (q v r)      ; Distributive  ; (q^p) v (r^p)        ; right
p v q v r        ; Commutativity ; r v p v q            ; right
(p v q) v r      ; Associativity ; p v (q v r)          ; right
p ^ q            ; De Morgan     ; q ^ p                ; other-law
(p v q) v r      ; Commutativity ; p v (q v r)          ; other-law
p v p            ; Absorption    ; p                    ; other-law
~(p^q) v r       ; De Morgan     ; r v (~p v ~q)        ; several-laws
p -> q           ; Implication   ; ~q -> ~p             ; several-laws
(p v q) ^ (p v ~q) ; Distributivity ; p                 ; several-laws
p ^ q            ; Identity      ; ((p) ^ q)            ; unchanged
~(p^q)           ; De Morgan     ; ~p ^ ~q              ; not-equivalent
(pvq)^(pvr)^s    ; Distributivity ; p v (q^r) ^ s       ; not-equivalent
p                ; Identity      ; p ^                  ; ill-formed
"""
QUESTIONS = [task for task in logic.load_bank().tasks.values() if isinstance(task, logic.Question)]


def assert_proves(premise, target, steps):
    lines = [premise, *(str(line) for _, line in steps)]
    for (law, _), (before, after) in zip(steps, pairwise(lines), strict=True):
        assert check_step(before, law, after).outcome == "right", (before, law, after)
    assert read_proposition(lines[-1]) == read_proposition(target)


def as_pairs(steps):
    return [(step.rule, step.statement) for step in steps]


@pytest.mark.parametrize("row", STEPS.strip().splitlines())
def test_steps(row, pool):
    before, law, after, outcome = map(str.strip, row.split(";"))
    check = check_step(before, law, after, pool)
    assert (check.outcome, check.confirmed) == (outcome, outcome != "ill-formed")


@pytest.mark.parametrize("law", Law)
def test_each_law_allows_what_it_states(law):
    assert law_named(law) == law
    for statement in logic.STATEMENTS[law]:
        left, right = statement.split("≡")
        assert check_step(left, law, right).outcome == "right"
        assert check_step(right, law, left).outcome == "right"


def test_feedback_carries_its_evidence():
    assert check_step("p ^ q", "De Morgan", "q ^ p").laws == (Law.COMMUTATIVITY,)
    wrong = check_step("p -> q", "Implication", "~q")
    assert wrong.assignment == {"p": True, "q": True}
    assert "the line before is true and yours is false" in wrong.message
    assert not wrong.confirmed


def test_forgotten_brackets_that_change_nothing_get_a_reminder():
    check = check_step("((pvq)^(pvr)^s) v T", "Distributivity", "(p v (q^r) ^ s) v T")
    assert check.outcome == "right"
    assert "brackets" in check.message


def test_an_unclear_law_is_refused():
    with pytest.raises(InputError, match="Identity"):
        check_step("p", "ide", "p v p")


def test_a_huge_line_is_refused_at_once():
    with pytest.raises(InputError, match="40 operands"):
        check_step("p", "Idempotence", "v".join("p" * 1000))


def test_lean_refuses_a_false_equivalence(pool):
    assert not confirm.same_truth_table(pool, *map(read_proposition, ("p -> q", "q -> p")))


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)
def test_the_bank_is_solved_by_search_and_by_normal_forms(question):
    ends = question.premise, question.target
    steps = solve(*ends)
    assert_proves(*ends, as_pairs(steps))
    assert len(steps) <= 25
    assert_proves(*ends, by_normal_forms(*map(read_proposition, ends)))


@pytest.mark.parametrize("seed", range(10))
def test_generated_questions_are_solved_even_with_no_search(seed, monkeypatch):
    question = generate(seed, 8)
    assert question == generate(seed, 8)
    ends = question.premise, question.target
    assert_proves(*ends, as_pairs(question.steps))
    monkeypatch.setattr(search, "BOLD", search.BOLD._replace(budget=0))
    monkeypatch.setattr(solver, "_prove", solver._prove.__wrapped__)
    assert_proves(*ends, as_pairs(solve(*ends)))


def test_nothing_to_solve():
    assert solve("p -> q", "q -> p") is None
    assert solve("(p)", "p") == ()
    assert hint("p", "p") is None
    with pytest.raises(InputError, match="not equivalent"):
        hint("p", "q")


def test_hints_lead_to_the_target_from_a_detour():
    line, plan, taken = "~~(p -> q) ^ (r v ~r)", hint("p -> q", "~q -> ~p").plan, []
    while found := hint(line, "~q -> ~p", plan):
        line, plan = found.line, found.plan
        taken.append((found.law, line))
        assert len(taken) < 10
    assert_proves("~~(p -> q) ^ (r v ~r)", "~q -> ~p", taken)


def test_threads_get_the_same_proof():
    ends = [read_proposition(each) for each in ("(p->q)^(p->r)", "p->(q^r)")]
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: tuple(search.Search(*ends).run()), range(4)))) == 1
