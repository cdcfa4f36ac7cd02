"""Lessons in `pegbox rules`."""

import attrs

import pegbox


def test_a_lesson_is_three_diagrams_side_by_side(run):
    page = run("rules", "gomoku").stdout
    lines = page.partition("Lesson 1: Five in a row\n")[2].partition("Lesson 2")[0].splitlines()
    assert lines[1].split() == ["position", "f4", "result"]
    [row] = (line for line in lines if line.split()[:1] == ["4"])
    assert [diagram.count("X") for diagram in row.split("4 ")[1:]] == [4, 4, 5]
    assert "Five in a row wins the game!" in lines


def test_broken_lessons_do_not_cost_the_rules(run, offer):
    offer(attrs.evolve(pegbox.game("gomoku"), lessons="gone.toml"))
    page = run("rules", "gomoku").stdout
    assert "The lessons cannot be shown: gone.toml: cannot read it" in page
    assert "Options: -o" in page
