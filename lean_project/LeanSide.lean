import LeanSide.Real
import LeanSide.Sum
import LeanSide.Matrix
