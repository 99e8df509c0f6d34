"""Words that say nothing: hedges, laughter and stretched letters."""

import re
from functools import cache, lru_cache
from itertools import product

from ofakind.language import lexicon, phrases, spelling, thesaurus
from ofakind.matcher.answer import function_words

_LAUGHTER = re.compile(r"[ab]?(?:h+[aei]+){2,}h*|(?:j[ae]){2,}|k{3,}|(?:lo+)+l+|lmf?ao+|x{2,3}")
_EMOTICON = re.compile(
    r"(?:^|(?<=[\sa-z]))(?:[:;]['-]?[()]+|<3+|\^_*\^)|(?<=\s)[:;=][DPp/|3](?!\S)"
)
_TOKEN = re.compile(r"[^\s,;!?…()]+[,;!?…()]*|[,;!?…()]+")
_STRETCH = re.compile(r"([a-z])\1{2,}")
_MOST_STRETCHES = 3


def words_of(*classes: str) -> frozenset[str]:
    """The single words of these classes in `chatter.tsv`."""
    return _single_words(classes)


@cache
def _single_words(classes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(p[0] for p in phrases.listed("chatter.tsv", *classes) if len(p) == 1)


def is_known(text: str) -> bool:
    """Whether the thesaurus or the lexicon has the text as it stands."""
    return bool(thesaurus.things(text) or lexicon.senses(text))


@lru_cache(maxsize=100_000)
def bare_word(token: str) -> str:
    """A token as the word lists spell it."""
    word = re.sub(r"['’‘`]|^\W+|[^\w%]+$", "", token.lower())
    drawn_out = word[-2:] == 2 * word[-1:] and word[:-1] in words_of("anywhere", "start")  # umm
    if (drawn_out or _LAUGHTER.fullmatch(word)) and not lexicon.is_word(word):
        return word[:-1] if drawn_out else "haha"
    return _unstretched(word)


def _unstretched(word: str) -> str:
    """Sooo is so, and cooool is cool. Roman numerals and letters alone stay as they are."""
    parts = _STRETCH.split(word)
    if not 1 < len(parts) <= 2 * _MOST_STRETCHES + 1 or len(set(word)) < 2 or not word.strip("ivx"):
        return word
    ways = ((part, part * 2) if at % 2 else (part,) for at, part in enumerate(parts))
    best = max(map("".join, product(*ways)), key=lexicon.frequency)
    return word if spelling.is_real(word) and not lexicon.is_word(best) else best


def without_chatter(text: str) -> str:
    """The text without the words that surely say nothing. It may come out empty."""
    tokens = _TOKEN.findall(re.sub(r"\.{2,}", "… ", _EMOTICON.sub(" ", text)))
    changed = bool(_EMOTICON.search(text))
    while not _is_a_name(tokens) and (fewer := _shortened(tokens)) is not None:
        tokens, changed = fewer, True
    if not _is_a_name(tokens) and (spelled := _spelled_out(tokens)) != tokens:
        tokens, changed = spelled, True
    return " ".join(tokens).replace("( ", "(").strip(" ,;…-–—(") if changed else text


def _is_a_name(tokens: list[str]) -> bool:
    return len(tokens) > 1 and is_known(" ".join(tokens))


def _shortened(tokens: list[str]) -> list[str] | None:
    """The tokens less one piece of chatter, if they hold any."""
    spoken = [(at, bare_word(token)) for at, token in enumerate(tokens) if bare_word(token)]
    places = [at for at, word in spoken for _ in word.replace("%", " percent").split()]
    words = [part for _, word in spoken for part in word.replace("%", " percent").split()]
    for kind, at_end in (("end", True), ("start", False)):
        listed = phrases.listed("chatter.tsv", kind, "anywhere")
        if count := phrases.longest(words, listed, at_end=at_end):
            if at_end:
                cut = places[-count]
                kept, dropped = tokens[:cut], tokens[cut:]
            else:
                article = count > 1 and words[count - 1] in function_words("article")
                cut = places[count - 1 - article] + 1
                kept, dropped = tokens[cut:], tokens[:cut]
            if not _in_a_title(dropped, kept, at_end) and not _needed(dropped, kept, at_end):
                return kept
    for at in range(1, len(words) - 2):
        if count := phrases.longest(words[at:-1], phrases.listed("chatter.tsv", "correction")):
            return tokens[places[at + count - 1] + 1 :]
    inner = next((at for at, word in spoken[1:-1] if word in words_of("anywhere")), None)
    return None if inner is None else tokens[:inner] + tokens[inner + 1 :]


def _in_a_title(dropped: list[str], kept: list[str], at_end: bool) -> bool:
    """Love Actually: a real word with a capital, which no sentence would give it."""
    words = [token for token in dropped[not at_end :] if lexicon.is_word(bare_word(token))]
    run_on = bool(kept) and (kept if at_end else dropped)[-1][-1].isalnum()
    return run_on and any(word.istitle() and bare_word(word)[:1] != "i" for word in words)


def _needed(dropped: list[str], kept: list[str], at_end: bool) -> bool:
    """Whether the rest cannot do without it, as in "saying sorry" or "100% cotton"."""
    if not kept:
        return False
    if not at_end:
        return bare_word(kept[0]) in ("of", "and", "or")
    hanging = function_words("article", "filler", "joiner", "reporting")
    return kept[-1][-1].isalnum() and bare_word(kept[-1]) in hanging and len(kept[-1]) > 1


def _spelled_out(tokens: list[str]) -> list[str]:
    result = []
    for token in tokens:
        word = bare_word(token)
        if len(tokens) > 1 and word in _shorthand() and token.lower() == word and token != "U":
            token = _shorthand()[word]
        elif _STRETCH.search(token.lower()) and word not in token.lower().split():
            token = word + token[len(token.rstrip(",;!?…()")) :] if word.isalpha() else token
        result.append(token)
    return result


@cache
def _shorthand() -> dict[str, str]:
    return {row[0]: row[1] for row in lexicon.word_list("shorthand.tsv")}
