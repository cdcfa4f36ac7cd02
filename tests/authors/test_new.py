"""What `pegbox new` writes works untouched, by the commands that it prints."""

import pytest


@pytest.fixture(scope="module")
def project(settled_author):
    lines = settled_author.run("pegbox new 'Quick Four'").splitlines()
    enter, install, *others = (n.partition("#")[0].strip() for n in lines if n.startswith("  "))
    assert others == ["pegbox play quick-four", "pegbox serve", "pegbox check quick-four", "tox"]
    settled_author.run(enter)
    settled_author.run(install[install.rindex("pip install") :])
    return settled_author


def test_it_plays_in_the_terminal(project):
    moves = "a1\na2\nb1\nb2\nc1\nc2\nd1\n"
    output = project.run("pegbox play quick-four --players human,human", moves)
    assert "Red wins: four in a row." in output


def test_it_plays_on_the_web(project, play_on_the_web):
    with project.serving() as api:
        assert "<p>Two players take turns" in api.get("games/quick-four").json()["page"]
        assert play_on_the_web(api, "quick-four")["outcome"]["reason"] == "four in a row"


def test_its_tests_pass_in_tox_with_its_own_copy_of_pegbox(project):
    assert "11 passed, 5 skipped" in project.run("tox -- --pegbox-games 2")
    [origin] = project.folder.glob(".tox/py/**/pegbox_core-*.dist-info/direct_url.json")
    assert "/vendor/pegbox_core-" in origin.read_text()
