"""Small faults to put in a module: one operator, number, condition or statement at a time."""

import ast
import copy
from collections import Counter
from typing import NamedTuple

SWAPS = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitAnd],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "reversed": "list"}


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def faults(node):
    """What may stand in a node's place."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (changed(node, ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in SWAPS[type(op)])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=new()) for new in SWAPS.get(type(op), []))
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Name(id=name) if name in OPPOSITES:
            yield changed(node, id=OPPOSITES[name])
    match node:
        case ast.Expr(value=ast.Constant()):
            pass
        case ast.Expr() | ast.AugAssign() | ast.Raise() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Assign(targets=[ast.Subscript() | ast.Attribute()]):
            yield ast.Pass()


class Mutant(NamedTuple):
    name: str
    """The file, the function and the change. It has no line number, so it outlives edits elsewhere."""
    file: str
    function: str | None
    """None for what runs on import: constants, defaults, decorators and the bodies of classes."""
    tree: ast.Module
    parent: ast.AST
    field: str
    value: object

    def code(self, path):
        """The whole module, compiled with the fault."""
        right = getattr(self.parent, self.field)
        setattr(self.parent, self.field, self.value)
        try:
            return compile(ast.fix_missing_locations(self.tree), str(path), "exec")
        finally:
            setattr(self.parent, self.field, right)


def shown(node):
    return ast.unparse(ast.fix_missing_locations(node)).partition("\n")[0]


def edits(parent, owner="", function=None):
    """Each change below a node: its function, words for it, and the field that takes a new value."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        is_body = field == "body" and isinstance(parent, ast.FunctionDef)
        inside = function or (owner + parent.name if is_body else None)
        for at, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST):
                continue
            conditions = [ast.Constant(False), ast.Constant(True)] if field in ("test", "ifs") else []
            for fault in [*faults(node), *conditions]:
                new = [*value[:at], fault, *value[at + 1 :]] if isinstance(value, list) else fault
                words = f"{shown(node)} => {shown(fault)}"
                if isinstance(node, ast.Constant | ast.Name):
                    words += f" in {shown(parent)[:60].strip()}"
                yield inside, words, parent, field, new
            yield from edits(node, f"{node.name}." if isinstance(node, ast.ClassDef) else owner, inside)


def mutants_of(file, source):
    tree, seen = ast.parse(source), Counter()
    for function, words, parent, field, value in edits(tree):
        name = f"{file} {function or 'module'}: {words}"
        seen[name] += 1
        yield Mutant(name + f" #{seen[name]}" * (seen[name] > 1), file, function, tree, parent, field, value)
