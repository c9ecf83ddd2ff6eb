import Lean

/-!
# What the worker is asked and what it answers

These mirror `leanside/lean/protocol.py`. The two sides ship together, so the format is private.
-/

namespace Worker
open Lean

/-- A named definition (`body` is a term) or lemma (`body` is a tactic block). -/
structure Declaration where
  kind : String
  name : String
  statement : String
  body : String
  deriving FromJson, BEq, Hashable

/-- A closed proposition and a tactic block. `heartbeats` is in thousands, as `maxHeartbeats` is. -/
structure Request where
  statement : String
  proof : String
  heartbeats : Nat
  forbidden : Array String
  context : Array Declaration
  deriving FromJson

inductive Status where
  | proved | failed | limit | refused
  deriving ToJson

structure Reply where
  status : Status
  lemmas : Array String := #[]
  error : String := ""
  heartbeats : Nat := 0
  messages : Array String := #[]
  deriving ToJson

/-- A computation that may stop early with the reply to send. -/
abbrev Guarded := ExceptT Reply

def refusal (error : String) : Reply := { status := .refused, error }

/-- Whether `name` was declared in the course library, as opposed to Lean's own. -/
def inLibrary (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    (env.header.modules[index.toNat]?).any (`LeanSide |>.isPrefixOf ·.module)

end Worker
