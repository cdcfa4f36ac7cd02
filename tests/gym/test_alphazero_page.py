"""The examples in docs/alphazero.md."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "alphazero.md"
SEARCH, SYMMETRIES, FACTORS = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def test_the_search_finds_the_win(capsys):
    exec(SEARCH, {})
    assert capsys.readouterr().out == "f2\n"


def test_othellos_first_moves_have_two_images(capsys):
    exec(SYMMETRIES, {})
    assert sorted(capsys.readouterr().out.splitlines()) == 4 * ["d3 c4 f5 e6"] + 4 * ["e3 f4 c5 d6"]


def test_a_few_outputs_give_a_logit_for_each_action(capsys):
    exec(FACTORS, {})
    assert capsys.readouterr().out == "(32, 14642)\n"
