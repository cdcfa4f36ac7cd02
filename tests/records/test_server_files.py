"""Files as Tygem and the WTHOR base write them."""


def test_a_wthor_base_holds_the_games_of_its_pgn(records, read):
    base, text = (read((records / f"other/WTH_1977.{end}").read_bytes()) for end in ("wtb", "pgn"))
    assert len(base) == 12
    for one, other in zip(base, text, strict=True):
        assert (one.history, one.outcome) == (other.history, other.outcome)
        assert one.info["result"] == other.info["result"]


def test_a_tygem_game(records, read, write):
    (match,) = read((records / "other/test.gib").read_bytes())
    moves = [step.text for step in match.history]
    assert (len(moves), moves[:3], moves[-1]) == (232, ["q16", "d4", "r4"], "g13")
    assert (match.info["names"], match.info["result"]["text"]) == (["kim", "wildsim1"], "W+T")
    assert match.rules.options["komi"] == 6.5
    assert read(write("sgf", [match]))[0].view(0) == match.view(0)
