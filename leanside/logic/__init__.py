"""The logic course: equivalence practice, translation exercises and logic-of-thought.

    check_step("~(p ^ q)", "De Morgan", "~p v ~q", pool).outcome  ->  "right"
    judge("Ax(Kx -> Sx)", "∀x (S(x) → K(x))", pool=pool).mistake   ->  "conditional-reversed"

Python and Z3 search. Given a `leanside.lean.Pool`, Lean checks what they find, and each result says
in `confirmed` whether it did. Every function is deterministic, and any thread may call it.
"""

from leanside.logic.answers import read_answers
from leanside.logic.banks import Bank, Exercise, Question, Sentence, load_bank
from leanside.logic.equivalence.generator import Generated, generate
from leanside.logic.equivalence.laws import STATEMENTS, Law
from leanside.logic.equivalence.solver import Hint, Step, confirm_solution, hint, solve
from leanside.logic.equivalence.steps import StepCheck, check_step
from leanside.logic.grading import Act, Answer, Grade, grade, grade_answers, split_step
from leanside.logic.reader import FormulaError, read_formula, read_proposition
from leanside.logic.research import ExportRow, HardSentence, anonymise, hardest
from leanside.logic.situations import Situation
from leanside.logic.thought.extension import Entailment, Extension, entails, extend
from leanside.logic.thought.extraction import Extraction, Extractor, Statement
from leanside.logic.translation.judge import Judgement, judge
from leanside.logic.translation.mistakes import Mistake

__all__ = [
    "STATEMENTS",
    "Act",
    "Answer",
    "Bank",
    "Entailment",
    "Exercise",
    "ExportRow",
    "Extension",
    "Extraction",
    "Extractor",
    "FormulaError",
    "Generated",
    "Grade",
    "HardSentence",
    "Hint",
    "Judgement",
    "Law",
    "Mistake",
    "Question",
    "Sentence",
    "Situation",
    "Statement",
    "Step",
    "StepCheck",
    "anonymise",
    "check_step",
    "confirm_solution",
    "entails",
    "extend",
    "generate",
    "grade",
    "grade_answers",
    "hardest",
    "hint",
    "judge",
    "load_bank",
    "read_answers",
    "read_formula",
    "read_proposition",
    "solve",
    "split_step",
]
