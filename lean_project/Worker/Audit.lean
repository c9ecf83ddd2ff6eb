import Worker.Protocol

/-!
# The guard after elaboration

The kernel has accepted a term; what remains is to see what the term rests on. Axioms are checked
against a list of the allowed, because `sorry` and native evaluation each bring their own.
-/

namespace Worker
open Lean

private def allowedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def requireStandardAxioms (name : Name) : Guarded CoreM Unit := do
  if let some extra := (← collectAxioms name).find? (!allowedAxioms.contains ·) then
    throwThe Reply (refusal s!"axiom not allowed: {extra}")

/-- The constants in the value of `name`, and in turn in those for which `enter` holds. -/
private partial def reachable (env : Environment) (enter : Name → Bool) (name : Name)
    (found : NameSet := {}) : NameSet :=
  match (env.find? name).bind (·.value? (allowOpaque := true)) with
  | none => found
  | some value => value.getUsedConstants.foldl (init := found) fun found used =>
    if found.contains used then found
    else if enter used then reachable env enter used (found.insert used)
    else found.insert used

/-- Refuse a proof that uses a forbidden lemma, itself or by way of the request's context. -/
def requireNotForbidden (name : Name) (forbidden : Array String) : Guarded CoreM Unit := do
  if forbidden.isEmpty then return
  let env ← getEnv
  let used := reachable env (fun used => !env.isImportedConst used || used.isInternalDetail) name
  for spelling in forbidden do
    let meanings := spelling.toName :: (← resolveGlobalName spelling.toName).map (·.1)
    if meanings.any used.contains then
      throwThe Reply (refusal s!"forbidden lemma: {spelling}")

/--
The library's theorems and the `context` lemmas in the proof of `name`. Tactics such as `grind`
put their work in auxiliary theorems, and `simp` restates its lemmas, so both are looked through.
-/
def lemmasUsed (env : Environment) (name : Name) (context : List Name) : Array String :=
  let isAuxiliary (used : Name) :=
    !context.contains used && (!env.isImportedConst used || used.isInternalDetail)
  let isLemma (used : Name) :=
    (context.contains used || inLibrary env used && !used.isInternalDetail) &&
      (env.find? used).any (· matches .thmInfo _) && !env.isProjectionFn used
  (reachable env isAuxiliary name).toArray.filter isLemma |>.map toString

end Worker
