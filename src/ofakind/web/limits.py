"""What one server takes on. docs/table.md lists these."""

ROOMS = 50
PLAYERS = 60  # in a room, bots included
JOINS = 500  # to one game, those who left included
NAME_LENGTH = 24
NOTICE_LENGTH = 10_000
ROUNDS = 100
CONNECTIONS = 4_000
TABS = 4  # of one player; a fifth closes the oldest
MESSAGE_BYTES = 16_384
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 200  # on one connection
GUESSES_A_MINUTE = 20  # wrong room codes from one address
JOURNAL_BYTES = 32 * 2**20  # of one game
UPLOAD_BYTES = 32 * 2**20
