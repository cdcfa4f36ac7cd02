"""Wheels of the installed pegbox, so that a project's tests need no index to find it.

They are packed from the files in use, which works however pegbox was installed.
"""

import hashlib
import re
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_TOOLS = ("bots", "cli", "kit", "process")  # the kit, and all that it needs beside the core
_PACKAGES = {"pegbox-core": "pegbox"} | {f"pegbox-{tool}": f"pegbox_{tool}" for tool in _TOOLS}
_WHEEL = b"Wheel-Version: 1.0\nGenerator: pegbox-kit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_OLD_WHEEL = re.compile(rf"pegbox_(core|{'|'.join(_TOOLS)})-.*\.whl")


def write_wheels(project: Path) -> None:
    """Fill the project's `vendor` folder with the wheels and a list of them."""
    folder = project / "vendor"
    folder.mkdir(exist_ok=True)
    names = [_pack(name, package, folder) for name, package in sorted(_PACKAGES.items())]
    lines = "".join(f"./vendor/{name}\n" for name in names)
    (folder / "requirements.txt").write_text(lines, encoding="utf-8")
    for old in list(folder.iterdir()):
        if _OLD_WHEEL.fullmatch(old.name) and old.name not in names:
            old.unlink()


def _pack(name: str, package: str, folder: Path) -> str:
    distribution = metadata.distribution(name)
    stem = f"{name.replace('-', '_')}-{distribution.version}"
    info = f"{stem}.dist-info"
    files = dict(_files(Path(str(resources.files(package)))))
    for part in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := distribution.read_text(part):
            files[f"{info}/{part}"] = text.encode()
    files[f"{info}/WHEEL"] = _WHEEL
    record = "".join(f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for path, data in files.items():
            entry = ZipInfo(path)  # with a fixed date, so the same code gives the same bytes
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return wheel.name


def _files(package: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(package.rglob("*")):
        relative = path.relative_to(package.parent)
        if path.is_file() and "__pycache__" not in relative.parts:
            yield relative.as_posix(), path.read_bytes()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
