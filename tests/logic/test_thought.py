import pytest

from leanside.errors import InputError
from leanside.logic import Extraction, Statement, entails, extend

# passage | conclusion | verdict
PASSAGES = """
If it rains, the street is wet. The street isn't wet. | It rains. | fails
If it rains, the street is wet. The street is wet. | It rains. | open
The alarm rings if the door opens. The door opens. | The alarm rings. | follows
Ann sings only if Bo plays. Bo does not play. | Ann sings. | fails
Ann sings unless Bo plays. Bo does not play. | Ann sings. | follows
Ann wins if and only if Bo loses. Ann wins. | Bo loses. | follows
If Bo is tired then he sleeps. Bo is tired. | Bo sleeps. | follows
All cats are mammals. No mammal lays eggs. Tom is a cat. | Tom lays eggs. | fails
Dogs bark. Rex is a dog. | Rex barks. | follows
Big, old things are heavy. The grey seal is big and old. | The grey seal is heavy. | follows
Everyone who studies is happy. Ann is not happy. | Ann studies. | fails
Either Ann drives or Bo drives. Ann does not drive. | Bo drives. | follows
Neither Ann nor Bo is late. | Ann is late. | unread
If someone is calm and not ill then they like the owl. Al is calm. | Al likes the owl. | open
If a person reads a book, they become smarter. Al reads a book. | Al becomes smarter. | follows
If Al runs, Bo rests. If Bo rests, Cy cooks. | If Cy does not cook, Al does not run. | follows
All fake guns are toys. Zap is a fake gun. | Zap is a gun. | open
If Charles won, the fans cheered. The fans did not cheer. | Charles did not win. | follows
Students who study pass. Al is a student. Al studies. | Al passes. | follows
If p then q. If q then r. | If p then r. | follows
Zoe\u0308 sings. | Zo\u00eb sings. | follows
Al is tall. Al is not tall. | Bo sings. | contradictory
"""


@pytest.mark.parametrize("row", PASSAGES.strip().splitlines())
def test_conclusions(row, pool):
    passage, conclusion, verdict = map(str.strip, row.split("|"))
    found = extend(passage, conclusion, pool=pool)
    assert ("unread" if found.unread else found.conclusion.verdict) == verdict
    assert found.conclusion.confirmed
    assert all(fact.confirmed for fact in found.derived)


@pytest.mark.parametrize(
    "sentence",
    [
        "Most birds fly.",
        "Some dogs do not bark.",
        "Not all cats purr.",
        "Someone is late.",
        "If it rains, Al might stay.",
        "Al stays even if it rains.",
        "Al is not big or red.",
        "Al sings and Bo plays or Cy rests.",
        "If something is red then the dog chases it.",
        "Does Al sing?",
        "If, then.",
        "and",
    ],
)
def test_what_is_not_understood_is_left_out(sentence):
    assert extend(sentence).unread == [sentence]
    with pytest.raises(InputError, match="not understood"):
        extend("Al sings.", sentence)


def test_the_three_laws(pool):
    passage = "If it rains, the street is wet. If the street is wet, Al slips."
    found = extend(f"{passage} It is not the case that Al is not sad.", pool=pool)
    assert [(fact.rule, fact.english) for fact in found.derived] == [
        ("double negation", "Al is sad."),
        ("contraposition", "If the street is not wet, then it does not rain."),
        ("contraposition", "If Al does not slip, then the street is not wet."),
        ("transitivity", "If it rains, then Al slips."),
        ("transitivity", "If Al does not slip, then it does not rain."),
    ]
    assert "If it rains, then Al slips." in found.prompt
    assert extend(passage).prompt == ""
    assert extend(passage, limit=1).truncated


def test_verbs_agree_with_their_subjects():
    [fact] = extend("If you pass, your parents are happy.").derived
    assert fact.english == "If your parents are not happy, then you do not pass."


def test_a_general_rule_chains_with_a_particular_one():
    found = extend("If it rains, Al is wet. Wet things are cold.")
    assert "If it rains, then Al is cold." in [fact.english for fact in found.derived]


def test_another_extractor_is_asked_only_when_it_is_needed():
    class Fixed:
        def extract(self, passage, conclusion):
            statement = Statement(text=passage, formula="A -> B")
            return Extraction(key={"A": "it thaws", "B": "it floods"}, statements=(statement,))

    needed = extend("No thaw, ever, without a flood.", extractor=Fixed())
    assert needed.derived[0].english == "If it does not flood, then it does not thaw."
    assert extend("Al sings.", extractor=Fixed()).derived == ()


def test_entailment_between_formulas(pool):
    premises = ["∃x ∀y L(x, y)", "∀x (L(x, x) → P(x))"]
    found = [entails(premises, each, pool=pool) for each in ("∃x P(x)", "∀x ¬P(x)", "P(a)")]
    assert [each.verdict for each in found] == ["follows", "fails", "open"]
    assert all(each.confirmed for each in found)
