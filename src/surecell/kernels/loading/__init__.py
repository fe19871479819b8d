"""Finding a kernel's machine code, and calling it. Every command needs this, so it imports no compiler."""
