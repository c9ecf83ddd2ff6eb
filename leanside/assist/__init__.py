"""The model engines: a language model helps where the built-in ones stop, and decides nothing.

    "Squaring doubles it, so it stays even."  ->  "$n^2$ is even."  ->  the usual reader and prover

A model only ever proposes: a plainer wording of a passage, a tactic block, or a sentence of
explanation. Code checks each proposal, and one that fails leaves the built-in result standing.
See docs/models.md.
"""

from leanside.assist.assistant import Assistant
from leanside.assist.lemmas import lemma_script
from leanside.assist.scaffolder import Reading

__all__ = ["Assistant", "Reading", "lemma_script"]
