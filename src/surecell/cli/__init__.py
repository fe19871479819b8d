"""The `surecell` command: a thin layer over the API."""
