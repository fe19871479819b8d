"""One module for each command, named after it, whose `command` returns the exit status."""

# What `--help` lists. It imports no command, so that it stays quick however many there are.
SUMMARIES = {
    "audit": "Recheck the evidence of sweeps without the solver.",
    "certify": "Write and check a certificate that a game is lost.",
    "check": "Check a certificate, and say what it proves.",
    "coq": "Turn evidence into a theorem, and have Coq check it.",
    "deal": "Print a deal, one column a line.",
    "explain": "Say why a game cannot be won.",
    "extract": "Take one deal's evidence out of a sweep's folder.",
    "fc-solve": "Take fc-solve's arguments, and print its output.",
    "games": "List the games, or print one's rule file.",
    "hint": "Say which moves keep a win, or which one lost it.",
    "install-fc-solve": "Make an fc-solve launcher, for PySolFC and scripts.",
    "play": "Play, ask, solve and check in your browser.",
    "prove": "Prove the rules with Z3 and CrossHair.",
    "puzzle": "Solve, check and play other puzzles, or your own.",
    "replay": "Step through a solution, in any notation.",
    "report": "Audit sweeps, and write one table or page of them.",
    "show": "Draw a position as it was read, and find its number.",
    "site": "Write the page as static files for any web host.",
    "solve": "Find a solution, or prove that there is none.",
    "sweep": "Give a checked verdict for each of many deals.",
    "test-moves": "Property-test a move function against the rules.",
    "verify": "Replay a solution in any notation.",
}
