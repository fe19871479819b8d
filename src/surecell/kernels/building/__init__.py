"""Making machine code of a kernel. Only a command that finds none imports this."""
