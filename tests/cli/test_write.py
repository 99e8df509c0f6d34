import json
import subprocess
import sys

import pytest

from ofakind.cli.main import main

BOTS = """
from ofakind import Writer

class Cardful(Writer):
    def write(self, view):
        return [f"{view.category} {space}" for space in range(len(view.adjectives))][::-1]

class Broken(Writer):
    def answer(self, category, adjective):
        return 1 / 0

class Ahead(Writer):
    def foresee(self, prompts):
        self.coming = [category for category, _ in prompts]

    def answer(self, category, adjective):
        return self.coming.pop(0)
"""


@pytest.fixture
def write(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(BOTS)

    def run(*args, file=None):
        if file is not None:
            (tmp_path / "prompts").write_text(file, "utf-8")
        status = main(["write", *args, *(() if file is None else ("--prompts", "prompts"))])
        return status, *capsys.readouterr()

    return run


def answers(output):
    return [json.loads(line)["answer"] for line in output.splitlines()]


def test_json_lines_on_standard_input_get_one_line_each_in_order(cli):
    prompts = [("Zoo Animals", "Tallest"), ("a fruit", "most obvious"), ("Zoo Animals", "Tallest")]
    lines = "".join(json.dumps({"category": c, "adjective": a}) + "\n" for c, a in prompts)
    done = cli("write", "--prompts", "-", "--bot", "embedding", "--json", stdin=lines)
    assert (done.returncode, answers(done.stdout)) == (0, ["giraffe", "apple", "giraffe"])


def test_a_prompt_of_the_decks_loads_no_model():
    script = (
        "import sys; from ofakind.cli.main import main\n"
        "for bot in 'embedding', 'focal', 'crowd': main(['write', 'Pets', 'Best', '--bot', bot])\n"
        "sys.exit('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["dog", "dog"])


def test_one_prompt_prints_only_its_answer(write):
    assert write("Zoo Animals", "Heaviest") == (0, "elephant\n", "")
    assert write("Tools") == (0, "hammer\n", "")


def test_three_adjectives_get_three_different_answers(write):
    _, output, _ = write("Zoo Animals", "Biggest", "Heaviest", "Strongest", "--json")
    assert len(set(answers(output))) == 3


def test_top_shows_candidates_with_probabilities_and_reasons(write):
    _, output, _ = write("Zoo Animals", "Tallest", "--top", "3", "--json")
    first, second, _ = json.loads(output)["candidates"]
    assert first["answer"] == "giraffe" and 1 > first["probability"] > second["probability"] > 0
    assert "no. 1 for tall" in first["reason"]
    _, table, _ = write("Zoo Animals", "Tallest", "--top", "3")
    assert all(text in table for text in ("Tallest Zoo Animals: giraffe", second["answer"], "%"))
    assert "lists no candidates" in write("Pets", "--top", "3", "--bot", "random")[1]


def test_a_spreadsheets_file_is_read(write):
    file = "\ufeffCategory;Adjective\r\nZoo Animals;Tallest\r\n;Heaviest\r\nTools;\r\n"
    assert answers(write("--json", file=file)[1]) == ["giraffe", "elephant", "hammer"]


def test_a_seed_fixes_a_bot_that_samples(write):
    file = "category,adjective\n" + "Pets,Weirdest\n" * 10
    first, other, again = (write("--bot", "crowd", "--seed", s, file=file)[1] for s in "121")
    assert first == again != other


def test_a_bot_that_only_writes_cards_is_given_a_full_one(write):
    assert write("Pets", "Best", "--bot", "own.py:Cardful")[1] == "Pets 2\n"


def test_a_bot_hears_each_prompt_of_a_file_ahead(write):
    topics = [f"topic {number}" for number in range(40)]
    output = write("--bot", "own.py:Ahead", "--json", file="\n".join(["category", *topics]))[1]
    assert answers(output) == topics


def test_a_cards_text_cannot_drive_the_terminal(write):
    _, output, _ = write("\x1b[2J[bold]x", "Best", "Worst", "--bot", "own.py:Cardful")
    assert "\x1b" not in output and "[bold]x" in output


@pytest.mark.parametrize(
    ("args", "file", "cause"),
    [
        ((), None, "give either a prompt"),
        (("Pets",), "category\nPets\n", "give either a prompt"),
        ((" ",), None, "the category is blank"),
        (("Pets", *"abcd"), None, "at most 3 adjectives"),
        (("x" * 301,), None, "300 characters at most"),
        (("Pets", "--top", "-1"), None, "--top must be 0 or more"),
        (("Pets", "--bot", "embeding"), None, "Did you mean 'embedding'?"),
        (("Pets", "--bot", "memory"), None, "memory plays three-by-three"),
        (("Pets", "Best", "--bot", "own.py:Broken"), None, "on 'Best Pets': ZeroDivisionError"),
        (("--prompts", "absent"), None, "absent: No such file"),
        ((), '{"category": "Pets"}\n{"category": \n', "prompts: line 2 is not JSON"),
        ((), '{"adjective": "Best"}\n', "no 'category' column"),
        ((), "category,adjective\n,Best\n", "row 2: there is no category"),
    ],
)
def test_bad_input_gets_one_message(write, args, file, cause):
    status, output, errors = write(*args, file=file)
    assert (status, output) == (2, "")
    assert cause in errors and len(errors.splitlines()) == 1
