import LeanSide.Tactic.Classical
