"""JSON files that hold one object: manifests, assembly definitions and floors."""

import json
from typing import Any

from skillcheck.model.errors import Unreadable
from skillcheck.model.text import decode


def read(data: bytes, _: None) -> dict[str, Any]:
    text = decode(data, is_strict=True)
    try:
        # The second pass refuses what the cache cannot hold, such as half a surrogate pair.
        value = json.loads(text, parse_int=lambda digits: int(digits[:18]))
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON: {error.msg}", error.lineno) from None
    except UnicodeEncodeError:
        raise Unreadable("it is not valid JSON: an escape is no character") from None
    if not isinstance(value, dict):
        raise Unreadable("it does not hold a JSON object")
    return value
