import LeanSide.Matrix.Rewrite
