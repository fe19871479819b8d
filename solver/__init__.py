"""The search, compiled with Numba. Nothing here is trusted: the checker judges whatever it finds."""
