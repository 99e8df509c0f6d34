import copy
import inspect
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.preprocessing import FunctionTransformer

from ofakind import InputError, Matcher
from ofakind.rulings.ruling import Ruling


def pickled(value):
    return pickle.loads(pickle.dumps(value))


COPIERS = pytest.mark.parametrize("copier", [pickled, clone, copy.deepcopy])


@COPIERS
def test_a_copy_has_the_settings_and_its_own_rulings(copier):
    matcher = Matcher("lexical", band=(0.2, 0.7))
    matcher.rulings.add(Ruling("cat", "teapot", True))
    twin = copier(matcher)
    assert twin.get_params() == matcher.get_params()
    assert twin.describe() == matcher.describe()
    assert twin.judge("cat", "teapot")
    twin.rulings.add(Ruling("dog", "kettle", True))
    assert not matcher.judge("dog", "kettle")


def test_a_pickle_holds_no_model_after_use():
    matcher = Matcher("light")
    verdict = matcher.judge("garden hose", "watering can")
    assert len(pickle.dumps(matcher)) < 2000
    assert pickled(matcher).judge("garden hose", "watering can") == verdict


@COPIERS
def test_a_copy_outlives_its_classifier_file_and_follows_its_rulings_file(copier, tmp_path):
    file = shutil.copy(Path(__file__).parent / "samples" / "matcher-v1.npz", tmp_path)
    matcher = Matcher("lexical", classifier=file).with_rulings(tmp_path / "rulings.json")
    Path(file).unlink()
    twin = copier(matcher)
    matcher.rulings.add(Ruling("cat", "teapot", True))
    assert twin.describe() == matcher.describe()
    assert twin.judge("cat", "teapot")


def test_a_plug_in_from_a_file_is_pickled_by_name(saved):
    file = saved("def alike(a, b):\n    return a[0] == b[0]\n", "mine.py")
    assert pickled(Matcher(f"{file}:alike")).judge("cat", "cow")


def test_every_argument_is_a_parameter_that_can_be_set():
    matcher = Matcher("lexical")
    assert set(matcher.get_params()) == set(inspect.signature(Matcher).parameters)
    assert matcher.set_params(band=(0.4, 0.6)).describe()["band"] == [0.4, 0.6]
    with pytest.raises(InputError, match="band"):
        matcher.set_params(bnad=None)
    with pytest.raises(InputError, match="band"):
        matcher.set_params(band=(1, 0))
    assert matcher.get_params()["band"] == (0.4, 0.6)


def test_labelling_is_a_step_of_a_pipeline():
    step = pickled(clone(FunctionTransformer(Matcher("lexical").label)))
    assert list(step.fit_transform(pd.Series(["cats", "cat"]))) == ["cat", "cat"]
