"""Equivalence practice: turn one formula into another, one named law at a time.

check_step("~(p ^ q)", "De Morgan", "~p v ~q").outcome  ->  "right"
hint("p -> q", "q v ~p").law                            ->  "Implication as Disjunction"
"""
