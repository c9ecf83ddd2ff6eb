import Lean.Meta.Tactic.Simp.Main
import Lean.Meta.Sym.Arith.ToExpr
import Lean.Data.RArray
import Lean.Elab.Deriving.ToExpr
import LeanSide.Tactic.Reflect

/-!
# The normal form of arithmetic

`normalize` rewrites every integer and real term, also inside arguments and under binders, as a sum
of monomials over sorted atoms. Casts go to the leaves, and `a / b` becomes `a * reciprocal b`.
It mirrors `leanside/prove/polynomials.py`: terms with one key there have one normal form here.
-/

namespace LeanSide
open Lean Meta

deriving instance ToExpr for Formula

private def realType : Expr := mkConst ``Real

private def isNumberType (type : Expr) : Bool := type.isConstOf ``Real || type.isConstOf ``Int

/-- The type of `e`, if it is a sum, product or the like of integers or reals. -/
private def arithmeticType? (e : Expr) : Option Expr :=
  let type := match_expr e with
    | HAdd.hAdd type _ _ _ _ _ => some type
    | HSub.hSub type _ _ _ _ _ => some type
    | HMul.hMul type _ _ _ _ _ => some type
    | HDiv.hDiv type _ _ _ _ _ => if type.isConstOf ``Real then some type else none
    | HPow.hPow type _ _ _ _ k => if k.nat?.isSome then some type else none
    | Neg.neg type _ _ => some type
    | Int.cast type _ _ => some type
    | _ => none
  type.filter isNumberType

/-- Read `e` as a formula, adding its atoms to the state. -/
private partial def read (e : Expr) : StateM (Array Expr) Formula := do
  if let some k := e.nat? then return .num k
  unless (arithmeticType? e).isSome do return ← atom
  match_expr (meta := false) e with
  | HAdd.hAdd _ _ _ _ a b => return .add (← read a) (← read b)
  | HSub.hSub _ _ _ _ a b => return .sub (← read a) (← read b)
  | HMul.hMul _ _ _ _ a b => return .mul (← read a) (← read b)
  | HDiv.hDiv _ _ _ _ a b => return .div (← read a) (← read b)
  | HPow.hPow _ _ _ _ a k => return .pow (← read a) (k.nat?.getD 0)
  | Neg.neg _ _ a => return .neg (← read a)
  | _ => atom
where
  atom : StateM (Array Expr) Formula := do
    if let some i := (← get).idxOf? e then return .atom i
    modifyGet fun atoms => (.atom atoms.size, atoms.push e)

private def factors : Grind.CommRing.Mon → List Nat
  | .unit => []
  | .mult power rest => List.replicate power.k power.x ++ factors rest

private def summands : Grind.CommRing.Poly → List (Int × List Nat)
  | .num 0 => []
  | .num k => [(k, [])]
  | .add k monomial rest => (k, factors monomial) :: summands rest

/-- A formula with the term that it denotes. -/
private abbrev Written := Formula × Expr

/-- The normal form of `formula`, whose atoms are in order. -/
private def write (type : Expr) (atoms : Array Expr) (formula : Formula) : MetaM Written := do
  let (top, bottom) := formula.fraction
  let parts := summands top.toPoly
  let common := bottom.sign * (parts.foldl (fun g part => g.gcd part.1.natAbs) bottom.natAbs : Nat)
  let operator (name : Name) : MetaM Expr := do
    let zero ← mkNumeral type 0
    return (← mkAppM name #[zero, zero]).appFn!.appFn!
  let numeral (k : Int) : MetaM Written := do
    let size ← mkNumeral type k.natAbs
    return (.num k, ← if k < 0 then mkAppM ``Neg.neg #[size] else pure size)
  let join (name : Name) (node : Formula → Formula → Formula) (a b : Written) : MetaM Written :=
    return (node a.1 b.1, mkApp2 (← operator name) a.2 b.2)
  let written ← parts.mapM fun (k, monomial) => do
    let first :: rest := monomial.map fun i => ((.atom i, atoms[i]!) : Written)
      | numeral (k / common)
    let product ← rest.foldlM (join ``times .mul) first
    if k == common then pure product else join ``HMul.hMul .mul (← numeral (k / common)) product
  let first :: rest := written | numeral 0
  let sum ← rest.foldlM (join ``HAdd.hAdd .add) first
  if bottom == common then return sum
  join ``HDiv.hDiv .div sum (← numeral (bottom / common))

/-- Normalize the outermost arithmetic of `e`, whose atoms are normal already. -/
private def collect (type e : Expr) : MetaM Simp.Result := do
  let atoms := (read e |>.run #[]).2.qsort Expr.lt
  let formula := (read e |>.run atoms).1
  let (normal, result) ← write type atoms formula
  if result == e then return { expr := e }
  let padded := atoms.push (← mkNumeral type 0)
  let context ← (RArray.ofArray padded (by simp [padded])).toExpr type id
  let (law, before, after) :=
    if formula.divides then (``Formula.eq_of_agree, toExpr formula, toExpr normal)
    else
      let law := if type == realType then ``real_eq_of_expand else ``int_eq_of_expand
      (law, toExpr formula.toRing, toExpr normal.toRing)
  let proof := mkApp4 (mkConst law) context before after eagerReflBoolTrue
  return { expr := result, proof? := mkExpectedPropHint proof (← mkEq e result) }

/-- The equation that moves a cast inside `inner`. -/
private def castLaw? (inner : Expr) : Option Expr :=
  if let some k := inner.nat? then mkApp (mkConst ``Int.cast_ofNat) (mkRawNatLit k)
  else match_expr inner with
    | HAdd.hAdd _ _ _ _ a b => mkApp2 (mkConst ``Int.cast_add) a b
    | HSub.hSub _ _ _ _ a b => mkApp2 (mkConst ``Int.cast_sub) a b
    | HMul.hMul _ _ _ _ a b => mkApp2 (mkConst ``Int.cast_mul) a b
    | HPow.hPow _ _ _ _ a k => if k.nat?.isSome then mkApp2 (mkConst ``Int.cast_pow) a k else none
    | Neg.neg _ _ a => mkApp (mkConst ``Int.cast_neg) a
    | _ => none

/-- Normalize the atoms of `e`, push its casts, and leave only constants as divisors. -/
private partial def prepare (e : Expr) : SimpM Simp.Result := do
  let e := e.consumeMData
  if e.nat?.isSome then return { expr := e }
  unless (arithmeticType? e).isSome do return ← Simp.simp e
  let binary (a b : Simp.Result) : MetaM Simp.Result := do
    Simp.mkCongr (← Simp.mkCongrArg e.appFn!.appFn! a) b
  match_expr e with
  | HPow.hPow _ _ _ _ a k => binary (← prepare a) { expr := k }
  | Neg.neg _ _ a => Simp.mkCongrArg e.appFn! (← prepare a)
  | Int.cast _ _ inner =>
    let some law := castLaw? inner.consumeMData | Simp.mkCongrArg e.appFn! (← Simp.simp inner)
    let pushed ← rewrite law
    pushed.mkEqTrans (← prepare pushed.expr)
  | HDiv.hDiv _ _ _ _ a b =>
    let (top, bottom) := (← prepare a, ← Simp.simp b)
    let quotient ← binary top bottom
    if bottom.expr.nat? != some 0 && (read bottom.expr |>.run #[]).2.isEmpty then return quotient
    quotient.mkEqTrans (← rewrite (mkApp2 (mkConst ``div_eq_mul_reciprocal) top.expr bottom.expr))
  | _ => binary (← prepare e.appFn!.appArg!) (← prepare e.appArg!)
where
  rewrite (law : Expr) : MetaM Simp.Result :=
    return { expr := (← inferType law).appArg!, proof? := law }

private def step : Simp.Simproc := fun e => do
  if let some type := arithmeticType? e then
    let prepared ← prepare e
    return .done (← prepared.mkEqTrans (← collect type prepared.expr))
  let flipped (name : Name) (type order a b : Expr) : Simp.Step :=
    .visit { expr := mkApp4 (mkConst name [.zero]) type order b a }
  match_expr e with
  | GT.gt type order a b => return flipped ``LT.lt type order a b
  | GE.ge type order a b => return flipped ``LE.le type order a b
  | Ne _ a b => return .visit { expr := mkNot (← mkEq a b) }
  | OfNat.ofNat _ _ _ => return .done { expr := e }
  | _ => return .continue

/-- `e` with all of its arithmetic in normal form, and a proof that this is equal to `e`. -/
def normalize (e : Expr) : MetaM Simp.Result := do
  let context ← Simp.mkContext { dsimp := false } (congrTheorems := ← getSimpCongrTheorems)
  return (← Simp.main (← instantiateMVars e) context (methods := { pre := step })).1

end LeanSide
