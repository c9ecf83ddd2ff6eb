"""The logic course's extractor: a model puts a passage's sentences into symbols."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from leanside.errors import InputError
from leanside.llm import Answer, Client, ModelError, Session, Stage, prompt
from leanside.llm.prompts import block
from leanside.logic.key import Key
from leanside.logic.thought.english import PlainEnglish
from leanside.logic.thought.extraction import Extraction, Statement
from leanside.logic.translation.judge import read_sentence
from leanside.settings import Settings


class Symbol(Answer):
    symbol: str
    meaning: str


class Symbolised(Answer):
    key: list[Symbol]
    formulas: list[str | None]


class ModelExtractor:
    """The sentences are the built-in reader's, so the model can neither add one nor drop one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.was_used = False

    def extract(self, passage: str, conclusion: str | None) -> Extraction:
        plain = PlainEnglish().extract(passage, conclusion)
        sentences = [each.text for each in [*plain.statements, plain.conclusion] if each]
        request = prompt("extract", sentences=sentences)
        for _ in range(self._session.config.attempts):
            try:
                reply = self._session.ask(Stage.LOGIC, request, Symbolised)
                key, statements = _checked(reply, sentences)
            except ModelError:
                break
            except InputError as error:
                again = block("extract", "again", fault=str(error))
                request = request.followed_by(reply.model_dump_json(), again)
                continue
            self.was_used = True
            asked = statements.pop() if plain.conclusion else None
            return Extraction(key=key, statements=tuple(statements), conclusion=asked)
        return plain


@contextmanager
def model_extractor(
    settings: Settings, tell: Callable[[str], None]
) -> Iterator[ModelExtractor | None]:
    """The extractor, if a model is named for it. `tell` hears afterwards what the model did."""
    client = Client.configured(settings)
    if not (client and client.config.model_for(Stage.LOGIC)):
        yield None
        return
    with closing(client):
        session = client.session()
        yield (extractor := ModelExtractor(session))
    for failure in session.failures:
        tell(failure)
    if extractor.was_used:
        tell("A language model put these sentences into symbols. Check each formula.")


def _checked(reply: Symbolised, sentences: list[str]) -> tuple[dict[str, str], list[Statement]]:
    if len(reply.formulas) != len(sentences):
        raise InputError(f"There must be {len(sentences)} formulas, one for each sentence.")
    meanings = {each.symbol: each.meaning for each in reply.key}
    key = Key(meanings)
    for formula in filter(None, reply.formulas):
        read_sentence(formula, key, "A formula")
    pairs = zip(sentences, reply.formulas, strict=True)
    return meanings, [Statement(text=text, formula=formula or None) for text, formula in pairs]
