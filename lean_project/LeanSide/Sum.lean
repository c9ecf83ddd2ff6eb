import LeanSide.Sum.Sequences
