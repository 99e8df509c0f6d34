def hesitant(a, b, category):
    """Unsure of a pier and a jetty, which it leans to call different, and sure of all else."""
    return 0.45 if {a, b} == {"pier", "jetty"} else a == b
