"""How a verdict looks: the `result`, with its `listing`, `panels` and `pictures`."""
