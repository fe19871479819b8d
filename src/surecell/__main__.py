"""`python -m surecell` is the `surecell` command."""

from surecell.cli.main import main

if __name__ == "__main__":
    main()
