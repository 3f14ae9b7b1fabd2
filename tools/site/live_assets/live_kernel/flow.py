"""Find what each cell needs from the cells above it, by reading their text.

The cells are followed in order without running them. Each name is tied to the steps that may have
bound it and to the objects that it may stand for. A cell needs the steps that bound the names it
reads, and those that changed their objects in place. A function's body is followed wherever the
function is used, since that is when it reads its globals.
"""

from __future__ import annotations

import ast
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple

from . import effects

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Step(NamedTuple):
    """A whole cell, or one import from it. Steps sort into the order in which they run."""

    cell: int
    whole: bool
    line: int
    source: str


class Needs:
    """What one cell takes from the steps above it, and does to them."""

    def __init__(self) -> None:
        self.steps: set[Step] = set()
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        #: The steps whose results it changes in place, which have to run again before it does.
        self.spoils: set[Step] = set()
        self.alters_library = False


class Thing:
    """An object that the cells may make."""

    def __init__(self, maker: Step | None = None) -> None:
        self.history = {maker} if maker else set()  # the steps that made it and changed it
        self.parts: set[Thing] = set()
        self.code: tuple[Function, Scope] | None = None
        self.stateful = self.is_iterator = self.is_class = False


class Binding(NamedTuple):
    steps: frozenset[Step] = frozenset()
    things: frozenset[Thing] = frozenset()

    def joined(self, other: Binding) -> Binding:
        return Binding(self.steps | other.steps, self.things | other.things)


Scope = ChainMap[str, Binding]


def reachable(things: Iterable[Thing]) -> set[Thing]:
    found, waiting = set(), list(things)
    while waiting:
        if (thing := waiting.pop()) not in found:
            found.add(thing)
            waiting += thing.parts
    return found


def items(things: set[Thing]) -> set[Thing]:
    """What indexing or iterating may give. A row of an array is the array itself, in part."""
    return {thing for thing in reachable(things) if not thing.is_iterator}


class Flow:
    """Follows cells one after another. A ``visit_...`` of an expression gives its objects."""

    def __init__(self) -> None:
        self._globals: dict[str, Binding] = {}
        self._returned: set[Thing] = set()
        self._defaults: dict[ast.AST, set[Thing]] = {}
        # All that is imported counts as one object, and so do the disk and the global generators.
        self._library, self._disk, self._chance = Thing(), Thing(), Thing()
        self._chance.stateful = True
        self._opaque: set[Step] = set()  # steps that bind names which their text does not show
        self._followed: set[Step] = set()
        self._things = {self._library, self._disk, self._chance}

    @contextmanager
    def detour(self) -> Iterator[None]:
        """Forget the cells that are followed in this block, so that others can take their place."""
        states = [self._globals, self._defaults, self._opaque, self._followed, self._things]
        states += [part for thing in self._things for part in (thing.history, thing.parts)]
        before: list[tuple[Any, Any]] = [(state, copy(state)) for state in states]
        try:
            yield
        finally:
            for state, content in before:  # in place, since functions hold on to the globals
                state.clear()
                state.update(content)

    def follow(self, step: Step, tree: ast.Module, *, split_imports: bool = True) -> Needs:
        self._step, self._needs = step, Needs()
        self._scope: Scope = ChainMap(self._globals)
        self._declared_global: set[str] = set()
        self._entered: set[Function] = set()
        self._made: dict[ast.AST, Thing] = {}
        self._needs.steps |= self._library.history | self._opaque
        try:
            self._statements(tree, split_imports)
        except RecursionError:  # It is too deep to follow, so it may read or bind anything.
            self._needs.steps |= self._followed
            self._opaque.add(step)
        self._followed.add(step)
        for steps in (self._needs.steps, self._needs.spoils):
            steps -= {own for own in steps if own.cell == step.cell}
        return self._needs

    def _statements(self, tree: ast.Module, split_imports: bool) -> None:
        for statement in tree.body:
            self._calls: dict[Any, set[Thing]] = {}
            if split_imports and isinstance(statement, ast.Import | ast.ImportFrom):
                self.visit_Import(statement, alone=True)
            elif statement is tree.body[-1] and isinstance(statement, ast.Expr):
                self.visit(statement.value)
            else:
                self.visit(statement)

    def visit(self, node: ast.AST) -> set[Thing]:
        if method := getattr(self, f"visit_{type(node).__name__}", None):
            return method(node) or set()
        inside = self._all(ast.iter_child_nodes(node))
        if isinstance(node, ast.IfExp | ast.BoolOp | ast.keyword):
            return inside
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict):
            return self._new(node, inside)
        if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare):  # + may join two lists.
            return self._new(node, (part for thing in inside for part in thing.parts))
        return set()

    def _all(self, nodes: Iterable[ast.AST | None]) -> set[Thing]:
        return {thing for node in nodes if node for thing in self.visit(node)}

    def _new(self, node: ast.AST, parts: Iterable[Thing] = ()) -> set[Thing]:
        thing = self._made.get(node) or self._made.setdefault(node, Thing(self._step))
        thing.parts |= set(parts) - {self._library}
        self._things.add(thing)
        return {thing}

    def _use(self, things: Iterable[Thing]) -> None:
        for thing in reachable(things):
            self._needs.steps |= thing.history
            if thing.stateful or thing.is_iterator:
                self._change({thing})
            if thing.code:
                self._enter(thing, [], {})

    def _change(self, things: set[Thing], added: Iterable[Thing] = ()) -> None:
        added = set(added) - {self._library}
        for thing in things:
            self._needs.steps |= thing.history
            self._needs.spoils |= thing.history
            thing.history.add(self._step)
            if thing is self._library:
                self._needs.alters_library = True
            else:
                thing.parts |= added

    # Names

    def visit_Name(self, node: ast.Name) -> set[Thing]:
        binding = self._scope.get(node.id, Binding())
        if not any(node.id in local for local in self._scope.maps[:-1]):
            if not binding.steps or any(step.cell != self._step.cell for step in binding.steps):
                self._needs.reads.add(node.id)
            self._needs.steps |= binding.steps
        self._use(binding.things)
        return set(binding.things)

    def _bind(self, name: str, things: Iterable[Thing], step: Step | None = None) -> None:
        binding = Binding(frozenset([step or self._step]), frozenset(things))
        if name in self._declared_global:
            self._globals[name] = binding.joined(self._globals.get(name, Binding()))
        else:
            self._scope[name] = binding
        if len(self._scope.maps) == 1 or name in self._declared_global:
            self._needs.binds.add(name)

    def _assign(self, target: ast.AST | None, things: set[Thing]) -> None:
        if isinstance(target, ast.Name):
            self._bind(target.id, things)
        elif isinstance(target, ast.Tuple | ast.List):
            for part in target.elts:
                self._assign(part, items(things))
        elif isinstance(target, ast.Starred):
            self._assign(target.value, things)
        elif isinstance(target, ast.Attribute | ast.Subscript):
            self._all([getattr(target, "slice", None)])
            self._change(self.visit(target.value), things)

    def visit_Assign(self, node: ast.Assign) -> None:
        target, value = node.targets[0], node.value
        if (
            len(node.targets) == 1
            and isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
        ):
            pairs = list(zip(target.elts, map(self.visit, value.elts), strict=True))
        else:
            things = self.visit(value)
            pairs = [(each, things) for each in node.targets]
        for each, things in pairs:
            self._assign(each, things)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit(node.annotation)
        if node.value:
            self._assign(node.target, self.visit(node.value))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> set[Thing]:
        things = self.visit(node.value)
        self._assign(node.target, things)
        return things

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        things, added = self.visit(node.target) - {self._library}, self.visit(node.value)
        if isinstance(node.target, ast.Name):
            self._change(things, (part for thing in added for part in thing.parts))
        self._assign(node.target, things)

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.visit(target)
            self._assign(target, set())

    def visit_Global(self, node: ast.Global) -> None:
        self._declared_global |= set(node.names)

    def visit_Import(self, node: ast.Import | ast.ImportFrom, alone: bool = False) -> None:
        module = getattr(node, "module", None) or ""
        for alias in node.names:
            step = self._step
            if alone:
                text = f"from {module} " * bool(module) + f"import {ast.unparse(alias)}"
                step = Step(step.cell, False, node.lineno, text)
            name = alias.asname or alias.name.partition(".")[0]
            draws = module.endswith("random") and alias.name not in effects.GENERATORS
            before = self._scope.get(name, Binding())
            self._bind(name, [self._chance if draws else self._library], step)
            if name == "*":
                self._opaque.add(step)
            elif not module and not alias.asname and self._library in before.things:
                self._scope[name] = self._scope[name].joined(before)  # two modules of one package

    visit_ImportFrom = visit_Import

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript | ast.Starred) -> set[Thing]:
        self._all([getattr(node, "slice", None)])
        things = self.visit(node.value)
        if things == {self._library} and isinstance(node, ast.Subscript):
            return self._new(node)  # as np.r_[...] is
        return items(things)

    visit_Subscript = visit_Starred = visit_Attribute

    # Branches and loops

    def _either(self, *branches: Sequence[ast.AST]) -> None:
        """Follow each branch from the same start. A name may then be as any of them left it."""
        names = self._scope.maps[0]
        start = dict(names)
        ends: dict[str, Binding] = {}
        for branch in branches:
            names.clear()
            names.update(start)
            self._all(branch)
            for name, binding in names.items():
                other = ends.get(name, binding)
                ends[name] = binding if other is binding else binding.joined(other)
        names.update(ends)

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        self._either(node.body, node.orelse)

    def visit_For(self, node: ast.For) -> None:
        self._assign(node.target, items(self.visit(node.iter)))
        self._either(node.body, [])
        self._either(node.orelse, [])

    def visit_While(self, node: ast.While) -> None:
        self.visit(node.test)
        self._either(node.body, [])
        self._either(node.orelse, [])

    def visit_Try(self, node: ast.Try) -> None:
        self._either([*node.body, *node.orelse], *([handler] for handler in node.handlers))
        self._all(node.finalbody)

    def visit_Match(self, node: ast.Match) -> None:
        self.visit(node.subject)
        self._either(*([case] for case in node.cases), [])

    def visit_ExceptHandler(self, node: ast.ExceptHandler | ast.MatchAs | ast.MatchStar) -> None:
        if node.name:
            self._bind(node.name, [])
        self._all(ast.iter_child_nodes(node))

    visit_MatchAs = visit_MatchStar = visit_ExceptHandler

    def visit_withitem(self, node: ast.withitem) -> None:
        self._assign(node.optional_vars, self.visit(node.context_expr))

    def visit_ListComp(self, node: Any) -> set[Thing]:
        outer, self._scope = self._scope, self._scope.new_child()
        for loop in node.generators:
            self._assign(loop.target, items(self.visit(loop.iter)))
            self._all(loop.ifs)
        results = self._all(getattr(node, field, None) for field in ("elt", "key", "value"))
        self._scope = outer
        (thing,) = self._new(node, results)
        thing.is_iterator = isinstance(node, ast.GeneratorExp)
        return {thing}

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    # Functions

    def visit_Lambda(self, node: Function) -> set[Thing]:
        args = node.args
        optional = zip(reversed(args.posonlyargs + args.args), args.defaults[::-1], strict=False)
        for arg, default in [*optional, *zip(args.kwonlyargs, args.kw_defaults, strict=True)]:
            self._defaults[arg] = self._all([default])
        parts = (thing for arg in ast.walk(args) for thing in self._defaults.get(arg, ()))
        (thing,) = self._new(node, parts)
        thing.code = node, self._scope
        thing.stateful = any(isinstance(part, ast.Nonlocal) for part in ast.iter_child_nodes(node))
        return {thing}

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        annotations = [arg.annotation for arg in ast.walk(node.args) if isinstance(arg, ast.arg)]
        self._all([*annotations, node.returns])
        self._bind(node.name, self.visit_Lambda(node) | self._all(node.decorator_list))

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        parts = self._all([*node.bases, *node.keywords, *node.decorator_list])
        outer, self._scope = self._scope, self._scope.new_child()
        self._all(node.body)
        members, self._scope = self._scope.maps[0], outer
        for member in (thing for binding in members.values() for thing in binding.things):
            if member.code and member.code[1].maps[0] is members:
                member.code = member.code[0], outer  # A method does not see its class's names.
            parts.add(member)
        (thing,) = self._new(node, parts)
        thing.is_class = True
        self._bind(node.name, [thing])

    def visit_Return(self, node: ast.Return | ast.Yield | ast.YieldFrom) -> None:
        things = self._all([node.value])
        if not isinstance(node, ast.Return):
            things = self._new(node, things)
            self._made[node].is_iterator = True
        self._returned |= things

    visit_Yield = visit_YieldFrom = visit_Return

    def _enter(
        self, function: Thing, given: list[set[Thing]], named: dict[str | None, set[Thing]]
    ) -> set[Thing]:
        """Follow the body of a function of the cells' own, and give what it may return."""
        assert function.code
        node, scope = function.code
        key = (node, *map(frozenset, [*given, *named.values()]))
        if key in self._calls or node in self._entered:
            return self._calls.get(key, set())
        self._entered.add(node)
        returned = self._calls[key] = set()
        positional = dict(zip([*node.args.posonlyargs, *node.args.args], given, strict=False))
        outer = self._scope, self._declared_global, self._returned
        self._scope, self._declared_global, self._returned = scope.new_child(), set(), returned
        for arg in (arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)):
            things = positional.get(arg) or named.get(arg.arg) or self._defaults.get(arg, set())
            if arg in (node.args.vararg, node.args.kwarg):
                things = self._new(arg, set().union(*given, *named.values()))
            self._bind(arg.arg, things)
        if isinstance(node, ast.Lambda):
            returned |= self.visit(node.body)
        else:
            self._all(node.body)
        self._scope, self._declared_global, self._returned = outer
        self._entered.remove(node)
        return returned

    def visit_Expr(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.Call):
            self.visit_Call(node.value, result_unused=True)
        else:
            self.visit(node.value)

    def visit_Call(self, node: ast.Call, result_unused: bool = False) -> set[Thing]:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if isinstance(node.func, ast.Attribute):
            owner = self.visit(node.func.value)
            callees = items(owner) - owner
        else:
            owner, callees = set(), self.visit(node.func)
        given = [self.visit(argument) for argument in node.args]
        named = {keyword.arg: self.visit(keyword) for keyword in node.keywords}
        arguments = set().union(*given, *named.values())
        own, first = owner - {self._library}, given[0] if given else set()

        if name in effects.CHANGING_METHODS or "inplace" in named:
            self._change(own, () if "fit" in name else arguments)
        elif result_unused and not any(thing.stateful for thing in own):
            self._change(own)  # The call was made for its effect, and not on a figure.
        if name in effects.CHANGING_FUNCTIONS:
            self._change(first)
        self._change(named.get("out", set()))
        self._reach_outside(node, name, self._library in owner | callees)

        # Whatever is given a function may keep it, to call it later.
        kept = {thing for thing in reachable(arguments) if thing.code}
        if name in effects.ITERATORS or name in effects.SHALLOW_COPIES:
            sources = own | arguments
            kept |= items(sources) if name in effects.ITERATORS else items(sources) - sources
        classes = {callee for callee in callees if callee.is_class}
        if classes or name in effects.HOLDERS:
            kept |= arguments | classes
        (result,) = results = self._new(node, kept)
        result.stateful = name in effects.STATEFUL or bool(classes)
        result.is_iterator = name in effects.ITERATORS
        if name in effects.VIEWS:
            results |= items(own or first)
        for callee in callees:
            if callee.code:
                results |= self._enter(callee, given, named)
        return results

    def _reach_outside(self, node: ast.Call, name: str, imported: bool) -> None:
        """Note what a call does to libraries, files and the namespace itself."""
        path = getattr(node.func, "value", None)
        through = getattr(path, "attr", None) or getattr(path, "id", "")
        on_table = isinstance(path, ast.Attribute) or through == "rcParams"
        if imported and (name in effects.SETTINGS or (on_table and name in effects.TABLE_METHODS)):
            self._change({self._library})
        if name == "rvs" or (imported and through == "random" and name not in effects.GENERATORS):
            self._use([self._chance])

        if name.startswith(effects.READING) or name == "load":
            self._use([self._disk])
        modes = [*node.args[1:2], *(word.value for word in node.keywords if word.arg == "mode")]
        writes = any(set(str(getattr(mode, "value", ""))) & set("wax") for mode in modes)
        if name.startswith(effects.WRITING) or (name == "open" and writes):
            self._disk.history.add(self._step)

        looks_round = name in ("globals", "locals", "vars", "dir") and not node.args
        if path is None and (looks_round or name in ("eval", "exec")):
            self._all(map(ast.Name, list(self._globals)))
            if name in ("exec", "globals"):
                self._opaque.add(self._step)
