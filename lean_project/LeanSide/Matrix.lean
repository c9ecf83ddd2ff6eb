import LeanSide.Matrix.Powers
import LeanSide.Matrix.Rewrite
import LeanSide.Matrix.Spectral
import LeanSide.Matrix.Stacking
