"""The core that the new layers replace."""
