"""R's statements as Python's."""

import ast

from pyimpl.runtime import roles
from rref.translate import ir
from rref.translate.analyse.visibility import EITHER, VISIBLE
from rref.translate.housekeeping import DROPPED, LOADED
from rref.translate.ir import Assign, Call, Effect, Expr, Read
from rref.translate.lower import python
from rref.translate.lower.assignments import write_assignment
from rref.translate.lower.context import LEAVE, Context, Sink, lower_expression, lower_statement
from rref.translate.lower.expressions import NULL, condition, conditional, is_short
from rref.translate.lower.functions import define, registrations
from rref.translate.lower.library import call_itself
from rref.translate.lower.python import Code, r_call, r_name
from rref.translate.lower.reads import may_be_promise
from rref.translate.spellings import PRINT


def statement(expr: Expr, context: Context, sink: Sink) -> None:
    """Write one statement of the script. One that holds something unsupported raises instead."""
    node = expr.node
    if not node.calls("{"):
        context.catch_up(node.line)
    start, refused = len(context.statements), len(context.refusals)
    outer, context.refused_inside = context.refused_inside, 0
    with context.coming_from(node.line or context.origin):
        lower_statement(expr, context, sink)
        if len(context.refusals) - context.refused_inside > refused:
            del context.statements[start:]
            _write_refusal(
                expr, context, [remark.text for remark in context.refusals[refused:]], sink
            )
    context.refused_inside = outer + len(context.refusals) - refused
    if len(context.statements) > start:
        context.finish_line(node)


def _write_refusal(expr: Expr, context: Context, reasons: list[str], sink: Sink) -> None:
    node = expr.node
    for line in context.lines[node.line - 1 : node.last_line] if node.line else ():
        context.statements.append(python.comment(f"# R: {line.strip()}"))
    message = f"line {context.origin}: {'; '.join(dict.fromkeys(reasons))}"
    context.write(ast.Raise(r_call("Unsupported", message)))
    # Later lines name these, which a linter would take for slips.
    assignments = [
        part for part in (*expr.walk(), sink.target) if isinstance(part, Assign | ir.Loop)
    ]
    for variable in dict.fromkeys(each.variable for each in assignments):
        if variable is not None and any(each.reads for each in variable.definitions):
            with context.coming_from(0):
                context.write(python.assignment(context.target(variable), ast.Constant(None)))


def deliver(value: Code, context: Context, sink: Sink, is_invisible: bool = False) -> None:
    """Hand a value that has no effects left to the sink."""
    if sink.target is not None:
        write_assignment(sink.target, value, context)
    elif sink.action == "return":
        is_marked = is_invisible and context.facts.visibility.is_tracked
        context.write(ast.Return(r_call("invisible", value.tree) if is_marked else value.tree))
    elif sink.action == "print" and not is_invisible:
        context.write(ast.Expr(r_call(PRINT.python_name, value.tree)))


def _no_value(context: Context, sink: Sink) -> None:
    """An invisible NULL, which is also what a `def` gives that returns nothing."""
    if sink.target is not None:
        with context.coming_from(0):
            deliver(NULL, context, sink)


@lower_statement.register
def _expression(expr: Expr, context: Context, sink: Sink) -> None:
    facts = context.facts
    answers = facts.visibility.of(expr)
    if sink.action == "leave" and not facts.effects.of(expr) & ~Effect.READS:
        return
    may_be_axes = sink.action != "assign" and isinstance(expr, Call)
    value = (
        call_itself(expr, context)
        if isinstance(expr, Call) and may_be_axes
        else lower_expression(expr, context)
    )
    if sink.action == "leave" or (sink.action == "print" and True not in answers):
        is_bare = not isinstance(value.tree, ast.Call)
        context.write(ast.Expr(r_call("force", value.tree) if is_bare else value.tree))
    elif sink.action == "print" and answers == EITHER:
        context.write(ast.Expr(r_call("show", value.tree)))
    else:
        may_be_marked = isinstance(expr, ir.Bracket) or (
            isinstance(expr, Read) and facts.visibility.may_hold_invisible(expr)
        )
        if (
            sink.action == "return"
            and facts.visibility.is_tracked
            and may_be_marked
            and not isinstance(value.tree, ast.BinOp | ast.Compare)
        ):
            value = Code(r_call("visible", value.tree))
        deliver(value, context, sink)


@lower_statement.register
def _block(expr: ir.Block, context: Context, sink: Sink) -> None:
    for part in expr.parts[:-1]:
        statement(part, context, LEAVE)
    if expr.parts:
        statement(
            expr.parts[-1],
            context,
            Sink(sink.action, sink.target, sink.is_compact and len(expr.parts) == 1),
        )
    else:
        deliver(NULL, context, sink)
    if expr.node.calls("{"):
        context.catch_up(expr.node.last_line)


@lower_statement.register
def _bracket(expr: ir.Bracket, context: Context, sink: Sink) -> None:
    inner = expr.parts[0]
    first, last = (
        inner.parts[:-1] if isinstance(inner, ir.Block) else [],
        inner.parts[-1] if isinstance(inner, ir.Block) and inner.parts else inner,
    )
    if not isinstance(last, Assign) or last.result is None:
        _expression(expr, context, sink)
        return
    for part in (*first, last):
        lower_statement(part, context, LEAVE)
    if sink is not LEAVE:
        _expression(last.result, context, sink)


@lower_statement.register
def _assignment(assign: Assign, context: Context, sink: Sink) -> None:
    value = assign.value
    if isinstance(value, ir.Function) and assign.place is None:
        define(value, assign.variable, context)
    elif assign.place is None or isinstance(value, Assign):
        lower_statement(value, context, Sink("assign", assign, is_compact=True))
    else:
        write_assignment(assign, lower_expression(value, context), context)
    if assign.result is not None and sink.action in ("return", "assign"):
        deliver(lower_expression(assign.result, context), context, sink, is_invisible=True)


@lower_statement.register
def _if(expr: ir.If, context: Context, sink: Sink) -> None:
    hides = (
        sink.action == "return"
        and context.facts.visibility.is_tracked
        and context.facts.visibility.of(expr) == VISIBLE
        and any(isinstance(p, Read) for p in expr.parts[1:])
    )
    if sink.is_compact and is_short(expr) and not hides:
        deliver(conditional(expr, context, sink.action == "return"), context, sink)
        return
    test = condition(expr.parts[0], context)
    with context.block() as body:
        statement(expr.parts[1], context, Sink(sink.action, sink.target))
    otherwise: list[ast.stmt] = []
    if len(expr.parts) == 3 or sink.target is not None:
        with context.block() as otherwise:
            if len(expr.parts) == 3:
                statement(expr.parts[2], context, Sink(sink.action, sink.target))
            else:
                _no_value(context, sink)
    context.write(ast.If(test, body, otherwise))


@lower_statement.register
def _switch(expr: ir.Switch, context: Context, sink: Sink) -> None:
    has_one_default = expr.labels.count("") == 1 and len(expr.labels) > 1
    labels: list[ast.expr] = [
        ast.Constant(name)
        if name
        else r_name("OTHERWISE")
        if has_one_default
        else ast.Constant(number)
        for number, name in enumerate(expr.labels, start=1)
    ]
    subject = r_call("switch", lower_expression(expr.parts[0], context).tree, *labels)
    ways = zip(labels, expr.parts[1:], strict=True)
    empty = [label for label, way in ways if isinstance(way, ir.Verbatim)]
    if empty and expr.parts[0].node.string is None:
        subject.keywords.append(python.keyword("empty", ast.List(empty)))
    cases, waiting = [], list[ast.pattern]()
    for label, way in zip(labels, expr.parts[1:], strict=True):
        waiting.append(ast.MatchValue(label))
        if not isinstance(way, ir.Verbatim):
            with context.block() as body:
                statement(way, context, Sink(sink.action, sink.target))
            cases.append(
                ast.match_case(ast.MatchOr(waiting) if len(waiting) > 1 else waiting[0], None, body)
            )
            waiting = []
    if sink.target is not None or not cases:
        with context.coming_from(0), context.block() as body:
            _no_value(context, sink)
        cases.append(ast.match_case(ast.MatchAs(), None, body))
    context.write(ast.Match(subject, cases))


@lower_statement.register
def _loop(loop: ir.Loop, context: Context, sink: Sink) -> None:
    head: ast.expr = ast.Constant(True)
    # A `break` in the test of a `while` leaves that loop.
    context.enclosing_loops.append(loop)
    if loop.variable is not None:
        head = lower_expression(loop.parts[0], context).as_value().tree
        if loop.no_round is not None and (loop.no_round.reads or loop.scope.is_written):
            if _must_come_first(loop.parts[0], loop.variable, context):
                held = python.name(context.names.helper("items"))
                context.write(python.assignment(held, head))
                head = held
            context.write(
                python.assignment(
                    context.target(loop.variable),
                    NULL.copied().tree if loop.variable.is_mutated else NULL.tree,
                )
            )
    elif len(loop.parts) == 2:
        head = condition(loop.parts[0], context)
    context.function.loops.append(loop)
    with context.block() as body:
        statement(loop.parts[-1], context, LEAVE)
    context.function.loops.pop()
    context.enclosing_loops.pop()
    if jumps := context.interrupted.get(loop):
        handlers = [
            ast.ExceptHandler(
                r_name(kind), None, [ast.Break() if kind == "Break" else ast.Continue()]
            )
            for kind in sorted(jumps)
        ]
        body = [ast.Try(body, handlers, [], [])]
    if loop.variable is None:
        context.write(ast.While(head, body, []))
    else:
        context.write(ast.For(context.target(loop.variable), head, body, [], lineno=0))
    _no_value(context, sink)


def _must_come_first(items: ir.Expr, counter: ir.Variable, context: Context) -> bool:
    """Whether the sequence of a loop may read the counter, or fail where the script goes on."""
    return items in context.facts.effects.guarded or any(
        (
            isinstance(part, Read)
            and (part.name == counter.name or any(map(may_be_promise, part.candidates)))
        )
        or (isinstance(part, Call) and part.plan is None)
        for part in items.walk()
    )


@lower_statement.register
def _jump(jump: ir.Jump, context: Context, sink: Sink) -> None:
    if jump.node.name != "return":
        kind, loop = jump.node.name.title(), context.enclosing_loops[-1]
        if loop in context.function.loops:
            context.write(ast.Break() if kind == "Break" else ast.Continue())
        else:
            context.interrupted.setdefault(loop, set()).add(kind)
            context.write(ast.Raise(r_name(kind)))
    elif not context.function.owns_scope:
        context.left_by_exception.add(jump.scope)
        context.write(ast.Return(r_call("return_", lower_expression(jump.parts[0], context).tree)))
    else:
        lower_statement(jump.parts[0], context, Sink("return", is_compact=sink.is_compact))
        if (
            not isinstance(context.statements[-1] if context.statements else None, ast.Return)
            and sink.action != "return"
        ):
            with context.coming_from(0):
                context.write(ast.Return(None))


@lower_statement.register
def _remove(expr: ir.Remove, context: Context, sink: Sink) -> None:
    for variable, is_there in expr.variables:
        for decorator in registrations(variable, context):
            context.write(ast.Expr(python.call(decorator, [ast.Constant(None)])))
        if not is_there:
            context.write(python.assignment(context.target(variable), ast.Constant(None)))
    if expr.variables:
        context.write(ast.Delete([context.target(variable) for variable, _ in expr.variables]))
    _no_value(context, sink)


@lower_statement.register
def _mark(mark: ir.Mark, context: Context, sink: Sink) -> None:
    if mark.kind == DROPPED:
        context.note(mark.node, f"dropped: {mark.text}")
    elif mark.kind == LOADED:
        context.packages.add(mark.text)
    else:
        deliver(lower_expression(mark, context), context, sink)
        return
    _no_value(context, sink)


@lower_statement.register
def _call(call: Call, context: Context, sink: Sink) -> None:
    entry, is_unused = call.entry, sink.action in ("leave", "print")
    if (
        call.is_of("invisible")
        and is_unused
        and len(call.parts) == 1
        and not call.parts[0].node.is_dots
    ):
        lower_statement(call.parts[0], context, LEAVE)
        return
    slot = call.arguments[0].slot if call.arguments else None
    if (
        entry is None
        or not entry.block
        or call.callee
        or slot is None
        or not isinstance(slot.role, roles.Deferred)
    ):
        _expression(call, context, sink)
        return
    code = call.arguments[0].value
    # What is printed or assigned is no longer under the handler, so it must be unable to signal.
    is_quiet = sink.action == "leave" or (
        sink.action == "print" and True not in context.facts.visibility.of(code)
    )
    if not is_quiet:
        _expression(call, context, sink)
        return
    settings = [
        (each.slot.keyword or each.slot.parameter, lower_expression(each.value, context).tree)
        for each in call.arguments[1:]
        if each.slot
    ]
    with context.block() as body:
        statement(code, context, LEAVE)
    context.write(
        ast.With([ast.withitem(python.call(r_name(entry.block), [], settings))], body, lineno=0)
    )
