"""Builds the page whenever the package is built, so that a wheel needs no Node.js."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PAGE = runpy.run_path(str(Path(__file__).with_name("page.py")))


class PageHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [_PAGE["NODE_WHEEL"]] if _PAGE["is_stale"]() and not _PAGE["has_fit_node"]() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            _PAGE["build"]()
        except _PAGE["BuildFailed"] as failure:
            self.app.abort(str(failure))
        if warning := _PAGE["runtime_warning"]():
            self.app.display_warning(warning)
        if version != "editable":
            build_data["force_include"][str(_PAGE["BUILT"])] = "gin_rummy/static"
