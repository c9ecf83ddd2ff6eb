"""The Lean that a user sees: each step's lemmas, the scaffold, and the whole file."""

from collections import Counter
from collections.abc import Iterator

from leanside.assemble import Outcome
from leanside.assemble.findings import Finding
from leanside.assemble.reasoner import goal_from
from leanside.assemble.script import assembled, declaration, lemmas_behind
from leanside.proof.goals import Lemma

HEADER = "import LeanSide\n\nset_option linter.unusedVariables false"


class LeanFile:
    """Names lemmas after the steps that they belong to, and prints each once."""

    def __init__(self, *, proofs: bool = True) -> None:
        self._proofs = proofs
        self._names: dict[Lemma, str] = {}
        self._uses = Counter[str]()
        self._blocks = [HEADER]

    def add_step(self, number: int, finding: Finding) -> str:
        blocks = list(self._step_blocks(f"step_{number}", finding))
        self._blocks.extend(blocks)
        return "\n\n".join(blocks)

    def _step_blocks(self, stem: str, finding: Finding) -> Iterator[str]:
        for fact in finding.facts:
            if fact.lemma:
                yield self._declare(stem, fact.lemma)
        if finding.claim and not finding.fact:
            yield declaration(self._name(stem), goal_from(finding.claim, finding.context))

    def text(self, outcome: Outcome) -> str:
        theorem, final = outcome.proof.theorem, outcome.final
        blocks, script = list(self._blocks), "sorry"
        if final and self._proofs:
            joints = [lemma for lemma in lemmas_behind(final) if lemma not in self._names]
            blocks += [self._declare("joint", lemma) for lemma in joints]
            script = assembled(theorem, final, self._names)
        return (
            "\n\n".join([*blocks, declaration("problem", theorem.goal, script, "theorem")]) + "\n"
        )

    def _declare(self, stem: str, lemma: Lemma) -> str:
        name = self._name(stem)
        self._names.setdefault(lemma, name)
        return declaration(name, lemma.goal, lemma.script)

    def _name(self, stem: str) -> str:
        self._uses[stem] += 1
        return stem if self._uses[stem] == 1 else f"{stem}_{self._uses[stem]}"
