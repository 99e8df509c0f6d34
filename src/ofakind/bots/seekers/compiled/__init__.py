"""The seekers' strategy, compiled with Numba. Import it only when it is used.

`batch` plays `random` and `memory`, and `deals` and `paths` serve `belief`. For `expert`, each of
`tracking`, `marginals`, `chances`, `describing` and `choices` builds on the one before. `stepping`
plays many games in step.
"""
