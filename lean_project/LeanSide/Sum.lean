import LeanSide.Sum.Binomial
import LeanSide.Sum.Sequences
