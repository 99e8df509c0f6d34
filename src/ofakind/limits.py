"""The limits on text that the games, the matcher and the sheets share."""

from ofakind.errors import InputError

MAX_ANSWER_LENGTH = 300


def check_answer(answer: object) -> str:
    """The answer as a plain `str`, if it is text of an allowed length."""
    if not isinstance(answer, str):
        raise InputError(f"an answer must be text, not {answer!r}")
    answer = str.__str__(answer)  # a subclass might compare, hash or be stored in its own way
    if len(answer) > MAX_ANSWER_LENGTH:
        raise InputError(
            f"the answer {answer[:30] + '…'!r} has {len(answer):,} characters, "
            f"and the limit is {MAX_ANSWER_LENGTH}"
        )
    return answer
