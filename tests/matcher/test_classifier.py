import json
from pathlib import Path

import numpy as np
import pytest

from ofakind import InputError, Matcher
from ofakind.language import facts
from ofakind.language.embeddings import embedder
from ofakind.matcher.classifier import load_classifier

SAMPLE = Path(__file__).parent / "samples" / "matcher-v1.npz"


def rewritten(path, **changes):
    with np.load(SAMPLE) as arrays:
        np.savez(path, **(dict(arrays) | changes))
    return path


@pytest.mark.xdist_group("reader")
@pytest.mark.parametrize("kind", ["lexical", "light", "full"])
def test_a_version_1_file_still_judges(kind):
    matcher = Matcher(kind, classifier=SAMPLE)
    assert matcher.judge("couch", "sofa") and not matcher.judge("couch", "table")
    assert not matcher.judge("the one with big teeth", "shark", "Animals").probability > 0.99


def test_saving_keeps_everything(tmp_path):
    load_classifier().save(tmp_path / "copy.npz")
    assert load_classifier(tmp_path / "copy.npz").digest == load_classifier().digest


def test_a_pickle_is_never_loaded(tmp_path):
    path = rewritten(tmp_path / "bad.npz", probe=np.array([{"a": 1}], object))
    with pytest.raises(InputError, match="not a usable matcher file"):
        load_classifier(path)


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    about = json.dumps({"format": "ofakind matcher", "version": 99}).encode()
    with pytest.raises(InputError, match="needs a newer ofakind"):
        load_classifier(rewritten(tmp_path / "new.npz", about=np.frombuffer(about, np.uint8)))


@pytest.mark.parametrize("content", [b"", b"hello", SAMPLE.read_bytes()[:5000]], ids=len)
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "damaged.npz").write_bytes(content)
    with pytest.raises(InputError, match=r"damaged\.npz"):
        load_classifier(tmp_path / "damaged.npz")


def test_the_shipped_vectors_are_those_of_todays_facts():
    with np.load(facts.VECTORS) as saved:
        assert facts.is_fresh(str(saved["made_of"]), embedder())
