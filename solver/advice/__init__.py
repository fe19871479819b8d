"""Play without seeing the face-down cards. Nothing here is evidence: it gives advice and estimates."""
