"""The complete searches, whose closed sets become certificates."""
