"""How a game is played, with no widget in sight: input goes in, and scenes come out."""
