"""The true things that may speak for one move over another, each with a world that lacks it."""
