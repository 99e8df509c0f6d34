"""Training `expert`'s networks. Only this package needs torch."""
