"""Writing certificates, and converting them to the text form. Reading them is the checker's job."""
