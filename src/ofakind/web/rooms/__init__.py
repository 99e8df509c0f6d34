"""A room's state. It follows from its journal alone: nothing here reads a clock or a socket."""
