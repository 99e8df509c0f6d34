"""`ofakind teach`: fit the writers to your own people's answers."""

import argparse
import shlex
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.cli.options import out_from
from ofakind.errors import InputError
from ofakind.terminal import counted, print_json, print_table, printable, progress

if TYPE_CHECKING:
    from ofakind.bots.writers.forecast import Forecast, Poll
    from ofakind.bots.writers.informed import InformedWriter
    from ofakind.bots.writers.teaching import Trial

MAX_PROMPTS = 20_000
_FORESEEN = 16  # prompts that the bot hears ahead


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="an answer sheet, a survey, or a folder of `ofakind serve`",
    )
    parser.add_argument(
        "--out", default="audience.json", metavar="FILE", help="default: %(default)s"
    )
    parser.add_argument(
        "--bot",
        default="embedding",
        help="the writer to start from and test, such as 'focal[audience=british]'",
    )
    parser.add_argument("--force", action="store_true", help="replace an earlier audience file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    from ofakind.bots.writers import teaching

    out, bot = _destination(args), _writer(args.bot)
    polls = teaching.pooled(poll for source in args.sources for poll in _read(source))
    if len(polls) > MAX_PROMPTS:
        raise InputError(f"{len(polls):,} prompts are over the limit of {MAX_PROMPTS:,}")
    forecasts = _forecasts(bot, [(poll.category, poll.adjective) for poll in polls])
    lesson = polls, bot.people.dialect, lambda *prompt: forecasts[prompt]
    trial = teaching.trial(*lesson)
    teaching.teach(*lesson).save(out)
    answers = round(sum(sum(poll.counts.values()) for poll in polls))
    if args.json:
        tested = asdict(trial) if trial else dict.fromkeys(("before", "after", "gain"))
        sizes = {"prompts": len(polls), "answers": answers, "held_out": tested.pop("prompts", 0)}
        print_json({"out": str(out), **sizes, **tested})
        return
    print(f"Learned from {counted(answers, 'answer')} to {counted(len(polls), 'prompt')}.")
    if trial:
        _print_trial(trial)
    else:
        print(f"A test needs {teaching.FOLDS} prompts with two people each, and some who agree.")
    name = str(out) if set(str(out)).isdisjoint(",[]()'\"") else repr(str(out))
    print(printable(f"Wrote {out}. Use it as {shlex.quote(f'{bot.name}[audience={name}]')}"))


def _destination(args: argparse.Namespace) -> Path:
    from ofakind.bots.writers.audience import find_audience

    return out_from(args, lambda out: find_audience(out.resolve()))


def _writer(name: str) -> "InformedWriter":
    from ofakind.bots.registry import make_bot
    from ofakind.bots.writers import CrowdWriter, EmbeddingWriter, FocalWriter

    bot = make_bot(name, "three-of-a-kind")
    if not isinstance(bot, EmbeddingWriter | FocalWriter | CrowdWriter):
        raise InputError("only embedding, focal and crowd can be taught")
    if bot.people.polls:
        raise InputError("--bot has been taught already. Give the old sources with the new ones.")
    return bot


def _read(source: str) -> list["Poll"]:
    from ofakind.bots.writers.survey_files import read_survey

    return _played(source) if Path(source).expanduser().is_dir() else read_survey(source)


def _played(folder: str) -> list["Poll"]:
    """What people wrote at a server's tables, but not the bots, nor what the host hid."""
    from ofakind.bots.writers.forecast import Poll
    from ofakind.web.storage.games import load_games

    polls: dict[tuple[str, str], Counter] = defaultdict(Counter)
    for row in load_games(folder).answers.itertuples():
        if row.answer.strip() and not (row.bot or row.hidden):
            polls[row.category, row.adjective][row.answer] += 1
    if not polls:
        raise InputError(f"{folder}: no person has finished a round of 3 of a Kind there")
    return [Poll(*prompt, dict(counts)) for prompt, counts in polls.items()]


def _forecasts(
    bot: "InformedWriter", prompts: list[tuple[str, str]]
) -> dict[tuple[str, ...], "Forecast"]:
    found: dict[tuple[str, ...], Forecast] = {}
    with progress(len(prompts), "prompt") as bar:
        for number, prompt in enumerate(prompts):
            if number % _FORESEEN == 0:
                bot.foresee(prompts[number : number + _FORESEEN])
            found[prompt] = bot.forecast(*prompt)
            bar.update()
    return found


def _print_trial(trial: "Trial") -> None:
    ratios = {"before": trial.before, "after": trial.after, "gain": trial.gain}
    rows = [(n, f"{r.ratio:.2f}", f"{r.low:.2f} to {r.high:.2f}") for n, r in ratios.items()]
    title = f"On {trial.prompts:,} held-out prompts, where a typical person of yours scores 1:"
    print_table(("", "people ratio", "95% interval"), rows, title)
    if trial.gain.low > 0:
        print("Teaching helps on new prompts too.")
    elif trial.gain.high < 0:
        print("Teaching does harm on new prompts. It helps only on those that it has heard.")
    else:
        print("On new prompts the change could be chance. It helps on those that it has heard.")
