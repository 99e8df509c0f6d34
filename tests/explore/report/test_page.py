import json
import re
import shutil

import pytest

from ofakind import InputError, Tournament, load_results
from ofakind.explore import write_report
from ofakind.explore.report import replays


def replayed(path):
    data = re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))[1]
    return [replay["number"] for replay in json.loads(data)["replays"]]


def test_the_command_writes_the_same_file_each_time(cli, seeking_run, tmp_path):
    shutil.copytree(seeking_run.folder, tmp_path / "cup")
    done = cli("report", "cup", "--game", 57, "--analysed", 1, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    path = tmp_path / "cup" / "report.html"
    assert json.loads(done.stdout) == {"report": str(path), "bytes": path.stat().st_size}
    assert replayed(path)[:3] == [57, 0, 1]
    again = write_report(seeking_run, tmp_path / "again.html", games=[57], analysed=1)
    assert again.read_bytes() == path.read_bytes()


def test_a_run_of_100_000_games_stays_under_5_mb(seeking_run, tmp_path):
    """The deals of a small run are stored again and again."""
    folder = shutil.copytree(seeking_run.folder, tmp_path / "large")
    deals = list(map(json.loads, (folder / "deals.jsonl").read_text().splitlines()))
    records, copies = (folder / "records.jsonl.gz").read_bytes(), 100_000 // len(seeking_run) + 1
    (folder / "records.jsonl.gz").write_bytes(records * copies)
    with (folder / "deals.jsonl").open("w") as index:
        for number, deal in enumerate(deals * copies):
            offset = deal["offset"] + number // len(deals) * len(records)
            print(json.dumps(deal | {"deal": number, "offset": offset}), file=index)
    assert len(load_results(folder)) > 100_000
    path = write_report(folder, games=[100_000], analysed=0)
    assert path.stat().st_size < 5_000_000 and 100_000 in replayed(path)


def test_long_games_are_left_out_once_the_room_is_used_up():
    run = Tournament("three-by-three", ["random"], players=2, games=24).run(jobs=1, progress=False)
    kept = replays.within_budget(run, [23], range(24))
    assert kept[0]["number"] == 23 and 5 < len(kept) < 24
    assert len(replays.to_script(kept[1:])) <= replays.MOST_BYTES + len(kept)


def test_a_game_that_is_offered_often_takes_one_place(seeking_run):
    kept = replays.within_budget(seeking_run, [], [0] * replays.MOST_REPLAYS + [1])
    assert [replay["number"] for replay in kept] == [0, 1]


def test_a_run_in_which_every_game_is_forfeited(samples):
    bots = [f"{samples / 'bots.py'}:Broken", "memory"]
    run = Tournament("three-by-three", bots, players=2, games=4).run(jobs=1, progress=False)
    page = write_report(run).read_text("utf-8")
    assert "ZeroDivisionError" in page and "4 times" in page and ">nan" not in page.lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": [60]}, "has games 0 to 59"),
        ({"path": "run.json"}, "must end in .html"),
        ({"path": "absent/report.html"}, "no folder 'absent'"),
    ],
)
def test_bad_options_are_refused(options, message, seeking_run):
    with pytest.raises(InputError, match=message):
        write_report(seeking_run, **options)


def test_what_is_no_run_gets_one_message(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for source in ("absent", "notes.txt"):
        done = cli("report", source)
        assert done.returncode == 2 and source in done.stderr and done.stderr.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
