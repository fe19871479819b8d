"""The incomplete searches, which look for a win or a shorter one, and may prune as they like."""
