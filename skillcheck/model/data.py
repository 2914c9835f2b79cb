from msgspec import Struct


class Data(Struct, frozen=True, array_like=True):
    """Whatever can be cached: plain, immutable and comparable."""
