"""Programs for developers, which the wheel leaves out."""
