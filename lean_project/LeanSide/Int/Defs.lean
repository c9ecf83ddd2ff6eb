/-!
# The integers: definitions

Each notion is defined as a first course on proofs defines it, and `<name>_def` unfolds it.
Divisibility is core Lean's `a ∣ b`, unfolded by `Int.dvd_def`.

Lean's functions are total, so `Int.ipow a n = 1` and `Int.factorial n = 1` for `n < 0`, and
`Int.choose n k = 0` unless `0 ≤ k ≤ n`. Whoever states a claim must ask for the ranges separately.
-/

/-- An even integer is twice an integer. -/
def Even (n : Int) : Prop := ∃ k : Int, n = 2 * k

/-- An odd integer is one more than twice an integer. -/
def Odd (n : Int) : Prop := ∃ k : Int, n = 2 * k + 1

theorem Even_def {n : Int} : Even n ↔ ∃ k : Int, n = 2 * k := Iff.rfl

theorem Odd_def {n : Int} : Odd n ↔ ∃ k : Int, n = 2 * k + 1 := Iff.rfl

namespace Int

/-- `a ≡ b (mod m)`. -/
def ModEq (m a b : Int) : Prop := m ∣ a - b

/-- A prime is an integer from 2 upwards whose only positive divisors are 1 and itself. -/
def Prime (p : Int) : Prop := 2 ≤ p ∧ ∀ d : Int, 1 ≤ d → d ∣ p → d = 1 ∨ d = p

theorem ModEq_def {m a b : Int} : ModEq m a b ↔ m ∣ a - b := Iff.rfl

theorem Prime_def {p : Int} : Prime p ↔ 2 ≤ p ∧ ∀ d : Int, 1 ≤ d → d ∣ p → d = 1 ∨ d = p :=
  Iff.rfl

/-- The absolute value, as an integer. -/
protected def abs (a : Int) : Int := if 0 ≤ a then a else -a

/-- The greatest common divisor, as an integer; `igcd 0 0 = 0`. -/
def igcd (a b : Int) : Int := gcd a b

/-- The least common multiple, as an integer. -/
def ilcm (a b : Int) : Int := lcm a b

/-- `a ^ n` for an integer exponent `n ≥ 0`. -/
def ipow (a n : Int) : Int := a ^ n.toNat

/-- `n!` for a natural number. -/
def natFactorial : Nat → Int
  | 0 => 1
  | n + 1 => (n + 1) * natFactorial n

/-- `n!` for an integer `n ≥ 0`. -/
def factorial (n : Int) : Int := natFactorial n.toNat

/-- Row `n` of Pascal's triangle, continued by zeros on both sides. -/
def pascal : Nat → Int → Int
  | 0, k => if k = 0 then 1 else 0
  | n + 1, k => pascal n (k - 1) + pascal n k

/-- The binomial coefficient. -/
def choose (n k : Int) : Int := if 0 ≤ n then pascal n.toNat k else 0

end Int
