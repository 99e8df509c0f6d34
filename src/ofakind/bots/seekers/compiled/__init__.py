"""The seekers' strategy, compiled with Numba. Import it only when it is used.

`batch` plays `random` and `memory`; `deals` and `paths` serve `belief`; and `positions`, `playouts`
and `planning` serve `search`.
"""
