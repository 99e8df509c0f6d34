import json


def test_compare_names_the_better_bot_and_its_error_rates(cli):
    printed = json.loads(cli("compare", "memory", "random", "--alpha", 0.01, "--json").stdout)
    assert (printed["better"], printed["alpha"], printed["faults"]) == ("memory", 0.01, 0)
    assert printed["games"] < 100
