"""The ways in which a bad Lean proof gets accepted, and that each of them is closed."""

import pytest

from leanside.lean import Declaration, Request

DOUBLE = Declaration("def", "twice", "Int → Int", "fun n => 2 * n")
DOUBLE_EQ = Declaration("lemma", "twice_eq", "∀ n, twice n = n + n", "intro n\nunfold twice\nomega")

ORDINARY = {
    "structure": (
        "∀ p q : Prop, p ∧ q → q ∧ p",
        "intro p q h\nobtain ⟨a, b⟩ := h\nrefine ⟨?_, ‹p›⟩\n· first | exact a | exact b",
    ),
    "calc": (
        "∀ a b : Int, a = b → a ≤ b + 1",
        "intro a b h\ncalc a = b := h\n  _ ≤ b + 1 := by omega",
    ),
    "cases": ("∀ p : Prop, p ∨ ¬p", "intro p\nby_cases h : p <;> simp_all"),
    "rcases": ("∀ n : Int, n = 1 ∨ n = 2 → 0 < n", "intro n h\nrcases h with rfl | rfl <;> decide"),
    "induction": (
        "∀ n : Nat, 0 + n = n",
        "intro n\ninduction n with\n| zero => rfl\n| succ k ih => rw [← Nat.add_assoc, ih]",
    ),
    "conv": ("∀ a b : Nat, a + b = b + a", "intro a b\nconv => lhs; rw [Nat.add_comm]"),
    "ext": (
        "(fun n : Int => if n < 0 then n else n) = (· + 0)",
        "ext n\nsplit <;> simp only [Int.add_zero]",
    ),
    "binders": (
        "∀ n > (0 : Nat), ∃ k < n, True",
        "exact fun n h => Exists.intro (w := 0) ⟨h, trivial⟩",
    ),
    "library notation": ("∀ x : ℝ, x / 2 + x / 2 = x", "grind (splits := 2) -ac [= Nat.add_comm]"),
    "kernel": ("(10 : Nat) ^ 20 % 7 = 2", "decide +kernel"),
}

FORBIDDEN_SYNTAX = [
    "sorry",
    "admit",
    "stop trivial",
    "exact sorry",
    "apply?",
    "exact?",
    "native_decide",
    "decide +native",
    "decide +«native»",
    "decide (native := true)",
    "decide (config := { native := true })",
    "simp (maxSteps := 1 + 1)",
    "grind +suggestions",
    "bv_decide",
    "run_tac pure ()",
    "exact by_elab pure (Lean.mkConst ``True.intro)",
    "set_option debug.skipKernelTC true in trivial",
    "exact set_option debug.skipKernelTC true in trivial",
    "open Classical in trivial",
    "exact unsafe trivial",
    "let rec loop : True := loop\nexact loop",
    'have := include_str "lakefile.toml"\ntrivial',
    "have f (n : Nat := by trivial) : True := trivial\ntrivial",
    "sleep 1\ntrivial",
    "first | trivial | sorry",
]


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_proofs_pass(pool, name):
    reply = pool.check(Request(*ORDINARY[name]))
    assert reply.proved, reply.error


@pytest.mark.parametrize("proof", FORBIDDEN_SYNTAX)
def test_syntax_is_refused_before_it_runs(pool, proof):
    reply = pool.check(Request("True", proof))
    assert reply.status == "refused"
    assert reply.error.startswith("syntax not allowed")


@pytest.mark.parametrize(
    "command", ["axiom cheat : False", "#exit", 'notation "False" => True', "import Lean"]
)
def test_commands_cannot_follow(pool, command):
    assert pool.check(Request("True", f"trivial\n{command}")).status == "refused"
    assert pool.check(Request(f"True\n{command}", "trivial")).status == "refused"


def test_statement_cannot_run_code(pool, tmp_path):
    witness = tmp_path / "ran"
    statement = f'by_elab do IO.FS.writeFile "{witness}" ""; pure (Lean.mkConst ``True)'
    assert pool.check(Request(statement, "trivial")).status == "refused"
    assert not witness.exists()


@pytest.mark.parametrize(
    ("statement", "proof", "axiom"),
    [
        ("False", "exact sorryAx _ false", "sorryAx"),
        ("False", "have h : 1 = 2 := sorryAx _ false\ngrind", "sorryAx"),
        ("True", "exact Lean.trustCompiler", "Lean.trustCompiler"),
    ],
)
def test_other_axioms_are_refused(pool, statement, proof, axiom):
    reply = pool.check(Request(statement, proof))
    assert (reply.status, reply.error) == ("refused", f"axiom not allowed: {axiom}")


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        ("(1 : Int) = 2", "grind"),
        ("True ∧ False", "constructor\ntrivial"),
        ("False", "skip"),
        ("False", ""),
        ("False", "exact _request"),
        ("False", "exact lcProof"),
        ("False", "exact missing"),
        ("typo = typo", "rfl"),
        ("_ = 1", "rfl"),
        ("Nat", "exact 0"),
    ],
)
def test_only_a_whole_proof_of_a_whole_statement_counts(pool, statement, proof):
    assert pool.check(Request(statement, proof)).status in {"failed", "refused"}


def test_heartbeats_run_out(pool):
    reply = pool.check(Request("∀ a b : Int, (a + b) ^ 9 = (b + a) ^ 9", "grind", heartbeats=1))
    assert reply.status == "limit"


def test_a_looping_tactic_stops(pool):
    request = Request("∀ a b : Nat, a + b = 0", "intro a b\nrepeat rw [Nat.add_comm]", 500)
    assert pool.check(request).status == "limit"


def test_size_limit(pool):
    assert pool.check(Request("True", "trivial -- " + "x" * 300_000)).proved
    assert pool.check(Request("True", "trivial -- " + "x" * 1_000_000)).status == "refused"


def test_a_long_assembled_proof_passes(pool):
    steps = "".join(f"have h{n + 1} : 0 ≤ {n + 1} := Nat.le_succ_of_le h{n}\n" for n in range(500))
    proof = f"have h0 : 0 ≤ 0 := Nat.le_refl 0\n{steps}exact h500"
    assert pool.check(Request("0 ≤ 500", proof)).proved


def test_lemmas_are_found_inside_auxiliary_theorems(pool):
    reply = pool.check(Request("twice 3 = 3 + 3", "grind [twice_eq]", context=(DOUBLE, DOUBLE_EQ)))
    assert reply.lemmas == {"twice_eq"}


def test_library_lemmas_are_reported_and_can_be_forbidden(pool):
    statement, proof = "∀ x : ℝ, 0 ≤ x ^ 2", "intro x\nexact sq_nonneg x"
    assert pool.check(Request(statement, proof)).lemmas == {"sq_nonneg"}
    reply = pool.check(Request(statement, proof, forbidden=frozenset({"sq_nonneg"})))
    assert (reply.status, reply.error) == ("refused", "forbidden lemma: sq_nonneg")


def test_simp_cannot_hide_a_forbidden_lemma(pool):
    """`simp` uses a variant of each of its lemmas, under another name."""
    statement, proof = "∀ n : Nat, n ≤ n + 1 ∨ False", "simp"
    assert pool.check(Request(statement, proof)).proved
    request = Request(statement, proof, forbidden=frozenset({"Nat.le_add_right"}))
    assert pool.check(request).status == "refused"


def test_a_context_lemma_cannot_hide_a_forbidden_one(pool):
    alias = Declaration("lemma", "alias", DOUBLE_EQ.statement, "exact twice_eq")
    context, forbidden = (DOUBLE, DOUBLE_EQ, alias), frozenset({"twice_eq"})
    request = Request("twice 3 = 3 + 3", "exact alias 3", forbidden=forbidden, context=context)
    assert pool.check(request).status == "refused"


@pytest.mark.parametrize(
    "declaration",
    [
        Declaration("lemma", "cheat", "False", "sorry"),
        Declaration("lemma", "cheat", "False", "exact sorryAx _ false"),
        Declaration("lemma", "cheat", "False", "exact cheat"),
        Declaration("def", "cheat", "False", "sorryAx _ false"),
        Declaration("def", "cheat", "False", "cheat"),
        Declaration("def", "False", "Prop", "True"),
        Declaration("lemma", "propext", "True", "trivial"),
        Declaration("def", "not", "Prop", "True"),
        Declaration("def", "two names", "Prop", "True"),
    ],
)
def test_the_context_is_guarded_too(pool, declaration):
    reply = pool.check(Request("True", "trivial", context=(declaration,)))
    assert not reply.proved
    assert reply.error.startswith(f"in {declaration.name}:")


def test_requests_do_not_see_each_other(pool):
    triple = Declaration("def", "twice", "Int → Int", "fun n => 3 * n")
    assert pool.check(Request("twice 1 = 2", "simp [twice]", context=(DOUBLE,))).proved
    assert not pool.check(Request("twice 1 = 2", "simp [twice]", context=(triple,))).proved
    assert not pool.check(Request("twice 1 = 2", "rfl")).proved
