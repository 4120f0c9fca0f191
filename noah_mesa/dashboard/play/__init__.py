"""Playing a game in the background, and taking the frames that the page shows."""
