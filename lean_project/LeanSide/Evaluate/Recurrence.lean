import LeanSide.Evaluate.Attribute

/-!
# Sequences that obey a recurrence

A hypothesis such as `∀ n ≥ 0, a (n + 1) = 2 * a n` speaks of infinitely many terms, so no table
of values meets it. `recur` is the sequence that does.
-/

namespace Evaluate

variable {α : Type} {start n : Int} {initial : Int → α} {step : Int → (Int → α) → α}

/-- `initial n` before `start`; from there on, `step n` applied to the earlier terms. -/
def recur (start : Int) (initial : Int → α) (step : Int → (Int → α) → α) (n : Int) : α :=
  if n < start then initial n
  else step n fun m => if m < n then recur start initial step m else initial m
termination_by (n + 1 - start).toNat

@[evaluation] theorem recur_initial (h : n < start) : recur start initial step n = initial n := by
  rw [recur, if_pos h]

@[evaluation] theorem recur_step (h : start ≤ n) : recur start initial step n =
    step n fun m => if m < n then recur start initial step m else initial m := by
  rw [recur, if_neg (by omega)]

/-- Prove that a sequence built by `recur` obeys its recurrence. -/
macro "unfold_recurrence" : tactic => `(tactic| (
  intro _ _
  refine (recur_step (by omega)).trans ?_
  simp (disch := omega) only [if_pos, Int.add_sub_cancel, Int.sub_zero] <;> grind))

end Evaluate
