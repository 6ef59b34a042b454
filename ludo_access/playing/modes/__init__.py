"""The kinds of play. Each is a `Mode`: a policy, and the hooks in which it differs."""
