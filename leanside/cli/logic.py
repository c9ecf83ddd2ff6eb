"""`leanside logic`: equivalence practice, translation exercises and logic-of-thought."""

import typer

from leanside.cli import logic_classes, logic_equivalence, logic_sentences

app = typer.Typer(
    no_args_is_help=True, help="Practise logic: equivalences, translations and what follows."
)
app.command("list")(logic_classes.list_tasks)
app.command()(logic_equivalence.laws)
app.command()(logic_equivalence.practice)
app.command()(logic_equivalence.step)
app.command()(logic_equivalence.hint)
app.command()(logic_equivalence.solve)
app.command()(logic_equivalence.generate)
app.command()(logic_sentences.judge)
app.command()(logic_sentences.extend)
app.command()(logic_sentences.entails)
app.command()(logic_classes.grade)
app.command()(logic_classes.export)
app.command()(logic_classes.hardest)
