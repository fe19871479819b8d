"""Surecell: a FreeCell solver whose every answer an independent checker has accepted.

__init__.pyi lists the public API, and docs/api.md describes it. Each name is imported when it is first
used, and so is the library that does this: the checker runs with nothing installed.
"""


def __getattr__(name: str) -> object:
    import lazy_loader

    find, _, names = lazy_loader.attach_stub(__name__, __file__)
    globals()[name] = names if name == "__all__" else find(name)
    return globals()[name]


def __dir__() -> object:
    return __getattr__("__all__")
