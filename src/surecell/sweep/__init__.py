"""A checked verdict for each of many deals."""
