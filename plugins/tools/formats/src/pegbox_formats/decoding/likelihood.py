"""How likely each encoding is for some bytes.

chardet knows which characters each language uses most, but two names are too little for it. So a
reading also loses for each odd character, and gains for each that records are full of.
"""

import math
import re

from pegbox_formats.decoding.charsets import CHARSETS

_MOST_WORDS, _LONGEST_SAMPLE = 100, 2000
_MOST_EVIDENCE = 16  # in pairs of bytes
_LEAST_CONFIDENCE = 0.003
_ODD, _DAMAGED, _FAMILIAR = -5.0, -15.0, 4.0  # for a text of nothing but such characters

_CONTEXT = 4  # letters of ASCII on each side
_LETTERS = rb"[A-Za-z]{0,%d}+" % _CONTEXT
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")  # found many times as fast as a word
# A byte above ASCII may be the first half of a character, so the next one belongs to the word.
_WORD = re.compile(rb"%s(?:[\x80-\xff]++.?%s)++" % (_LETTERS, _LETTERS), re.DOTALL)


def scores(data: bytes) -> dict[str, float]:
    """A score for each codec of `CHARSETS`. A lead of 1 is worth little, and one of 5 is sure."""
    import chardet  # slow to import, and most files are in UTF-8

    sample = _sample(data)
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[charset.model for charset in CHARSETS.values()],
    )
    confidence = {guess["encoding"]: guess["confidence"] for guess in guesses}
    pairs = max(sum(byte > 0x7F for byte in sample) / 2, 1)
    found = {}
    for codec, charset in CHARSETS.items():
        text = sample.decode(codec, "replace")
        points = _ODD * charset.count_odd(text) + _DAMAGED * text.count("\N{REPLACEMENT CHARACTER}")
        points += _FAMILIAR * sum(map(charset.familiar.__contains__, text))
        fit = math.log(confidence.get(charset.model, 0) + _LEAST_CONFIDENCE) + points / pairs
        found[codec] = fit * math.sqrt(min(pairs, _MOST_EVIDENCE)) - charset.handicap
    return found


def _sample(data: bytes) -> bytes:
    """The first words that are not ASCII, each once."""
    words: list[bytes] = []
    position = 0
    while len(words) < _MOST_WORDS and (high := _HIGH_BYTE.search(data, position)):
        word = _WORD.search(data, max(high.start() - _CONTEXT, position))
        assert word is not None
        words.append(word[0])
        position = word.end()
    sample = b" ".join(dict.fromkeys(words))
    if len(sample) > _LONGEST_SAMPLE:  # cut at a space if there is one, and not in a character
        return sample[:_LONGEST_SAMPLE].rpartition(b" ")[0] or sample[:_LONGEST_SAMPLE]
    return sample
