"""Schemas that every server accepts, and the reading of replies that may ignore them."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from leanside.llm.faults import MalformedError

Shape = TypeVar("Shape", bound=BaseModel)

# Servers refuse these keywords or build huge grammars from them. Replies are still held to them.
_UNSENT = {"$defs", "title", "description", "default", "maxLength", "minLength"}

# `\neq` and `\times` are valid JSON for a line break or a tab and some letters.
_N_OR_T_COMMAND = re.compile(
    r"n(eq?|eg|u|ot|otin|mid|abla|orm|less|gtr|[lg]eq|su[bp]seteq|exists|equiv|ewline)"
    r"|t(o|op|r|au|an|heta|imes|ext[a-z]*|frac|binom|ilde|herefore|ag|race|riangle[a-z]*)"
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[A-Za-z]+|.)", re.DOTALL)
_SPELLED_CONTROLS = {r"\u0008": r"\\b", r"\u000c": r"\\f"}
_DAMAGE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)


class Answer(BaseModel):
    """The base of every reply's schema."""

    model_config = ConfigDict(frozen=True)


def strict_schema(shape: type[BaseModel]) -> dict[str, Any]:
    """With references written out, every property required and no others allowed."""
    schema = shape.model_json_schema()

    def strict(part: Any) -> Any:
        if isinstance(part, list):
            return [strict(item) for item in part]
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return strict(schema["$defs"][part["$ref"].rpartition("/")[2]])
        kept = {key: strict(value) for key, value in part.items() if key not in _UNSENT}
        if properties := part.get("properties"):
            kept["properties"] = {name: strict(value) for name, value in properties.items()}
            kept |= {"required": list(properties), "additionalProperties": False}
        return kept

    return dict(strict(schema))


def parse_reply(reply: str, shape: type[Shape]) -> Shape:
    """The JSON object in a reply, whatever stands around it."""
    text = _ESCAPE.sub(_as_meant, _THINKING.sub("", reply))
    try:
        value, _ = json.JSONDecoder(strict=False).raw_decode(text, max(text.find("{"), 0))
        if _is_damaged(value):
            raise MalformedError("A string holds a control character. Double every backslash.")
        return shape.model_validate(value)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        raise MalformedError("; ".join(faults)) from None
    except (ValueError, RecursionError):
        raise MalformedError("It is not a JSON object.") from None


def _as_meant(match: re.Match[str]) -> str:
    """Double a backslash that starts a LaTeX command, and leave one that is JSON's own."""
    escape, name = match[0], match[0][1:]
    if re.fullmatch(r"u[0-9a-fA-F]{4}", name):
        return _SPELLED_CONTROLS.get(escape.lower(), escape)
    if name == "r":
        return ""
    is_json = name in '"\\/' or (name[0] in "nt" and not _N_OR_T_COMMAND.fullmatch(name))
    return escape if is_json else f"\\{escape}"


def _is_damaged(value: object) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return any(map(_is_damaged, value))
    return isinstance(value, str) and bool(_DAMAGE.search(value))
