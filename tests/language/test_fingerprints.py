import json
import shutil

import pytest
from safetensors.numpy import load_file, save_file

from ofakind import ModelError
from ofakind.language import models
from ofakind.language.fingerprints import fingerprint, is_model

MODEL = models.DEFAULT_MODELS["embedding"]
RELEASED = {"embedding": "91fdfa64a0d69484", "reader": "ae628997d5bb6e9e"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(models.locate(MODEL), tmp_path / "copy")


def test_every_default_model_is_pinned():
    assert set(models.DEFAULT_MODELS.values()) <= models.PINNED.keys()
    assert models.version(MODEL) == models.PINNED[MODEL]


def test_a_later_upload_is_used_only_when_it_is_asked_for(tmp_path, monkeypatch):
    cached = tmp_path / f"models--{MODEL.replace('/', '--')}"
    for commit in (models.PINNED[MODEL], later := "a" * 40):
        (cached / "snapshots" / commit).mkdir(parents=True)
        for name in ("config.json", "model.safetensors", "tokenizer.json"):
            (cached / "snapshots" / commit / name).touch()
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(later)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    locate = models.locate.__wrapped__
    assert (locate(MODEL).name, locate(f"{MODEL}@main").name) == (models.PINNED[MODEL], later)


def test_a_model_saved_again_in_shards_is_the_same(tmp_path):
    tokenizer, network = models.load_pretrained(MODEL, "AutoModel")
    tokenizer.save_pretrained(tmp_path)
    network.save_pretrained(tmp_path, max_shard_size="50MB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 1
    assert fingerprint(str(tmp_path)) == fingerprint(MODEL)
    assert is_model(str(tmp_path), RELEASED["embedding"])


def test_one_small_tensor_makes_another_model(folder):
    tensors = load_file(folder / "model.safetensors")
    tensors["encoder.layer.3.output.LayerNorm.bias"] += 0.01
    save_file(tensors, folder / "model.safetensors")
    assert not is_model(str(folder), fingerprint(MODEL))


@pytest.mark.parametrize("part", ["vocabulary", "case"])
def test_another_tokenizer_makes_another_model(folder, part):
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    if part == "vocabulary":
        words = tokenizer["model"]["vocab"]
        words["cat"], words["dog"] = words["dog"], words["cat"]
    else:
        tokenizer["normalizer"]["lowercase"] = False
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    assert not is_model(str(folder), fingerprint(MODEL))
    assert not is_model(str(folder), RELEASED["embedding"])


def test_the_fingerprints_in_released_matcher_files_are_recognised():
    for role, stored in RELEASED.items():
        assert is_model(models.DEFAULT_MODELS[role], stored)
    other = "HuggingFaceTB/SmolLM2-135M-Instruct"
    assert is_model(other, "4c92a4675410dbdd")
    assert not is_model(other, RELEASED["reader"])
    assert not is_model(MODEL, "4c92a4675410dbdd")


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(ModelError, match="not a safetensors file"):
        fingerprint(str(tmp_path))
