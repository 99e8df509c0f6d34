"""The notebooks as they are committed, and the script that reruns them."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

FOLDER = Path(__file__).parents[2] / "notebooks"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_reads_well_without_running(path):
    cells = nbformat.read(path, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert not any(output.output_type == "error" for output in outputs)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", prose)
    assert [link for link in links if not (FOLDER / link).exists()] == []


def test_a_rerun_saves_only_notebooks_whose_claims_hold(tmp_path):
    for name, claim in {"true": "x == 42", "false": "x == 41"}.items():
        prose = new_markdown_cell("So it is.", metadata={"ofakind": {"claims": [claim]}})
        notebook = new_notebook(cells=[new_code_cell("x = 6 * 7\nx"), prose])
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    before = (tmp_path / "false.ipynb").read_bytes()
    command = [sys.executable, FOLDER / "run.py", "false.ipynb", "true.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 1 and "the prose no longer holds: x == 41" in done.stderr
    assert (tmp_path / "false.ipynb").read_bytes() == before
    code, _ = nbformat.read(tmp_path / "true.ipynb", as_version=4).cells
    assert code.outputs[0].data["text/plain"] == "42"
