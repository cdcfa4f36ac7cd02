"""Which stones are dead at the end of real games, beside what their source says."""

import pegbox
from pegbox import formats


def marked_by_a_bot(path):
    match = next(formats.read(path.read_bytes(), path.name))
    bot = pegbox.bot("easy", seconds=0.001)  # neither the level nor the time matters
    while "accept" not in match.legal():
        match.play("pass")
    while (move := bot.choose(match.view(match.turn))) != "accept":
        match.play(move)
    return set(match.rules.board.names(match.state.count.dead))


def test_the_bots_judge_all_but_one_of_27_hard_endings(records, answers):
    right = []
    for answer in answers("go-dead"):
        marked = marked_by_a_bot(records / "go-dead" / answer["file"])
        if marked.issuperset(answer["dead"]) and marked.isdisjoint(answer["alive"]):
            right.append(answer["file"])
    assert len(right) >= 26
    assert "seki_64848549.sgf" in right
