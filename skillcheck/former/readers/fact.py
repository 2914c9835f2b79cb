from msgspec import Struct


class Fact(Struct, frozen=True, array_like=True, gc=False):
    """Something read from one file. Facts are cached, so they hold plain data only."""
