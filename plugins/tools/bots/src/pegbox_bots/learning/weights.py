"""The file that holds a model: see docs/self-play.md for its format."""

import json
import logging
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import attrs
import numpy as np
from attrs import field, frozen

from pegbox import OptionError, RecordError, Rules
from pegbox.formats import read_file, write_file
from pegbox_bots.learning.design import Design
from pegbox_bots.learning.encoding import Encoding
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.learning.model import Floats, Model
from pegbox_bots.learning.subject import Subject, check_learnable

MAGIC = b"pegbox weights "
VERSION = 1

_LONGEST_HEADER = 1 << 20
_WANTED_BYTES = 1_000_000
_FINEST_TABLES, _COARSEST_TABLES, _NETWORK = 256, 16, 2048  # steps between 0 and 1


@frozen
class Effort:
    """The training behind a model. The same seed and count of games give it again."""

    seed: int
    games: int = 0
    steps: int = 0
    finished: int = 0
    rounds: int = 0
    seconds: float = 0.0


@frozen
class Header:
    """What a file says about its weights.

    Attributes:
        scales: for the tables, the inputs and the heads, what a weight of 1 is stored as in 16
            bits. Without any, the weights are exact.
    """

    subject: Subject
    effort: Effort
    design: Design
    scales: tuple[int, ...] = ()


@frozen
class WeightsFile:
    """A file that is whole. Its errors are `RecordError`s that name it."""

    path: Path
    header: Header = field(eq=False)
    _packed: bytes = field(eq=False, repr=False)
    _digest: bytes  # so that bots share a file's searches for as long as it stays the same

    @staticmethod
    def read(path: Path) -> "WeightsFile":
        data = read_file(path)
        if not data.startswith(MAGIC):
            raise RecordError(f"{path}: it is not a file of weights, such as `pegbox train` writes")
        version, _, rest = data[len(MAGIC) : -4].partition(b"\n")
        if version.isdigit() and len(version) < 6 and int(version) > VERSION:
            raise RecordError(f"{path}: it has format version {int(version)}; upgrade pegbox")
        if _checksum(data[:-4]) != data[-4:]:
            raise RecordError(f"{path}: it is damaged or cut short; copy or train it again")
        line, _, packed = rest.partition(b"\n")
        try:
            header = _typed(Header, json.loads(line[:_LONGEST_HEADER]))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise RecordError(f"{path}: its header is damaged") from None
        return WeightsFile(path, header, packed, data[-4:])

    def learned_for(self, rules: Rules[Any]) -> Learned:
        """Its weights, if they are for these rules."""
        subject = self.header.subject
        if difference := subject.other_options(rules):
            raise RecordError(f"{self.path}: {difference}")
        try:
            check_learnable(rules)
            if Subject.of(rules).signature != subject.signature:
                raise OptionError(f"{rules.id} has other cells, seats or pieces here")
            encoding = Encoding(rules, self.header.design)
        except OptionError as error:
            raise RecordError(f"{self.path}: {error}; train it again") from None
        try:
            model = _unpacked(self._packed, self.header.scales, Model.blank(encoding))
        except (ValueError, zlib.error):
            raise RecordError(f"{self.path}: its weights do not fit its header") from None
        return Learned(encoding, model)


def shipped_for(rules: Rules[Any], paths: Sequence[Path]) -> Learned | None:
    """The first of a game's files that is for these options. A bad one is logged and left out."""
    for path in paths:
        try:
            file = WeightsFile.read(path)
            if file.header.subject.other_options(rules) is None:
                return file.learned_for(rules)
        except RecordError as error:
            logging.getLogger("pegbox").warning("%s plays without %s", rules.id, error)
    return None


def write_exactly(path: Path, header: Header, model: Model) -> None:
    """Write a large file from which training can go on."""
    _write(path, header, zlib.compress(b"".join(map(_bytes_of, model.parts)), level=0))


def write_rounded(path: Path, header: Header, model: Model) -> None:
    """Write a small file to play with. Its tables are as fine as fit into about a megabyte."""
    scales = (_FINEST_TABLES, _NETWORK, _NETWORK)
    while len(packed := _rounded(model, scales)) > _WANTED_BYTES and scales[0] > _COARSEST_TABLES:
        scales = (scales[0] // 2, *scales[1:])
    effort = attrs.evolve(header.effort, seconds=0.0)  # or no two runs would write the same bytes
    _write(path, attrs.evolve(header, effort=effort, scales=scales), packed)


def _write(path: Path, header: Header, packed: bytes) -> None:
    line = json.dumps(attrs.asdict(header), separators=(",", ":")).encode()
    data = b"%s%d\n%s\n%s" % (MAGIC, VERSION, line, packed)
    write_file(path, data + _checksum(data))


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "little")


def _bytes_of(part: Floats) -> bytes:
    return part.astype("<f4").tobytes()


def _rounded(model: Model, scales: tuple[int, ...]) -> bytes:
    """Small numbers of either sign get a high byte of 0, and all high bytes come last."""
    scaled = [part.ravel() * scale for part, scale in zip(model.parts, scales, strict=True)]
    whole = np.concatenate(scaled).round().clip(-32767, 32767).astype("<i2")
    folded = (whole << 1 ^ whole >> 15).astype("<i2")
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(folded.view("u1").reshape(-1, 2).T.tobytes()) + packer.flush()


def _unpacked(packed: bytes, scales: tuple[int, ...], model: Model) -> Model:
    count = sum(part.size for part in model.parts)
    data = zlib.decompressobj().decompress(packed, 4 * count + 1)
    numbers: Any
    if scales:
        low, high = np.frombuffer(data, "u1").reshape(2, count).astype(np.int32)
        numbers = (high << 7 | low >> 1) ^ -(low & 1)
    else:
        numbers = np.frombuffer(data, "<f4").reshape(count)
    if not (np.isfinite(numbers).all() and all(0 < scale < 1 << 24 for scale in scales)):
        raise ValueError
    for part, scale in zip(model.parts, scales or (1, 1, 1), strict=True):
        part[...], numbers = numbers[: part.size].reshape(part.shape) / scale, numbers[part.size :]
    return model


def _typed(kind: Any, value: Any) -> Any:
    """A value from JSON as the type that it is declared to have."""
    if attrs.has(kind):
        return kind(
            **{name: _typed(part, value[name]) for name, part in get_type_hints(kind).items()}
        )
    if get_origin(kind) is tuple and type(value) is list:
        return tuple(_typed(get_args(kind)[0], item) for item in value)
    if get_origin(kind) is Mapping and type(value) is dict:
        return {key: _typed(get_args(kind)[1], item) for key, item in value.items()}
    if type(value) not in (get_args(kind) or [kind]):
        raise TypeError
    return value
