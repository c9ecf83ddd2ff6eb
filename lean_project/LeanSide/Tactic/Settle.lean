import Lean.Elab.Tactic.ElabTerm
import Lean.Meta.Tactic.Clear
import LeanSide.Tactic.Normalize

/-!
# The tactic `settle`

`settle [h₁, …, hₙ]` closes a goal that follows from the given facts by propositional logic,
congruence, ring laws and linear arithmetic. It uses no lemma and instantiates nothing: the prover
has done the searching. With no list, it takes every hypothesis in the context.
-/

namespace LeanSide
open Lean Meta Elab Tactic

/-- The largest parts of `e` that bind a variable. -/
private partial def binders (e : Expr) : StateT (Array Expr) MetaM Unit := do
  let found : StateT (Array Expr) MetaM Unit :=
    modify fun all => if all.contains e then all else all.push e
  match e with
  | .lam .. => found
  | .forallE _ domain body _ =>
    if !body.hasLooseBVars && (← isProp domain) then binders domain; binders body
    else if ← isProp e then found
  | .app function argument =>
    if e.isAppOfArity ``Exists 2 then found else binders function; binders argument
  | .mdata _ inner => binders inner
  | _ => return

/-- With `fun i => f i` written as `f`, as Lean may or may not have done when it unified. -/
private def contracted (goal : MVarId) : MetaM MVarId := goal.withContext do
  let target ← instantiateMVars (← goal.getType)
  goal.replaceTargetDefEq (← Core.transform target (post := fun e => return .done e.eta))

/-- Replace whatever binds a variable by a name, which leaves nothing to instantiate. -/
private def hideBinders (goal : MVarId) : MetaM MVarId := goal.withContext do
  let target ← instantiateMVars (← goal.getType)
  let (_, hidden) ← (binders target).run #[]
  let names ← hidden.mapM fun e => return (`hidden, ← inferType e)
  withLocalDeclsDND names fun stand => do
    let general ← mkForallFVars stand (target.replace fun e => (hidden.idxOf? e).map (stand[·]!))
    let rest ← withLCtx (← goal.getDecl).lctx (← goal.getDecl).localInstances <|
      mkFreshExprSyntheticOpaqueMVar general
    goal.assign (mkAppN rest hidden)
    return rest.mvarId!

theorem eq_iff_le_and_ge (a b : ℝ) : a = b ↔ a ≤ b ∧ b ≤ a := by grind

/-- The sides of the real equations in `e` that have a denominator. -/
private partial def fractional (e : Expr) : StateM (Array (Expr × Expr)) Unit := do
  match e with
  | .forallE _ domain body _ => fractional domain; fractional body
  | .mdata _ inner => fractional inner
  | .app function argument =>
    match e.eq? with
    | some (.const ``Real _, a, b) =>
      if (a.isAppOf ``HDiv.hDiv || b.isAppOf ``HDiv.hDiv) && !e.hasLooseBVars then
        modify fun all => if all.contains (a, b) then all else all.push (a, b)
    | _ => fractional function; fractional argument
  | _ => return

/-- `grind` clears the denominators of inequalities only, so equations are given to it as those. -/
private def bracketEquations (goal : MVarId) : MetaM MVarId := goal.withContext do
  let (_, equations) := (fractional (← instantiateMVars (← goal.getType))).run #[]
  equations.foldlM (init := goal) fun goal (a, b) => do
    let law := mkApp2 (mkConst ``eq_iff_le_and_ge) a b
    goal.assert `fact (← inferType law) law

/-- The numbers in `e` that are arguments of a function, each with the function and position. -/
private partial def arguments (e : Expr) : StateT (Array (Expr × Nat × Expr)) MetaM Unit := do
  match e.consumeMData with
  | .forallE _ domain body _ => unless body.hasLooseBVars do arguments domain; arguments body
  | e@(.app ..) =>
    let interpreted := [``Eq, ``LE.le, ``LT.lt, ``HAdd.hAdd, ``HMul.hMul, ``HDiv.hDiv, ``Neg.neg,
      ``HMod.hMod, ``times].any e.isAppOf
    for (argument, position) in e.getAppArgs.zipIdx do
      arguments argument
      let type ← inferType argument
      if !interpreted && (type.isConstOf ``Real || type.isConstOf ``Int) then
        let use := (e.getAppFn, position, argument)
        modify fun all => if all.contains use then all else all.push use
  | _ => return

theorem int_trichotomy (a b : Int) : a < b ∨ a = b ∨ b < a := by omega

/-- Make `grind` ask whether two arguments are equal: it does not always notice that they are. -/
private def compareArguments (goal : MVarId) : MetaM MVarId := goal.withContext do
  let (_, uses) ← (arguments (← instantiateMVars (← goal.getType))).run #[]
  let mut pairs := #[]
  for ((function, position, a), i) in uses.zipIdx do
    for (other, place, b) in uses.take i do
      if function == other && position == place && !pairs.contains (a, b) then
        unless a.int?.isSome && b.int?.isSome do pairs := pairs.push (a, b)
  (pairs.take 24).foldlM (init := goal) fun goal (a, b) => do
    let whole := (← inferType a).isConstOf ``Int
    let law := mkApp2 (mkConst (if whole then ``int_trichotomy else ``lt_trichotomy)) a b
    goal.assert `fact (← inferType law) law

/-- The goal as one normalized implication from `facts`, in a context with no hypotheses. -/
private def isolate (goal : MVarId) (facts : Array Expr) : MetaM MVarId := goal.withContext do
  let hypotheses ← getPropHyps
  let goal ← facts.foldlM (init := goal) fun goal fact => do
    goal.assert `fact (← inferType fact) fact
  let goal ← contracted (← goal.tryClearMany hypotheses)
  goal.withContext do
    let target ← instantiateMVars (← goal.getType)
    let normal ← applySimpResultToTarget goal target (← normalize target)
    bracketEquations (← hideBinders (← contracted normal))

/-- Close the goal from the given facts by logic, congruence, ring laws and linear arithmetic. -/
syntax (name := settle) "settle" (" [" term,* "]")? : tactic

elab_rules : tactic
  | `(tactic| settle $[[$listed,*]]?) => withMainContext do
    let facts ← match listed with
      | some terms => terms.getElems.mapM (elabTerm · none)
      | none => (·.map mkFVar) <$> getPropHyps
    liftMetaTactic fun goal => return [← isolate goal facts]
    -- An auxiliary theorem would empty Lean's caches, and have the kernel check shared terms twice.
    let decide := evalTactic <| ← `(tactic|
      grind -verbose -abstractProof -ext -funext -ac -inj -order +splitImp
        (ematch := 0) (splits := 200) only)
    -- Most steps are identities or restatements, which the normal form has settled already.
    let evident := evalTactic <| ← `(tactic| intros <;> with_reducible first | rfl | assumption)
    evident <|> decide <|> do
      liftMetaTactic fun goal => return [← compareArguments goal]
      decide

end LeanSide
