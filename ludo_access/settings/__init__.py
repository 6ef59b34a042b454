"""Settings: their declarations and values. It knows no conversation."""
