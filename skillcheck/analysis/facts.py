"""Runs a reader once for each content and settings."""

from collections.abc import Hashable
from functools import cache, lru_cache
from hashlib import sha1
from typing import Any, TypeVar, cast

from msgspec import msgpack

from skillcheck.analysis.cache import Cache
from skillcheck.model.errors import TooSlow, Unreadable
from skillcheck.readers import Reader
from skillcheck.snapshot.base import blob_id

S = TypeVar("S")
T = TypeVar("T")

FAILED = b"\xc1"  # the one byte that starts no MessagePack value
# A key is this many bytes that say what was asked, and then the digest of what it was asked of.
PREFIX_BYTES = 12


@cache
def decoder(kind: Any) -> "msgpack.Decoder[Any]":
    return msgpack.Decoder(kind)


def key_of(reader: Reader[S, Any], settings: S, digest: bytes) -> bytes:
    return _prefix(reader.function, msgpack.encode(settings)) + digest


@lru_cache(maxsize=256)
def _prefix(function: str, settings: bytes) -> bytes:
    return sha1(function.encode() + settings).digest()[:PREFIX_BYTES]


def run(cache: Cache, key: bytes, reader: Reader[S, Any], data: bytes, settings: S) -> None:
    try:
        facts = reader(data, settings)
    except TooSlow:
        raise
    except Unreadable as error:
        cache.put(key, FAILED + msgpack.encode((error.reason, error.line)))
    except RecursionError:
        cache.put(key, FAILED + msgpack.encode(("it is nested too deeply", 1)))
    else:
        cache.put(key, msgpack.encode(facts))
        cache.objects[key] = (b"", facts)


def stored(cache: Cache, key: bytes, reader: Reader[Any, T]) -> T:
    if key not in cache.objects:
        encoded = cache.entries[key]
        if encoded.startswith(FAILED):
            raise Unreadable(*msgpack.decode(encoded[1:]))
        cache.objects[key] = (b"", decoder(cast(Hashable, reader.result)).decode(encoded))
    return cast(T, cache.objects[key][1])


def from_bytes(cache: Cache, reader: Reader[S, T], data: bytes, settings: S) -> T:
    """Facts from what is no file of the snapshot, such as a preset."""
    key = key_of(reader, settings, blob_id(data))
    if key not in cache.entries:
        run(cache, key, reader, data, settings)
    return stored(cache, key, reader)
