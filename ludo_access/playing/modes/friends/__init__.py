"""Play with distant friends: its two modes, and the host's and the guest's side of a meeting."""
