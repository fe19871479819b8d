"""Numbers with their nouns."""


def counted(count: float, noun: str) -> str:
    number = f"{count:,}" if isinstance(count, int) else f"{count:,g}"
    return f"{number} {noun}{'' if count == 1 else 's'}"
