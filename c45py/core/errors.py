"""The one exception that means "the input is at fault, not the program"."""


class InputError(ValueError):
    """Bad input, or a job past a stated limit.

    The message is `file:line: cause` where there is a place, and then the mend where there is one.
    """
