import pytest

from ofakind import InputError
from ofakind.bots.registry import GAMES, find_bot, games_of, list_bots, make_bot, split_names

SOURCE = """
from ofakind import Seeker

class Mine(Seeker):
    def __init__(self, depth=1, bold=False, label="", extra=None):
        self.depth, self.bold, self.label, self.extra = depth, bold, label, extra

class Needy(Seeker):
    def __init__(self, size):
        if size < 0:
            raise ValueError("size must not be negative")

def helper():
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_own_bots.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_each_game_has_its_own_random():
    assert [make_bot("random", game).game for game in GAMES] == list(GAMES) == games_of("random")
    assert games_of("memory") == ["three-by-three"]


@pytest.mark.parametrize("place", ["my_own_bots.py", "./my_own_bots.py", "my_own_bots"])
def test_a_file_or_a_module(place):
    assert make_bot(f"{place}:Mine[depth=3]").depth == 3


def test_an_entry_point(folder):
    (info := folder / "theirs-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[ofakind.bots]\nmine = my_own_bots:Mine\nbroken = absent:X\n"
    )
    assert make_bot("mine[depth=2]", "three-by-three").depth == 2
    with pytest.warns(UserWarning, match="'broken' cannot load"):
        assert {"mine", "memory"} <= list_bots("three-by-three").keys()


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("", {}),
        (" depth = 1e-2 , bold = True ", {"depth": 0.01, "bold": True}),
        ("bold=false,depth=none", {"bold": False, "depth": None}),
        ("label=007", {"label": "007"}),
        ("label=1.50", {"label": "1.50"}),
        ("label='a,b]',extra=it's", {"label": "a,b]", "extra": "it's"}),
        ("extra=http://localhost:80/v1?a=b", {"extra": "http://localhost:80/v1?a=b"}),
        ("extra=[1,2],depth=-2", {"extra": [1, 2], "depth": -2}),
    ],
)
def test_parameters(text, parameters):
    assert find_bot(f"my_own_bots.py:Mine[{text}]").parameters == parameters


def test_commas_split_a_list_only_outside_brackets():
    assert split_names("a[x=1,y='],'], b ,c:D[z=[1,2]],") == ["a[x=1,y='],']", "b", "c:D[z=[1,2]]"]
    with pytest.raises(InputError, match="brackets"):
        split_names("a[x=1,b")


def test_an_instance_stands_for_its_class_and_parameters():
    mine = find_bot("my_own_bots.py:Mine").cls
    entry = find_bot(mine(depth=4))
    assert (entry.name, entry.cls, entry.parameters) == ("Mine[depth=4]", mine, {"depth": 4})


def test_a_notebooks_class_is_named_through_main(monkeypatch):
    monkeypatch.setattr("__main__.Mine", find_bot("my_own_bots.py:Mine").cls, raising=False)
    assert make_bot("__main__:Mine[depth=2]").depth == 2
    with pytest.raises(InputError, match="name it as '__main__:Mine'"):
        find_bot("Mine[depth=2]")


def test_a_subclass_does_not_take_its_parents_name():
    class Keen(find_bot("memory").cls):
        pass

    assert find_bot(Keen).name == "Keen"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("memroy", "Did you mean 'memory'"),
        ("crowd", "plays three-of-a-kind"),
        ("my_own_bots.py", "name the class too"),
        ("absent.py:Mine", "no such file"),
        ("my_own_bots.py:Neddy", "Did you mean 'Needy'"),
        ("my_own_bots.py:helper", "not a bot"),
        ("my_own_bots.py:Mine[dept=1]", "Did you mean 'depth'"),
        ("my_own_bots.py:Mine[depth=deep]", "must be a number"),
        ("my_own_bots.py:Mine[depth]", "key=value"),
        ("my_own_bots.py:Mine[depth=1,depth=2]", "twice"),
        ("my_own_bots.py:Needy", "needs the parameter 'size'"),
        ("my_own_bots.py:Needy[size=-1]", "must not be negative"),
        ("memory[x=1]", "takes none"),
        ("memory[x=1]y", "should look like"),
    ],
)
def test_mistakes_are_named(name, message):
    with pytest.raises(InputError, match=message):
        make_bot(name, "three-by-three")
