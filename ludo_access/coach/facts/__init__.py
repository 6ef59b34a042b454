"""The facts that may favor one move over another, each with a scenario that lacks it."""
