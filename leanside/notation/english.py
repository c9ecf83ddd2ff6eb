"""The little English that it takes to tell a word from a product of letters."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHORT_WORDS = _words("""
    am an as at be by do eg go he hi id ie if ih im in is it me my no of oh ok on or pf rn so ta to
    up us vs we wk hw cf ex eq
    act add ago aha aim alg all alt and ans any apt are arg ask asm aug bad bar bcs bcz big bit box
    btw but can cap col com con cor cos cup cut cuz day def det dfn did dif dim div doc dot due dup
    end eqn etc eye fan far few fig fit fix fly for fun fwd gap gcd get got had has hat her hey him
    his hit hmm how hyp idk iff ill imo inc ind inf inj int inv its ive job key law lay lcm lec led
    lem leq geq neq let lhs lie lim lin log lol lot low man map mat max may met mid min mix mod mul
    nah nat neg net new nil non nor not now num obj obv odd off old one opp opt orb our out own pay
    per pls pos prf pre psd put qed ran raw red ref rel rem res rev rhs rid row rtp run sad sat saw
    say sec see seq set she sin sir sit six sol sqr sub sum sup svd sym tan tbd ten tfw the thm tho
    tie tip too top tri try two ugh use val var vec via was way wet who why win wit won wrt wts
    wtp nts yay yep yes yet you ops pmi wop fta ivt mvt ftc rtf spd evd onb lub glb bwoc ftsoc sfsc
    also both case each else even from give have into just left less like make mean more must need
    next norm note once only onto over plus real same show side some such take than that them then
    they this thus true unit want well were what when will with zero wlog term root step base done
    know says gets uses does here very ones sums sets claim since hence where which""")
"""Words and abbreviations short enough to be mistaken for products."""

NEVER_PRODUCTS = _words("is it so to be if of or in we on are the and for not all was has but")

WORD_OR_PRODUCT = _words("bc st cs sq pd nb ws sp wo ch pg fn")
"""Abbreviations that are products when their letters are in use and the place suits."""

AFTER_A_LETTER = _words("""
    is are be being been was were has have had and or nor but by to for in into on onto with
    without of from as at than that which where when whenever while if iff then so thus hence
    therefore since because we it must can cannot can't could would will may should does doesn't
    isn't times plus minus over mod modulo such st s.t s.t. divide equal squared cubed also too
    itself not both either again here there the this these lie belong exist satisfy commute share
    gave yield first respectively instead only now using giving cancel cancels leave get""")
"""Words that can follow the letter a, and never the article."""

AFTER_THE_MATRIX_I = _words("""
    is are be being has and or but by to for in on with from as that which where when if then so
    since because we it times plus minus such itself the gives commutes denotes""")

SINGULAR_VERBS = _words("""
    is isn't has was divides does doesn't equals satisfies lies belongs gives holds""")

PROPERTIES = _words("""
    even odd prime positive negative nonnegative nonzero rational irrational real symmetric
    invertible orthogonal diagonal square empty nonempty arbitrary fixed psd""")

BEFORE_AN_ARTICLE = _words("""
    is be exists exist pick choose find take fix such need want get gives have has as given for
    with consider not was there's found also then needs""")

TAKING_AN_OBJECT = _words("""
    by of over on onto to into in than from divides divide times plus minus equals at case
    step line is""")
"""After these, a letter ends its phrase: in "dividing by n, x > 0" there is no list `n, x`."""

NUMBERED = _words("""
    case subcase step line part equation eq eqn lemma theorem thm claim problem exercise fact
    proposition property definition question cases steps lines equations""")

BINDING = _words("all every each any some")

NOUN_ENDINGS = ("ss", "us", "is", "series", "ous", "cs")
"""A word that ends in s is taken for a verb, unless it ends like this."""

ABBREVIATIONS = _words("def defn eq eqn eqs ineq thm resp prop lem cor hyp cf vs approx ind alg")
ABBREVIATIONS |= _words("sq sub subst std sim")
"""The dot after these ends no sentence, unless a capital follows."""

SHORTENED_ADJECTIVES = _words("nonneg pos neg symm sym orthog abs diag inj surj")
"""These often end a sentence, so their dot goes only before another word in lower case."""
