"""The machinery: running shipped Python on symbolic values, and what counts as a proof."""
