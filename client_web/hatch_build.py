"""Bundles the web client into the wheel and the sdist, so that installing them needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        is_sdist = (root / "PKG-INFO").exists()
        if is_sdist and (root / "server" / "tilerace" / "web" / "index.html").exists():
            return
        npm = shutil.which("npm")
        if npm is None or shutil.which("node") is None:
            raise SystemExit(
                "Building tilerace needs Node 18 or later, with npm, to bundle its web client. "
                "Install them and try again. A built wheel or sdist needs neither."
            )
        client = root / "client_web"
        if not (client / "node_modules" / "esbuild").is_dir():
            subprocess.run([npm, "ci", "--ignore-scripts", "--omit=dev"], cwd=client, check=True)
        subprocess.run([npm, "run", "--silent", "build"], cwd=client, check=True)
