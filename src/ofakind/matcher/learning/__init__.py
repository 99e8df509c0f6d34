"""Fitting the classifier: from `data/`, or again with a user's pairs added."""
