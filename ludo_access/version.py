"""The version, as in pyproject.toml. Asking the package's metadata would slow every report."""

VERSION = "0.5.0"
