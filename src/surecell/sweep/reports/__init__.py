"""From sweeps to a paper: one table or one page over many folders, each audited as it is read."""
