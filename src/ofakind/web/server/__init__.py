"""The server: live rooms, their sockets, the host's requests, and the pages."""
