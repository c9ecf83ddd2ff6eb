"""`leanside logic solve --jsonl` and `judge --jsonl`: one line out for each line in."""

import json
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from leanside import logic
from leanside.cli.logic_shared import MAX_MEGABYTES
from leanside.cli.output import describe_internal_error, write_data
from leanside.errors import InputError, SetupError
from leanside.intake.text import decode_text, display_name, read_bytes, split_lines
from leanside.lean import Pool
from leanside.logic.formula import on_keyboard


class _Line(BaseModel):
    id: str | int | float | None = None


class ToSolve(_Line):
    premise: str
    target: str

    def result(self, pool: Pool | None) -> dict[str, object]:
        """The steps are in ASCII if the question is."""
        steps = logic.solve(self.premise, self.target)
        if steps is None:
            return {"steps": None}
        spell = on_keyboard if (self.premise + self.target).isascii() else str
        return {
            "steps": [{"rule": step.rule, "statement": spell(step.statement)} for step in steps],
            "confirmed": logic.confirm_solution(self.premise, steps, pool),
        }


class ToJudge(_Line):
    gold: str | list[str]
    answer: str | None = None
    key: dict[str, str] | None = None
    axioms: list[str] | None = None

    def result(self, pool: Pool | None) -> dict[str, object]:
        answer, axioms = self.answer or "", self.axioms or ()
        judged = logic.judge(answer, self.gold, key=self.key, axioms=axioms, pool=pool)
        return judged.model_dump(mode="json")


_Form = TypeVar("_Form", bound=_Line)


def answer_lines(
    file: str, form: type[_Form], answer: Callable[[_Form], dict[str, object]]
) -> None:
    """A bad line gets an error and spoils no other."""
    lines = split_lines(read_bytes(file, MAX_MEGABYTES), display_name(file))
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        identified = _Line()
        try:
            text = decode_text(line, f"Line {number}")
            identified = _Line.model_validate_json(text)
            fields = answer(form.model_validate_json(text))
        except SetupError:
            raise
        except Exception as error:
            fields = {"error": _describe(error), "line": number}
        write_data(json.dumps({"id": identified.id} | fields, ensure_ascii=False))


def _describe(error: Exception) -> str:
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        return "".join(f'"{field}": ' for field in fault["loc"][:1]) + f"{fault['msg']}."
    return str(error) if isinstance(error, InputError) else describe_internal_error(error)
