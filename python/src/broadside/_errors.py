class BroadsideError(Exception):
    """The base of this package's exceptions."""


class BinaryNotFoundError(BroadsideError, FileNotFoundError):
    """The `broadside` program is not installed, or not where a setting says."""


class RequestError(BroadsideError, ValueError):
    """The server refused a request. Its games are as they were."""


class ServerError(BroadsideError, RuntimeError):
    """The server has died or been closed, and its games are gone."""


class FormatError(BroadsideError, ValueError):
    """A checkpoint, a replay or a message is damaged, foreign, too new or invalid."""
