"""The model scaffolder: a formal wording for each part, read by the built-in reader and elaborator.

A sentence is taken as the model words it only if all its parts pass the guards. Otherwise the
built-in reading of it stands.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from leanside.assemble.reasoner import contained
from leanside.assist import guards
from leanside.assist.chain import Chain, Part
from leanside.assist.source import Source, Stretch, overlap, parts_of
from leanside.assist.splice import Splice
from leanside.course.setting import MOST_STEPS, Setting
from leanside.errors import InputError
from leanside.llm import Answer, ModelError, Stage, prompt
from leanside.llm.prompts import block
from leanside.notation.shapes import peeled
from leanside.proof.expr import BLANK, Head, Name, Node, walk
from leanside.proof.terms import INT, TRUE, Term
from leanside.proof.tree import Define, Have, Obstacle, Proof, Unread
from leanside.proof.units import Move
from leanside.scaffold import build

Complaints = dict[Part, list[str]]


class Wording(Answer):
    unit: int
    wording: str | None


class Wordings(Answer):
    units: list[Wording]


@dataclass(frozen=True, slots=True)
class Reading:
    proof: Proof
    by_model: frozenset[int] = frozenset()  # the positions of the units that a model worded


def second_reading(
    chain: Chain, setting: Setting, plain: Proof, passages: Sequence[Stretch]
) -> Reading:
    """The proof with these passages in the model's words, as far as it gives any that pass."""
    with suppress(ModelError):
        if parts := chain.run(passages):
            return Scaffolder(chain, setting, plain).read(parts)
    return Reading(plain)


class Scaffolder:
    """`plain` is the proof as the built-in engines read it."""

    def __init__(self, chain: Chain, setting: Setting, plain: Proof) -> None:
        self._chain, self._setting, self._plain = chain, setting, plain
        self._source = chain.source
        given = Source(chain.problem).whole.formulas + self._source.whole.formulas
        self._written = frozenset(parts_of(expr for expr, _ in given))

    def read(self, parts: Sequence[Part]) -> Reading:
        wordings = self._drafted(parts)
        while wordings := _whole_sentences(parts, wordings):
            reading, complaints = self._tried(wordings)
            if not complaints:
                return reading
            wordings = {part: text for part, text in wordings.items() if part not in complaints}
        return Reading(self._plain)

    def _drafted(self, parts: Sequence[Part]) -> dict[Part, str]:
        chain, numbers = self._chain, {part: number for number, part in enumerate(parts, 1)}
        items = [self._item(number, part) for part, number in numbers.items()]
        request = prompt(
            "scaffold", problem=chain.problem, proof=self._source.text.strip(), items=items
        )
        wordings: dict[Part, str | None] = {}
        for attempts_left in reversed(range(chain.session.config.attempts)):
            try:
                reply = chain.session.ask(Stage.SCAFFOLD, request, Wordings)
            except ModelError:
                break
            before, sent = dict(wordings), {item.unit: item.wording for item in reply.units}
            wordings |= {part: sent[number] for part, number in numbers.items() if number in sent}
            if wordings == before or not attempts_left:
                break
            if not (complaints := self._complaints(parts, wordings)):
                break
            faults = [
                {"unit": numbers[p], "faults": complaints[p]} for p in parts if p in complaints
            ]
            again = block("scaffold", "again", items=faults)
            request = request.followed_by(reply.model_dump_json(), again)
        return _usable(wordings)

    def _item(self, number: int, part: Part) -> dict[str, object]:
        stretch = part.stretch
        item = {"unit": number, "text": stretch.text, "action": part.action}
        notes = {
            "references": self._chain.meanings(stretch),
            "keep": list(dict.fromkeys(spelling for _, spelling in stretch.formulas)),
            "most_claims": guards.most_claims(stretch),
        }
        return item | {key: note for key, note in notes.items() if note}

    def _complaints(self, parts: Sequence[Part], wordings: Mapping[Part, str | None]) -> Complaints:
        complaints = {part: ["It has no wording yet."] for part in parts if part not in wordings}
        for part, wording in wordings.items():
            if faults := list(guards.form_faults(wording or "")):
                complaints[part] = faults
        return complaints | self._tried(_whole_sentences(parts, _usable(wordings)))[1]

    def _tried(self, wordings: Mapping[Part, str]) -> tuple[Reading, Complaints]:
        """Whatever a wording does to the reader, it must not cost the student their report."""
        fault = "The proof cannot be read with this wording in it."
        try:
            if result := contained(lambda: self._read(wordings)):
                return result
        except InputError as error:
            fault = str(error)
        return Reading(self._plain), {part: [fault] for part in wordings}

    def _read(self, wordings: Mapping[Part, str]) -> tuple[Reading, Complaints]:
        splice = Splice(self._setting, self._source.text, wordings)
        if len(splice.units) > MOST_STEPS:
            raise InputError("There are too many steps.")
        proof = build(self._setting.statement, splice.units)
        complaints: Complaints = defaultdict(list)
        for part, fault in self._faults(splice, proof, wordings):
            complaints[part] += [fault] * (fault not in complaints[part])
        return Reading(proof, frozenset(splice.owners)), dict(complaints)

    def _faults(
        self, splice: Splice, proof: Proof, wordings: Mapping[Part, str]
    ) -> Iterator[tuple[Part, str]]:
        spliced = Source(splice.text, self._source.letters)
        unread = dict(_unread(splice, spliced, proof))
        yield from unread.items()
        yield from _unbound(splice, proof)
        known, rewordings = set(self._written), dict[Part, guards.Rewording]()
        known.update(parts_of(u.consequent for u in self._plain.units if u.consequent))
        for part in sorted(wordings, key=splice.place):
            worded = self._rewording(part, splice, spliced.stretch(splice.place(part)), proof)
            worded = rewordings[part] = worded if wordings[part] else replace(worded, units=())
            if not splice.units_of(part):
                yield part, "Nothing could be read from the wording."
            elif part not in unread:
                yield from ((part, f) for f in guards.unit_faults(worded, part.passage, known))
            known.update(parts_of(worded.statements))
        for passage in dict.fromkeys(part.passage for part in wordings):
            own = [part for part in wordings if part.passage == passage]
            if unread.keys().isdisjoint(own):
                faults = guards.passage_faults(passage, [rewordings[part] for part in own])
                yield from ((own[-1], f"In this unit's sentence: {fault}") for fault in faults)
        yield from self._swallowed(splice, wordings)

    def _rewording(
        self, part: Part, splice: Splice, wording: Stretch, proof: Proof
    ) -> guards.Rewording:
        lines = [line for line in proof.root.lines() if splice.owner_of(line) is part]
        shorthands = tuple(
            splice.units[line.unit]
            for line in lines
            if isinstance(line, Define) and line.unit is not None
            if Name(line.variable.name) not in self._written and not line.serves
        )
        before = [unit for unit in self._plain.units if overlap(unit.span, part.stretch.span)]
        return guards.Rewording(
            part.stretch,
            wording,
            splice.units_of(part),
            idle=sum(isinstance(line, Have) and line.term == TRUE for line in lines),
            shorthands=shorthands,
            is_remark={unit.move for unit in before} == {Move.REMARK},
        )

    def _swallowed(self, splice: Splice, parts: Mapping[Part, str]) -> Iterator[tuple[Part, str]]:
        """The student's other sentences must come through the splice as what they were."""
        kept = [unit for at, unit in enumerate(splice.units) if at not in splice.owners]
        for unit in self._plain.units:
            restated = any(overlap(unit.span, part.passage.span) for part in parts)
            if restated or unit.move is Move.REMARK:
                continue
            checked = unit.move in (Move.ASSERT, Move.UNREAD)
            now = (k for k in kept if overlap(k.span, unit.span))
            if not any(k.consequent or k.move is Move.UNREAD or not checked for k in now):
                nearest = min(parts, key=lambda p: abs(p.stretch.span.start - unit.span.start))
                yield nearest, "The wording runs into the sentence beside it."
        for unit in kept:
            if unit.span.start > len(self._source.text):
                yield next(iter(parts)), "The wording runs into the sentence beside it."


def _unread(splice: Splice, spliced: Source, proof: Proof) -> Iterator[tuple[Part, str]]:
    """What the reader made nothing of. A clash in the student's own formula stays theirs."""
    for line in proof.root.lines():
        if isinstance(line, Unread) and line.unit in splice.owners:
            part = splice.owners[line.unit]
            at_fault = spliced.stretch(
                splice.in_wording(line.span) if line.span else splice.place(part)
            )
            own = {expr for expr, _ in part.stretch.formulas}
            theirs = bool(at_fault.formulas) and own.issuperset(e for e, _ in at_fault.formulas)
            if line.obstacle is Obstacle.DEPENDENT_CHOICE or (
                line.obstacle is Obstacle.SHAPES and theirs
            ):
                continue
            yield part, f"The reader stopped at “{at_fault.text}”. {line.detail}".strip()


def _claims(splice: Splice, proof: Proof) -> Iterator[tuple[int, Term]]:
    """What the wordings claim, each with the position of its unit."""
    for line in proof.root.lines():
        if isinstance(line, Have) and line.unit is not None and line.unit in splice.owners:
            yield line.unit, line.term


def _unbound(splice: Splice, proof: Proof) -> Iterator[tuple[Part, str]]:
    """The reader takes a letter that nobody introduced as arbitrary, which makes a claim stronger.

    So it does a size that is left open. An index or a size that is written is usually meant so.
    """
    for at, term in _claims(splice, proof):
        said = list(walk(splice.units[at].consequent or BLANK))
        binders = (x.args[0] for x in said if isinstance(x, Node) and x.head is Head.FOR_ALL)
        unbound = set(said) - set(parts_of(binders))
        for var in peeled(term)[0]:
            if var.type == INT and Name(var.name) not in said:
                yield splice.owners[at], "Give the size of each new vector and matrix."
            elif var.type != INT and Name(var.name) in unbound:
                yield splice.owners[at], f"Nothing introduces the letter {var.name}."


def _usable(wordings: Mapping[Part, str | None]) -> dict[Part, str]:
    given = {part: " ".join(text.split()) for part, text in wordings.items() if text is not None}
    return {part: text for part, text in given.items() if not any(guards.form_faults(text))}


def _whole_sentences(parts: Sequence[Part], wordings: Mapping[Part, str]) -> dict[Part, str]:
    broken = {part.passage for part in parts if part not in wordings}
    return {part: wordings[part] for part in parts if part.passage not in broken}
