import json

import pytest

import pegbox
from pegbox import formats

TWO_GAMES = b"""(;GM[1]SZ[9]PB[Owl]PW[<b>Fox</b>]RE[B+R];B[ee]C[The middle.](;W[cc])(;W[gg]))
(;GM[1]SZ[9];B[ee];W[ee])"""


def test_a_download_opens_as_the_same_match(api):
    table = api.start("leapfrog", names=["Owl", "Fox"]).play("xd4")
    download = table.ask(0, "/file")
    assert download.headers["content-disposition"].endswith('.json"')
    assert pegbox.Match.from_record(download.json()).view(0).pieces == table.view()["pieces"]
    copy = api.sit(api.post("files/open", content=download.content).json())
    assert copy.view(1) | {"id": 0, "revision": 0} == table.view(1) | {"id": 0, "revision": 0}


def test_each_game_is_offered_the_formats_that_hold_it(api):
    formats = {form["name"]: form["games"] for form in api.get("server").json()["formats"]}
    assert formats["json"] == []
    assert "go" in formats["sgf"]
    assert b";B[ee]" in api.start("go").play("e5").ask(0, "/file", format="sgf").content
    refused = api.start("leapfrog").ask(0, "/file", format="sgf")
    assert "the format must be one of json" in refused.json()["detail"]


def test_a_download_says_what_it_drops(api):
    table = api.sit(api.post("files/open", content=b"(;GM[4]SZ[9];B[ee]C[Good.])").json())
    dropped = json.loads(table.ask(0, "/file", format="psq").headers["pegbox-dropped"])
    assert any("comment" in note for note in dropped)


def test_a_collection_lists_its_games_and_its_faults(api):
    good, bad = api.post("files/contents", content=TWO_GAMES).json()["games"]
    assert (good["game"], good["names"]) == ("go", ["Owl", "<b>Fox</b>"])
    assert "game 2" in bad["error"]
    for number, words in [(2, "game 2"), (3, "has no game 3"), (501, "only the first 500")]:
        answer = api.post("files/open", content=TWO_GAMES, params={"number": number})
        assert words in answer.json()["detail"]


def test_an_opened_record_says_what_was_left_out_and_keeps_its_comments(api):
    opened = api.post("files/open", content=TWO_GAMES).json()
    assert any("variation" in note for note in opened["dropped"])
    assert api.sit(opened).view(step=1)["remarks"] == ["The middle."]


@pytest.mark.parametrize("players", [["gtp:true", "easy"], [{}, "easy"], ["nobody", "easy", 3]])
def test_a_file_seats_only_bots_that_are_on_offer(api, players):
    record = pegbox.Match(pegbox.load("gomoku")).to_record()
    record["info"] = {"players": players, "names": [7, "B\x1b[2Jen"], "comments": 1, "result": []}
    table = api.sit(api.post("files/open", content=json.dumps(record)).json())
    seated = [(each["player"], each["name"]) for each in table.view(0)["players"]]
    assert seated == [("human", ""), ("easy", "B[2Jen")]


@pytest.mark.parametrize("data", [b"", b"\x00\xff", b'{"format": "pegbox"', b"/etc/passwd"])
def test_a_file_that_is_no_record_is_refused(api, data):
    answer = api.post("files/open", content=data)
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("the file: ")


def test_a_file_is_read_in_its_likeliest_encoding_or_the_one_named(api):
    def names(data, **query):
        return api.post("files/contents", content=data, params=query).json()["games"][0]["names"]

    greek = "(;PB[Παύλος])".encode("cp1253")
    assert names("(;PB[山田]PW[鈴木])".encode("cp932")) == ["山田", "鈴木"]
    assert names(greek, encoding="cp1253") == ["Παύλος", ""]
    table = api.sit(api.post("files/open", content=greek, params={"encoding": "cp1253"}).json())
    assert table.view(0)["players"][0]["name"] == "Παύλος"
    assert api.post("files/open", content=greek, params={"encoding": "idna"}).status_code == 422


def test_a_binary_file_opens(api):
    header, game = bytes([20, 7, 5, 22, 1, *bytes(7), 8, 0, 0, 0]), bytes([*bytes(8), 56, 64])
    table = api.sit(api.post("files/open", content=header + game + bytes(58)).json())
    assert [step["text"] for step in table.view()["history"]] == ["f5", "d6"]


def test_a_file_that_would_take_too_long_is_refused_at_once(api, monkeypatch):
    slow = formats.Format(name="slow", suffixes=(".s",), write=pytest.fail, seconds=lambda _: 31)
    monkeypatch.setattr(formats, "installed", lambda: [slow])
    answer = api.start("go").ask(0, "/file", format="slow")
    assert (answer.status_code, "too long" in answer.json()["detail"]) == (422, True)


def test_a_record_with_a_result_is_a_finished_game(serve):
    api, record = serve(client_unfinished_matches=1), b"(;GM[1]SZ[9]DT[1846-09-11]RE[W+T];B[ee])"
    [listed] = api.post("files/contents", content=record).json()["games"]
    assert (listed["date"], listed["result"]) == ("1846-09-11", "W+T")
    table = api.sit(api.post("files/open", content=record).json())
    view = table.view(1)
    assert (view["study"], view["turn"], view["legal"]) == (True, None, [])
    assert view["outcome"]["reason"] == "the record's result is W+T"
    assert view["outcome"]["winners"] == [1]
    assert table.view(0, step=0)["outcome"] is None
    assert "the game is over" in table.move(1, "a1", 1).json()["detail"]
    assert table.ask(1, "/resign", "POST").status_code == 422
    [summary] = api.get("matches").json()
    assert (summary["study"], summary["turn"]) == (True, None)
    assert api.start().view()["study"] is False  # and so there was room for it


def test_a_finished_game_with_secrets_is_a_study_too(api):
    table = api.start("gaya")
    table.ask(0, "/resign", "POST")
    opened = api.sit(api.post("files/open", content=table.ask(0, "/file").content).json())
    assert opened.view()["study"] is True


def test_a_record_can_be_played_on_from_before_its_end(api):
    table = api.sit(api.post("files/open", content=b"(;GM[1]SZ[9]RE[B+3];B[ee])").json())
    table.undo(0)
    table.undo(1)
    assert table.play("a1").view()["outcome"] is None


def test_the_same_key_opens_a_file_once(api):
    how = {"content": TWO_GAMES, "headers": {"pegbox-key": "sixteen-letters!"}}
    assert api.post("files/open", **how).json() == api.post("files/open", **how).json()
