"""Makes the `pegbox` distribution depend on the core and on every plugin in this repository."""

import os
import tomllib
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Members(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root = Path(self.root).resolve()
        metadata["dependencies"] = []
        extras = metadata["optional-dependencies"] = {}
        for file in [
            root / "core/pyproject.toml",
            *sorted(root.glob("plugins/*/*/pyproject.toml")),
        ]:
            project = tomllib.loads(file.read_text(encoding="utf-8"))["project"]
            # A wheel that leaves this machine cannot point at its folders.
            is_release = os.environ.get("PEGBOX_RELEASE")
            pin = f"=={project['version']}" if is_release else f" @ {file.parent.as_uri()}"
            metadata["dependencies"].append(project["name"] + pin)
            for extra, requirements in project.get("optional-dependencies", {}).items():
                extras.setdefault(extra, []).extend(requirements)
