"""Finding the answer in what a language model says."""

import json
import re

from ofakind.bots.writers.ranker.wording import word_lists

MAX_WORDS = 6  # more is a sentence, not an answer
_THINKING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)", re.DOTALL)
_MARKED = re.compile(r'\*\*([^*\n]+)\*\*|["“]([^"”\n]+)["”]')
_LIST_MARK = re.compile(r"^(?:[-*•#>]+|\d+[.)])\s+")
# A full stop ends the answer unless it closes an initial or a title: "J. K. Rowling", "Mr. Bean".
_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)\.(?:\s|$)|[!?;(]|,\s|\s[-–—]\s|—")
_LEAD_IN = re.compile(r"^.*\b(?:is|are|be|say|with|choose|pick):?\s+")
_REASON = re.compile(r"\s(?:because|since|as it|as they)\s.*")
_ARTICLE = re.compile(r"^(?:[Aa]n?|the)\s+")


def extract_answer(reply: str) -> str:
    """The short answer in a reply, or a blank if it is empty, a refusal or only rambles."""
    text = _THINKING.sub("", reply).replace("’", "'")
    text = _from_json(re.sub(r"```\w*", "", text).strip())
    lines = [_LIST_MARK.sub("", line.strip()) for line in text.splitlines()]
    line = next((line for line in lines if line and not line.rstrip("*").endswith(":")), "")
    line = re.sub(r"(?i)^\W*(?:\w+ )?(?:answer|a)\W*:\**\s*", "", line)
    line = re.sub(f"(?i)^(?:{'|'.join(word_lists()['fillers'])})[!,.]\\s*", "", line)
    if line.lower().startswith(tuple(word_lists()["refusals"])):
        return ""
    answer = _REASON.sub("", _END.split(line)[0])
    if len(answer.split()) > 3 and (lead_in := _LEAD_IN.match(answer)):
        answer = answer[lead_in.end() :]
    if marked := _MARKED.search(answer):
        answer = marked[1] or marked[2]
    answer = _ARTICLE.sub("", " ".join(answer.split()).strip("\"'“”*_`.,: "))
    short = len(answer.split()) <= MAX_WORDS and len(answer) <= 20 * MAX_WORDS
    return answer if short and answer.isprintable() else ""


def _from_json(text: str) -> str:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if isinstance(found, dict):
        found = found.get("answer", list(found.values()))
    if isinstance(found, list):
        return str(found[0]) if found else ""
    return found if isinstance(found, str) else text
