"""The exceptions. The extension raises them by name, with the C library's message."""


class Error(Exception):
    """The base of Shorthaul's exceptions."""


class ArgumentError(Error, ValueError):
    """The call is wrong, whatever the data."""


class ArgumentTypeError(Error, TypeError):
    """An argument, or the values of an array, have a type that the call does not take."""


class InputError(Error, ValueError):
    """The data is not what the call needs."""


class DamagedError(InputError):
    """A stream is truncated or altered."""


class UnsupportedError(Error):
    """A stream has a newer format, or hardware is absent."""


class OutOfMemoryError(Error, MemoryError):
    """The codec could not get its working memory."""
