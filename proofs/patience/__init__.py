"""The obligations about the patiences' spec and checker."""
