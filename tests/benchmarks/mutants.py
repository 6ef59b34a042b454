"""The small changes that the mutation sample makes, and the probes that tell who reaches them."""

import ast
import copy
from pathlib import Path
from typing import NamedTuple

OTHER_OPERATOR = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.And: ast.Or, ast.Or: ast.And,
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv, ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.LShift: ast.RShift, ast.RShift: ast.LShift,
}  # fmt: skip
OTHER_FUNCTION = {"min": "max", "max": "min", "any": "all", "all": "any"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# Imported by the probed files. It writes at once, since many tests end their program by a signal.
PROBE_MODULE = """
import os

seen = set()

def reach(number):
    if number not in seen:
        test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]
        try:
            with open({log!r}, "a", encoding="utf-8") as log:
                log.write(f"{{number}} {{test}}\\n")
        except OSError:  # The test has filled the disk.
            return
        seen.add(number)
"""


class Mutant(NamedTuple):
    path: Path  # From the root of the tree.
    site: int  # An index into the file's sites.
    variant: int  # An index into that site's changes.
    description: str
    is_at_import: bool


class Site(NamedTuple):
    node: ast.AST
    statement: ast.stmt
    is_in_function: bool


def sites(node, statement=None, is_in_function=False):
    """Every node that may be changed: none in an annotation or an assertion."""
    if isinstance(node, ast.Assert):
        return
    if isinstance(node, ast.stmt):
        statement = node
    yield Site(node, statement, is_in_function)
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns"):
            continue
        is_body = field == "body" and isinstance(node, FUNCTIONS)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from sites(child, statement, is_in_function or is_body)


def changes(node):
    """What could stand in a node's place. Text is left alone: the catalogs' test holds it."""
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                other = OTHER_OPERATOR[type(operator)]()
                yield altered(node, ops=[*operators[:index], other, *operators[index + 1 :]])
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) | ast.AugAssign(op=operator):
            if type(operator) in OTHER_OPERATOR:
                yield altered(node, op=OTHER_OPERATOR[type(operator)]())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Name(id=name) if name in OTHER_FUNCTION:
            yield altered(node, id=OTHER_FUNCTION[name])
        case ast.If() | ast.IfExp():
            yield altered(node, test=ast.Constant(False))
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            yield ast.Pass()


def altered(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def parsed(path):
    return ast.parse(path.read_text("utf-8"))


def mutants_in(root, path):
    def brief(node):
        return ast.unparse(node).splitlines()[0][:70]

    for index, site in enumerate(sites(parsed(root / path))):
        for variant, change in enumerate(changes(site.node)):
            description = f"{path}:{site.node.lineno}: {brief(site.node)}  ->  {brief(change)}"
            yield Mutant(path, index, variant, description, not site.is_in_function)


class Replacing(ast.NodeTransformer):
    """Puts another node, or a list of statements, in the place of each given node."""

    def __init__(self, replacements):
        self.replacements = replacements

    def visit(self, node):
        self.generic_visit(node)
        return self.replacements.get(node, node)


def mutated(root, mutant):
    """The source of the mutant's file, with its change."""
    tree = parsed(root / mutant.path)
    node = list(sites(tree))[mutant.site].node
    change = list(changes(node))[mutant.variant]
    return ast.unparse(Replacing({node: change}).visit(tree))


def probed(root, path, sample):
    """The source of a file, made to report each of its mutants' statements as it is reached."""
    tree = parsed(root / path)
    every = list(sites(tree))
    replacements = {}
    for number, mutant in enumerate(sample):
        if mutant.path != path:
            continue
        site = every[mutant.site]
        if site.is_in_function:
            statements = [site.statement]
        else:  # A constant is made once, at import. It matters to whoever runs this file's code.
            functions = (each.node for each in every if isinstance(each.node, FUNCTIONS))
            statements = [function.body[first_code(function)] for function in functions]
        probe = ast.parse(f"__import__('mutation_probe').reach({number})").body[0]
        for statement in statements:
            replacements.setdefault(statement, [statement]).insert(0, probe)
    return ast.unparse(Replacing(replacements).visit(tree))


def first_code(function):
    """The index of the first statement after the docstring, if there is more."""
    return 1 if ast.get_docstring(function) and len(function.body) > 1 else 0
