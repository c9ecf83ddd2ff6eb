"""Lemmas, granted theorems, drafts and calibration, as every surface uses them."""

import pytest

from leanside import InputError
from leanside.course import GivenTheorem, Problem, RubricItem, Sample, SideLemma
from leanside.course.calibration import calibrate
from leanside.course.drafting import draft
from leanside.course.examination import examine
from leanside.course.lemmas import LemmaRefusedError, with_item, with_side_lemma
from leanside.course.model import Definition

# The prover does not try induction by itself, so this first step is beyond it.
PROBLEM = Problem(statement=r"Let $n$ be a natural number. Show that $3^{2n} > 4n^2$.")
PROOF = r"We have $3^n \ge 2n + 1$. So $3^n > 2n$. Squaring, $3^{2n} > 4n^2$."
GROWTH = r"For every natural number $k$, $3^k \ge 2k + 1$."
BY_INDUCTION = r"""We use induction on $k$. Base case: $3^0 = 1 \ge 2 \cdot 0 + 1$.
Inductive step: suppose $3^j \ge 2j + 1$ for some natural number $j$.
Then $3^{j+1} = 3 \cdot 3^j \ge 6j + 3 \ge 2(j + 1) + 1$. This completes the induction."""


@pytest.fixture
def reasoner(checker):
    with checker.reasoning() as each:
        yield each


@pytest.fixture(scope="module")
def helped(checker):
    with checker.reasoning() as reasoner:
        return with_side_lemma(PROBLEM, SideLemma(lemma=GROWTH, proof=BY_INDUCTION), reasoner)


def first_status(checker, problem):
    return checker.check(PROOF, problem=problem).steps[0].status


def test_an_unverified_step_turns_green_once_its_lemma_is_added(checker, helped):
    assert first_status(checker, PROBLEM) == "unverified"
    assert first_status(checker, helped) == "verified"


def test_a_stored_proof_spares_the_search(checker, helped):
    unproved = helped.model_copy(update={"side_lemmas": (SideLemma(lemma=GROWTH),)})
    assert first_status(checker, unproved) == "verified"


@pytest.mark.parametrize("tactics", ["sorry", "intros; admit", "native_decide", "trivial"])
def test_a_stored_proof_is_never_taken_on_trust(checker, helped, tactics):
    forged = (helped.library[0].model_copy(update={"tactics": tactics}),)
    changes = {"side_lemmas": (SideLemma(lemma=GROWTH),), "library": forged}
    assert first_status(checker, helped.model_copy(update=changes)) == "unverified"


def test_a_proof_that_is_out_of_date_is_found_again(checker, helped):
    stale = (helped.library[0].model_copy(update={"tactics": "exact renamed_lemma"}),)
    assert first_status(checker, helped.model_copy(update={"library": stale})) == "verified"


@pytest.mark.parametrize(
    ("lemma", "message"),
    [
        (SideLemma(lemma=r"$3^n \ge 3n + 1$."), "false when n = 1: the left side is 3 and the"),
        (SideLemma(lemma=GROWTH), "may well be true"),
        (SideLemma(lemma=GROWTH, proof="We have $1 = 2$."), "does not go through"),
        (SideLemma(lemma=GROWTH, lean_proof="sorry"), "Lean does not accept"),
        (SideLemma(lemma="$3^{2n} > 4n^2$."), "what the problem asks for"),
        (SideLemma(lemma="(1 : Int) = 2", lean_proof="omega", in_lean=True), "does not accept"),
    ],
)
def test_a_lemma_is_refused_unless_it_is_proved(reasoner, lemma, message):
    with pytest.raises(LemmaRefusedError, match=message):
        with_side_lemma(PROBLEM, lemma, reasoner)


def test_a_lemma_may_be_stated_in_lean(checker, reasoner, helped):
    stored = helped.library[0]
    lemma = SideLemma(lemma=stored.statement, lean_proof=stored.tactics, in_lean=True)
    assert first_status(checker, with_side_lemma(PROBLEM, lemma, reasoner)) == "verified"


def test_a_rubric_lemma_verifies_the_step_that_states_it(checker, reasoner):
    item = RubricItem(sentence="Bounds the power", lemma=GROWTH, proof=BY_INDUCTION)
    report = checker.check(PROOF, problem=with_item(PROBLEM, "Bound", item, reasoner))
    assert (report.steps[0].status, report.rubric[0].shown) == ("verified", True)


def test_a_granted_theorem_is_a_visible_hypothesis(checker):
    granted = (GivenTheorem(name="the growth theorem", statement=GROWTH),)
    report = checker.check(PROOF, problem=PROBLEM.model_copy(update={"given": granted}))
    assert report.verdict == "complete"
    assert report.given_theorems == ("the growth theorem",)
    assert "2k + 1" in report.statement
    assert "axiom" not in report.lean
    assert "sorry" not in report.lean


def test_a_course_has_words_and_definitions_of_its_own(checker):
    problem = Problem(
        statement="Let $a$ be a threeven whole number. Show that $2a$ is threeven.",
        words={"whole number": "integer", "forsooth": "so"},
        definitions=[Definition(word="threeven", of="$n$ be an integer", means=r"$3 \mid n$")],
    )
    right = "$a = 3k$ for some integer $k$. Then $2a = 3(2k)$. Forsooth $2a$ is threeven."
    assert checker.check(right, problem=problem).verdict == "complete"
    assert checker.check("Forsooth $a + 1$ is threeven.", problem=problem).verdict == "flawed"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (r"Let $x$ be a real number. Show that $x^2 > 0$.", "false when x = 0"),
        (r"Let $x > 1$ be a real number with $x < 0$. Show that $x = 5$.", "vacuous"),
        ("Show that the frobnicator is blue.", "could not be read"),
    ],
)
def test_a_faulty_statement_is_not_drafted(reasoner, statement, message):
    with pytest.raises(InputError, match=message):
        draft(Problem(statement=statement), {}, reasoner)


def test_a_drafted_rubric_gives_partial_credit_and_hints(checker, reasoner):
    solution = r"""Since $n$ is even, $n = 2k$ for some integer $k$.
    Then $n^2 + 2n = 4k^2 + 4k = 4(k^2 + k)$. So $4 \mid n^2 + 2n$."""
    problem = Problem(statement=r"Let $n$ be an even integer. Show that $4 \mid n^2 + 2n$.")
    problem = draft(problem, {"Direct": solution}, reasoner).problem
    assert examine(problem, reasoner).faults == ()
    report = checker.check("Write $n = 2j$ for some integer $j$.", problem=problem, hints=1)
    assert [result.shown for result in report.rubric] == [True, False]
    assert report.feedback[-1].hints == problem.strategies[0].items[1].hints


def test_an_examination_finds_each_kind_of_fault(reasoner):
    problem = PROBLEM.model_copy(
        update={
            "forbidden": frozenset({"cauchy_swartz"}),
            "given": (GivenTheorem(name="G", statement="For every real $t$, $t^2 \\ge t$."),),
            "side_lemmas": (SideLemma(lemma="$n > 0$."), SideLemma(lemma="It is blue.")),
            "samples": (Sample(name="S", text="So $n = 7$.", verdict="complete"),),
        }
    )
    faults = "\n".join(examine(problem, reasoner).faults)
    for words in ("no theorem 'cauchy_swartz'", "“G” is false", "false when n = 0", "It is blue"):
        assert words in faults
    assert "Sample “S”: it is flawed, not complete" in faults


def test_calibration_borrows_a_lemma_from_the_student_who_proved_it(checker, reasoner):
    claim = r"Claim: for every natural number $k$, $3^k \ge 2k + 1$."
    proofs = {
        "terse": GROWTH,
        "terse too": GROWTH.replace("k", "m"),
        "thorough": f"{claim}\n{BY_INDUCTION}\n{PROOF}",
    }
    result = calibrate(PROBLEM, proofs, reasoner)
    assert [*result.verdicts.values()] == ["unsure", "unsure", "complete"]
    (snag,) = result.snags
    assert snag.proofs == ("terse", "terse too")
    assert first_status(checker, with_side_lemma(PROBLEM, snag.proposal, reasoner)) == "verified"
