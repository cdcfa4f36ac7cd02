"""Install distributions of this repository, with what their tests need.

pegbox is on no index, so each distribution that another one names is taken from its folder.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip")
BOX = [ROOT / "core", *(file.parent for file in ROOT.glob("plugins/*/*/pyproject.toml"))]
EXAMPLES = [file.parent for file in ROOT.glob("examples/*/pyproject.toml")]
FOLDERS = {f"pegbox-{folder.name}": folder for folder in BOX + EXAMPLES}


def settings(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


def group(folder: Path, name: str) -> list[str]:
    return list(settings(folder).get("dependency-groups", {}).get(name, []))


def resolve(wanted: list[str]) -> tuple[dict[str, set[str]], list[str]]:
    """Split requirements into our distributions with their extras, and everything else."""
    ours: dict[str, set[str]] = {}
    others = []
    while wanted:
        requirement = wanted.pop()
        found = re.match(r"([\w.-]+)(?:\[(.*?)\])?", requirement)
        if found is None or found[1] not in FOLDERS:
            others.append(requirement)
            continue
        if found[1] not in ours:
            needs = settings(FOLDERS[found[1]])["project"]["dependencies"]
            wanted += [need for need in needs if need.startswith("pegbox-")]
        ours.setdefault(found[1], set()).update(re.findall(r"[\w-]+", found[2] or ""))
    return ours, others


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="by default all but the examples")
    parser.add_argument("--examples", action="store_true", help="add every example's folder")
    parser.add_argument("--editable", action="store_true", help="run the code in this checkout")
    arguments = parser.parse_args()

    folders = (arguments.folders or BOX) + (EXAMPLES if arguments.examples else [])
    wanted = [f"pegbox-{folder.name}" for folder in folders]
    if unknown := set(wanted) - set(FOLDERS):
        parser.error(f"there is no {min(unknown)}; choose from {', '.join(sorted(FOLDERS))}")
    wanted += [need for name in wanted for need in group(FOLDERS[name], "test")]
    for name in ["runner"] if arguments.folders else ["runner", "test", "lint"]:
        wanted += group(ROOT, name)

    ours, others = resolve(wanted)
    uv = shutil.which("uv")  # many times faster than pip
    command = [uv, "pip", "install", "--python", sys.executable] if uv else [*PIP, "install"]
    command += ["--quiet", *others]
    for name, extras in ours.items():
        command += ["--reinstall-package", name] if uv else []  # or it reuses an earlier build
        command += ["--editable"] if arguments.editable else []
        command.append(f"{FOLDERS[name]}[{','.join(extras)}]" if extras else str(FOLDERS[name]))
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
