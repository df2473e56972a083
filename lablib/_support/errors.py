"""The errors that the command line reports as a plain message."""


class LablibError(RuntimeError):
    """Something that the user can put right. The message says how."""


class DataError(LablibError):
    """Data is missing or damaged."""
