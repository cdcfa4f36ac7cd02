"""Filling in the template."""

import keyword
import re
import shutil
import unicodedata
from importlib import metadata
from pathlib import Path
from string import Template

from attrs import asdict, frozen

import pegbox
from pegbox import OptionError, PegboxError
from pegbox_kit.projects.wheels import write_wheels

_TEMPLATE = Path(__file__).with_name("template")
_LONGEST_NAME = 40
_IMPORTED = ("Iterator", "Path")  # names that the template's modules use for something else


@frozen
class Names:
    """A game's name in each of the forms that its project needs."""

    id: str
    package: str
    title: str
    rules: str

    @staticmethod
    def of(name: str) -> "Names":
        """The forms of a name such as "Fox and Geese". Raises `OptionError`."""
        letters = unicodedata.normalize("NFKD", name[: 4 * _LONGEST_NAME]).casefold()
        plain = "".join(c for c in letters if not unicodedata.combining(c) and c != "'")
        id = "-".join(re.sub("[-_]", " ", plain).split()).removeprefix("pegbox-")
        if not re.fullmatch("[a-z0-9-]+", id) or len(id) > _LONGEST_NAME:
            raise OptionError(
                f"a game's name takes 1 to {_LONGEST_NAME} Latin letters, digits and hyphens, "
                "such as fox-and-geese"
            )
        words = [word.capitalize() for word in id.split("-")]
        rules = "".join(words)
        if not rules.isidentifier() or keyword.iskeyword(rules) or rules in _IMPORTED:
            rules = f"Game{rules}"
        return Names(id, f"pegbox_{id.replace('-', '_')}", " ".join(words), rules)


def write_project(names: Names, parent: Path) -> Path:
    """Make the folder pegbox-ID, whole or not at all. Raises `PegboxError`."""
    folder = parent / f"pegbox-{names.id}"
    if folder.exists() or folder.is_symlink():
        raise PegboxError(f"{folder} already exists, and is left as it is; choose another name")
    is_installed = any(metadata.distributions(name=folder.name))
    if is_installed or names.id in (game.id for game in pegbox.games()):
        raise OptionError(f"the name {names.id} is taken by an installed plugin; choose another")
    try:
        folder.mkdir()
        try:
            _fill(folder, names)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise PegboxError(f"{folder}: cannot write it: {error.strerror}") from None
    return folder


def _fill(folder: Path, names: Names) -> None:
    for source in _TEMPLATE.rglob("*.tmpl"):
        path = source.relative_to(_TEMPLATE).with_suffix("").as_posix()
        target = folder / path.replace("dot-", ".").replace("package", names.package)
        target.parent.mkdir(parents=True, exist_ok=True)
        text = Template(source.read_text(encoding="utf-8")).substitute(asdict(names))
        target.write_text(text, encoding="utf-8")
    write_wheels(folder)
