import Worker.Protocol

/-!
# The guard before elaboration

Elaborating Lean can run arbitrary code (`run_tac`, `by_elab`, `decide +native`, a configuration
term), so a request is parsed first and refused unless every node is of a kind listed here or
declared by the library. A request is only ever parsed as a term or a tactic block, never a command.
-/

namespace Worker
open Lean

private def kinds (space : Name) (names : String) : List Name :=
  (names.splitToList Char.isWhitespace).filter (!·.isEmpty) |>.map space.str

private def termKinds : List Name :=
  kinds .anonymous "null group choice num scientific fieldIdx hygieneInfo patternIgnore rawNatLit
    coeNotation coeFunNotation coeSortNotation termIfThenElse termDepIfThenElse boolIfThenElse
    term-_ term_+_ term_-_ term_*_ term_/_ term_%_ term_^_ term_•_ term_⁻¹ term_∘_ term_∣_
    term_=_ term_≠_ term_<_ term_>_ term_≤_ term_≥_ term_<=_ term_>=_ term_==_ term_!=_ term_≈_
    term¬_ term_∧_ term_∨_ term_↔_ term_<->_ term!_ term_&&_ term_||_ term∃_,_ termExists_,_
    term_∈_ term_∉_ term_∩_ term_∪_ term_\\_ term_⊂_ term_⊃_ term_⊆_ term_⊇_ term∅ term{} term{_}
    term_×_ term_⊕_ term{_:_//_} term[_] term#[_,] term_::_ term_++_ term__[_] term__[_]_!
    term__[_]_? term_<|_ term_|>_ term_$__ term‹_›" ++
  kinds `Lean "binderIdent explicitBinders bracketedExplicitBinders unbracketedExplicitBinders
    term∀__,_ term∃__,_ binderPred<_ binderPred>_ binderPred≤_ binderPred≥_ binderPred≠_
    binderPred∈_ binderPred∉_ binderPred⊂_ binderPred⊃_ binderPred⊆_ binderPred⊇_
    calc calcFirstStep calcStep calcSteps modCast" ++
  kinds `Lean.Parser.Term "app paren hygienicLParen typeAscription tuple anonymousCtor proj pipeProj
    dotIdent cdot explicit namedArgument ellipsis hole syntheticHole type prop sort arrow depArrow
    forall fun basicFun explicitBinder implicitBinder strictImplicitBinder instBinder typeSpec
    byTactic byTactic' show fromTerm suffices sufficesDecl subst typeOf inferInstanceAs
    have haveI let letI letConfig letDecl letId letIdDecl letPatDecl letEqnsDecl letOptEq
    match matchAlt matchAlts matchDiscr namedPattern nofun nomatch
    structInst structInstFields structInstField structInstFieldDef structInstLVal optEllipsis" ++
  kinds `Rat "term_/._"

private def tacticKinds : List Name :=
  kinds .anonymous "tacticBy_cases_:_ tacticFunext___" ++
  kinds `Lean "calcTactic cdot cdotTk solveTactic" ++
  kinds `Lean.Elab.Tactic.Ext "ext tacticExt1___" ++
  kinds `Lean.Parser.Tactic "tacticSeq tacticSeq1Indented tacticSeqBracketed paren first tacticTry_
    tacticRepeat_ repeat' repeat1' tacticIterate____ tactic_<;>_ allGoals anyGoals focus case case'
    caseArg tacticNext_=>_ rotateLeft rotateRight skip done fail failIfSuccess classical
    withReducible withReducibleAndInstances withUnfoldingAll traceState
    intro intros introMatch rintro revert clear clearValue clearValueArg clearValueHyp
    clearValueStar rename renameI exposeNames exact apply refine refine' assumption constructor
    left right tacticExists_,, tacticAnd_intros tacticExfalso contradiction falseOrByContra
    tacticTrivial tacticRfl eqRefl symm congr tacticInfer_instance tacticNofun tacticNomatch_,,
    tacticHave__ tacticHaveI__ tacticLet__ tacticLetI__ tacticSuffices_ replace specialize show
    change generalize generalizeArg subst substVars substEqs injection injections extractLets
    cases rcases obtain rcasesPatLo rcasesPatMed match split tacIfThenElse tacDepIfThenElse
    induction inductionAlt inductionAltLHS inductionAlts elimTarget
    location locationHyp locationType locationWildcard optConfig configItem discharger
    rewriteSeq rwSeq rwRule rwRuleSeq tacticRwa__ tacticErw___ unfold delta acRfl tacticAc_nf_
    simp simpAll dsimp simpa simpaArgsRest simpArgs dsimpArgs simpLemma simpErase simpStar simpPre
    simpPost pushCast tacticNorm_cast__ tacticExact_mod_cast_ tacticApply_mod_cast_
    tacticRw_mod_cast___ tacticAssumption_mod_cast_ solveByElim applyAssumption applyRules
    decide omega lia cutsat grobner grind_order grind_linarith
    grind grindParam grindLemma grindLemmaMin grindErase" ++
  kinds `Lean.Parser.Tactic.rcasesPat "one ignore clear explicit tuple paren" ++
  kinds `Lean.Parser.Tactic.rintroPat "one binder" ++
  kinds `Lean.Parser.Tactic.SolveByElim "arg args erase star" ++
  kinds `Lean.Parser.Tactic.Conv "conv convSeq convSeq1Indented convSeqBracketed convConvSeq paren
    nestedConv nestedTactic first convTry_ convRepeat_ conv_<;>_ conv·_ allGoals anyGoals skip
    lhs rhs convLeft convRight arg argArg convArgs fun congr ext convIntro___ enter enterArg
    enterPattern pattern occs occsIndexed occsWildcard rewrite convRw__ simp dsimp unfold delta
    change whnf zeta normCast convRfl convApply_" ++
  kinds `Lean.Parser.Attr "grindMod grindEq grindEqBoth grindEqRhs grindEqBwd grindFwd grindBwd
    grindLR grindRL grindUsr grindDef grindGen grindCases grindIntro grindExt grindInj"

private def allowedKinds : NameSet := .ofList (termKinds ++ tacticKinds)

/-- The switches, as in `simp +arith`, that neither run code nor search outside the request. -/
private def allowedSwitches : List Name :=
  kinds .anonymous "arith contextual decide ground kernel revert zeta zetaDelta beta eta proj
    singlePass failIfUnchanged ring linarith lia ac order ext extAll funext mbtc splitIte splitImp
    splitMatch splitDisjunctions qlia verbose"

/-- The first part of `stx` that a request may not use. -/
private partial def firstRefused (env : Environment) (stx : Syntax) : Option String := do
  let .node _ kind children := stx | none
  if kind == ``Parser.Tactic.posConfigItem || kind == ``Parser.Tactic.negConfigItem then
    guard !(allowedSwitches.contains stx[1].getId)
    return s!"the switch {stx[1].getId}"
  else if kind == ``Parser.Tactic.valConfigItem then
    -- A numeral, as in `grind (splits := 20)`, is the one configuration term that cannot run code.
    guard !(stx[1].getId.isAtomic && stx[3].isOfKind numLitKind)
    return "a configuration term"
  else if allowedKinds.contains kind || (`token).isPrefixOf kind || inLibrary env kind then
    children.findSome? (firstRefused env)
  else
    return toString kind

/-- Parse the whole of `source` and apply the guard. -/
private def parse (parser : Parser.ParserFn) (label source : String) : Guarded CoreM Syntax := do
  let env ← getEnv
  let input := Parser.mkInputContext source label
  let state := (Parser.andthenFn Parser.whitespace parser).run input
    { env, options := {} } (Parser.getTokenTable env) (Parser.mkParserState source)
  let state := if state.hasError || input.atEnd state.pos then state
    else state.mkError "end of input"
  unless state.allErrors.isEmpty do
    throwThe Reply (refusal (state.toErrorMsg input))
  let stx := state.stxStack.back
  if let some part := firstRefused env stx then
    throwThe Reply (refusal s!"syntax not allowed: {part}")
  return stx

def parseName : String → Guarded CoreM Syntax := parse Parser.identFn "name"

def parseTerm : String → Guarded CoreM Syntax := parse (Parser.categoryParserFn `term) "term"

def parseTactics : String → Guarded CoreM Syntax := parse Parser.Tactic.tacticSeq.fn "proof"

end Worker
