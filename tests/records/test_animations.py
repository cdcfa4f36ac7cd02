"""A GIF is put together from parts, and must still look like the scenes' own pictures."""

import io
import random

import pytest
from attrs import evolve
from PIL import Image, ImageChops, ImageFilter

import pegbox
from pegbox import formats
from pegbox_formats.pictures.painter import Painter, height_of
from pegbox_formats.pictures.raster import rasteriser


def played(game, steps):
    match, chance = pegbox.Match(pegbox.load(game), seed=1), random.Random(1)
    while not match.outcome and len(match.history) < steps:
        match.play(chance.choice(match.legal()))
    return match


def assert_alike(frame, still):
    box = (0, 0, still.width, still.height - 2)
    one, other = (picture.convert("RGB").crop(box) for picture in (frame, still))
    difference = ImageChops.difference(*(p.filter(ImageFilter.BoxBlur(3)) for p in (one, other)))
    assert difference.convert("L").getextrema()[1] < 40


@pytest.mark.parametrize(("game", "steps"), [("gaya", 100), ("leapfrog", 3), ("morris", 24)])
def test_the_last_frame_is_the_last_position(write, game, steps):
    match = played(game, steps)
    animation = Image.open(io.BytesIO(write("gif", [match])))
    animation.seek(len(match.history))
    with rasteriser() as to_png:
        still = Image.open(io.BytesIO(to_png(match.view(None).scene().svg(), animation.width)))
    assert_alike(animation, still)


def test_trays_and_an_authors_art_are_painted_as_they_are_drawn():
    shine = '<linearGradient id="a"><stop stop-color="currentColor"/></linearGradient>'
    art = f'<svg viewBox="0 0 2 2">{shine}<path d="M0 0H2L0 2Z" fill="url(#a)"/></svg>'
    scene = evolve(
        pegbox.Scene.of_board(pegbox.grid(3)),
        seats=("ann", "bo"),
        pieces=(pegbox.Piece("a1", "red", art="man"),),
        trays=(pegbox.Tray(0, "hand", ["QS", pegbox.Piece.die(5)]), pegbox.Tray(1, "hand", (), 9)),
        art={"man": art, "board": art},
    )
    with rasteriser() as to_png:
        frame = Painter(to_png, height_of(scene.svg())).paint(scene.svg())
        assert_alike(frame, Image.open(io.BytesIO(to_png(scene.svg(), frame.width))))


def test_a_long_game_has_an_estimate_and_one_past_the_limit_is_refused(monkeypatch):
    (gif,) = (form for form in formats.installed() if form.name == "gif")
    match = played("halma", 60)
    assert gif.seconds(match) > 0
    monkeypatch.setattr("pegbox_formats.pictures.MOST_FRAMES", 59)
    with pytest.raises(pegbox.RecordError, match="limit for gif"):
        gif.seconds(match)
