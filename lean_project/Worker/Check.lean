import Worker.Audit
import Worker.Instances
import Worker.Syntax

/-!
# Checking one request

Each request starts from the library plus its own context, and leaves nothing behind but the
environments of that context, which are kept so that the next request need not check it again.
-/

namespace Worker
open Lean Meta Elab

private instance : MonadLift (Guarded CoreM) (Guarded MetaM) := ⟨fun action => .mk action.run⟩

/-- The budget of each declaration in a context, in thousands of heartbeats. -/
private def declarationBudget := 400000

private def maxMessageLength := 4000

private def maxKeptContexts := 512

/-- A failing `grind` attaches pages of diagnostics, which cost more to print than to find. -/
private partial def withoutTraces : MessageData → MessageData
  | .trace .. => .nil
  | .withContext context message => .withContext context (withoutTraces message)
  | .withNamingContext context message => .withNamingContext context (withoutTraces message)
  | .nest indent message => .nest indent (withoutTraces message)
  | .group message => .group (withoutTraces message)
  | .tagged tag message => .tagged tag (withoutTraces message)
  | .compose left right => .compose (withoutTraces left) (withoutTraces right)
  | message => message

private def render (message : MessageData) : BaseIO String := do
  return ((← (withoutTraces message).toString).take maxMessageLength).trimAscii.toString

/-- Finish elaborating a term, and insist that nothing in it was left open or patched over. -/
private def finish (term : Expr) : TermElabM Expr := do
  Term.synthesizeSyntheticMVarsNoPostponing
  let term ← instantiateMVars term
  if let some error := (← Core.getMessageLog).toList.find? (·.severity matches .error) then
    throwError error.data
  if term.hasMVar then throwError "could not infer every part of{indentExpr term}"
  return term

private def elabLemma (name : Name) (statement proof : Syntax) : TermElabM Lean.Declaration := do
  let type ← finish (← Term.elabTermEnsuringType statement (mkSort .zero))
  let goal ← mkFreshExprSyntheticOpaqueMVar type
  let remaining ← Tactic.run goal.mvarId! (Tactic.withoutRecover (Tactic.evalTactic proof))
  unless remaining.isEmpty do throwError "unsolved goals\n{goalsToMessageData remaining}"
  let value := ShareCommon.shareCommon' (← finish goal)
  return .thmDecl { name, levelParams := [], type, value }

private def elabDefinition (name : Name) (type body : Syntax) : TermElabM Lean.Declaration := do
  let type ← finish (← Term.elabType type)
  let value ← finish (← Term.elabTermEnsuringType body type)
  let hints := .regular (getMaxHeight (← getEnv) value + 1)
  return .defnDecl { name, levelParams := [], type, value, hints, safety := .safe }

/-- Parse, elaborate, send to the kernel and audit the axioms. -/
private def declare (name : Name) (kind statement body : String) : Guarded MetaM Unit := do
  let statement ← parseTerm statement
  let elaborate ←
    if kind == "def" then elabDefinition name statement <$> parseTerm body
    else elabLemma name statement <$> parseTactics body
  addDecl (← (Term.withDeclName name (Term.withoutErrToSorry elaborate)).run')
  requireStandardAxioms name

/-- Run `action` from `base` within a budget. Returns the reply, and where it got if it succeeded. -/
private def run (base : Base) (budget : Nat) (action : Guarded MetaM Reply) :
    IO (Reply × Option Base) := do
  let options := ({} : Options) |> (maxHeartbeats.set · budget) |> (maxRecDepth.set · 8192)
    -- The kernel must have answered before the reply is sent.
    |> (Elab.async.set · false) |> (autoImplicit.set · false)
  let guarded := tryCatchRuntimeEx action.run fun error => do
    if error.isMaxHeartbeat then
      return .error { status := .limit, error := "the heartbeats ran out" }
    let status := if error.isRuntime then .limit else .failed
    return .error { status, error := ← render error.toMessageData }
  let start ← IO.getNumHeartbeats
  -- Whatever a tactic prints must not reach the stream that carries the replies.
  let (_, outcome, state, metaState) ← IO.FS.withIsolatedStreams <| guarded.toIO
    { fileName := "request", fileMap := default, options, maxRecDepth := maxRecDepth.get options
      maxHeartbeats := budget * 1000 }
    { env := base.env } {} { cache.synthInstance := base.instances }
  let heartbeats := ((← IO.getNumHeartbeats) - start) / 1000
  let messages ← (state.messages.toArray.take 20).mapM (render ·.data)
  match outcome with
  | .ok reply =>
    return ({ reply with heartbeats, messages }, some ⟨state.env, metaState.cache.synthInstance⟩)
  | .error reply => return ({ reply with heartbeats, messages }, none)

private def addToContext (declaration : Declaration) : Guarded MetaM Reply := do
  let name := (← parseName declaration.name).getId
  -- A second meaning for a name could change what a later statement says.
  if (← resolveGlobalName name).any (·.2.isEmpty) then
    throwThe Reply (refusal "the name is taken")
  withDeclNameForAuxNaming name <|
    declare name declaration.kind declaration.statement declaration.body
  enableRealizationsForConst name
  return { status := .proved }

private def prove (request : Request) : Guarded MetaM Reply := do
  let name := `_request
  withDeclNameForAuxNaming name <| declare name "lemma" request.statement request.proof
  requireNotForbidden name request.forbidden
  let context := request.context.toList.map (·.name.toName)
  return { status := .proved, lemmas := lemmasUsed (← getEnv) name context }

/-- The environment after each list of declarations that has been checked, the latest first. -/
abbrev Contexts := Std.HashMap (List Declaration) Environment

private def enterContext (library : Base) (context : Array Declaration) :
    Guarded (StateRefT Contexts IO) Environment := do
  if (← get).size > maxKeptContexts then set ({} : Contexts)
  let mut env := library.env
  let mut declared := []
  for declaration in context do
    declared := declaration :: declared
    if let some kept := (← get)[declared]? then
      env := kept
      continue
    match ← run { library with env } declarationBudget (addToContext declaration) with
    | (reply, none) =>
      throwThe Reply { reply with error := s!"in {declaration.name}: {reply.error}" }
    | (_, some extended) =>
      env := extended.env
      modify (·.insert declared env)
  return env

def check (library : Base) (request : Request) : StateRefT Contexts IO Reply := do
  match ← (enterContext library request.context).run with
  | .error reply => return reply
  -- Lean reads a budget of zero as no limit.
  | .ok env => return (← run { library with env } (max 1 request.heartbeats) (prove request)).1

/-- The library, with the instances that the exercises look up. One that fails adds nothing. -/
def warmedUp (env : Environment) : IO Base := do
  let after (base : Base) (action : Guarded MetaM Unit) : IO Base :=
    return (← run base declarationBudget (action *> pure { status := .proved })).2.getD base
  exercises.foldlM (init := ← after { env } noteAllModules) fun base (statement, proof) => do
    let exercise := do
      discard <| (elabLemma `_exercise (← parseTerm statement) (← parseTactics proof)).run'
    return base.learning (← after base exercise).instances

end Worker
