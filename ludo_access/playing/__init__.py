"""The open games. A `Session` acts and saves, `telling` narrates it, and a `Mode` joins the two."""
