"""See that every line of a lesson's callbacks runs where a typo in it would fail nbval.

This works inside the lesson's kernel, before and after its cells: see notebooks/conftest.py.
"""

import ast
import builtins
import traceback

from IPython import get_ipython
from lesson_code import names_in

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def handed_over(tree):
    """The arguments of calls to functions that are neither the lesson's nor Python's own."""
    known = {node.name for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
    return [
        argument
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func) not in {*known, *vars(builtins)}
        for argument in [*call.args, *[keyword.value for keyword in call.keywords]]
    ]


def callbacks_of(tree):
    """The names of the functions and classes that the lesson leaves for other code to call."""
    definitions = [node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)]
    definitions = [node for node in definitions if not node.name.startswith("my_")]
    found = {node.id for node in handed_over(tree) if isinstance(node, ast.Name)}
    found |= {node.name for node in definitions if isinstance(node, ast.ClassDef)}
    for _ in definitions:  # and whatever those call, however deep
        found = found.union(*[names_in(node) for node in definitions if node.name in found])
    return {node.name for node in definitions} & found


def would_fail_nbval():
    """Would an error here show? Of our widgets, only `explore` puts it in the cell's text."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
    widget = next((name for name in modules if name.startswith("puzzlelib.widgets")), None)
    return widget in (None, "puzzlelib.widgets._explorer")


class Watch(ast.NodeTransformer):
    """Has each line of a callback tick itself off. A line without a name cannot hold a typo."""

    def __init__(self, source):
        tree = ast.parse(source)
        self.callbacks = callbacks_of(tree)
        self.lambdas = {ast.dump(n) for n in handed_over(tree) if isinstance(n, ast.Lambda)}
        self.waiting, self.count, self.inside = {}, 0, []

    def start(self):
        get_ipython().ast_transformers = [self]
        builtins.callback_watch = self

    def tick_off(self, number):
        if would_fail_nbval():
            del self.waiting[number]

    def finish(self):
        lines = "\n".join(self.waiting.values())
        assert not lines, f"A typo in these lines would pass. Have a cell call them:\n{lines}"

    def visit(self, node):
        is_definition = isinstance(node, DEFINITIONS)
        if is_definition and node.name.startswith("my_"):
            return node  # a starter cannot run, and its gaps are found only if it is left as it is
        if is_definition:
            self.inside.append(node.name)
        is_watched, code = self.callbacks.intersection(self.inside), ""
        if isinstance(node, ast.Lambda) and ast.dump(node) in self.lambdas:
            node.body = ast.BoolOp(ast.Or(), [self.marker(ast.unparse(node)), node.body])
        elif is_watched and isinstance(node, ast.stmt) and not is_definition and names_in(node):
            code = f"{'.'.join(self.inside)}: {ast.unparse(node).splitlines()[0]}"
        self.generic_visit(node)
        if is_definition:
            self.inside.pop()
        return [ast.copy_location(ast.Expr(self.marker(code)), node), node] if code else node

    def marker(self, code):
        self.count += 1
        self.waiting[self.count] = code
        test = f"{self.count} in callback_watch.waiting and callback_watch.tick_off({self.count})"
        return ast.parse(test, mode="eval").body
