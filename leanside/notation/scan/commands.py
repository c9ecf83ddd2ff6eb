"""The LaTeX commands and environments that are more than one sign, sorted by what they do."""


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


THIN_SPACES = _commands(", ; : > enspace thinspace medspace thickspace space")

WIDE_SPACES = _commands("quad qquad hfill")
IGNORED = _commands("""
    ! - / displaystyle textstyle scriptstyle limits nolimits nonumber notag noindent indent
    centering smallskip medskip bigskip newpage clearpage maketitle allowbreak allowdisplaybreaks
    hline small large Large footnotesize normalsize big Big bigg Bigg bigm Bigm middle protect""")
IGNORED_WITH_ARGUMENT = _commands("""
    vspace phantom hphantom vphantom color documentclass usepackage title author date pagestyle""")
FONT_SWITCHES = _commands("bf it em rm sf tt sc bfseries itshape")
LINE_ENDS = _commands(r"\ newline linebreak cr")
LEFT = _commands("left bigl Bigl biggl Biggl")
RIGHT = _commands("right bigr Bigr biggr Biggr")
TEXT = _commands("text textrm textnormal textsf texttt textup mbox hbox fbox")
EMPHASIS = _commands("textbf textit emph textsc underline")
SECTIONS = _commands("section subsection subsubsection paragraph")
BOLD = _commands("vec mathbf boldsymbol bm pmb overrightarrow bold vect")
DECORATIONS = BOLD | _commands("""
    boxed mathit mathop mathrel mathbin mathord smash cancel ensuremath substack mathclap""")
UPRIGHT = _commands("mathrm mathsf mathtt operatorname")
ALPHABETS = _commands("mathbb Bbb mathbbm mathds mathcal mathscr mathfrak")
FRACTIONS = dict.fromkeys(_commands("frac dfrac tfrac cfrac nicefrac sfrac"), "frac") | (
    dict.fromkeys(_commands("binom dbinom tbinom"), "binom")
)
LABELS = _commands("tag label eqref ref cref Cref autoref")
DEFINITIONS = _commands("newcommand renewcommand providecommand def DeclareMathOperator")
BRACKETING = {
    r"\norm": ("‖(", "‖)"),
    r"\abs": ("|(", "|)"),
    r"\set": ("{", "}"),
    r"\floor": ("⌊", "⌋"),
    r"\ceil": ("⌈", "⌉"),
    r"\inner": ("⟨", "⟩"),
    r"\ip": ("⟨", "⟩"),
}
"""Commands that many preambles define, and the brackets that they put around their argument."""

DISPLAYS = frozenset(
    {"align", "alignat", "flalign", "equation", "eqnarray", "gather", "multline", "displaymath"}
    | {"aligned", "alignedat", "gathered", "split", "math"}
)
MATRICES = frozenset({"matrix", "bmatrix", "pmatrix", "smallmatrix", "vmatrix", "array"})
CASES = frozenset({"cases", "dcases"})
TAKES_COLUMNS = frozenset({"array", "alignat", "alignedat", "tabular"})
HEADED = frozenset({"claim", "lemma", "theorem", "proposition"})
