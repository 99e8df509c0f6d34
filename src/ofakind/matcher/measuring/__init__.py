"""How well a matcher agrees with labelled pairs, beside its peers."""
