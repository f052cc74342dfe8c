"""How a game is played, with no widget in sight: input goes into a host, and scenes come out."""
