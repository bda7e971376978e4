"""Put the templates, the static files and the compiled translations in the wheel."""

import runpy
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface):
    def initialize(self, version, build_data):
        self.compiled = tempfile.TemporaryDirectory()
        if version == "editable":  # a checkout uses its own folders
            return
        root = Path(self.root)
        translations = runpy.run_path(root / "factcheck" / "translations.py")
        translations["compile_translations"](root / "locale", Path(self.compiled.name))
        build_data["force_include"] |= {
            self.compiled.name: "factcheck/locale",
            str(root / "static"): "factcheck/static",
            str(root / "templates"): "factcheck/templates",
        }

    def finalize(self, version, build_data, artifact_path):
        self.compiled.cleanup()
