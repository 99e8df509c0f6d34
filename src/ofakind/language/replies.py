"""Reading what a language model says, and quoting other people's text to it."""

import json
import re
import tomllib
from functools import cache
from typing import Any

from ofakind.errors import InputError
from ofakind.resources import resource

MAX_BARE_WORDS = 4  # in a reply that has no mark, and is still taken for an answer
_LAST = 20_000  # characters of a reply in which its answer is looked for
_TAG = r"(?:think|thinking|thought|reasoning|analysis|scratchpad)"
_THINKING_TAG = re.compile(
    rf"(?P<opens>[<◁]{_TAG}[>▷]|\[THINK\]|<\|begin_of_thought\|>|<\|channel\|>analysis)"
    rf"|[<◁]/{_TAG}[>▷]|\[/THINK\]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)
_MARKS = (  # the strongest first
    re.compile(r"(?i)\bfinal[ _]answer[*_ ]{0,4}(?:is[*_ ]{0,4})?[:：]"),
    re.compile(r"(?i)\\boxed(?=\{)|<answer>|(?:^|(?<=[.!?] ))[#*_ ]{0,6}answer[*_ ]{0,4}:", re.M),
    re.compile(r"(?i)\b(?:my|the) final answer is\b|^[#*_ ]{0,6}final answer[*_ ]{0,4}$", re.M),
)
_WRAPPED = re.compile(
    r"""\*\*(.+?)\*\*|__(.+?)__|\*(.+?)\*|`(.+?)`|["“](.+?)["”]|['‘](.+)['’]|\[(.+?)\]"""
    r"|(?:\$?\\(?:boxed|text|textbf))?\{(.+)\}\$?"
)
# A full stop after an initial or a short title ends nothing: "J. K. Rowling", "Mrs. Doubtfire".
_AFTERWORD = re.compile(
    r"(?:(?<=\b[a-z]{2})|(?<=\b[a-z]{3})|(?<=\w{5})|(?<=\b[a-z]{4})|(?<=\d))\.\s"
    r"|,?\s(?:because|since)\s|\s\(|\s[-–]\s|—|</answer>"
)

_SENTENCE_GOES_ON = re.compile(r"[.!] |,? (?:is|as|which)\b")


class InvalidReply(InputError):
    """A reply holds no usable answer. The message says why, in words for the model."""


def quoted(value: Any) -> str:
    """JSON in which no text can pass for a line of the prompt or for a chat template's token."""

    def escaped(text: re.Match[str]) -> str:
        return re.sub("[<>\\[\\]◁\x85\u2028\u2029\ud800-\udfff]", _code_point, text[0])

    return re.sub(r'"(?:[^"\\]|\\.)*"', escaped, json.dumps(value, ensure_ascii=False))


def without_thinking(reply: str) -> str:
    """What a reply says outside its thinking, which may lack its opening or its closing tag."""
    said: list[str] = []
    thinking, start = False, 0
    for tag in _THINKING_TAG.finditer(reply):
        if not thinking and tag["opens"]:
            said.append(reply[start : tag.start()])
        elif not thinking:
            said.clear()
        thinking, start = bool(tag["opens"]), tag.end()
    return "\n".join(said if thinking else [*said, reply[start:]]).strip()


def last_object(text: str) -> dict[str, Any] | None:
    """The last flat JSON object in a text."""
    for found in reversed(re.findall(r'\{(?:[^{}"]|"(?:[^"\\\n]|\\.)*+")*+\}', text[-_LAST:])):
        try:
            return json.loads(found)
        except (ValueError, RecursionError):
            continue
    return None


def final_answer(reply: str, bare: tuple[str, ...] = ()) -> str:
    """The answer that a reply marks as final, or else `InvalidReply`.

    A reply with no mark counts only if it is nothing but a short phrase, or one of `bare`.
    """
    text = without_thinking(reply)[-_LAST:]
    if not text:
        raise InvalidReply("it is empty, apart from any thinking")
    if (answer := _marked(text)) is None:
        answer = _unwrapped(text)
        if answer not in bare and not _is_phrase(text):
            raise InvalidReply('it marks no final answer, as {"answer": "..."} does')
    if not any(character.isalnum() or ord(character) > 0x2300 for character in answer):
        raise InvalidReply("its final answer is blank")
    return answer


@cache
def word_lists() -> dict[str, list[str]]:
    """The lists of data/llm/words.toml."""
    return tomllib.loads(resource("data", "llm", "words.toml").read_text("utf-8"))


def _marked(text: str) -> str | None:
    found = {key.lower(): value for key, value in (last_object(text) or {}).items()}
    given = found.get("final_answer", found.get("answer"))
    after = text.rpartition("}")[2]
    if given is None or (after.strip("`.\n ") and not text.startswith(("{", "```"))):
        return _after_mark(text)  # JSON in the midst of talk may be only a draft
    if isinstance(given, list):
        given = ", ".join(map(str, given))
    given = without_thinking(str(given))
    return _after_mark(after) or _after_mark(given) or _unwrapped(given)


def _after_mark(text: str) -> str | None:
    for mark in _MARKS:
        if ends := [found.end() for found in mark.finditer(text)]:
            rest = re.sub(r"^[*_]+(?=\s)", "", text[ends[-1] :])  # of "**Final answer:**"
            lines = (line for line in rest.splitlines() if line.strip("`$ "))
            return _unwrapped(next(lines, "")[:1000])
    return None


def _unwrapped(text: str) -> str:
    """An answer without the emphasis or quotes around it, and the explanation after it."""
    text = " ".join(text[:1000].split())
    while (found := _WRAPPED.match(text)) and _is_aside(text[found.end() :]):
        text = found[found.lastindex or 0].strip()
    return _AFTERWORD.split(text.replace("**", ""))[0].strip("*_`.,: ")


def _is_aside(rest: str) -> bool:
    return (
        not rest.strip(".!*$ ")
        or bool(_AFTERWORD.match(rest))
        or bool(_SENTENCE_GOES_ON.match(rest))
    )


def _is_phrase(text: str) -> bool:
    words = re.findall(r"[\w']+", text.lower().replace("’", "'"))
    if re.search(r"[\n?!:…<{]|\.\.", text) or _AFTERWORD.search(text):
        return False
    short = len(words) <= MAX_BARE_WORDS or "".join(words).isdecimal()
    return short and set(words).isdisjoint(word_lists()["sentence"])


def _code_point(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
