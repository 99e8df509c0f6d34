import subprocess
import sys

import pytest

from ofakind import ModelError
from ofakind.language import devices
from ofakind.language.model_cache import ModelCache


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("OFAKIND_NO_CACHE", raising=False)
    (tmp_path / "model").mkdir()
    return str(tmp_path / "model")


def fetch(model, value):
    return ModelCache("work", model).fetch(["key"], lambda keys: [value])


def in_a_new_process(model, key):
    """The value that it gets, and whether it imported torch."""
    code = (
        "import sys; from ofakind.language.model_cache import ModelCache\n"
        f"found = ModelCache('work', {model!r}).fetch([{key!r}], lambda keys: [b'new'])\n"
        "print(found[0].decode(), 'torch' in sys.modules)"
    )
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_each_device_and_arithmetic_has_its_own_work(model, monkeypatch):
    setups = [("cpu", "int8"), ("cpu", "bfloat16"), ("cuda", ""), ("cuda:1", ""), ("cpu", "int8")]
    found = []
    for at, (device, arithmetic) in enumerate(setups):
        monkeypatch.setenv("OFAKIND_DEVICE", device)
        monkeypatch.setenv("OFAKIND_ARITHMETIC", arithmetic)
        found += fetch(model, b"%d" % at)
    assert found == [b"0", b"1", b"2", b"2", b"0"]


def test_stored_work_needs_no_torch_and_new_work_goes_under_the_true_device(model, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(devices, "backend", lambda: "a GPU that has since been taken out")
        fetch(model, b"old")
    assert in_a_new_process(model, "key") == ["old", "False"]
    assert in_a_new_process(model, "another") == ["new", "True"]
    assert in_a_new_process(model, "another") == ["new", "False"]
    assert fetch(model, b"again") == [b"again"]


def test_an_unknown_arithmetic_is_refused(monkeypatch):
    monkeypatch.setenv("OFAKIND_ARITHMETIC", "int4")
    with pytest.raises(ModelError, match="bfloat16, int8, float32"):
        devices.arithmetic()
