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

/-- The goal as one normalized implication from `facts`, in a context with no hypotheses. -/
private def isolate (goal : MVarId) (facts : Array Expr) : MetaM MVarId := goal.withContext do
  let hypotheses ← getPropHyps
  let goal ← facts.foldlM (init := goal) fun goal fact => do
    goal.assert `fact (← inferType fact) fact
  let goal ← goal.tryClearMany hypotheses
  goal.withContext do
    let target ← instantiateMVars (← goal.getType)
    bracketEquations (← hideBinders (← applySimpResultToTarget goal target (← normalize target)))

/-- Close the goal from the given facts by logic, congruence, ring laws and linear arithmetic. -/
syntax (name := settle) "settle" (" [" term,* "]")? : tactic

elab_rules : tactic
  | `(tactic| settle $[[$listed,*]]?) => withMainContext do
    let facts ← match listed with
      | some terms => terms.getElems.mapM (elabTerm · none)
      | none => (·.map mkFVar) <$> getPropHyps
    liftMetaTactic fun goal => return [← isolate goal facts]
    evalTactic <| ← `(tactic|
      grind -verbose -ext -funext -ac -inj -order +splitImp (ematch := 0) (splits := 200) only)

end LeanSide
