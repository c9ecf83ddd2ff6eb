import pytest

from leanside.errors import InputError
from leanside.intake import proof_only

STATEMENT = "Let $n$ be an odd integer. Show that $n^2$ is odd. Do not use induction."
PROOF = "Write $n = 2k + 1$.\nSo $n^2$ is odd.\n"


@pytest.mark.parametrize(
    "heading",
    [
        "Ann Lee\n",
        "Rene\u0301 Mu\u0308ller\n",
        "José de la Cruz\r\nMATH 2710, Section 3\r\nOctober 3rd, 2026\r\n\r\n",
        "Name: An So\nStudent ID: 0123456\nann@example.org\n10/03/2026\n",
        "# Homework 3\n## Problem 2(a)\n",
        "---\ntitle: Odd squares\nauthor: Ann Lee\n---\n",
        "\\section*{Exercise 4.2}\n",
        "\\noindent\\textbf{Problem 2.} ",
        "Question 3 (10 points)\nSolution:\n",
        STATEMENT + "\n\n",
        "Ann Lee\nProblem 1. Let n be an odd integer.\nProve that n² is odd.\nSolution.\n",
    ],
)
def test_a_heading_is_blanked_and_offsets_stay(heading):
    text, set_aside = proof_only(heading + PROOF, STATEMENT)
    assert text[: len(heading)].isspace()
    assert text[len(heading) :] == PROOF
    assert set_aside


@pytest.mark.parametrize(
    "opening",
    [
        "Every Integer Is Odd",
        "Obviously True",
        "Base Case",
        "Cauchy Schwarz Inequality",
        "N Odd",
        "1 = 2",
        "3-2-1",
        "Name: n is even",
        "Title: all squares are odd",
        "Problem solved, as squares stay odd",
        "Set A to B",
        "Assume Goldbach",
        "Let $n$ be an odd integer.",
        "Let $n$ be an even integer. Show that $n^2$ is odd.",
        "Let $n$ be an odd integer. Show that $n^2$ is odd and $1 = 2$.",
    ],
)
def test_what_may_say_something_stays(opening):
    text = f"{opening}\n{PROOF}"
    assert proof_only(text, STATEMENT) == (text, ())


def test_a_claim_beside_a_heading_stays():
    text = "Ann Lee\nProblem 2. Clearly $1 = 2$.\nBob Ray\n" + PROOF
    assert proof_only(text, STATEMENT).text.lstrip() == text[text.index("Clearly") :]


def test_a_copy_of_a_bare_claim_asserts_it():
    assert proof_only("2 + 2 = 4.\nWe show no more.", "2 + 2 = 4.").set_aside == ()


def test_with_no_proof_below_nothing_is_a_heading():
    assert proof_only(STATEMENT, STATEMENT).text == STATEMENT


def test_decomposed_signs_and_colour_codes_read_as_they_look(meaning):
    saved = "\x1b[31mSo x =\u0338 1.\x1b[0m"
    text = proof_only(saved).text
    assert (meaning(text), len(text)) == (meaning("So x ≠ 1."), len(saved))


DOCUMENT = r"""\documentclass{article} % a comment with an unmatched {
\usepackage[margin=1in]{geometry}
\newtheorem{claim}{Claim}
\newcommand{\unused}[2][x]{#1#2}
\newcommand{\two}{2}
\newcommand{\sq}[1]{#1^\two}
\title{Homework 3}\author{Ann Lee}
\begin{document}
\maketitle
\section*{Problem 1}
\begin{proof}
Write $n = 2k % a lot of them
% 1 = 2
+ 1$.
So $\sq{n}$ is odd.
\end{proof}
\end{document}
Notes: 1 = 2.
"""


def test_a_latex_document_reads_like_its_body(meaning):
    text = proof_only(DOCUMENT, STATEMENT).text
    assert meaning(text) == meaning(PROOF)
    assert text.index("is odd") == DOCUMENT.index("is odd")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DOCUMENT.replace(r"\maketitle", r"\input{lemma}"), "Line 9.*other files"),
        (DOCUMENT.replace(r"\sq{n}", r"\unused{n}"), "optional argument"),
        (r"\begin{document} \end{document}", "nothing after"),
    ],
    ids=["input", "optional", "empty"],
)
def test_latex_that_cannot_be_followed_is_named(text, message):
    with pytest.raises(InputError, match=message):
        proof_only(text)
