from msgspec import Struct


class Data(Struct, frozen=True, array_like=True):
    """A record: plain, immutable and comparable. One that holds only plain data can be cached."""
