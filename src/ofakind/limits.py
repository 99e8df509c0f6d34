"""The limits on text that the games, the matcher and the sheets share."""

from ofakind.errors import InputError

MAX_ANSWER_LENGTH = 300


def check_answer(answer: object) -> str:
    """The answer itself, if it is text of an allowed length."""
    if not isinstance(answer, str):
        raise InputError(f"an answer must be text, not {answer!r}")
    if len(answer) > MAX_ANSWER_LENGTH:
        raise InputError(
            f"the answer {answer[:30] + '…'!r} has {len(answer):,} characters, "
            f"and the limit is {MAX_ANSWER_LENGTH}"
        )
    return answer
