"""What the checks rest on, proved. `catalogue.prove` is the way in; docs/trust.md is the overview.

symbolic/ is the prover. In freecell/ and patience/, `layouts` makes the symbolic games, and each other module
states the obligations on one subject. What serves both families is in freecell/.
"""
