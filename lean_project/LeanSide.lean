import LeanSide.Real
