"""A request's fields, each of the type that is expected."""

import base64
from typing import Any, TypeAlias, TypeVar

from surecell.base.errors import InputError
from surecell.base.limits import Limits, Progress

Reply: TypeAlias = dict[str, Any]
Field = TypeVar("Field")


class Request:
    def __init__(self, fields: object, progress: Progress | None, limits: Limits) -> None:
        if not isinstance(fields, dict):
            raise InputError("a request is a JSON object")
        self.fields, self.progress, self.limits = fields, progress, limits

    def get(self, name: str, kind: type[Field]) -> Field | None:
        """Raises InputError if the field is there, and of another type."""
        value = self.fields.get(name)
        if value is not None and type(value) is not kind:
            raise InputError(f"the request's {name!r} must be of type {kind.__name__}")
        return value

    def need(self, name: str, kind: type[Field]) -> Field:
        value = self.get(name, kind)
        if value is None:
            raise InputError(f"the request has no {name!r}")
        return value

    def file(self) -> bytes:
        """What was dropped, as `data` in base64, or else pasted, as `text`."""
        data = self.get("data", str)
        if data is None:
            return self.need("text", str).encode(errors="replace")
        try:
            return base64.b64decode(data, validate=True)
        except ValueError:
            raise InputError("the request's 'data' is not base64") from None
