"""What a release offers, as flat JSON. `python tests/release/surface.py > FILE` takes it down."""

import argparse
import contextlib
import hashlib
import inspect
import io
import json
import re
import tempfile
from importlib import import_module
from pathlib import Path

import ofakind
from ofakind.bots.registry import list_bots
from ofakind.bots.seekers import ForgetfulSeeker, MemorySeeker, play
from ofakind.cli.main import COMMANDS, main
from ofakind.games.three_by_three import simulate
from ofakind.resources import resource

GAMES = ("three-by-three", "three-of-a-kind")
PACKAGES = (
    *("", ".adapters", ".adapters.openspiel", ".adapters.pettingzoo", ".bots.seekers"),
    *(".bots.writers", ".explore", ".games.three_by_three", ".games.three_of_a_kind"),
    *(".matcher", ".sheets", ".tournament"),
)
REGISTRY = ("Entry", "find_bot", "list_bots", "make_bot")
LEXICAL = "--matcher lexical"
DOUBTING = f"{LEXICAL} --match-rule doubt.py:rule"
FILES = {
    "sheet.csv": "category,adjective,player,answer\n"
    "Seats,Softest,A,sofa\nSeats,Softest,B,settle\nSeats,Softest,C,\n",
    "pairs.csv": "a,b,label,kind\nsofa,couch,1,synonym\nsofa,bench,0,sibling\n",
    "doubt.py": "from ofakind import Verdict\n"
    "def rule(a, b):\n    return Verdict(False, False, 0.4, 'doubt', 'who knows')\n",
}
JSON_COMMANDS = {
    "match": f"match sofa couch --evidence {LEXICAL}",
    "deal": "deal --rounds 1",
    "adjudicate": f"adjudicate sheet.csv {DOUBTING}",
    "rulings": "rulings add sofa settle --same --rulings rulings.json",
    "evaluate": f"evaluate pairs.csv --peers rapidfuzz --mistakes {DOUBTING}",
    "train": f"train pairs.csv {LEXICAL}",
    "write": "write Pets Cutest --top 1",
    "bots": "bots --game three-by-three",
    "bots check": "bots check memory",
    "tournament": "tournament three-by-three --bots memory,random --games 24 --out seeking",
    "pairs": f"tournament {GAMES[1]} --table crowd,random --games 2 --out writing {LEXICAL}",
    "record": "tournament writing --record 0",
    "compare": "compare memory random --games 4 --jobs 1",
    "report": "report seeking",
}
TABLES = ("games", "seats", "faults", "answers", "verdicts", "close_calls")
BY_NAME = ("scores", "parameters", "evidence")  # their keys are data


def names(everything=False):
    """Each public name with its parameters. A class's members are public if the manual has them."""
    manual = " ".join(page.read_text() for page in resource("docs").rglob("*.md"))
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.S))))
    modules = {f"ofakind{name}": import_module(f"ofakind{name}").__all__ for name in PACKAGES}
    found = {}
    for module, offered in (modules | {"ofakind.bots.registry": REGISTRY}).items():
        for name in offered:
            value = getattr(import_module(module), name)
            found[f"{module}.{name}"] = parameters(value)
            for member in members(value) if inspect.isclass(value) else ():
                if everything or member in documented or member.isupper():
                    found[f"{module}.{name}.{member}"] = parameters(getattr(value, member, None))
    return found


def members(cls):
    """The methods, fields and attributes that our own code gives a class."""
    found = set()
    for base in (base for base in cls.__mro__ if base.__module__.startswith("ofakind")):
        found |= {*vars(base), *inspect.get_annotations(base)}
        with contextlib.suppress(TypeError, OSError):
            found |= set(re.findall(r"self\.(\w+)(?=[\w., ]*[:=] )", inspect.getsource(base)))
    return sorted(name for name in found if not name.startswith("_"))


def parameters(value):
    if not getattr(value, "__module__", "").startswith("ofakind") or not callable(value):
        return []
    if inspect.isclass(value) and not inspect.isfunction(vars(value).get("__init__")):
        return [[field, "POSITIONAL_OR_KEYWORD", None] for field in getattr(value, "_fields", ())]
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(value).parameters.values()
    ]


def bots():
    return {f"{g} {name}": parameters(cls) for g in GAMES for name, cls in list_bots(g).items()}


def flags():
    def of(parser, command):
        for action in parser._actions:
            yield from (f"{command} {flag}" for flag in action.option_strings)
            if isinstance(action.choices, dict):
                for name, inner in action.choices.items():
                    yield from of(inner, f"{command} {name}")
            else:
                yield from (f"{command} {action.dest}={choice}" for choice in action.choices or ())

    found = []
    for command in COMMANDS:
        import_module(f"ofakind.cli.{command}").add_arguments(parser := argparse.ArgumentParser())
        found += of(parser, command)
    return sorted(found)


def keys():
    """Every key that `--json` prints, and the columns of the tables."""

    def of(value, path):
        if isinstance(value, list):
            yield from (key for item in value for key in of(item, f"{path}[]"))
        elif isinstance(value, dict) and not path.endswith(BY_NAME):
            for key, item in value.items():
                yield from (f"{path}.{key}", *of(item, f"{path}.{key}"))

    found = set()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text)
        for name, command in JSON_COMMANDS.items():
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                assert main([*command.split(), "--json"]) == 0, command
            for line in printed.getvalue().splitlines():
                found.update(of(json.loads(line), name))
        results = ofakind.load_results("writing")
        found.update(f"Results.{name}.{c}" for name in TABLES for c in getattr(results, name))
        found.update(f"simulate.{column}" for column in simulate(1))
    return sorted(found)


def games():
    """A digest of the games that some seeds give."""

    def digest(value):
        return hashlib.sha256(repr(value).encode()).hexdigest()[:16]

    def tournament(game, field, **settings):
        results = ofakind.Tournament(game, field, seed=7, **settings).run(jobs=1, progress=False)
        return digest([(r.seed, r.bots, r.actions, r.scores, r.fault) for r in results.records()])

    def alone(seed):
        game = play(ofakind.ThreeByThree(2, seed), [MemorySeeker(), ForgetfulSeeker()], seed)
        return game.turn, game.sets

    plain = f"{Path(__file__).with_name('plain_matcher.py')}:same"
    # The other writers' answers follow their data, which a release may improve.
    seekers, four = "memory,forgetful,random,belief[deals=200]", ["random"] * 4
    return {
        "seekers": tournament(GAMES[0], seekers, games=8),
        "referee": tournament(GAMES[0], "memory", players=2, games=8, rules={"referee": True}),
        "search": tournament(GAMES[0], "search[simulations=500],memory", players=2, games=2),
        "writers": tournament(
            GAMES[1], None, table=four, games=4, matcher=plain, rules={"stylish": True}
        ),
        "challenge": tournament(GAMES[1], None, table=four[:2], games=4, matcher=plain),
        "play": digest(list(map(alone, range(5)))),
        "simulate": digest(simulate(200, 3, 7, bots=["memory", "random", "memory"]).to_csv()),
    }


if __name__ == "__main__":
    taken = {part.__name__: part() for part in (names, bots, flags, keys, games)}
    print(re.sub(r"\n {3,}|\n  (?=])", "", json.dumps(taken, indent=1)))
