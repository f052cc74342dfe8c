"""The exercises of the course: one module for each lesson, named after its notebook."""
