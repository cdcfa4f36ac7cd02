"""An author's art can draw, and can do nothing else."""

import json
import random
import re
from xml.etree import ElementTree

import pytest
from attrs import evolve

from pegbox import Piece, RulesError, Scene, Tray, grid
from pegbox.svg import icon, parts

DOT = '<circle r="7.25"/>'
LINKS = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SAFE_ELEMENTS = {"svg", "g", "defs", "circle", "rect", "text", "linearGradient", "stop"}
ACTIVE = [
    "<script>evil()</script>",
    '<script href="evil.js"/>',
    '<x:script xmlns:x="http://www.w3.org/2000/svg">evil()</x:script>',
    '<script xmlns="http://www.w3.org/1999/xhtml">evil()</script>',
    '<rect onclick="evil()" ONLOAD="evil()" xlink:onload="evil()"/>',
    '<a href="javascript:evil()"><rect/></a>',
    '<a xlink:href="evil.html" target="evil"><rect/></a>',
    '<image href="evil.png"/>',
    '<image xlink:href="data:image/svg+xml,evil"/>',
    '<use href="evil.svg#a"/>',
    '<use xlink:href="data:image/svg+xml,evil#a"/>',
    '<script id="a">evil()</script><use href="#a"/>',
    '<foreignObject><iframe src="evil.html"/></foreignObject>',
    '<style>@import "evil.css"; @import url(evil.css);</style>',
    "<style>circle { fill: url(evil.svg#a); background: url(evil.png) }</style>",
    "<style>@font-face { font-family: evil; src: url(evil.ttf) }</style>",
    '<rect style="fill: url(evil.svg#a); behavior: url(evil); position: evil"/>',
    '<rect fill="url(evil.svg#a)" stroke="URL( \'evil\' )" mask="image-set(\'evil\' 1x)"/>',
    r'<rect fill="\75rl(evil)" stroke="u&#114;l(evil)" clip-path="rgb(url(evil))"/>',
    '<rect fill="url(#evil)" filter="url(evil)" cursor="url(evil)" marker-end="url(evil)"/>',
    '<rect fill="red&quot; onload=&quot;evil()"/>',
    '<rect id="evil" class="evil" tabindex="0" data-cell="evil" xml:base="evil"/>',
    '<rect><set attributeName="onclick" to="evil()"/><animate values="evil"/></rect>',
    '<linearGradient id="a" href="evil.svg#a"/>',
    '<filter><feImage href="evil.png"/></filter>',
    '<text><textPath href="evil.svg#a"/><tref href="evil"/></text>',
    '<?xml-stylesheet href="evil.css"?>',
    "<!-- --><!-- <script>evil()</script> -->",
    "<title>evil</title><desc><script>evil()</script></desc><metadata>evil</metadata>",
    "<![CDATA[<script>evil()</script>]]>",
]


def art(body, head='viewBox="0 0 20 20"'):
    return f"<svg {LINKS} {head}>{body}</svg>"


def scene_with(text):
    """It has the art as a piece, a card, the cards' back and the board."""
    pieces = (Piece("a1", "red", kind="king", art="king"),)
    trays = (Tray(None, "pile", [evolve(Piece.card("QS"), art="king")], hidden=1),)
    drawings = dict.fromkeys(["king", "back", "board"], text)
    return evolve(Scene.of_board(grid(2)), pieces=pieces, trays=trays, art=drawings)


def cleaned(text):
    drawing = parts(scene_with(text))
    return ElementTree.fromstring(drawing["art"][drawing["pieces"][0][0]].replace("\0", "own-"))


@pytest.mark.parametrize("body", ACTIVE)
def test_nothing_active_reaches_a_file_a_page_or_an_icon(body):
    scene = scene_with(text := art(DOT + body, 'viewBox="0 0 20 20" onload="evil()"'))
    for shown in (scene.svg(), json.dumps(parts(scene)), icon(scene.pieces[0], art=scene.art)):
        assert "evil" not in shown
        assert "7.25" in shown
    assert "evil" not in json.dumps(scene.as_dict())
    assert {part.tag for part in cleaned(text).iter()} <= SAFE_ELEMENTS


def test_damaged_art_is_refused_or_stays_inert():
    chance, shown = random.Random(1), 0
    for _ in range(400):
        letters = list(art(DOT + "".join(chance.sample(ACTIVE, 2))))
        letters[chance.randrange(len(LINKS), len(letters))] = chance.choice(["", *"<>\"'&(#;\\ \0"])
        try:
            root = cleaned("".join(letters))
        except RulesError:
            continue
        shown += 1
        assert {part.tag for part in root.iter()} <= SAFE_ELEMENTS
        for name, value in (pair for part in root.iter() for pair in part.items()):
            assert not re.match("(?i)on|style|class", name)
            assert not re.search(r"(?i)[:/\\]|url\((?!#own-)", value)
    assert shown > 50


def test_words_in_art_stay_words():
    root = cleaned(art("<text>&lt;script&gt;<tspan>&amp;</tspan>x</text>"))
    assert "".join(root.itertext()) == "<script>&x"


def test_what_drawing_programs_save_keeps_its_look():
    prologue = (
        '\ufeff\n<?xml version="1.0" encoding="UTF-16"?>\r\n<!DOCTYPE svg PUBLIC "a" "b.dtd">'
    )
    body = """
        <style>.st0, .other { fill: #123456 } rect { stroke: blue }</style>
        <defs>
          <linearGradient id="stops"><stop style="stop-color:rgb(1, 2, 3)"/></linearGradient>
          <linearGradient id="shine" xlink:href="#stops"/>
          <symbol id="pip" viewBox="0 0 2 2"><ellipse rx="1" ry="2"/></symbol>
        </defs>
        <rect class="st0" fill="red" width="5" height="5"/>
        <path d="M0 0
                 L1e1-2z" style="fill:url(#shine);stroke-width:2px" transform="rotate(45)"/>
        <use xlink:href="#pip" x="3" width="4" height="4"/>
    """
    root = cleaned(prologue + art(body, 'width="45px" height="30" style="opacity:.5"'))
    stops, shine = root.findall(".//linearGradient")
    assert (root.get("viewBox"), root[0].get("opacity")) == ("0 0 45 30", ".5")
    assert root.find(".//rect").attrib.items() >= {("fill", "#123456"), ("stroke", "blue")}
    assert root.find(".//path").attrib == {
        "d": "M0 0 L1e1-2z",
        "fill": f"url(#{shine.get('id')})",
        "stroke-width": "2px",
        "transform": "rotate(45)",
    }
    assert (shine.get("href"), stops[0].get("stop-color")) == (
        f"#{stops.get('id')}",
        "rgb(1, 2, 3)",
    )
    assert root.find(".//g[@transform='translate(3 0)']/svg[@width='4']/ellipse") is not None


def test_each_owner_has_its_own_paint_and_its_own_ids():
    shade = '<linearGradient id="a"><stop stop-color="currentColor"/></linearGradient>'
    pieces = (Piece("a1", "red", art="man"), Piece("b1", "blue", art="man"))
    scene = evolve(Scene.of_board(grid(2)), pieces=pieces, art={"man": art(shade + DOT)})
    ids = re.findall(r' id="([^"]+)"', scene.svg())
    assert len(ids) == len(set(ids))
    assert re.findall(r' color="([^"]+)"', scene.svg()) == ["#cc2b27", "#1c62c2"]


COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(12))
REFUSED = {
    "200,000 characters": art(DOT + " " * 200_000),
    "3,000 elements": art(DOT * 3001),
    "too large": art(f'<g id="g0">{DOT}</g>{COPIES}'),
    "too large, or": art(f"<style>g {{ fill: {'a' * 9999} }}</style>{DOT}" + "<g/>" * 99),
    "uses itself": art(f'<g id="a">{DOT}<use href="#a"/></g>'),
    "30 deep": art("<g>" * 20_000 + "</g>" * 20_000),
    "entities": '<!DOCTYPE svg [<!ENTITY a SYSTEM "art.txt">]>' + art("<text>&a;</text>"),
    "entities or": '<!DOCTYPE svg [<!ATTLIST circle onload CDATA "evil()">]>' + art(DOT),
    "line 1": art("<circle>"),
    "no element found": "",
    "not well-formed": "\x89PNG",
    "surrogates": art("\ud800"),
    "begin with <svg>": "<html/>",
    "needs a size": art(DOT, ""),
    "such as viewBox": art(DOT, 'viewBox="0 0 0 nan"'),
    "images are left out": art('<image href="king.png"/>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_art_is_refused_with_its_name_and_the_cause_before_it_is_needed(cause):
    scene = evolve(Scene.of_board(grid(2)), art={"king": REFUSED[cause]})
    for draw in (Scene.svg, parts):
        with pytest.raises(RulesError, match=f"^the art 'king' cannot be used: .*{cause}") as error:
            draw(scene)
        assert len(str(error.value)) < 150
