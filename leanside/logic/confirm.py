"""Lean's part: each function is true only if the kernel accepts a proof, and false with no pool.

Identifiers are made up here, so nothing that a user typed becomes Lean source.
"""

from collections.abc import Mapping, Sequence

from leanside.lean import Declaration, Pool, Request
from leanside.logic.formula import (
    BINARY,
    QUANTIFIERS,
    Formula,
    Symbol,
    symbol_of,
    symbols,
)
from leanside.logic.instances import SOMETHING, Instance, Letters, refuting_instances
from leanside.logic.situations import Situation

_HEARTBEATS = 50_000
_QUICK_HEARTBEATS = 1_000
_GRIND = "grind +splitImp (splits := 200)"
_BOOLEAN = {"∧": "&&", "∨": "||", "↔": "==", "⊕": "!=", "=": "=="}

_WITNESSES = (
    Declaration(
        "lemma",
        "logic_example",
        "∀ {U : Type} (_ : U) (P : U → Prop), ∃ w, (∃ x, P x) → P w",
        "intro U u P\nby_cases h : ∃ x, P x\n"
        "· exact h.elim fun w hw => ⟨w, fun _ => hw⟩\n· exact ⟨u, fun e => absurd e h⟩",
    ),
    Declaration(
        "lemma",
        "logic_counterexample",
        "∀ {U : Type} (_ : U) (P : U → Prop), ∃ w, P w → ∀ x, P x",
        "intro U u P\nobtain ⟨w, h⟩ := logic_example u fun x => ¬P x\n"
        "exact ⟨w, fun hw x => Classical.byContradiction fun n => h ⟨x, n⟩ hw⟩",
    ),
)


def same_truth_table(pool: Pool | None, first: Formula, second: Formula) -> bool:
    letters = {symbol: f"p{index}" for index, symbol in enumerate(symbols(first, second))}
    binders = f"∀ {' '.join(letters.values())} : Bool, " if letters else ""
    return _decide(pool, f"{binders}{_boolean(first, letters)} = {_boolean(second, letters)}")


def differing(
    pool: Pool | None, first: Formula, second: Formula, assignment: Mapping[str, bool]
) -> bool:
    letters = {Symbol("atom", name, 0): str(value).lower() for name, value in assignment.items()}
    return _decide(pool, f"{_boolean(first, letters)} ≠ {_boolean(second, letters)}")


def true_in(pool: Pool | None, situation: Situation, formulas: Sequence[Formula]) -> bool:
    meanings = {symbol: _meaning(symbol, situation) for symbol in symbols(*formulas)}
    claims = [_boolean(formula, meanings, situation.size) for formula in formulas]
    return _decide(pool, f"[{', '.join(claims)}].all id = true")


def contradictory(pool: Pool | None, formulas: Sequence[Formula]) -> bool:
    """Whether Lean proves that the formulas are never all true, in any domain that is not empty."""
    if pool is None:
        return False
    writer = _Writer()
    signature = [Symbol("term", SOMETHING.name, 0), *symbols(*formulas)]
    statement = f"∀ (U : Type) {writer.binders(signature)}, {writer.absurd(formulas)}"
    premises = [f"h{index}" for index in range(len(formulas))]
    opening = f"intro U {' '.join([*map(writer.name, signature), *premises])}"
    # `grind` alone is quick, and enough when the right instances are plain to see.
    if pool.check(Request(statement, f"{opening}\n{_GRIND}", _QUICK_HEARTBEATS)).proved:
        return True
    instances = refuting_instances(formulas)
    proof = _GRIND if instances is None else writer.refutation(formulas, instances, signature)
    request = Request(statement, f"{opening}\n{proof}", _HEARTBEATS, context=_WITNESSES)
    return pool.check(request).proved


def _decide(pool: Pool | None, statement: str) -> bool:
    return pool is not None and pool.check(Request(statement, "decide +kernel", _HEARTBEATS)).proved


def _meaning(symbol: Symbol, situation: Situation) -> str:
    """A truth value or a thing, or a function from a list of things to one."""
    op, name, places = symbol
    if op == "atom":
        rows = [list(row) for row in situation.predicates[name] if len(row) == places]
        return f"List.contains ({rows} : List (List Nat))" if places else str(bool(rows)).lower()
    if not places:
        return f"({situation.names[name]} : Nat)"
    table = [(list(row[:-1]), row[-1]) for row in situation.functions[name]]
    return f"(fun row => (List.lookup row ({table} : List (List Nat × Nat))).getD 1)"


def _boolean(
    formula: Formula, meanings: Mapping[Symbol, str], size: int = 0, depth: int = 0
) -> str:
    """`formula` as a program that computes its truth value among things 1 to `size`."""
    op, parts, name = formula
    if op in QUANTIFIERS:
        inner = {**meanings, Symbol("term", name, 0): f"x{depth}"}
        body = _boolean(parts[0], inner, size, depth + 1)
        return (
            f"(List.{'all' if op == '∀' else 'any'} (List.range' 1 {size}) fun x{depth} => {body})"
        )
    texts = [_boolean(part, meanings, size, depth) for part in parts]
    if op in ("atom", "term"):
        meaning = meanings[symbol_of(formula)]
        return f"({meaning} [{', '.join(texts)}])" if parts else meaning
    if op == "¬":
        return f"(!{texts[0]})"
    if op == "→":
        return f"(!{texts[0]} || {texts[1]})"
    if op in _BOOLEAN:
        return f"({f' {_BOOLEAN[op]} '.join(texts)})"
    return "true" if op == "⊤" else "false"


class _Writer:
    """Formulas as propositions about a type `U`."""

    def __init__(self) -> None:
        self._names: dict[Symbol, str] = {}

    def name(self, symbol: Symbol) -> str:
        return self._names.setdefault(symbol, f"s{len(self._names)}")

    def binders(self, signature: Sequence[Symbol]) -> str:
        return " ".join(
            f"({self.name(each)} : {'U → ' * each.places}{'U' if each.op == 'term' else 'Prop'})"
            for each in signature
        )

    def absurd(self, formulas: Sequence[Formula]) -> str:
        return " → ".join([*map(self.text, formulas), "False"])

    def text(self, formula: Formula) -> str:
        op, parts, name = formula
        texts = [self.text(part) for part in parts]
        if op in QUANTIFIERS:
            return f"({op} {self.name(Symbol('term', name, 0))} : U, {texts[0]})"
        if op in ("atom", "term"):
            head = self.name(symbol_of(formula))
            return f"({head} {' '.join(texts)})" if parts else head
        if op == "¬":
            return f"(¬{texts[0]})"
        if op == "⊕":
            return f"(¬({texts[0]} ↔ {texts[1]}))"
        if op in (*BINARY, "="):
            return f"({f' {op} '.join(texts)})"
        return "True" if op == "⊤" else "False"

    def refutation(
        self, formulas: Sequence[Formula], instances: list[Instance], signature: list[Symbol]
    ) -> str:
        """Prove each instance, then leave to `grind` a goal whose quantifiers are hidden."""
        claims = [*formulas, *(instance.formula for instance in instances)]
        declared = {*signature, *(symbol_of(each.value) for each in instances if each.witness)}
        # A witness whose own instance was not needed can be anything.
        lines = [
            f"have {self.name(symbol)} : U := {self.text(SOMETHING)}"
            for symbol in symbols(*claims)
            if symbol not in declared
        ]
        lines += [self._instance(f"h{n}", each) for n, each in enumerate(instances, len(formulas))]
        letters = Letters()
        ground = self.absurd([letters.hide(claim) for claim in claims])
        if letters:
            ground = f"∀ {self.binders([symbol_of(each) for each in letters.values()])}, {ground}"
        premises = [f"h{number}" for number in range(len(claims))]
        lines.append(f"have ground : {ground} := by\n  clear {' '.join(premises)}\n  {_GRIND}")
        return "\n".join(
            [*lines, f"exact ground {' '.join([*map(self.text, letters), *premises])}"]
        )

    def _instance(self, label: str, instance: Instance) -> str:
        quantified, value = instance.quantified, self.text(instance.value)
        if instance.witness:
            lemma = "logic_example" if quantified.op == "∃" else "logic_counterexample"
            variable = self.name(Symbol("term", quantified.name, 0))
            body = f"fun {variable} : U => {self.text(quantified.parts[0])}"
            return f"obtain ⟨{value}, {label}⟩ := {lemma} {self.text(SOMETHING)} ({body})"
        proof = f"fun h => h {value}" if instance.from_quantified else f"fun h => ⟨{value}, h⟩"
        return f"have {label} : {self.text(instance.formula)} := {proof}"
