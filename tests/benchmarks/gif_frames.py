"""The CPU time for a frame of a GIF, beside that for drawing the frame's whole picture.

python tests/benchmarks/gif_frames.py
"""

import random
import time

import pegbox
from pegbox import formats
from pegbox_formats.pictures.painter import WIDTH
from pegbox_formats.pictures.raster import rasteriser

STEPS = 200
GAMES = {"go": {"size": 19}, "chinese-checkers": {}}


def seconds(job, *arguments):
    start = time.process_time()
    result = job(*arguments)
    return time.process_time() - start, result


def main():
    (gif,) = (form for form in formats.installed() if form.name == "gif")
    for game, options in GAMES.items():
        match, chance = pegbox.Match(pegbox.load(game, **options), 0), random.Random(0)
        while len(match.history) < STEPS:
            match.play(chance.choice([move for move in match.legal() if move != "pass"]))
        total, written = seconds(gif.write, [match])
        with rasteriser() as to_png:
            drawings = [match.view(None, step).scene().svg() for step in range(0, STEPS, 40)]
            whole = sum(seconds(to_png, drawing, WIDTH)[0] for drawing in drawings) / len(drawings)
        frame = total / (STEPS + 1)
        print(
            f"{game}: {total:.1f} s, {len(written.data) / 1e6:.1f} MB, "
            f"{frame * 1000:.0f} ms a frame, {whole / frame:.0f} times as fast as drawing it whole"
        )


if __name__ == "__main__":
    main()
