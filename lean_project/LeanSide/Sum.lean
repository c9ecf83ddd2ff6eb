import LeanSide.Sum.Defs
