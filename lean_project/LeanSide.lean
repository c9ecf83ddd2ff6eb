import LeanSide.Function
import LeanSide.Int
import LeanSide.Limit
import LeanSide.Matrix
import LeanSide.Rational
import LeanSide.Real
import LeanSide.Set
import LeanSide.Sum
