"""Resolving the language's own calls: control flow, assignments and formulas."""

from dataclasses import replace

from pyimpl.language.tree import Argument, Node, call, root_of, walk
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.traits import PURE
from pyimpl.values.r_facts import names_in_r
from rref.translate import ir
from rref.translate.desugar import placed, with_root
from rref.translate.flow import flattened
from rref.translate.housekeeping import DATA_SET
from rref.translate.ir import UNBOUND, Definition, Expr
from rref.translate.resolve import RULES, Resolver, rule

_SUBSCRIPTS = ("[", "[[", "$")


@rule("{")
def _block(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    last = len(node.arguments) - 1
    parts = [
        resolver.statement(part, is_used and at == last) for at, part in enumerate(node.operands)
    ]
    return ir.Block(node, resolver.scope, parts)


@rule("(")
def _bracket(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    return ir.Bracket(node, resolver.scope, [resolver.expression(node.operands[0])])


@rule("if")
def _if(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    test, *branches = node.operands
    parts = [resolver.expression(test)]
    is_negated = test.calls("!")
    asked = test.operands[0] if is_negated else test
    asks = asked.calls("missing") and bool(asked.arguments)
    for number in resolver.flow.branches(2, is_exhaustive=True):
        variable = resolver.scope.variables.get(asked.operands[0].word) if asks else None
        start = len(variable.definitions) if variable else 0
        if variable is not None and number != is_negated:
            _note_given(resolver, variable.name)
        if number < len(branches):
            parts.append(resolver.statement(branches[number], is_used))
        for definition in variable.definitions[start:] if variable and number == is_negated else ():
            definition.replaces_missing = True
    return ir.If(node, resolver.scope, parts)


def _note_given(resolver: Resolver, name: str) -> None:
    reaching = resolver.flow.of(name)
    if len(reaching) == 1 and reaching[0].kind == "parameter":
        resolver.flow.define(name, Definition("given"))


@rule("&&", "||")
def _short_circuit(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    first = resolver.expression(node.operands[0])
    with resolver.flow.maybe():
        return ir.ShortCircuit(node, resolver.scope, [first, resolver.expression(node.operands[1])])


@rule("for")
def _for(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    name, items, body = node.operands
    parts, variable = [resolver.expression(items)], resolver.scope.variable(name.name)
    no_round = resolver.define(variable, Definition("no round"))
    with resolver.repeatedly(node):
        resolver.define(variable, Definition("element", parts[0]))
        parts.append(resolver.statement(body, is_used=False))
    return ir.Loop(node, resolver.scope, parts, variable, no_round)


@rule("while", "repeat")
def _while(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    with resolver.repeatedly(node):
        parts = [resolver.expression(test) for test in node.operands[:-1]]
        parts.append(resolver.statement(node.operands[-1], is_used=False))
    return ir.Loop(node, resolver.scope, parts)


@rule("return", "break", "next")
def _jump(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    if node.name == "return" and (resolver.scope.kind == "top" or len(node.arguments) > 1):
        return resolver.refused(node, "this call of return")
    if node.name != "return" and not resolver.flow.loops:
        return resolver.refused(node, f"`{node.name}` outside a loop")
    parts = [resolver.expression(part) for part in node.operands]
    if node.name == "return" and not parts:
        parts = [resolver.null(node)]
    resolver.flow.is_dead = True
    return ir.Jump(node, resolver.scope, parts)


@rule("switch")
def _switch(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    cases = node.arguments[1:]
    is_usual = node.arguments and node.arguments[0].name in ("", "EXPR")
    if not is_usual or not cases or any(part.is_dots for part in node.operands):
        return resolver.refused(node, "this call of switch")
    parts = [resolver.expression(node.operands[0])]
    for number in resolver.flow.branches(len(cases), is_exhaustive=False):
        parts.append(resolver.statement(cases[number].node, is_used))
    return ir.Switch(node, resolver.scope, parts, [name for name, _ in cases])


@rule("missing")
def _missing(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    name = node.operands[0].word if node.arguments else ""
    owner = next(scope for scope in resolver.scope.ancestry() if scope.kind != "mask")
    if name not in owner.formal_names or owner is not resolver.scope:
        return resolver.refused(node, "`missing` of what is not an argument")
    return ir.Missing(node, resolver.scope, [resolver.read(node.operands[0], name)])


@rule("~")
def _formula(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    names = {(part.name, part.kind): part for part in walk(node) if part.kind in ("symbol", "call")}
    parts: list[Expr] = [
        resolver.read(part, name, wants_function=kind == "call")
        for (name, kind), part in names.items()
        if name and name != "." and name not in RULES
    ]
    return ir.Formula(node, resolver.scope, parts)


@rule("rm", "remove")
def _remove(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    listed, flow = node.argument("list"), resolver.flow
    names = [part.word for tag, part in node.arguments if not tag]
    is_plain = all(names) and len(names) + (listed is not None) == len(node.arguments)
    if (
        listed is not None
        and listed.calls("ls")
        and all(tag.startswith("all") for tag, _ in listed.arguments)
    ):
        names += [name for name in flow.reaching if listed.arguments or not name.startswith(".")]
        is_plain &= not flow.loops and not resolver.has_hidden_variables()
    elif listed is not None:
        is_plain = False
    if listed is None and resolver.has_hidden_variables():
        is_plain &= all(flattened(flow.of(name)) != [UNBOUND] for name in names)
    if not is_plain or resolver.is_late:
        return RULES[""](resolver, node, is_used)
    variables = []
    for name in dict.fromkeys(names):
        reaching = flattened(flow.of(name))
        if reaching != [UNBOUND] or flow.loops or resolver.is_assigned_from_inside(name):
            variables.append(
                (resolver.scope.variable(name), UNBOUND not in reaching and not flow.loops)
            )
            flow.define(name, UNBOUND)
    return ir.Remove(node, resolver.scope, [], variables)


@rule("<-", "<<-")
def _assignment(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    target, source = node.operands if len(node.arguments) == 2 else (node, node)
    root = root_of(target)
    if root.kind != "symbol" or root.name == ".Random.seed" or root.is_dots:
        return resolver.refused(
            node, "this kind of assignment", [source] if source is not node else []
        )
    if root.name == ".GlobalEnv" and target is not root:
        held = resolver.temporary("workspace")
        steps = [
            placed(call("<-", held, root), node),
            placed(call("<-", with_root(target, held), source), node),
        ]
        return ir.Block(node, resolver.scope, [resolver.expression(s, is_used) for s in steps])
    if node.name == "<<-" and target is not root and resolver.scope.kind == "top":
        return resolver.refused(node, "`<<-` into a part, outside any function", [source])
    if target is not root and source.value is None and (is_used or not _may_follow(resolver, node)):
        # R evaluates the value first, and gives it as the result.
        held = resolver.temporary("value")
        steps = [call("<-", held, source), node.with_operands([target, held])]
        first = resolver.expression(replace(steps[0], line=node.line), is_used=False)
        return ir.Block(node, resolver.scope, [first, _assign(resolver, steps[1], is_used)])
    return _assign(resolver, node, is_used)


def _is_pure(resolver: Resolver, code: Node) -> bool:
    names = {part.name for part in walk(code) if part.kind == "call"} - {"("}
    return all(
        n in FUNCTIONS and FUNCTIONS[n].effects == PURE and n not in resolver.own for n in names
    )


def _may_follow(resolver: Resolver, node: Node) -> bool:
    """Whether it makes no difference if the value is evaluated after the target's parts."""
    target, source = node.operands
    if _is_in_place(resolver, target) and not any(part.calls("<-", "<<-") for part in walk(source)):
        return True
    setters_are_ours = not any(f"{step.name}<-" in resolver.own for step in _steps(target))
    return (
        setters_are_ours
        and _is_pure(resolver, target)
        and (_is_pure(resolver, source) or not resolver.own)
    )


def _steps(target: Node) -> list[Node]:
    """The calls of a target, from the outermost to the one on the variable."""
    steps = []
    while target.kind == "call":
        steps.append(target)
        target = target.operands[0]
    return steps


def _is_in_place(resolver: Resolver, target: Node) -> bool:
    """Whether Python's own assignment into a part can say it."""
    outermost, *inner = steps = _steps(target)
    has_methods = any(name.startswith(("[", "$")) for name in resolver.own)
    is_plain = all(
        not name and not part.is_dots for step in steps for name, part in step.arguments[1:]
    )
    kinds_fit = outermost.calls(*_SUBSCRIPTS) and all(step.calls("[[", "$") for step in inner)
    # R evaluates the inner subscripts twice: to take a part, and to put it back.
    once_will_do = _is_pure(resolver, outermost.operands[0])
    assigns = any(part.calls("<-", "<<-") for part in walk(target))
    return kinds_fit and is_plain and once_will_do and not (has_methods or assigns)


def _assign(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    target, source = node.operands
    root, is_outer = root_of(target), node.name == "<<-" and resolver.scope.parent is not None
    if node.name == "<<-":
        resolver.outer_roots.add(root)
    place = None
    if target is root:
        is_function = source.kind == "function"
        value = resolver.function(source, root.name) if is_function else resolver.expression(source)
    elif _is_in_place(resolver, target):
        value, place = resolver.expression(source), resolver.expression(target)
    else:
        value = resolver.expression(_whole_value(target, source))
    variable: ir.Variable | None
    if not is_outer:
        variable = resolver.scope.variable(root.name)
    elif (variable := resolver.lookup.outer_variable(resolver.scope, root.name)) is None:
        return resolver.refused(
            node, f"`<<-` on {root.name}, which may mean either of two variables"
        )
    # R's own variables come before a new global one, and they are locked.
    is_locked = node.name == "<<-" and variable.scope.kind == "top" and root.name in names_in_r()
    rival = resolver.read(root, root.name) if is_locked and not source.calls(DATA_SET) else None
    definition = resolver.define(variable, Definition("part" if place else "value", value))
    variable.is_mutated |= place is not None
    result = None
    if is_used:
        result = resolver.expression(
            source if target is not root else root if is_outer else replace(root)
        )
    parts = [part for part in (value, place, result) if part is not None]
    return ir.Assign(node, resolver.scope, parts, variable, value, definition, place, result, rival)


def _whole_value(target: Node, value: Node) -> Node:
    """The variable's new value, by section 3.4.4 of the R Language Definition."""
    for step in _steps(target):
        entry = FUNCTIONS.get(f"{step.name}<-")
        is_second = entry is not None and len(step.arguments) == 1
        arguments = (*step.arguments, Argument("" if is_second else "value", value))
        value = replace(step, name=f"{step.name}<-", arguments=arguments, written=None)
    return value
