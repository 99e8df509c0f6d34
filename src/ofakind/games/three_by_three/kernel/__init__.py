"""Three-by-Three compiled with Numba, for playouts and batches. Import it only when it is used.

A table is one NumPy record. Sets of places, actions and tribes are the bits of an integer.
"""
