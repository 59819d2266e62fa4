import hashlib
import json
import shutil

import onnx
import pytest

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.shipped import resource, shipped_pack_folder
from caries_desktop.domain.survey import read_survey
from caries_desktop.inference.pack import load_pack

FILES = ["model.onnx", "survey.toml", "manifest.json"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(shipped_pack_folder(), tmp_path / "clinic-pack")


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("name", FILES)
def test_a_truncated_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-40])
    with pytest.raises(UserError, match=f"clinic-pack is damaged: {name}"):
        load_pack(folder)
    (folder / name).unlink()
    with pytest.raises(UserError, match=f"{name} is missing"):
        load_pack(folder)


def test_a_newer_format_is_refused_whatever_else_it_holds(folder):
    (folder / "manifest.json").write_text('{"format_version": 99}')
    with pytest.raises(UserError, match=r"clinic-pack needs a newer .* 99"):
        load_pack(folder)


def test_a_model_that_no_longer_gives_its_known_answers_is_refused(folder):
    edit_manifest(folder, lambda m: m["known_answers"][0].update(risk=0.999))
    with pytest.raises(UserError, match="known answers"):
        load_pack(folder)


def put_model(folder, graph):
    (folder / "model.onnx").write_bytes(graph)
    digest = hashlib.sha256(graph).hexdigest()
    edit_manifest(folder, lambda m: m["sha256"].update({"model.onnx": digest}))


def test_a_file_that_is_no_model_is_refused_even_with_the_right_hash(folder):
    put_model(folder, b"no model")
    with pytest.raises(UserError, match=r"model\.onnx does not run"):
        load_pack(folder)


def test_weights_outside_the_hashed_file_are_never_loaded(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onnx.save(onnx.load(folder / "model.onnx"), "split.onnx", save_as_external_data=True)
    put_model(folder, (tmp_path / "split.onnx").read_bytes())
    with pytest.raises(UserError, match=r"model\.onnx does not run"):
        load_pack(folder)


@pytest.mark.parametrize(
    ("before", "after", "complaint"),
    [
        ('recommended = "2"', 'recommended = "7"', "brushing recommends 7"),
        ('id = "sex"', 'id = "age"', "two items are called age"),
        ('page = "care"', 'page = "cure"', "cure"),
        ("min_age = 4", "minimum_age = 4", "minimum_age"),
    ],
)
def test_a_mistake_in_a_survey_definition_is_named(tmp_path, before, after, complaint):
    path = tmp_path / "survey.toml"
    path.write_text(resource("survey.toml").read_text().replace(before, after))
    with pytest.raises(UserError, match=complaint):
        read_survey(path)
