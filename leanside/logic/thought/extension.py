"""A passage with its derived facts, and whether a conclusion follows from it."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from leanside.errors import InputError
from leanside.lean import Pool
from leanside.logic import confirm, smt
from leanside.logic.formula import Formula, negation
from leanside.logic.key import Key
from leanside.logic.situations import Situation
from leanside.logic.thought.closure import Rule, derive
from leanside.logic.thought.english import PlainEnglish
from leanside.logic.thought.extraction import Extraction, Extractor, Statement
from leanside.logic.translation.judge import read_sentence
from leanside.logic.value import Value

MAX_CHARACTERS = 50_000
MAX_DERIVED = 100

Verdict = Literal["follows", "fails", "open", "contradictory", "undetermined"]


class Entailment(Value):
    verdict: Verdict
    """`fails`: the negation follows. `contradictory`: the premises cannot all be true."""
    confirmed: bool = False
    """Whether Lean checked the proof, or for `open` a situation each way."""


class Derived(Value):
    formula: str
    english: str
    rule: Rule
    confirmed: bool


class Extension(Value):
    extraction: Extraction
    derived: tuple[Derived, ...]
    truncated: bool
    """Whether there are more derived facts than are listed."""
    conclusion: Entailment | None
    """Judged from the sentences that were understood."""

    @property
    def unread(self) -> list[str]:
        return [each.text for each in self.extraction.statements if each.formula is None]

    @property
    def prompt(self) -> str:
        """A paragraph to put after the passage in a model's prompt: only what Lean confirmed."""
        return " ".join(fact.english for fact in self.derived if fact.confirmed)


def extend(
    passage: str,
    conclusion: str | None = None,
    *,
    extractor: Extractor | None = None,
    pool: Pool | None = None,
    limit: int = MAX_DERIVED,
) -> Extension:
    """The built-in reader goes first. `extractor` is asked only if it leaves a sentence unread."""
    if not passage.strip() or len(passage) > MAX_CHARACTERS:
        raise InputError(f"A passage must have from 1 to {MAX_CHARACTERS:,} characters.")
    extraction = PlainEnglish().extract(passage, conclusion)
    sentences = [*extraction.statements, extraction.conclusion]
    if extractor and any(each and each.formula is None for each in sentences):
        extraction = extractor.extract(passage, conclusion)
    key = Key(extraction.key)
    premises = [_read(each, key) for each in extraction.statements if each.formula is not None]
    derivations = list(islice(derive(premises), limit + 1))
    derived: list[Derived] = []
    trusted = set(premises)
    for formula, rule, sources in derivations[:limit]:
        if trusted.issuperset(sources) and confirm.contradictory(
            pool, [*sources, negation(formula)]
        ):
            trusted.add(formula)
        english, confirmed = key.sentence(formula), formula in trusted
        derived.append(
            Derived(formula=str(formula), english=english, rule=rule, confirmed=confirmed)
        )
    asked = extraction.conclusion
    return Extension(
        extraction=extraction,
        derived=tuple(derived),
        truncated=len(derivations) > limit,
        conclusion=_entailment(premises, _read(asked, key), pool) if asked else None,
    )


def entails(premises: Sequence[str], conclusion: str, *, pool: Pool | None = None) -> Entailment:
    """Whether a formula follows from others, in classical first-order logic."""
    formulas = [read_sentence(premise, Key(), "A premise") for premise in premises]
    return _entailment(formulas, read_sentence(conclusion, Key(), "The conclusion"), pool)


def _read(statement: Statement, key: Key) -> Formula:
    if statement.formula is None:
        raise InputError(
            f'"{statement.text}" was not understood. Try a plain form, such as "Ann is tall", '
            '"All cats purr" or "If it rains, then the street is wet".'
        )
    return read_sentence(statement.formula, key, f'The formula for "{statement.text}"')


def _entailment(premises: list[Formula], conclusion: Formula, pool: Pool | None) -> Entailment:
    against, along = [*premises, negation(conclusion)], [*premises, conclusion]
    counterexample, example = smt.satisfy(against), smt.satisfy(along)
    if isinstance(counterexample, Situation) and isinstance(example, Situation):
        confirmed = confirm.true_in(pool, counterexample, against)
        return Entailment(
            verdict="open", confirmed=confirmed and confirm.true_in(pool, example, along)
        )
    outcomes: list[tuple[Verdict, bool, list[Formula]]] = [
        ("contradictory", counterexample == example == "impossible", premises),
        ("follows", counterexample == "impossible", against),
        ("fails", example == "impossible", along),
    ]
    for verdict, holds, impossible in outcomes:
        if holds:
            return Entailment(verdict=verdict, confirmed=confirm.contradictory(pool, impossible))
    return Entailment(verdict="undetermined")
