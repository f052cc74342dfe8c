"""Hides an optional part of jsonschema that no notebook needs. It takes 1.5 s to import."""

raise ImportError("left out of the tests")
