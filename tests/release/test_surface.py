"""A program written against a release keeps working, and its seeds give the same games."""

import json
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = [json.loads(path.read_text()) for path in sorted(HERE.glob("*.json"))]
NOW = runpy.run_path(str(HERE / "surface.py"))


def still_takes(old, new):
    """Whether every call that fitted the old parameters means the same under the new ones."""

    def in_place(parameters):
        return [p for p in parameters if p[1].startswith("POSITIONAL")]

    defaults = {name: default for name, _, default in new}
    added = [p for p in new if p[0] not in {name for name, *_ in old}]
    return (
        in_place(new)[: len(in_place(old))] == in_place(old)
        and all(name in defaults and defaults[name] == default for name, _, default in old)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


def broken(released, now):
    return [
        name
        for name, parameters in released.items()
        if name not in now or (parameters and not still_takes(parameters, now[name]))
    ]


def test_the_guard_sees_each_kind_of_break():
    a, b = (["a", "POSITIONAL_OR_KEYWORD", None], ["b", "POSITIONAL_OR_KEYWORD", "1"])
    needed, optional = ["c", "KEYWORD_ONLY", None], ["c", "KEYWORD_ONLY", "2"]
    for now in ({}, *({"f": new} for new in ([a], [b, a], [a, [*b[:2], "2"]], [a, b, needed]))):
        assert broken({"f": [a, b]}, now) == ["f"]
    assert broken({"f": [a, b]}, {"f": [a, b, optional], "g": []}) == []


def test_every_name_and_argument_is_where_it_was():
    names, bots = NOW["names"](everything=True), NOW["bots"]()
    for release in RELEASES:
        assert broken(release["names"], names) == broken(release["bots"], bots) == []


@pytest.mark.parametrize("part", ["flags", "keys"])
def test_every_flag_and_json_key_is_still_there(part):
    released = {item for release in RELEASES for item in release[part]}
    assert released and released - set(NOW[part]()) == set()


def test_the_same_seeds_give_the_same_games():
    assert NOW["games"]() == RELEASES[-1]["games"]
