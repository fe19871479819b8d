"""Running a user's code safely. Nothing here knows of any game."""
