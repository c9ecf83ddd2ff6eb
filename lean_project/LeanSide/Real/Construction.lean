import LeanSide.Real.Model

theorem Real.Model.nonempty : Nonempty Real.Model := sorry
