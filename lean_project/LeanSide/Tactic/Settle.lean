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
  let target ← goal.getType
  let (_, hidden) ← (binders target).run #[]
  let names ← hidden.mapM fun e => return (`hidden, ← inferType e)
  withLocalDeclsDND names fun stand => do
    let general ← mkForallFVars stand (target.replace fun e => (hidden.idxOf? e).map (stand[·]!))
    let rest ← withLCtx (← goal.getDecl).lctx (← goal.getDecl).localInstances <|
      mkFreshExprSyntheticOpaqueMVar general
    goal.assign (mkAppN rest hidden)
    return rest.mvarId!

/-- The goal as one normalized implication from `facts`, in a context with no hypotheses. -/
private def isolate (goal : MVarId) (facts : Array Expr) : MetaM MVarId := goal.withContext do
  let hypotheses ← getPropHyps
  let goal ← facts.foldlM (init := goal) fun goal fact => do
    goal.assert `fact (← inferType fact) fact
  let goal ← goal.tryClearMany hypotheses
  goal.withContext do
    let target ← goal.getType
    hideBinders (← applySimpResultToTarget goal target (← normalize target))

/-- Close the goal from the given facts by logic, congruence, ring laws and linear arithmetic. -/
elab "settle" facts:(" [" term,* "]")? : tactic => withMainContext do
  let facts ← match facts with
    | some list => list.raw[1].getSepArgs.mapM (elabTerm · none)
    | none => (·.map mkFVar) <$> getPropHyps
  liftMetaTactic fun goal => return [← isolate goal facts]
  evalTactic <| ← `(tactic|
    grind -verbose -ext -funext -ac -inj -order +splitImp (ematch := 0) (splits := 200) only)

end LeanSide
