"""Logic-of-thought: extract a passage's implications, extend them, and say them in English.

extend("If it rains, the street is wet.").derived[0].english
    ->  "If the street is not wet, then it does not rain."
"""
