"""The widgets that draw a scene and report input. They know no rules."""
