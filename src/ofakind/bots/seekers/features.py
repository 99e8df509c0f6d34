"""What `expert`'s networks are told: the names of their inputs, in order."""

from enum import IntEnum, auto


class Index(IntEnum):
    """Members count from 0."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return count


class Move(Index):
    """What a seat knows of one of its moves. Most are expectations over the card that it shows."""

    OWN = auto()  # the card is from its own hand
    ASK = auto()  # from another's
    FLIP = auto()
    ADD = auto()  # it proposes or agrees to add cards
    REFUSE = auto()
    USUAL = auto()  # `belief` would play it
    UNKNOWN = auto()  # the seat does not know the card
    PUBLIC = auto()  # everyone knows it
    HIDES = auto()  # and it ends the turn
    MIDDLE = auto()  # it is a hand's middle card
    BOUNDED = auto()  # the hand's other end is public
    HOLDER_NEXT = auto()
    HOLDER_DISTANCE = auto()
    HOLDER_SETS = auto()
    SPREAD = auto()  # the chance that two such cards would differ
    INWARD = auto()  # how tightly the card bounds the rest of its hand
    LEVI = auto()
    MATCHES = auto()  # the turn goes on
    SET = auto()  # the turn ends in a set
    LEVI_SET = auto()
    GIFT_NEXT = auto()  # it does not, and the card shows the next player a set
    GIFT_LATER = auto()  # or a later player
    LOSES_NEXT = auto()  # a set that wins the game
    LOSES_LATER = auto()
    KEEPS = auto()  # or it shows this seat a set of which it holds a card unseen
    KEEPS_LEVI = auto()
    PUBLIC_PAIR = auto()  # or it makes a pair that all know
    LEVI_PAIR = auto()
    PAIR_GUESS = auto()  # whose third card is found at the best guess
    PRIVATE_PAIR = auto()  # or a pair with a card that the seat holds unseen
    DEAD = auto()  # or another of its tribe is buried
    UNBURIES = auto()  # or that buried card is the seat's own


class State(Index):
    """What a seat knows of the game. The counts are scaled to about 1."""

    TWO = auto()  # players
    THREE = auto()
    FOUR = auto()
    FIVE = auto()
    SIX = auto()
    ONE_OUT = auto()
    TWO_OUT = auto()
    VOTING = auto()
    VOTE_LOST = auto()  # someone has already refused
    AFTER_PROPOSER = auto()
    TURNS_AWAY = auto()
    CAN_PROPOSE = auto()
    ONE_SET = auto()
    TWO_SETS = auto()
    NEXT_SETS = auto()
    ON_TURN_SETS = auto()
    OTHERS_ON_ONE = auto()
    OTHERS_ON_TWO = auto()
    PILE = auto()
    UNSEEN = auto()  # slots of the matrix
    NO_SLOT = auto()
    ONE_SLOT = auto()
    TWO_SLOTS = auto()
    THREE_SLOTS = auto()
    UNKNOWN_ENDS = auto()
    OWN_PUBLIC_ENDS = auto()
    REACHABLE = auto()
    BEST_SET = auto()
    BEST_LEVI = auto()
    KNOWS_SET = auto()
    PUBLIC_PAIRS = auto()  # the chance that a new card is the third of one
    PRIVATE_PAIRS = auto()
    SINGLES = auto()
    RIVAL_PAIRS = auto()  # of a pair that only a rival knows
    NEXT_KNOWS_SET = auto()
    LATER_KNOWS_SET = auto()
    BURIED_SETS = auto()  # sets that lack only a buried card
    OWN_BURIED_SET = auto()
    LEVIS_KNOWN = auto()
    LEVIS_PUBLIC = auto()
    LEVIS_HELD = auto()
    LEVI_BURIED = auto()
    LEVI_IN_STOCK = auto()
    QUIET = auto()  # rounds in which the table has learned nothing
    LEARNED = auto()
    RESTLESS = auto()


class Secret(Index):
    """What only the critic is told, about each seat from the one that must act."""

    ONE_SET = auto()
    TWO_SETS = auto()
    KNOWS_SET = auto()
    KNOWS_WIN = auto()
    PRIVATE_PAIRS = auto()
    PAIRS_IN_REACH = auto()
    LEVIS_HELD = auto()
    LEVI_PAIR_IN_REACH = auto()
    MEMORY = auto()  # who plays the seat
    BELIEF = auto()
    HIDE = auto()


class Player(Index):
    """Who plays a seat of a kernel table. The first two are played from outside."""

    AGENT = auto()
    FROZEN = auto()  # a network that is not learning
    RANDOM = auto()
    MEMORY = auto()
    BELIEF = auto()
