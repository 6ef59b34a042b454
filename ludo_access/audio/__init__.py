"""Speech and sound cues, owned by a worker process."""
