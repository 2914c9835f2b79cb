"""Tells a GUID that was typed by hand from a random one."""

_RUN = 9
_STRIDES = (1, 2, 3, 4, 8)


def _step(pair: int) -> str:
    """From one hex digit to the next. People count 8, 9, 0 and e, f, a as readily as 9, a, b."""
    if pair in (0x90, 0xFA):
        return "+"
    first, second = divmod(pair, 16)
    return {0: "=", 1: "+", 15: "-"}.get((second - first) % 16, "?")


_STEPS = "".join(map(_step, range(256))).encode()


def is_patterned(guid: str) -> bool:
    """Whether digits count up, count down or repeat: side by side, or interleaved as in `a1b2c3d4`."""
    for stride in _STRIDES:
        pairs = bytearray(2 * (len(guid) - stride))
        pairs[::2], pairs[1::2] = guid[:-stride].encode(), guid[stride:].encode()
        steps = bytes.fromhex(pairs.decode()).translate(_STEPS).decode()
        if any(step * _RUN in steps for step in "+-=") or steps.count("?") <= len(steps) // 5:
            return True
    return False
