import LeanSide.Matrix.Defs
