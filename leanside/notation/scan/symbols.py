"""Every spelling of every sign, letter and function. To teach a new one, add it here."""

from leanside.notation.tokens import Kind


def _spellings(table: str) -> dict[str, str]:
    """Each row, or part of a row between double spaces, is a meaning and then its spellings."""
    entries = [entry.split() for row in table.splitlines() for entry in row.split("  ")]
    return {spelling: entry[0] for entry in entries for spelling in entry}


_SIGNS = {
    Kind.RELATION: r"""
        = := =: ≔ ≝ ≜ ＝ \coloneqq \eqqcolon \triangleq \defeq  ==
        ≠ != =/= /= <> ~= \ne \neq  < \lt \textless  > \gt \textgreater
        ≤ <= =< ⩽ ≦ \le \leq \leqslant \leqq  ≥ >= ⩾ ≧ \ge \geq \geqslant \geqq
        ≡ === ≅ \equiv \cong  ≢ !== \nequiv  ∣ \mid \divides  ∤ !| \nmid
        ∈ ∊ \in  ∉ \notin  ⊆ \subseteq  ⊈ \nsubseteq  ⊂ \subset  ⊇ \supseteq  ⊃ \supset
        ⊥ ⟂ \perp \bot  ⪰ ≽ \succeq \succcurlyeq  ≻ \succ
        → -> --> ⟶ \to \rightarrow \longrightarrow""",
    Kind.PLUS: r"+ ＋  - − – ‐ ‑ ‒  ± +/- \pm",
    Kind.TIMES: r"""
        · ⋅ ∙ \cdot \bullet  * ∗ ⋆ \ast \star  × ✕ \times  / ÷ ∕ ⁄ \div  ∘ ◦ ○ \circ
        over \over  choose \choose""",
    Kind.SET_OPERATOR: r"∪ ⋃ \cup  ∩ ⋂ \cap  ∖ \ \setminus \backslash \smallsetminus",
    Kind.MOD: r"mod \mod  % \bmod \%",
    Kind.CONNECTIVE: r"""
        ⇒ => ==> ⟹ \Rightarrow \Longrightarrow \implies
        ⇐ <== ⟸ ← \Leftarrow \Longleftarrow \impliedby \leftarrow
        ⇔ <=> <==> <-> <--> ⟺ ↔ ⟷ \iff \Leftrightarrow \Longleftrightarrow \leftrightarrow
        ∧ /\ \land \wedge  ∨ \/ \lor \vee""",
    Kind.NOT: r"¬ \neg \lnot",
    Kind.QUANTIFIER: r"∀ \forall  ∃ \exists  ∃!  ∄ \nexists",
    Kind.OPEN: r"( （  [ \lbrack  { \{ \lbrace  ⟨ 〈 \langle  ⌊ \lfloor  ⌈ \lceil",
    Kind.CLOSE: r") ）  ] \rbrack  } \} \rbrace  ⟩ 〉 \rangle  ⌋ \rfloor  ⌉ \rceil",
    Kind.BAR: r"| │ \vert  ‖ ∥ \| \Vert \parallel  |( \lvert  |) \rvert  ‖( \lVert  ‖) \rVert",
    Kind.SEPARATOR: r", ，  ; ；  : ： \colon",
    Kind.SCRIPT: r"_ \_  ^ ** ˆ",
    Kind.POSTFIX: r"!  ' ’ ′ \prime  '' ″",
    Kind.DOTS: r"… ... .... ⋯ ··· ⋮ ⋱ \dots \ldots \cdots \dotsc \dotsb \dotsm \vdots \ddots  ..",
    Kind.BIG: r"""
        sum ∑ \sum  prod ∏ \prod  max \max  min \min  sup \sup  inf \inf  lim \lim""",
    Kind.FUNCTION: "√",
    Kind.NAME: r"""
        ∞ \infty  ∅ ⌀ Ø \emptyset \varnothing \empty  ⊤ \top \intercal \T \transpose
        ℝ \R \RR \Reals \reals  ℤ \Z \ZZ  ℕ \N \NN  ℚ \Q \QQ  ℂ \C \CC  𝕊  𝟏 𝟙  ℓ \ell
        ∁ \complement  𝒫 ℘ \wp""",
    Kind.MARK: r"""
        . 。  ?  " “ ” „ ‘ « » ``  — --- ―  & \&  • ‣ ▪ ●  $ \$  # \#  § \S  † \dagger \dag
        ✓ ✔ ☑ ✅ \checkmark  ↦ \mapsto |->  ∴ \therefore  ∵ \because
        ∎ □ ■ ◻ ◼ ☐ ▢ ⬜ \qed \qedhere \qedsymbol \square \blacksquare \Box
        ↯ ⚡ ※ ⨳ ⇒⇐ →← =><= -><- \lightning \contradiction""",
    Kind.UNKNOWN: "≈ ∼ ~ ∫ ∂ ∇ ⊕ ⊗ ⊊ ⊋ ⊄ ⊉ ∓ ≪ ≫ ⪯ ≺ ∛ △ ≮ ≯ ≰ ≱ ∋ @",
}

SIGNS = {
    spelling: (kind, spelling if kind is Kind.UNKNOWN else sign)
    for kind, table in _SIGNS.items()
    for spelling, sign in _spellings(table).items()
}
"""The kind and the canonical text of each spelling."""

NEGATED = {"=": "≠", "≡": "≢", "∣": "∤", "|": "∤", "∈": "∉", "⊆": "⊈"}

GREEK = _spellings("""
    α alpha  β beta  γ gamma  δ delta  ε epsilon varepsilon eps ϵ ɛ  ζ zeta  η eta
    θ theta vartheta ϑ  ι iota  κ kappa  λ lambda lamda lam  μ mu µ  ν nu  ξ xi  π pi  ρ rho
    σ sigma  τ tau  φ phi varphi ϕ  χ chi  ψ psi  ω omega  Γ Gamma  Δ Delta ∆ △  Θ Theta
    Λ Lambda  Π Pi  Σ Sigma  Φ Phi  Ψ Psi  Ω Omega""")

BLACKBOARD = {"R": "ℝ", "Z": "ℤ", "N": "ℕ", "Q": "ℚ", "C": "ℂ", "S": "𝕊"}

FUNCTIONS = _spellings("""
    sqrt  trace tr  diag  det  rank  gcd hcf  lcm  abs  norm  floor  ceil  binom  sgn sign
    vec  span  null  ker  dim  sin  cos  tan  exp  log  ln  argmax  argmin  transpose  inv""")

BIG_OPERATORS = _spellings("sum  prod  max  min  sup  inf  lim")

INFIX_WORDS = {
    word: SIGNS[sign]
    for word, sign in _spellings("""
        ∈ in  ∉ notin  ⊆ subset subseteq  ∪ union cup  ∩ intersect intersection cap
        · dot  ⊥ perp""").items()
}
"""Words that stand for a sign when they have mathematics on both sides."""

ACCENTS = {
    spelling: accent
    for accent, spellings in {
        "\u0304": (r"\bar", r"\overline", "\u0305"),
        "\u0302": (r"\hat", r"\widehat"),
        "\u0303": (r"\tilde", r"\widetilde"),
    }.items()
    for spelling in (accent, *spellings)
}

SUBSCRIPTS = dict(
    zip("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "0123456789+-=()aehijklmnoprstuvx", strict=True)
)
SUPERSCRIPTS = dict(
    zip(
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᴺᴹᴷ",
        "0123456789+-()abcdefghijklmnoprstuvwxyzTNMK",
        strict=True,
    )
)
