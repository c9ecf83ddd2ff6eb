import Lean

/-!
# Instances that every request starts with

Most requests look up the same instances, such as the order on `ℝ`. A worker finds them once, by
doing some fixed exercises as it starts. It learns nothing from later requests, so what a request
costs in heartbeats does not depend on those that came before it.
-/

namespace Worker
open Lean Meta

/-- What a request starts from. A request cannot declare an instance, so these stay right. -/
structure Base where
  env : Environment
  instances : SynthInstanceCache := {}

/--
Lean notes in the environment each module whose syntax it first uses, and empties all its caches
whenever it does. With every module noted beforehand, the caches last for a whole request.
-/
def noteAllModules : CoreM Unit := do
  for module in (← getEnv).header.moduleNames do
    recordExtraModUse module (isMeta := true)
    recordExtraModUse module (isMeta := false)

/-- With those of the `found` instances that mean the same in any request. -/
def Base.learning (base : Base) (found : SynthInstanceCache) : Base :=
  -- In a key, `__wild__` stands for a parameter that the instance decides.
  let isClosed (e : Expr) := !e.hasMVar && !e.hasAnyFVar (·.name != `__wild__)
  let instances := found.foldl (init := base.instances) fun kept key answer =>
    if key.localInsts.isEmpty && isClosed key.type && answer.all (isClosed ·.expr) then
      kept.insert key answer
    else kept
  { base with instances }

/-- Statements and proofs that use the arithmetic of both kinds of number. -/
def exercises : List (String × String) := [
  ("∀ (x y : ℝ) (n : Int), x ^ (2 : Nat) + -y = (n : ℝ) / (2 : ℝ) → (1 : ℝ) ≤ y → abs x > (0 : ℝ) →
      (n : ℝ) ≥ (3 : ℝ) - (4 : ℝ) * y → (2 : ℝ) * (x * x) ≠ (n : ℝ) ∧ (0 : ℝ) < y",
    "intro x y n h1 h2 h3 h4; settle [h1, h2, h3, h4]"),
  ("∀ (n k : Int), n = (2 : Int) * k ^ (2 : Nat) + (-1 : Int) → (0 : Int) < k → (4 : Int) ∣ k →
      n % (2 : Int) = (1 : Int) ∧ (3 : Int) - k ≤ (2 : Int) ∧ k ≥ (0 : Int)",
    "intro n k h1 h2 h3; settle [h1, h2]")]

end Worker
