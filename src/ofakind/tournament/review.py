"""After a 3 of a Kind run: rulings on its close calls, and its games rescored."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ofakind import terminal
from ofakind.errors import InputError
from ofakind.files import FileName, replacing
from ofakind.games.protocol import needs_matcher
from ofakind.games.registry import find_game
from ofakind.play.record import Record
from ofakind.play.session import Session
from ofakind.tournament import settings
from ofakind.tournament.results import Results
from ofakind.tournament.storage import index, store
from ofakind.tournament.storage.calls import CALLS, Budget, Journal
from ofakind.tournament.workers.meter import Halted, Meter

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge
    from ofakind.matcher import Dispute
    from ofakind.rulings.ruling import Ruling, Rulings


def disputes(results: Results) -> list["Dispute"]:
    """The run's close calls, the most frequent first, for `Review` or `export_disputes`."""
    from ofakind.matcher import Dispute, Verdict

    def verdict(call: Any) -> Verdict:
        return Verdict(call.match, False, call.probability, call.rule, call.reason)

    _require_answers(results)
    calls: list[Any] = list(results.close_calls.itertuples())
    return [Dispute(c.a, c.b, c.category, c.adjective, verdict(c)) for c in calls]


def consult(
    results: Results,
    judge: "ModelJudge",
    rulings: "Rulings",
    *,
    max_tokens: int | None = None,
    max_cost: float | None = None,
) -> list["Ruling"]:
    """Put the close calls that `rulings` leave open to a model, and add what it rules.

    Its calls are stored with the run, count towards the run's caps, and are not paid for twice.
    """
    from ofakind.matcher import Dispute, Matcher
    from ofakind.sheets import Review

    review = Review(disputes(results), Matcher("lexical", rulings=rulings), scoped=True)
    still_open = [question for question in review.questions() if isinstance(question, Dispute)]
    written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in results.answers[["category", "adjective", "answer"]].to_numpy():
        written[row[0], row[1]][row[2]] += 1
    answers = {prompt: [a for a, _ in seen.most_common()] for prompt, seen in written.items()}
    place = {"seat": None, "bot": "judge", "move": None}
    with store.locked(results.folder):
        journal = Journal(results.folder, Budget.of(max_tokens, max_cost))
        try:
            with Meter(journal.account([None]), journal.add).game(None, lambda: place):
                made = judge.settle(still_open, answers)
        except Halted:
            raise InputError(
                "the cap was reached before the judge had finished. Its replies are stored: "
                "repeat the command with a higher cap."
            ) from None
    rulings.add(*made)
    return made


def rescore(
    results: Results,
    out: FileName,
    rulings: Any = None,
    *,
    matcher: str | Mapping[str, Any] | None = None,
    progress: bool = True,
) -> Results:
    """The same cards, answers and style rankings, judged again and stored in another folder.

    No bot plays. `rulings` (a file or `Rulings`) come on top of those that the run had, and
    `matcher` changes the run's own, or replaces it if it names a kind. The call resumes like a
    tournament.
    """
    _require_answers(results)
    out, before = Path(out).expanduser(), results.settings
    if out.resolve() == results.folder.resolve():
        raise InputError(f"{out}: rescore into another folder, so that the run stays as played")
    if isinstance(matcher, Mapping) and "kind" not in matcher:
        matcher = {**before["matcher"], **matcher}
    keywords, added = settings.matcher_and_rulings(matcher or before["matcher"], rulings)
    ruled = _merged([*before["rulings"], *added])
    versions = {**before["versions"], "matcher": settings.matcher_versions(keywords)}
    played_with = before.get("played_with", {key: before[key] for key in ("matcher", "rulings")})
    changes = {
        "matcher": settings.matcher_keywords(keywords),
        "rulings": ruled,
        "versions": versions,
    }
    referee, each = settings.build_matcher(keywords, ruled), results.players
    with (
        store.open_run(out, {**before, **changes, "played_with": played_with}) as writer,
        terminal.progress(len(results), "game", show=progress, initial=writer.deals * each) as bar,
    ):
        if (results.folder / CALLS).exists():
            with replacing(out / CALLS) as draft:
                shutil.copyfile(results.folder / CALLS, draft)
        records = islice(results.records(), writer.deals * each, None)
        while deal := list(islice(records, each)):
            line_up = tuple(map(results.bots.index, deal[0].bots))
            writer.append([index.Played.of(line_up, [_judged(game, referee) for game in deal])])
            bar.update(each)
    return Results(out, results.deals)


def _merged(rulings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rulings, of which a later one replaces an earlier one on the same question."""
    from ofakind.rulings.ruling import Ruling, Rulings

    (merged := Rulings()).add(*(Ruling(**ruling) for ruling in rulings))
    return [ruling.to_json() for ruling in merged]


def _judged(record: Record, matcher: Any) -> Record:
    record.new_game()  # refuses other versions of the rules
    session = Session.deal(find_game(record.game), record.bots, record.seed, record.rules, matcher)
    for action in record.actions:
        session.submit(session.state.seat, action)
    return replace(session.record(record.fault), notes=record.notes, seated=record.seated)


def _require_answers(results: Results) -> None:
    if not needs_matcher(find_game(results.game)):
        raise InputError(f"{results.folder}: {results.game} has no answers to review or rescore")
