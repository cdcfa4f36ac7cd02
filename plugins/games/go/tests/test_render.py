from pegbox import Match
from pegbox_go import game


def test_the_count_highlights_what_has_changed_since_you_accepted():
    match = Match(game.load(), setup="black=a1,a2,e5 white=j9,b1 turn=black")

    def highlighted(seat, moves):
        for move in moves.split():
            match.play(move)
        return {mark.cell for mark in match.view(seat).scene().marks if mark.kind == "highlight"}

    assert highlighted(0, "pass pass") == set()
    assert highlighted(1, "dead:j9 accept") == {"j9"}
    assert highlighted(0, "dead:a1 dead:e5 dead:e5 accept") == {"a1", "a2"}
    assert highlighted(1, "dead:a2 accept") == {"a1", "a2"}  # alive again
    assert highlighted(1, "accept") == set()
