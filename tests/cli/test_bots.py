import json

FICKLE = """
import random
from ofakind import Seeker

class Fickle(Seeker):
    def reveal(self, view):
        return random.choice(view.reveals)
"""


def test_the_list_shows_parameters(cli):
    bots = {(bot["game"], bot["name"]): bot for bot in json.loads(cli("bots", "--json").stdout)}
    assert {("three-by-three", "random"), ("three-of-a-kind", "random")} <= bots.keys()
    assert "simulations" in bots["three-by-three", "search"]["parameters"]
    assert "simulations=" in cli("bots", "--game", "three-by-three").stdout


def test_a_failed_check_exits_1(cli, tmp_path):
    (tmp_path / "fickle.py").write_text(FICKLE)
    assert cli("bots", "check", "memory").returncode == 0
    done = cli("bots", "check", "fickle.py:Fickle", "--json")
    assert done.returncode == 1
    assert [check["passed"] for check in json.loads(done.stdout)["checks"]] == [True, False, None]
