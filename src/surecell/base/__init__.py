"""What every layer needs: errors, files and text, limits and the clock. Nothing here knows of any game."""
