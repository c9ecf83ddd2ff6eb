"""The commands about first-order sentences: translations, and what follows from a passage."""

from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.logic_shared import (
    AsJson,
    Course,
    Lines,
    NoLean,
    Task,
    confirmation,
    finish,
    lean,
    read_text,
)
from leanside.errors import InputError

if TYPE_CHECKING:
    from leanside.logic import Entailment, Extension

_VERDICTS = {
    "follows": "The conclusion follows",
    "fails": "The conclusion fails: its negation follows",
    "open": "The conclusion is open: it may be true or false",
    "contradictory": "The premises contradict each other",
    "undetermined": "It could not be decided whether the conclusion follows",
}


def judge(
    answer: Annotated[str | None, typer.Argument(help="The translation to judge.")] = None,
    task: Task = None,
    gold: Annotated[list[str] | None, typer.Option(help="A right answer. May be repeated.")] = None,
    course: Course = None,
    jsonl: Lines = None,
    as_json: AsJson = False,
    no_lean: NoLean = False,
) -> None:
    """Judge a translation. A line of --jsonl has "id", "gold" and "answer"."""
    from leanside import logic
    from leanside.cli.logic_lines import ToJudge, answer_lines

    sources = [each for each in (task, gold or None, jsonl) if each is not None]
    if len(sources) != 1 or (answer is None) == (jsonl is None):
        raise InputError("Give an answer with --task or --gold, or give --jsonl alone.")
    with lean(no_lean) as pool:
        if jsonl is not None:
            answer_lines(jsonl, ToJudge, lambda line: line.result(pool))
            return
        if task is None:
            judged = logic.judge(answer or "", gold or (), pool=pool)
        elif isinstance(sentence := logic.load_bank(course).task(task), logic.Sentence):
            judged = sentence.judge(answer or "", pool)
        else:
            raise InputError(f"{task} is an equivalence: use `leanside logic practice`.")
    decided = judged.status in ("correct", "incorrect")
    heading = f"{judged.status} ({confirmation(judged.confirmed)})" if decided else judged.status
    text = heading if judged.status == "correct" else f"{heading}\n{judged.message}"
    finish(judged, text, as_json, judged.status == "correct")


def extend(
    file: Annotated[str, typer.Argument(help="A passage of English. May be -.")],
    conclusion: Annotated[
        str | None, typer.Option(metavar="SENTENCE", help="Say whether this follows.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most derived facts to list.")] = 100,
    as_json: AsJson = False,
    no_lean: NoLean = False,
) -> None:
    """Derive new implications from a passage, and test a conclusion."""
    from leanside import logic
    from leanside.assist.thought import model_extractor
    from leanside.settings import Settings

    passage = read_text(file)
    with lean(no_lean) as pool, model_extractor(Settings(), _warn) as extractor:
        extension = logic.extend(passage, conclusion, extractor=extractor, pool=pool, limit=limit)
    success = extension.conclusion is None or extension.conclusion.verdict == "follows"
    finish(extension, _report(extension), as_json, success)


def entails(
    conclusion: str,
    premise: Annotated[list[str] | None, typer.Option(help="A formula. May be repeated.")] = None,
    as_json: AsJson = False,
    no_lean: NoLean = False,
) -> None:
    """Say whether a formula follows from premises, fails, or is open."""
    from leanside import logic

    with lean(no_lean) as pool:
        found = logic.entails(premise or (), conclusion, pool=pool)
    finish(found, _verdict(found), as_json, found.verdict == "follows")


def _warn(message: str) -> None:
    typer.echo(message, err=True)


def _verdict(entailment: "Entailment") -> str:
    return f"{_VERDICTS[entailment.verdict]} ({confirmation(entailment.confirmed)})."


def _report(extension: "Extension") -> str:
    lines = ["Read:"]
    for each in extension.extraction.statements:
        lines += [f"  {each.text}", f"      {each.formula or 'not understood, and left out'}"]
    lines.append("Derived:" if extension.derived else "Nothing was derived.")
    for fact in extension.derived:
        lines.append(f"  {fact.english} ({fact.rule}; {confirmation(fact.confirmed)})")
    if extension.truncated:
        lines.append("  There are more: raise --limit to see them.")
    if extension.conclusion and (asked := extension.extraction.conclusion):
        lines += [f"Conclusion: {asked.formula}", _verdict(extension.conclusion)]
        if extension.unread:
            lines.append("The sentences that were not understood may change this.")
    return "\n".join(lines)
