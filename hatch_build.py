"""Makes the `pegbox` distribution depend on the core and on every plugin in this repository.

Its extra `more` adds the finished games among the examples: those that have a rules page.
"""

import os
import sysconfig
import tomllib
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


def project_in(folder: Path) -> Any:
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def requirement(folder: Path) -> str:
    project = project_in(folder)
    if os.environ.get("PEGBOX_RELEASE"):  # a wheel that leaves this machine has no folders
        return f"{project['name']}=={project['version']}"
    return f"{project['name']} @ {folder.as_uri()}"


def can_be_installed(plugin: Path) -> bool:
    """llvmlite has no wheel for musl, as on Alpine, and no marker tells that from other Linux."""
    has_musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
    return plugin.name != "native" or not has_musl or bool(os.environ.get("PEGBOX_RELEASE"))


class Members(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root = Path(self.root).resolve()
        plugins = sorted(file.parent for file in root.glob("plugins/*/*/pyproject.toml"))
        more = sorted(page.parents[2] for page in root.glob("examples/*/src/*/rules.md"))
        members = [root / "core", *(folder for folder in plugins if can_be_installed(folder))]
        metadata["dependencies"] = [requirement(folder) for folder in members]
        extras = metadata["optional-dependencies"] = {"more": [requirement(f) for f in more]}
        for folder in members:
            for extra, requirements in project_in(folder).get("optional-dependencies", {}).items():
                extras.setdefault(extra, []).extend(requirements)
