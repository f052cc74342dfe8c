"""What the rest is built on: checks, chance, errors, notation, files, drawing and the guard."""
