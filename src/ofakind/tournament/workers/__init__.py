"""The processes in which bots play, on this machine or on a cluster."""
