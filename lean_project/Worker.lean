import Worker.Check

/-!
# The warm worker

Imports the library once, says `ready`, then answers each line of JSON on standard input with one
line on standard output. `LEAN_SYSROOT` and `LEAN_PATH` say where Lean and the library are.
-/

open Lean Worker

private def send (line : String) : IO Unit := do
  let stdout ← IO.getStdout
  stdout.putStrLn line
  stdout.flush

private def serve (library : Base) : StateRefT Contexts IO Unit := do
  let stdin ← IO.getStdin
  repeat
    let line ← stdin.getLine
    if line.isEmpty then break
    let reply ← match Json.parse line >>= fromJson? with
      | .ok request => check library request
      | .error error => pure (refusal s!"malformed request: {error}")
    send (toJson reply).compress

unsafe def main : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  -- What lasts as long as the process needs no reference counts.
  let env ← importModules #[{ module := `LeanSide }] {} (leakEnv := true) (loadExts := true)
  let library ← Runtime.markPersistent (← warmedUp env)
  send "ready"
  (serve library).run' {}
