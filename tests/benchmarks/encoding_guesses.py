"""How often the encoding of an SGF file without CA is guessed right, from very little text.

python tests/benchmarks/encoding_guesses.py
"""

import tomllib
from collections import Counter
from pathlib import Path

from pegbox import formats

TEXTS = Path(__file__).parents[2] / "plugins/tools/formats/tests/short_texts.toml"


def files(names, comments):
    """For each amount of text, the two names and the comment of each file."""
    pairs = list(zip(names, [*names[1:], names[0]], strict=True))
    return {
        "one name or comment": [(name, "", "") for name in names] + [("", "", c) for c in comments],
        "two names": [(*pair, "") for pair in pairs],
        "two names and a comment": [(*pair, c) for pair, c in zip(pairs, comments, strict=False)],
    }


def judge(black, white, comment, codec):
    data = f"(;SZ[9]PB[{black}]PW[{white}];B[aa]C[{comment}];W[bb])".encode(codec)
    (match,) = formats.read(data, "file")
    names, comments = match.info.get("names", ["", ""]), match.info.get("comments", {})
    is_right = (*names, comments.get("1", "")) == (black, white, comment)
    return is_right, "notes" in match.info, len(match.history) == 2


def main():
    totals = Counter()
    for language, texts in tomllib.loads(TEXTS.read_text(encoding="utf-8")).items():
        names, comments = (texts["unseen"][key].split(",") for key in ("names", "comments"))
        for codec in texts["encodings"]:
            cells = []
            for amount, cases in files(names, comments).items():
                verdicts = [judge(*case, codec) for case in cases if fits(case, codec)]
                cells.append(f"{amount}: {sum(v[0] for v in verdicts)} of {len(verdicts)}")
                for is_right, is_noted, is_whole in verdicts:
                    totals["right" if is_right else "wrong", "noted" if is_noted else "silent"] += 1
                    totals["moves", "lost"] += not is_whole
            print(f"{language}, {codec}", *cells, sep=" | ")
    for words, count in sorted(totals.items()):
        print(*words, count)


def fits(case, codec):
    return "".join(case).encode(codec, "ignore").decode(codec) == "".join(case)


if __name__ == "__main__":
    main()
