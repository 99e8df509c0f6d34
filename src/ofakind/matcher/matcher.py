"""The matcher: the judge's verdicts, with people having the last word."""

import copy
import sys
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Self, overload

from ofakind import terminal
from ofakind.errors import InputError, suggestion
from ofakind.files import FileName
from ofakind.limits import check_answer
from ofakind.matcher.answer import parse
from ofakind.matcher.cascade import Cascade
from ofakind.matcher.classifier import STAGES, Classifier, load_classifier
from ofakind.matcher.clusters import Clusters
from ofakind.matcher.custom import CustomMatcher, CustomRule
from ofakind.matcher.grouping import Grouping, Key, sorted_key
from ofakind.matcher.judge import Judge
from ofakind.matcher.precedents import Precedents
from ofakind.matcher.reading.non_answers import is_non_answer
from ofakind.matcher.verdict import Dispute, Override, Rule, Verdict, checked_reply
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.text import fold

if TYPE_CHECKING:
    import pandas as pd

RULES_VERSION = 2
NON_ANSWERS = ("blank", "keep")
MAX_DISTINCT_ANSWERS = 50_000  # to one prompt
_PAIRS_AT_ONCE = 250


class Matcher:
    """Decides whether answers name the same thing.

    Args:
        kind: "full"; "light", without the language model; "lexical", without any model; or your
            own matcher, as an object or as "file.py:Name".
        override: called with a `Dispute` for each close call. Its answer becomes a ruling.
        rulings: a file of people's rulings. Without one they are kept in memory.
        band: the probabilities `(low, high)` between which a verdict is not sure.
        rules: your own rules, tried before the built-in ones.
        classifier: a file that `ofakind train` wrote.
        embedding_model, reader_model: a hub name or a local folder.
        cache: whether to keep the models' work on disk.
        non_answers: "blank" if an answer such as "idk" matches nothing; "keep" if it is an answer.
        dialect: "american", "british" or "australian", to settle words such as "chips".
    """

    def __init__(
        self,
        kind: Any = "full",
        *,
        override: Override | None = None,
        rulings: Rulings | FileName | None = None,
        band: Sequence[float] | None = None,
        rules: Sequence[Any] = (),
        classifier: Classifier | FileName | None = None,
        embedding_model: str | None = None,
        reader_model: str | None = None,
        cache: bool = True,
        non_answers: str = "blank",
        dialect: str | None = None,
    ) -> None:
        # This comes first, so that it holds every argument and nothing else.
        self._params = {name: value for name, value in locals().items() if name != "self"}
        scales: Cascade | CustomMatcher
        if kind in STAGES:
            if not isinstance(classifier, Classifier):
                classifier = load_classifier(classifier)
            scales = Cascade(kind, classifier, embedding_model, reader_model, cache)
        elif isinstance(kind, str) and ":" not in kind:
            raise InputError(f"there is no matcher {kind!r}. {suggestion(kind, STAGES)}")
        else:
            scales = CustomMatcher(kind)
        if non_answers not in NON_ANSWERS:
            raise InputError(f'non_answers must be "blank" or "keep", not {non_answers!r}')
        self._non_answers = non_answers
        self._judge = Judge(scales, [CustomRule(rule) for rule in rules], band, dialect)
        self._classifier = classifier
        self.override = override
        self._follow(rulings)

    def judge(self, a: str, b: str, category: str = "", adjective: str = "") -> Verdict:
        """Whether two answers match. The adjective is only passed on to the override."""
        return self._settled(a, b, category or "", adjective, self._ruled([(a, b, category)])[0])

    @overload
    def judge_many(self, pairs: "pd.DataFrame", *, progress: bool = False) -> "pd.DataFrame": ...

    @overload
    def judge_many(
        self, pairs: Iterable[tuple[str, str, str]], *, progress: bool = False
    ) -> list[Verdict]: ...

    def judge_many(self, pairs: Any, *, progress: bool = False) -> Any:
        """`judge` for each `(a, b, category)`. This is faster, as the models work in batches.

        A DataFrame with the columns `a`, `b` and any `category` gives a DataFrame of verdicts.
        """
        if (pandas := sys.modules.get("pandas")) and isinstance(pairs, pandas.DataFrame):
            from ofakind.matcher import frames

            return frames.verdicts(lambda rows: self.judge_many(rows, progress=progress), pairs)
        pairs = list(pairs)
        verdicts: list[Verdict] = []
        with terminal.progress(len(pairs), "pair", show=progress) as bar:
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                part = pairs[start : start + _PAIRS_AT_ONCE]
                for (a, b, category), verdict in zip(part, self._ruled(part), strict=True):
                    verdicts.append(self._settled(a, b, category or "", "", verdict))
                bar.update(len(part))
        return verdicts

    def group(self, answers: Iterable[str], category: str = "", adjective: str = "") -> Grouping:
        """One prompt's answers in groups. No two in a group firmly differ, unless ruled so."""
        if isinstance(answers, str):
            raise InputError("group() takes a list of answers, not one string")
        answers, category = list(map(check_answer, answers)), category or ""
        written = {answer for answer in answers if parse(answer).text}
        blanks = {answer for answer in written if self.is_blank(answer, category)}
        distinct = sorted(written - blanks)
        if len(distinct) > MAX_DISTINCT_ANSWERS:
            raise InputError(
                f"one prompt has {len(distinct):,} different answers, "
                f"and the limit is {MAX_DISTINCT_ANSWERS:,}"
            )
        judged = self._judge.among(distinct, category)
        clusters = self._clusters(distinct, judged, category)
        asked: set[Key] = set()
        while self.override and (
            call := next((call for call in clusters.close_calls() if call[0] not in asked), None)
        ):
            asked.add(call[0])
            if self._settled(*call[0], category, adjective, call[1]).sure:
                clusters = self._clusters(distinct, judged, category)
        return clusters.grouping(answers, category, adjective, blanks)

    def is_blank(self, answer: str, category: str = "") -> bool:
        """Whether an answer is empty or only says "I have no answer", and so matches nothing.

        One that a person has ruled the same as another is an answer.
        """
        if not parse(check_answer(answer)).text:
            return True
        if self._non_answers == "keep" or not is_non_answer(answer, category or ""):
            return False
        scopes = "", fold(category or "")
        ruled = (r for r in self.rulings.current() if r.same and fold(r.category) in scopes)
        return not any(fold(answer) in (fold(ruling.a), fold(ruling.b)) for ruling in ruled)

    def label(
        self,
        answers: Iterable[Any],
        category: str | Iterable[Any] = "",
        adjective: str | Iterable[Any] = "",
    ) -> "pd.Series":
        """A Series with the usual spelling of each answer's group, under the answers' index.

        Missing and blank answers get a missing label. With a category or an adjective for each
        row, the answers to each prompt are grouped apart.
        """
        from ofakind.matcher import frames

        return frames.labels(self.group, answers, category, adjective)

    def foresee(self, lists: Iterable[Iterable[str]], category: str = "") -> None:
        """Weigh the pairs within each short list at once, so that asking about them is quick."""
        pairs: list[tuple[str, str, str]] = []
        for answers in lists:
            distinct = sorted(set(answers))
            if not self._judge.is_long(len(distinct)):
                pairs += [(a, b, category) for a, b in combinations(distinct, 2)]
        self._ruled(pairs)

    def with_rulings(self, rulings: Rulings | FileName | None) -> "Matcher":
        """The same matcher under other rulings."""
        other = copy.copy(self)
        other._params = {**self._params, "rulings": rulings}
        other._follow(rulings)
        return other

    def describe(self) -> dict[str, object]:
        """The versions of the rules, the classifier and the models, ready for JSON."""
        return {"rules": RULES_VERSION, "non_answers": self._non_answers, **self._judge.describe()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, as scikit-learn asks for them."""
        return {**self._params, "override": self.override}

    def set_params(self, **params: Any) -> Self:
        """Change some of the constructor's arguments, as scikit-learn's searches do."""
        for name in params.keys() - self._params.keys():
            raise InputError(f"a Matcher has no {name!r}. {suggestion(name, self._params)}")
        held = {name: value for name, value in self._held().items() if name not in params}
        return self._rebuild(self.get_params() | params, held)

    def __sklearn_clone__(self) -> Self:
        """A twin with its own copy of the rulings. It asks the same override."""
        held = self._held() | {"rulings": copy.copy(self.rulings)}
        return copy.copy(self)._rebuild(self.get_params(), held)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> tuple[dict[str, Any], ...]:
        """A pickle holds what the matcher is built from, so no model, memo or connection."""
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return self.get_params(), self._held(), public

    def __setstate__(self, state: tuple[dict[str, Any], ...]) -> None:
        params, held, public = state
        vars(self._rebuild(params, held)).update(public)

    def _rebuild(self, params: dict[str, Any], held: dict[str, Any]) -> Self:
        vars(self).update(vars(Matcher(**params | held)), _params=params)
        return self

    def _held(self) -> dict[str, Any]:
        """What the arguments have become, where building from them again would lose something."""
        own_classifier = {"classifier": self._classifier} if self._params["classifier"] else {}
        return {"rulings": self.rulings, **own_classifier}

    def _follow(self, rulings: Rulings | FileName | None) -> None:
        self.rulings = rulings if isinstance(rulings, Rulings) else Rulings(rulings)
        self._precedents = Precedents(self.rulings)

    def _precedent(self, a: str, b: str, category: str) -> Verdict | None:
        return self._precedents.verdicts((a, b), category).get(sorted_key(a, b))

    def _blank(self, a: str, b: str, category: str) -> Verdict | None:
        for answer in (a, b):
            if parse(answer).text and self.is_blank(answer, category):
                reason = f"{parse(answer)!r} only says that there is no answer, so it is blank"
                return Verdict.different(Rule.EMPTY, reason)
        return None

    def _ruled(self, pairs: Sequence[tuple[str, str, str]]) -> list[Verdict]:
        """The rulings' verdict on each pair, or else the judge's."""
        questions = [(*sorted_key(check_answer(a), check_answer(b)), c or "") for a, b, c in pairs]
        ruled = [self._precedent(*question) for question in questions]
        ruled = [self._blank(*q) if v is None else v for q, v in zip(questions, ruled, strict=True)]
        open_ones = [q for q, verdict in zip(questions, ruled, strict=True) if verdict is None]
        judged = iter(self._judge.verdicts(open_ones))
        return [next(judged) if verdict is None else verdict for verdict in ruled]

    def _settled(self, a: str, b: str, category: str, adjective: str, verdict: Verdict) -> Verdict:
        """The verdict once the override has had its say on a close call."""
        if verdict.sure or self.override is None or a.strip() == b.strip():
            return verdict
        if self._precedent(a, b, category) is None:
            same = checked_reply(self.override(Dispute(a, b, category, adjective, verdict)))
            if same is not None:
                self.rulings.add(Ruling(a, b, same))
        ruled = self._precedent(a, b, category)
        return verdict if ruled is None else ruled

    def _clusters(self, answers: list[str], judged: dict[Key, Verdict], category: str) -> Clusters:
        def weigh(keys: list[Key]) -> list[Verdict]:
            return self._judge.glances([(*key, category) for key in keys])

        verdicts = judged | self._precedents.verdicts(answers, category)
        return Clusters(answers, verdicts, weigh, self._judge.band[0])
