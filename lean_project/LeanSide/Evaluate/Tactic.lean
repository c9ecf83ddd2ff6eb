import Lean.Elab.Tactic.Simproc
import Lean.Meta.Tactic.Simp.BuiltinSimprocs
import LeanSide.Evaluate.Attribute
import LeanSide.Evaluate.Integrality

/-!
# The tactic `evaluate`

`evaluate` is `simp` with the lemmas tagged `evaluation`, and with procedures that have the kernel
work out comparisons of explicit numbers. No compiled code is trusted.
-/

open Lean Meta

namespace Evaluate

/-- Read an explicit real number as a `Numeral` whose value unfolds to it. -/
partial def readNumeral (e : Expr) : Option Expr :=
  let unary (name : Name) (a : Expr) := (readNumeral a).map (mkApp (mkConst name))
  let binary (name : Name) (a b : Expr) := return mkApp (← unary name a) (← readNumeral b)
  match_expr e.consumeMData with
  | OfNat.ofNat _ n _ => mkApp (mkConst ``Numeral.nat) n
  | Int.cast _ _ n => mkApp (mkConst ``Numeral.int) n
  | Neg.neg _ _ a => unary ``Numeral.neg a
  | Inv.inv _ _ a => unary ``Numeral.inv a
  | abs a => unary ``Numeral.abs a
  | Real.sqrt a => unary ``Numeral.sqrt a
  | HAdd.hAdd _ _ _ _ a b => binary ``Numeral.add a b
  | HSub.hSub _ _ _ _ a b => binary ``Numeral.sub a b
  | HMul.hMul _ _ _ _ a b => binary ``Numeral.mul a b
  | HDiv.hDiv _ _ _ _ a b => binary ``Numeral.div a b
  | Max.max _ _ a b => binary ``Numeral.max a b
  | Min.min _ _ a b => binary ``Numeral.min a b
  | HPow.hPow _ _ _ _ a n => (unary ``Numeral.pow a).map (mkApp · n)
  | Real.zpow a n => (unary ``Numeral.zpow a).map (mkApp · n)
  | _ => none

private def isClosed (e : Expr) : Bool := !e.hasFVar && !e.hasMVar

private def kernelWhnf (e : Expr) : MetaM Expr := do
  ofExceptKernelException (Kernel.whnf (← getEnv) {} e)

/-- Rewrite `e` by `rule`, whose hypothesis says that `run`, on the numerals, gives `some answer`.
`normalise` turns the kernel's answer into a literal. -/
private def byRunning (e : Expr) (run rule : Name) (reals : Array Expr)
    (normalise : Expr → MetaM Expr := pure) : SimpM Simp.Step := do
  unless isClosed e do return .continue
  let some numerals := reals.mapM readNumeral | return .continue
  let_expr Option.some type answer := ← kernelWhnf (mkAppN (mkConst run) numerals)
    | return .continue
  let answer ← normalise (← kernelWhnf answer)
  let ran ← mkEqRefl (← mkSome type answer)
  let proof := mkAppN (mkConst rule) (numerals ++ #[answer, ran])
  let result := (← inferType proof).appArg!
  return .visit { expr := result, proof? := ← mkExpectedTypeHint proof (← mkEq e result) }

/-- Settle a decidable statement with no variables. -/
private def byDeciding (e : Expr) : SimpM Simp.Step := do
  unless isClosed e do return .continue
  let .some decidable ← trySynthInstance (mkApp (mkConst ``Decidable) e) | return .continue
  let verdict ← kernelWhnf (mkApp2 (mkConst ``Decidable.decide) e decidable)
  let answer (rule result : Name) : SimpM Simp.Step := do
    let proof := mkApp3 (mkConst rule) e decidable (← mkEqRefl verdict)
    return .done { expr := mkConst result, proof? := proof }
  if verdict.isConstOf ``true then answer ``eq_true_of_decide ``True
  else if verdict.isConstOf ``false then answer ``eq_false_of_decide ``False
  else return .continue

private def settleRelation (rule : Name) (e : Expr) : SimpM Simp.Step := do
  let type := e.getArg! 0
  if type.isConstOf ``Real then byRunning e ``Numeral.compare rule #[e.appFn!.appArg!, e.appArg!]
  else if [``Int, ``Bool, ``Fin].any type.isAppOf then byDeciding e
  else return .continue

private def integerLiteral (e : Expr) : MetaM Expr := do
  let some n := (← kernelWhnf e.appArg!).rawNatLit? | return e
  return toExpr (if e.isAppOf ``Int.ofNat then Int.ofNat n else Int.negSucc n)

simproc [evaluation] settleEq (_ = _) := settleRelation ``Numeral.eq_eq
simproc [evaluation] settleLe (_ ≤ _) := settleRelation ``Numeral.le_eq
simproc [evaluation] settleLt (_ < _) := settleRelation ``Numeral.lt_eq
simproc [evaluation] settleDvd ((_ : Int) ∣ _) := byDeciding

simproc [evaluation] settleRational (IsRational _) := fun e =>
  byRunning e ``Numeral.isRational ``Numeral.isRational_eq #[e.appArg!]

simproc [evaluation] computeFloor (Real.floor _) := fun e =>
  byRunning e ``Numeral.floor ``Numeral.floor_eq #[e.appArg!] integerLiteral

/-- Prove a statement about explicit numbers, matrices, sets and functions by working it out. -/
macro "evaluate" : tactic => `(tactic| (simp only [evaluation] <;> grind))

/-- Work out the hypotheses, which may hold variables, and find them contradictory. -/
macro "evaluate_hypotheses" : tactic => `(tactic| ((try simp only [evaluation] at *) <;> grind))

/-- Prove a guarded statement about a value that is not in the list of those that pass its guard. -/
macro "outside_cases" : tactic => `(tactic| (
  intro _ unlisted
  simp only [List.mem_cons, List.not_mem_nil, Prod.ext_iff] at unlisted
  first | (intros; omega) | grind | evaluate_hypotheses))

end Evaluate
