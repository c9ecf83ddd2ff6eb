"""The status of one translation, and the evidence for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from leanside.errors import InputError
from leanside.lean import Pool
from leanside.logic import confirm, smt
from leanside.logic.formula import QUANTIFIERS, Formula, Symbol, names, negation, symbols, walk
from leanside.logic.key import Key
from leanside.logic.reader import VARIABLE, FormulaError, read_formula
from leanside.logic.situations import Situation
from leanside.logic.translation.mistakes import ADVICE, Mistake, diagnose
from leanside.logic.value import Value

Status = Literal["correct", "incorrect", "ill-formed", "not-a-sentence", "undetermined", "missing"]


class Difference(Value):
    situation: Situation
    description: str
    answer_true: bool
    """The answer's truth value in the situation. The sentence has the other."""


class Judgement(Value):
    status: Status
    message: str
    confirmed: bool = False
    """Whether Lean proved the equivalence, or checked the situation against each gold answer."""
    formula: str | None = None
    """The answer as it was read."""
    reading: str | None = None
    mistake: Mistake | None = None
    difference: Difference | None = None
    error_offset: int | None = None


def judge(
    answer: str,
    gold: str | Sequence[str],
    *,
    key: Mapping[str, str] | None = None,
    axioms: Sequence[str] = (),
    pool: Pool | None = None,
) -> Judgement:
    """Compare `answer` with one or more gold answers, in the situations where the axioms hold.

    A fault in the gold answers, the key or the axioms raises `InputError`.
    """
    meanings = Key(key)
    golds = [
        read_sentence(each, meanings, "A gold answer")
        for each in ([gold] if isinstance(gold, str) else gold)
    ]
    if not golds:
        raise InputError("There is no gold answer.")
    background = [read_sentence(axiom, meanings, "An axiom") for axiom in axioms]
    if not answer.strip():
        return Judgement(status="missing", message="There is no answer.")
    known = [*meanings.symbols, *symbols(*golds, *background)]
    try:
        formula = read_formula(answer, known)
    except FormulaError as error:
        return Judgement(status="ill-formed", message=str(error), error_offset=error.offset)
    if misuse := _misuse(formula, known, closed=bool(meanings.symbols)):
        return Judgement(status="ill-formed", message=misuse, formula=str(formula))
    if free := _free_variables(formula, known):
        message = (
            f"No quantifier binds {' or '.join(free)}, so this makes no claim. "
            "A quantifier covers only the formula or the bracket right after it."
        )
        return Judgement(status="not-a-sentence", message=message, formula=str(formula))
    verdict = _compare(formula, golds, background, meanings, pool)
    return verdict.model_copy(
        update={"formula": str(formula), "reading": meanings.sentence(formula)}
    )


def read_sentence(text: str, key: Key, role: str) -> Formula:
    """A formula that the author of an exercise wrote."""
    try:
        formula = read_formula(text, key.symbols)
    except FormulaError as error:
        raise InputError(f"{role} cannot be read. {error}") from error
    # With no key to say so, an author's u, v and w may be names.
    if free := [name for name in _free_variables(formula, key.symbols) if name[0] in "xyz"]:
        raise InputError(f"{role} is not a sentence: no quantifier binds {free[0]} in {formula}.")
    return formula


def _misuse(formula: Formula, known: Collection[Symbol], closed: bool) -> str | None:
    for symbol in symbols(formula):
        if symbol in known or (symbol.op == "term" and not symbol.places):
            continue
        for op, name, places in known:
            if (op, name) == symbol[:2]:
                return f"{name} takes {places} argument{'s' * (places != 1)}, not {symbol.places}."
        if closed:
            offered = ", ".join(dict.fromkeys(each.name for each in known))
            return f"The key has no {symbol.name}. It has {offered}."
    return None


def _free_variables(formula: Formula, known: Collection[Symbol]) -> list[str]:
    bound_elsewhere = {node.name for node in walk(formula) if node.op in QUANTIFIERS}
    return [
        name
        for name in names(formula)
        if Symbol("term", name, 0) not in known
        and (VARIABLE.fullmatch(name) or name in bound_elsewhere)
    ]


def _compare(
    answer: Formula, golds: list[Formula], axioms: list[Formula], key: Key, pool: Pool | None
) -> Judgement:
    situations = []
    for gold in golds:
        # Most right answers need no axioms, and Lean's proof is shorter without them.
        clash = Formula("⊕", (answer, gold))
        plainly = answer == gold or (bool(axioms) and smt.contradictory([clash], smt.RLIMIT // 30))
        found = "impossible" if plainly else smt.satisfy([*axioms, clash])
        if found == "impossible":
            confirmed = _confirm_equivalent(pool, answer, gold, [] if plainly else axioms)
            return Judgement(status="correct", message="Correct.", confirmed=confirmed)
        if isinstance(found, Situation):
            situations.append((gold, found))
    if len(situations) < len(golds):
        message = "It could not be decided whether this says the same. It may well be right."
        return Judgement(status="undetermined", message=message)
    confirmed = all(
        confirm.true_in(pool, situation, [*axioms, Formula("⊕", (answer, gold))])
        for gold, situation in situations
    )
    diagnoses = [(diagnose(answer, gold, situation), situation) for gold, situation in situations]
    mistake, situation = min(diagnoses, key=lambda each: each[0] == Mistake.OTHER)
    difference = _difference(answer, golds, situation, key)
    yours, sentence = ("true", "false") if difference.answer_true else ("false", "true")
    message = (
        f"{ADVICE[mistake]} Your answer says: {key.sentence(answer)} It is {yours} here, "
        f"while the sentence is {sentence}: {difference.description}"
    )
    return Judgement(
        status="incorrect",
        message=message,
        confirmed=confirmed,
        mistake=mistake,
        difference=difference,
    )


def _difference(
    answer: Formula, golds: list[Formula], situation: Situation, key: Key
) -> Difference:
    """The description leaves out what only the axioms speak of."""
    used = {symbol.name for symbol in symbols(answer, *golds)}
    predicates = {name: rows for name, rows in situation.predicates.items() if name in used}
    return Difference(
        situation=situation,
        description=key.describe(situation.model_copy(update={"predicates": predicates})),
        answer_true=situation.satisfies(answer),
    )


def _confirm_equivalent(
    pool: Pool | None, answer: Formula, gold: Formula, axioms: list[Formula]
) -> bool:
    return all(
        confirm.contradictory(pool, [*axioms, given, negation(claimed)])
        for given, claimed in ((answer, gold), (gold, answer))
    )
