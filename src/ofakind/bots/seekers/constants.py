"""The numbers that the seekers share with their compiled twins."""

# `python -m experiments.seekers.tuning` tries other values. Both are counted in plain sets.
LEVI_BONUS = 2.0  # for each further set that Levi spares the seat
ASK_BONUS = 0.02  # for a new card from a hand: it bounds its neighbours, and its holder knew it

PATIENCE = 2  # rounds in which the table learns nothing, before a seeker stops holding back

# The chance that a player passes over a set that it could have known. It is a guess, and above 0
# so that no play can contradict the beliefs.
OVERSIGHT = 0.02
