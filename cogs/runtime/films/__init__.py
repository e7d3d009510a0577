"""Gets films made: on demand, in another process, within bounds."""
