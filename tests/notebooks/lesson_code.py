"""A lesson's code: which names a piece of it uses, and which it sets."""

import ast
import symtable

from IPython.core.inputtransformer2 import TransformerManager

FORGET_EVERYTHING = "import gc; gc.freeze()\n%reset -f"  # frozen, or it would walk every object


def python_of(cell):
    """A cell as Python gets it. One that is there to show an IndentationError has none."""
    if "IndentationError" in [output.get("ename") for output in cell.outputs]:
        return ""
    return TransformerManager().transform_cell(cell.source)


def names_in(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def names_bound(code):
    """The notebook's variables, functions and imports that this code gives a value."""
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    return {item.get_name() for item in symbols if item.is_assigned() or item.is_imported()}
