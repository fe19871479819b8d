"""What the checks rest on, proved."""
