"""The grammar files are well formed, and no wording drops a statement by mistake."""

import ast

from leanside.preprocess.grammar import Slot, Unless, elements, english
from leanside.preprocess.meanings import CONSTANTS

RULES = english().rules
WORDINGS = [(rule, wording) for rule, wordings in RULES.items() for wording in wordings]
STATEMENTS = {"RELATION", "TAIL", "EQUATION", "statement", "statements", "listing", "parts"}
# These mention a statement without asserting it: a case to come, a heading, an index range.
MENTIONING = {"technique", "heading", "bracketed_heading", "instantiation", "complement", "loose"}
MENTIONING |= {"narration"}


def slots(wording):
    return [element for element in elements(wording.pattern) if isinstance(element, Slot)]


def names_used(meaning):
    called = {id(node.func) for node in ast.walk(meaning) if isinstance(node, ast.Call)}
    return {n.id for n in ast.walk(meaning) if isinstance(n, ast.Name) and id(n) not in called}


def test_every_rule_is_defined_and_used():
    targets = {
        element.target
        for _, wording in WORDINGS
        for element in elements(wording.pattern)
        if isinstance(element, Slot | Unless) and not element.target.isupper()
    }
    entry_points = {"step", "link", "resumption", "break_off", "pick_up", "continuation"}
    entry_points |= {"any_title", "bracketed_heading", "bare_conditions", "goes_on"}
    entry_points |= {"claim_after_reason", "determiner"}
    assert targets | entry_points == set(RULES)


def test_a_meaning_names_only_its_own_slots():
    offered = {}
    for _, wording in WORDINGS:
        offered.setdefault(wording.meaning, set()).update(slot.name for slot in slots(wording))
    strays = [
        name
        for meaning, names in offered.items()
        if meaning
        for name in names_used(meaning) - names - set(CONSTANTS)
        if not name.endswith("_")
    ]
    assert strays == []


def test_a_meaning_keeps_the_statements_in_its_wording():
    dropped = [
        (rule, slot.name)
        for rule, wording in WORDINGS
        if wording.meaning and rule not in MENTIONING
        for slot in slots(wording)
        if slot.target in STATEMENTS and slot.name not in names_used(wording.meaning)
    ]
    assert dropped == []
