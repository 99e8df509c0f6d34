"""The shipped word lists keep the promises of their READMEs."""

from collections import Counter

from ofakind.games.three_of_a_kind import default_adjectives, default_categories
from ofakind.language.vocabulary import (
    exemplars,
    labelled_prompts,
    scales,
    short_lists,
    traits,
    vocabulary,
)


def repeats(texts):
    return [text for text, times in Counter(map(str.lower, texts)).items() if times > 1]


def test_each_deck_has_110_different_cards():
    for deck in (default_categories(), default_adjectives()):
        assert len(deck) == 110 and not repeats(deck)


def test_the_vocabulary_has_the_deck_and_at_least_200_other_categories():
    assert set(default_categories()) <= vocabulary().keys()
    assert len(vocabulary()) >= 310


def test_each_category_has_25_to_60_members_and_no_name_twice():
    for category, members in vocabulary().items():
        assert 25 <= len(members) <= 60, category
        assert not repeats(name for names in members for name in names), category


def test_a_member_has_its_usual_name_first():
    assert ("hippo", "hippopotamus") in vocabulary()["Zoo Animals"]


def test_each_labelled_prompt_shares_out_at_most_everyone_commonest_first():
    assert len(labelled_prompts()) > 5000
    assert not repeats(f"{board.adjective} {board.category}" for board in labelled_prompts())
    for board in labelled_prompts():
        shares = list(board.shares.values())
        assert shares == sorted(shares, reverse=True), board
        assert shares[-1] > 0 and sum(shares) < 1.001, board


def test_each_trait_is_on_a_scale_and_no_word_is_on_two():
    assert {quality.lower() for _, quality in {*traits(), *traits("british/traits.tsv")}} <= {
        *scales()
    }
    assert {scale.opposite for scale in scales().values()} <= {"", *scales()}
    assert not repeats(word for scale in scales().values() for word in scale.words)


def test_no_name_is_blank_padded_or_holds_a_separator():
    names = [name for members in vocabulary().values() for member in members for name in member]
    names += [name for found in (*short_lists().values(), *exemplars().values()) for name in found]
    names += [name for found in traits().values() for name in found]
    names += [name for board in labelled_prompts() for name in board.shares]
    assert [name for name in names if not name or name != name.strip() or {*";|"} & {*name}] == []
