import json

from ofakind.cli.main import main

SHEET = "category,player,answer\nSeats,Ann,bench\nSeats,Bo,settle\nSeats,Cy,piano\n"
DOUBT = """
from ofakind import Verdict
def rule(a, b):
    doubted = {a.text, b.text} == {"bench", "settle"}
    return Verdict(False, not doubted, 0.4 * doubted, "doubt", "who knows")
"""


def test_a_model_settles_a_sheets_close_calls_once_and_is_marked(server, saved, capsys):
    server.script = ['{"1": "same"}']
    sheet, rule = saved(SHEET), f"{saved(DOUBT, 'doubt.py')}:rule"
    options = ["--matcher", "lexical", "--match-rule", rule, "--judge", server.spec, "--json"]
    for _ in range(2):
        assert main(["adjudicate", str(sheet), *options]) == 0
        result = json.loads(capsys.readouterr().out)
        assert result["scores"] == {"Ann": 2, "Bo": 2, "Cy": 0}
        assert result["groups"][0]["reason"].startswith("the model tiny ruled")
    assert len(server.heard) == 1
    main(["rulings", "list", "--rulings", str(sheet.with_name("ofakind-rulings.json"))])
    assert "the model tiny" in capsys.readouterr().out
