"""What the rest is built on: checks, chance, errors, notation, files and drawing."""
