"""Which names a piece of a lesson's code uses, and which it sets."""

import ast
import symtable


def names_in(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def names_bound(code):
    """The notebook's variables, functions and imports that this code gives a value."""
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    return {item.get_name() for item in symbols if item.is_assigned() or item.is_imported()}
