"""The review as a person meets it: the real command, on a real pseudo-terminal."""

import json
import shlex
import subprocess
import sys

import pexpect
import pytest

from ofakind.rulings.ruling import Rulings


@pytest.fixture
def command(night, doubt):
    options = ["--review", "--json", "--matcher", "lexical", "--match-rule", doubt]
    return [sys.executable, "-m", "ofakind", "adjudicate", str(night), *options]


@pytest.fixture
def kept(night):
    return Rulings(night.with_name("ofakind-rulings.json"))


def spawn(command):
    return pexpect.spawn(command[0], command[1:], encoding="utf-8", timeout=120)


def converse(child, *exchanges):
    for shown, typed in exchanges:
        child.expect_exact(shown)
        child.sendline(typed)


def result_of(child):
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    return json.loads(child.before.splitlines()[-1])


def test_a_whole_review_and_the_next_run_asks_nothing(command, kept):
    child = spawn([*command, "--by", "host"])
    for shown in (str(kept.path), "Coziest Furniture", '"bench" and "settle"', "leans different"):
        child.expect_exact(shown)
    converse(
        child,
        ("5 points at stake", "what?"),
        ("not one of the choices", "d"),
        ('"bureau" and "dresser"', "undo"),
        ('"bench" and "settle"', "s"),
        ('"bureau" and "dresser"', "n"),
        ("Who gets the style point?", "p 3"),
        ("Enter to finish", "u"),
        ("Who gets the style point?", "p 4"),
        ("Enter to finish", ""),
    )
    result = result_of(child)
    assert result["scores"] == {"P1": 3, "P2": 3, "P3": 5, "P4": 3}
    assert [(r.a, r.same, r.by) for r in kept] == [
        ("bench", True, "host"),
        ("bureau", False, "host"),
    ]

    again = spawn(command)
    again.expect_exact("nothing to ask")
    assert result_of(again) == result


def test_skip_overrule_and_the_end_of_input(command, kept):
    child = spawn(command)
    converse(
        child,
        ("at stake", "k"),
        ("dresser", "o"),
        ("One answer", "rug"),
        ("The other", "clock"),
        ("[s]ame", "same"),
    )
    child.expect_exact("[q]uit")
    child.sendeof()
    result = result_of(child)
    assert len(result["disputes"]) == 2 and not result["style_owed"]
    assert [(r.a, r.b) for r in kept] == [("rug", "clock")]


def test_a_piped_sheet_is_reviewed_at_the_terminal(command, night, kept):
    piped = shlex.join("-" if word == str(night) else word for word in command)
    child = spawn(["sh", "-c", f"cd {shlex.quote(str(night.parent))}; cat {night.name} | {piped}"])
    converse(child, ("at stake", "s"), ("dresser", "q"))
    assert len(result_of(child)["disputes"]) == 1 and len(kept) == 1


def test_killing_the_review_loses_no_ruling(command, kept):
    child = spawn(command)
    converse(child, ("at stake", "y"))
    child.expect_exact("dresser")
    child.kill(9)
    child.close()
    assert [ruling.a for ruling in kept] == ["bench"]


def test_without_a_terminal_it_never_waits(command, kept):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert process.wait(120) == 0  # with its input still open
        assert len(json.load(process.stdout)["disputes"]) == 2
        assert "no terminal" in process.stderr.read() and not kept.path.exists()


def test_it_is_an_override_for_any_matcher(doubt):
    script = (
        "from ofakind import Matcher; from ofakind.sheets import TerminalReview;"
        f"matcher = Matcher('lexical', rules=[{doubt!r}], override=TerminalReview());"
        "print(len(matcher.group(['pew', 'bench'], category='\\x1b[2JSeats')))"
    )
    child = spawn([sys.executable, "-c", script])
    converse(child, ("\\x1b[2JSeats", "s"))
    assert result_of(child) == 1
