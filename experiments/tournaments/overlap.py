"""How much sooner does a tournament end when its calls to a language model overlap?

Three `llm` writers play against a mock server on loopback, which takes 200 ms over each reply. The
reply depends only on the request, so that the stored games can be compared. A run is timed from the
call of `run`, so its worker's start counts. The reply cache is off.
"""

import json
import os
import random
import re
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd

from experiments.common import arguments, save
from ofakind import Tournament
from ofakind.language.vocabulary import vocabulary

LATENCY = 0.2
WORDS = [names[0] for names in vocabulary()["Zoo Animals"]]


def reply_to(request):
    """A ranking of the seats, one of the choices on offer, or else an animal."""
    luck = random.Random(json.dumps(request["messages"]))
    answer = request["response_format"]["json_schema"]["schema"]["properties"]["answer"]
    if seats := re.match(r"\^\[(\d+)\]", answer.get("pattern", "")):
        return json.dumps({"answer": ", ".join(seats[1])})
    return json.dumps({"answer": luck.choice(answer.get("enum", WORDS))})


class Mock(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        choice = {"message": {"content": reply_to(request)}, "finish_reason": "stop"}
        body = json.dumps({"model": "mock", "choices": [choice]}).encode()
        time.sleep(LATENCY)
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def timed(url, concurrency, games):
    """A run's seconds, its calls, and its games."""
    bot = f"llm[url={url},model=mock,concurrency={concurrency}]"
    tournament = Tournament(
        "three-of-a-kind", [bot], players=3, games=games, rules={"rounds": 3}, matcher="lexical"
    )
    with tempfile.TemporaryDirectory() as folder:
        start = time.time()
        results = tournament.run(folder, jobs=1, progress=False)
        seconds = time.time() - start
        assert results.faults.empty
        return seconds, len(results.calls), [(r.seed, r.actions) for r in results.records()]


def main():
    args = arguments(__doc__).parse_args()
    os.environ["OFAKIND_NO_CACHE"] = "1"
    with Server(("127.0.0.1", 0), Mock) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        runs = {n: timed(url, n, 3 if args.quick else 96) for n in (1, 16)}
    alone, _, played = runs[1]
    rows = [(n, calls, s, alone / s, games == played) for n, (s, calls, games) in runs.items()]
    columns = ["concurrency", "calls", "seconds", "speed_up", "same_games"]
    save(pd.DataFrame(rows, columns=columns), "tournament_overlap", args)


if __name__ == "__main__":
    main()
