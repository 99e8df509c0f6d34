import json


def test_evaluate_measures_a_judge_beside_the_matcher(server, cli, saved):
    said = {"couch": "same", "boat": "same", "mice": "unsure"}

    def reply(body):
        pairs = json.loads(body["messages"][-1]["content"])["pairs"]
        return json.dumps({number: said[min(pair)] for number, pair in pairs.items()})

    server.script = [reply]
    pairs = saved("a,b,label\ncouch,sofa,1\nmice,mouse,1\ngoat,boat,0\n")
    done = cli(
        "evaluate", pairs, "--matcher=lexical", "--peers=none", "--judge", server.spec, "--json"
    )
    judge = json.loads(done.stdout)["methods"][1]
    assert (judge["method"], judge["balanced_accuracy"], judge["sure_right"]) == (
        "judge",
        0.25,
        0.5,
    )
