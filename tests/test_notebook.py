"""The example notebook, run by a real Jupyter kernel."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat

NOTEBOOK = Path(__file__).parent.parent / "examples" / "first-look.ipynb"
# In a process of its own, as the kernel's client leaves an event loop and sockets behind.
EXECUTE = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.stdin, 4)
nbclient.execute(notebook, timeout=300, startup_timeout=300)
print(nbformat.writes(notebook, ensure_ascii=True))
"""


def test_a_board_a_match_and_two_views_show_as_svg(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    command = [sys.executable, "-c", EXECUTE]
    output = subprocess.check_output(command, input=NOTEBOOK.read_bytes(), timeout=600)
    cells = [cell for cell in nbformat.reads(output.decode(), 4).cells if cell.cell_type == "code"]
    drawings = [ElementTree.fromstring(cell.outputs[-1].data["image/svg+xml"]) for cell in cells]
    assert {drawing.tag for drawing in drawings} == {"{http://www.w3.org/2000/svg}svg"}
    _board, match, first, second = ("".join(drawing.itertext()) for drawing in drawings)
    assert "black on e5" in match
    assert "red on c3" in first
    assert "blue on c3" in second
