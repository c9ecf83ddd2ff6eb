import LeanSide.Tactic.Classical
import LeanSide.Tactic.Lemmas
import LeanSide.Tactic.Powers
import LeanSide.Tactic.Settle
