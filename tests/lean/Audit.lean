import Lean
import LeanSide

/-! Prints each declaration of the library that rests on more than the three standard axioms. -/

open Lean

run_meta do
  let env ← getEnv
  let mut audited := 0
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless (`LeanSide).isPrefixOf module do continue
    for name in data.constNames do
      audited := audited + 1
      for used in ← collectAxioms name do
        unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
          IO.println s!"{name} uses {used}"
  IO.println s!"audited {audited}"
