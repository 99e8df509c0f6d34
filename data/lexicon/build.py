"""Rebuilds the WordNet tables, the spelling list and the pronunciations from Debian's packages.

apt-get install wordnet-base wamerican-large pocketsphinx-en-us && python data/lexicon/build.py
"""

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ofakind.language.lexicon import frequency, key

HERE = Path(__file__).parent
CMUDICT = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
KEY_PARTS = dict(zip("12345", "nvara", strict=True))
# WordNet's pointer symbols, and the letter that ofakind.language.lexicon.Link gives each.
LINKS = {
    "@": "k",
    "@i": "i",
    "#p": "p",
    "#s": "p",
    "!": "o",
    "&": "s",
    "$": "s",
    "+": "d",
    "\\": "d",
}


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence header and the glosses."""
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith(" "):
            yield line.split(" | ")[0].split()


def write(name: str, lines: Iterable[str]) -> None:
    (HERE / name).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def sense_line(part: str, fields: list[str], ids: dict[tuple[str, str], int]) -> str:
    end = 4 + 2 * int(fields[3], 16)
    words = [re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in fields[4:end:2]]
    pointers = (fields[end + 1 + 4 * i : end + 4 + 4 * i] for i in range(int(fields[end])))
    links = dict.fromkeys(
        f"{LINKS[symbol]}{ids[to_part.replace('s', 'a'), offset]}"
        for symbol, offset, to_part in pointers
        if symbol in LINKS
    )
    return f"{part}\t{int(fields[1])}\t{'|'.join(words)}\t{' '.join(links)}"


def word_lines(wordnet: Path, ids: dict[tuple[str, str], int]) -> Iterator[str]:
    counts = {
        (tag.split("%")[0], KEY_PARTS[tag.split("%")[1][0]], int(rank)): count
        for tag, rank, count in records(wordnet / "cntlist.rev")
    }
    senses: dict[str, dict[int, object]] = defaultdict(dict)
    for part, name in PARTS.items():
        for fields in records(wordnet / f"index.{name}"):
            for rank, offset in enumerate(fields[-int(fields[2]) :], 1):
                count = counts.get((fields[0], part, rank), 0)
                senses[key(fields[0])].setdefault(ids[part, offset], count)
    for word, found in sorted(senses.items()):
        yield word + "\t" + " ".join(f"{sense}:{count}" for sense, count in found.items())


def pronunciation_lines(dictionary: Path) -> Iterator[str]:
    """The first pronunciation of each word that is in some use."""
    for word, *phonemes in records(dictionary):
        if word.isalpha() and frequency(word) >= 2:
            yield f"{word}\t{' '.join(phonemes)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument(
        "--words", type=Path, default=Path("/usr/share/dict/american-english-large")
    )
    parser.add_argument("--pronunciations", type=Path, default=CMUDICT)
    args = parser.parse_args()
    senses = [(p, f) for p, name in PARTS.items() for f in records(args.wordnet / f"data.{name}")]
    ids = {(part, fields[0]): number for number, (part, fields) in enumerate(senses)}
    write("senses.tsv.gz", (sense_line(part, fields, ids) for part, fields in senses))
    write("words.tsv.gz", word_lines(args.wordnet, ids))
    write(
        "inflections.tsv.gz",
        (
            "\t".join([part, *fields[:2]]).replace("_", " ")
            for part in "nv"
            for fields in records(args.wordnet / f"{PARTS[part]}.exc")
        ),
    )
    write("spellings.txt.gz", (w for w in args.words.read_text("utf-8").split() if "'" not in w))
    write("pronunciations.tsv.gz", pronunciation_lines(args.pronunciations))


if __name__ == "__main__":
    main()
