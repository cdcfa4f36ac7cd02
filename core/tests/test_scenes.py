import json

import pytest

from pegbox import Mark, Match, Piece, RulesError, Scene, Zone, grid


def labels(scene):
    return {spot.name: spot.label for spot in scene.cells}


def test_a_game_without_a_renderer_shows_its_pieces_and_the_last_move(shuffle, played):
    scene = played(shuffle(), "a1-a2").view(1).scene()
    assert set(scene.pieces) == {Piece("a2", "player 1"), Piece("b1", "player 2")}
    assert (scene.path, scene.marks) == (("a1", "a2"), (Mark("a2", "last"),))
    assert json.loads(json.dumps(scene.as_dict()))["prompt"] == "Player 2 to move."


def test_every_cell_has_a_spoken_label(noughts, played):
    view = played(noughts, "a1").view(0)
    scene = Scene.of(view, zones=[Zone(["b1"], "red")], marks=[Mark("c1", "territory", "black")])
    assert labels(scene)["a1"] == "a1, black, last move"
    assert labels(scene)["b1"] == "b1, empty, red zone"
    assert labels(scene)["c1"] == "c1, empty, black territory"


def test_only_the_seat_to_move_is_told_its_task(noughts):
    prompts = [Scene.of(Match(noughts).view(seat), prompt="place").prompt for seat in (0, 1)]
    assert prompts == ["Black to move: place.", "Black to move."]


def test_the_prompt_tells_how_the_game_ended(noughts, dice, played):
    assert Scene.of(played(noughts, "a1 b1 a2 b2 a3").view(1)).prompt == "Black wins: a row."
    match = Match(dice)
    match.resign()
    assert Scene.of(match.view(0)).prompt == "East and west win: north has given up."


def test_without_the_aid_backs_are_neither_drawn_nor_spoken(noughts):
    scene = Scene.of(Match(noughts).view(0), pieces=[Piece("a1", "red", back="blue")])
    assert labels(scene)["a1"] == "a1, red, blue behind"
    assert "blue" not in json.dumps(scene.without_aid().as_dict())


def test_a_grid_prints_no_diagonals():
    assert len(Scene.of_board(grid(3, diagonals=True)).lines) == 12


def test_mirroring_moves_cells_and_coordinates_together():
    scene = Scene.of_board(grid(3), mirrored=True)
    assert {spot.x for spot in scene.cells if spot.name[0] == "a"} == {2}
    assert [x for text, x, _ in scene.labels if text == "a"] == [2]


def test_a_piece_off_the_board_is_the_authors_mistake(noughts):
    with pytest.raises(RulesError, match="'z9'"):
        Scene.of(Match(noughts).view(0), pieces=[Piece("z9", "red")])
