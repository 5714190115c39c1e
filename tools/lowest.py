"""Prints each dependency pinned to the lowest version that we declare."""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["postgres"]:
        print(re.sub(r">=([^,;]+)[^;]*", r"==\1", requirement))
