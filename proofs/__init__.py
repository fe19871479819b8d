"""What the checks rest on, proved. `catalogue.prove` is the way in; docs/trust.md is the overview.

The prover is terms, paths, patching, with_z3, with_crosshair and obligation. `layouts` and `words`
make symbolic inputs, and each other module states the obligations on one subject.
"""
