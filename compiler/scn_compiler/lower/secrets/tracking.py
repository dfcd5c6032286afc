"""Brackets each statement that may rest on a secret with calls to the `Flow`. None of them changes play."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from ...analysis.secrets.taint import Taint, is_phase, is_secret_action, rivals_in
from ...ir import nodes as ir
from ...ir.module import Entry, Module
from ...ir.operations import Op
from ...ir.subjects import Subject
from ...ir.traversal import free_locals, rewrite, rewrite_expressions, statements, walk, with_args
from ...program.symbols import Site, Variable
from ...program.types import INT, RECORD, TEXT
from ..summary import summarise
from .backs import order_by_backs
from .faces import face_down_of, mark_faces, unmarked
from .mixing import Mixing
from .twins import Twins, flat_index
from .visibility import visibility_changes

Steps = list[ir.Statement]
_ANNOUNCING = {Op.CHOOSE: Op.FLOW_PICKING, Op.DRAW: Op.FLOW_DRAWING}


class _Reach(NamedTuple):
    """What a `stop loop` and a `return` can pass over."""

    loop: ir.Block
    function: ir.Block


def _numbers(numbers: Iterable[int]) -> ir.Const:
    return ir.const(INT.many, tuple(numbers))


def _returns(block: Iterable[ir.Statement]) -> bool:
    return any(ir.does(step, Op.RETURN) for step in statements(block))


def _stops_loop(step: ir.Statement) -> bool:
    inner = (one for block in step.blocks for one in block) if isinstance(step, ir.If) else ()
    return ir.does(step, Op.BREAK) or any(map(_stops_loop, inner))


def _is_sifted(loop: ir.For) -> bool:
    """Whether it is a `for … where` in which no pass can keep another from being made."""
    return ir.does(loop.args[0], Op.FILTER) and not (
        _returns([loop]) or any(map(_stops_loop, loop.blocks[0]))
    )


def _as_is(node: ir.Expr) -> ir.Expr:
    return node.args[0] if ir.does(node, Op.REVEAL) else unmarked(node)


class _Tracker:
    def __init__(self, module: Module, taint: Taint, twins: Twins, mixing: Mixing) -> None:
        self.module, self.taint, self.twins = module, taint, twins
        self._untold = set(mixing.mixers.values())
        self._visibility = visibility_changes(module)
        self._variables = {variable: number for number, variable in enumerate(module.variables)}
        self._names: dict[Hashable, int] = {}
        self._labelled = set(taint.locals)
        self._secret_sites: set[Site] = set()
        self._function = next(iter(module.functions))
        self._span = self._function.span
        self._has_scope = self._may_leave_early = False

    def tracked(self, function: ir.Function) -> ir.Block:
        self._function, self._span = function, function.span
        is_open = is_phase(function) or function is self.module.entries.get(Entry.ENDING)
        self._has_scope = is_open or function in self.taint.results
        self._has_scope |= not self._labelled.isdisjoint(function.parameters)
        self._may_leave_early = False
        if function.for_tests:
            return self._in_test(function.body)
        body = self._block(function.body, _Reach((), function.body))
        if self._has_scope:
            self._span = function.span
            leave = self._call(
                Op.FLOW_LEAVE, self._secrets_in(function.body if self._may_leave_early else ())
            )
            enter = self._call(Op.FLOW_ENTER, _numbers(map(self._name, function.parameters)))
            opening = [enter, self._call(Op.FLOW_IN_THE_OPEN)] if is_open else [enter]
            body = (
                *opening,
                *self._leaving(body, leave),
                *[leave] * (not ir.does(body[-1], Op.RETURN) if body else 1),
            )
        return body

    def _leaving(self, block: ir.Block, leave: ir.Statement) -> ir.Block:
        done: Steps = []
        for step in block:
            if ir.does(step, Op.RETURN):
                results = [ir.Local("result", part.type) for part in step.args]
                done += [ir.Assign(step.span, step.args, result) for result in results]
                done += [leave, with_args(step, map(ir.get, results))]
            else:
                done.append(step._replace(blocks=tuple(self._leaving(inner, leave) for inner in step.blocks)))
        return tuple(done)

    def _in_test(self, block: ir.Block) -> ir.Block:
        """A test knows every secret. It only keeps the flow up to date."""
        done: Steps = []
        for step in block:
            self._span = step.span
            if isinstance(step, ir.Write):
                done += self._watched(step)
            elif not (ir.does(step, Op.ASKING) or ir.does(step, Op.SHOW)):
                done.append(step._replace(blocks=tuple(map(self._in_test, step.blocks))))
        return tuple(done)

    # Calls to the flow

    def _name(self, thing: Hashable) -> int:
        return self._names.setdefault(thing, len(self._names))

    def _call(self, op: Op, *operands: ir.Expr, subject: Subject = None) -> ir.Statement:
        return ir.Do(self._span, operands, op, subject)

    def _rests(self, *nodes: ir.Expr) -> bool:
        return self.taint.looks(*nodes) or not self._labelled.isdisjoint(free_locals(*nodes))

    def _names_in(self, nodes: Iterable[ir.Expr]) -> list[int]:
        found = (node.local for node in walk(*nodes) if isinstance(node, ir.Get))
        free = free_locals(*nodes)
        return sorted({self._name(local) for local in found if local in self._labelled and local in free})

    def _unrevealed_names(self, nodes: Iterable[ir.Expr]) -> list[int]:
        def change(node: ir.Expr) -> ir.Expr:
            return ir.NOTHING if ir.does(node, Op.REVEAL) else node

        return self._names_in([rewrite(node, change) for node in nodes])

    def _resting(self, op: Op, nodes: Sequence[ir.Expr], *also: Hashable) -> Steps:
        """Narrows the context to those who know these expressions, and the labels of `also`."""
        names, every = self._unrevealed_names(nodes), self._names_in(nodes)
        steps = [self._call(Op.FLOW_CONSULT_ONLY, _numbers(every))] if every != names else []
        looking = [node for node in nodes if self.taint.looks(node)]
        whole = looking[0] if len(looking) == 1 else ir.apply(Op.RECORD, RECORD, *looking)
        probe = [self.twins.probe(whole)] if looking else []
        if names or also or probe:
            steps.append(self._call(op, _numbers([*map(self._name, also), *names]), *probe))
        return steps

    def _bracketed(self, narrowing: Steps, steps: Steps, doubted: Iterable[ir.Statement] = ()) -> Steps:
        if not narrowing:
            return steps
        self._has_scope, number = True, ir.number(self._name(object()))
        end = self._call(Op.FLOW_END, number, self._secrets_in(doubted))
        return [self._call(Op.FLOW_BEGIN, number), *narrowing, *steps, end]

    def _assigned(self, local: ir.Local | None, op: Op = Op.FLOW_ASSIGN) -> Steps:
        self._has_scope |= local in self._labelled
        return [self._call(op, ir.number(self._name(local)))] if local in self._labelled else []

    def _numbered(self, variables: Iterable[Variable]) -> ir.Const:
        return _numbers(sorted(self._variables[variable] for variable in variables))

    def _secrets_in(self, block: Iterable[ir.Statement]) -> ir.Const:
        return self._numbered(variable for variable in self.taint.might_write(block) if variable.seen_by)

    def _might_assign(self, block: Sequence[ir.Statement]) -> Steps:
        """Whether or not the block is run, what it might assign now rests on the context."""
        steps = list(statements(block))
        assigned = [step.local for step in steps if isinstance(step, ir.Assign)]
        assigned += (step.result for step in steps if isinstance(step, ir.Ask | ir.Run) and step.result)
        names = sorted({self._name(local) for local in assigned if local in self._labelled})
        kept = (v for v in self.taint.might_write(block) if v.seen_by is None and self.taint.is_secret(v))
        derived = self._numbered(kept)
        return (
            [self._call(Op.FLOW_MIGHT_ASSIGN, _numbers(names), derived)] if names or derived.members else []
        )

    # Statements

    def _block(self, block: ir.Block, reach: _Reach) -> ir.Block:
        return tuple(tracked for step in block for tracked in self._statement(step, reach))

    def _statement(self, step: ir.Statement, reach: _Reach) -> Steps:
        self._span = step.span
        match step:
            case ir.Assign():
                return self._bracketed(
                    self._resting(Op.FLOW_REST_ON, step.args), [step, *self._assigned(step.local)]
                )
            case ir.Write():
                return self._write(step)
            case ir.If():
                return self._branches(step, reach)
            case ir.For() | ir.While():
                return self._loop(step, reach)
            case ir.Run():
                return [step] if step.target in self._untold else self._run(step)
            case ir.Ask():
                return self._ask(step)
        return self._do(step)

    def _write(self, step: ir.Write) -> Steps:
        *indexes, value = step.args
        if step.variable is self.module.queue:
            if step.variable not in self.taint.derived:
                return [step]
            if ir.does(value, Op.REST):
                return [step, self._call(Op.FLOW_DEQUEUE)]
            narrowing = self._resting(Op.FLOW_REST_ON, value.args[1:])
            doubt = self._might_assign([step]) if narrowing else []
            return self._bracketed(narrowing, [*doubt, step, self._call(Op.FLOW_ENQUEUE)], [step])
        narrowing = self._resting(Op.FLOW_REST_ON, indexes) + self._resting(Op.FLOW_DETAIL, [value])
        return self._bracketed(
            narrowing, [*(self._might_assign([step]) if narrowing else []), *self._watched(step)]
        )

    def _watched(self, step: ir.Write) -> Steps:
        variable = step.variable
        if variable not in self._variables:
            return [step, *self._looking_again(variable)]
        if variable.seen_by is None and variable not in self._visibility:
            return [step]
        whole, alike = self._visibility.get(variable, ([], []))
        where = flat_index(ir.Read(variable.type, step.args[:-1], variable))
        after = self._call(
            Op.FLOW_WROTE, ir.const(TEXT, step.owner), self._numbered(whole), self._numbered(alike)
        )
        return [self._call(Op.FLOW_WRITING, where, subject=variable), step, after]

    def _looking_again(self, variable: Variable) -> Steps:
        secrets = [one for some in self._visibility.get(variable, ()) for one in some]
        return [self._call(Op.FLOW_LOOK_AGAIN, self._numbered(secrets))] if secrets else []

    def _passed_over(self, step: ir.Statement, reach: _Reach) -> ir.Block | None:
        """If the statement can leave its loop or rule, all that it may keep from being run."""
        if _returns([step]) or (_stops_loop(step) and _returns(reach.loop)):
            self._may_leave_early = True
            return reach.function
        return reach.loop if _stops_loop(step) else None

    def _branches(self, step: ir.If, reach: _Reach) -> Steps:
        inner = step._replace(blocks=tuple(self._block(block, reach) for block in step.blocks))
        self._span = step.span
        narrowing = self._resting(Op.FLOW_REST_ON, [ir.any_of(*step.args)])
        if narrowing and (passed_over := self._passed_over(step, reach)) is not None:
            self._has_scope = True
            return [*narrowing, *self._might_assign(passed_over), inner]
        return self._bracketed(narrowing and narrowing + self._might_assign([step]), [inner], [step])

    def _loop(self, step: ir.For | ir.While, reach: _Reach) -> Steps:
        body = list(self._block(step.blocks[0], reach._replace(loop=step.blocks[0])))
        self._span = step.span
        narrowing = self._resting(Op.FLOW_REST_ON, step.args)
        if narrowing and isinstance(step, ir.For) and _is_sifted(step):
            return self._sifted(step, narrowing, body)
        passed_over = self._passed_over(step, reach) if narrowing else None
        narrowing += self._might_assign(passed_over or [step]) if narrowing else []
        if any(ir.does(one, Op.FLOW_DEQUEUE) for one in body):
            number = ir.number(self._name(object()))
            self._has_scope = True
            body = [self._call(Op.FLOW_BEGIN, number), *body, self._call(Op.FLOW_END, number, _numbers(()))]
        body = [*self._assigned(step.local), *body] if isinstance(step, ir.For) else [*body, *narrowing]
        loop = step._replace(blocks=(tuple(body),))
        if _returns([step]):
            self._has_scope |= bool(narrowing)
            return [*narrowing, loop]
        stops = (one for one in statements(step.blocks[0]) if isinstance(one, ir.If) and _stops_loop(one))
        if not narrowing and not any(self._rests(*one.args) for one in stops):
            return [loop]
        number = ir.number(self._name(object()))
        self._has_scope = True
        end = self._call(Op.FLOW_END, number, self._secrets_in([step]))
        return [self._call(Op.FLOW_BEGIN, number), *narrowing, loop, end]

    def _sifted(self, step: ir.For, narrowing: Steps, body: Steps) -> Steps:
        """Before each pass, any number of others may have been made in secret."""
        (where,), loop, each = step.args, ir.number(self._name(object())), ir.number(self._name(object()))
        assert isinstance(where, ir.Loop)
        source, test = self.twins.probe(where.args[0]), self.twins.probe(where.args[1])
        test = test._replace(parameters=(where.local, *test.parameters))
        sift = self._call(Op.FLOW_SIFT, loop, _numbers(self._unrevealed_names([where])), source, test)
        doubt = [*self._might_assign([step]), self._call(Op.FLOW_BEGIN, each)]
        doubt.append(self._call(Op.FLOW_END, each, self._secrets_in([step])))
        iterate = self._call(Op.FLOW_ITERATE, loop, ir.get(step.local))
        one_pass = self._bracketed([iterate], [*self._assigned(step.local), *body])
        tracked = step._replace(blocks=((*doubt, *one_pass),))
        return self._bracketed([sift, *narrowing], [tracked, *self._might_assign([step])], [step])

    def _run(self, step: ir.Run) -> Steps:
        callee, before, arguments = step.target, list[ir.Statement](), list(step.args)
        if is_secret_action(callee):
            return self._secret_action(step)
        if self._rests(*arguments):
            for at, argument in enumerate(arguments):
                if not isinstance(argument, ir.Const | ir.Get):
                    local = ir.Local(callee.parameters[at].name, argument.type)
                    self._labelled.update([local] if self._rests(argument) else [])
                    before += self._statement(ir.Assign(step.span, (argument,), local), _Reach((), ()))
                    arguments[at] = ir.get(local)
        passing = []
        if self._rests(*arguments) and not self._labelled.isdisjoint(callee.parameters):
            names = (self._name(one.local if isinstance(one, ir.Get) else one) for one in arguments)
            passing = [self._call(Op.FLOW_PASSING, _numbers(names))]
        received = Op.FLOW_ASSIGN_RESULT if callee in self.taint.results else Op.FLOW_ASSIGN
        steps = [*passing, with_args(step, arguments), *self._assigned(step.result, received)]
        if step.result is None or step.result not in self.taint.concealed:
            return before + steps
        opening = self._opening(step, self.taint.concealed[step.result], Op.FLOW_ROLLING, ())
        narrowing = self._resting(Op.FLOW_REST_ON, (), step) + self._might_assign([step])
        return before + opening + self._bracketed(narrowing, steps, [step])

    def _secret_action(self, step: ir.Run) -> Steps:
        """The decision's label is that of the phase's last answer."""
        rivals = [ir.Run(step.span, (), action) for action in rivals_in(self._function)]
        passing = self._call(Op.FLOW_PASSING, _numbers(self._name(self._function) for _ in step.args))
        narrowing = (
            self._resting(Op.FLOW_REST_ON, (), self._function) + self._might_assign(rivals) if rivals else []
        )
        return self._bracketed(narrowing, [passing, step] if step.args else [step], rivals)

    def _ask(self, step: ir.Ask) -> Steps:
        site, opening = step.site, list[ir.Statement]()
        if site is None:
            runs = (one for one in statements(self._function.body) if isinstance(one, ir.Run))
            answer = self._call(Op.FLOW_ASSIGN_ANSWER, ir.number(self._name(self._function)))
            return [step, answer] if any(is_secret_action(one.target) for one in runs) else [step]
        if site in self.taint.concealed and step.op is not Op.DRAW:
            opening = self._opening(site, self.taint.concealed[site], Op.FLOW_ROLLING, ())
        seers = [site] if site in self._secret_sites else []
        narrowing = self._resting(Op.FLOW_REST_ON, step.args if step.op is Op.ROLL else (), *seers)
        if step.op in (Op.ROLL_ON, Op.CHOOSE):
            narrowing += self._resting(Op.FLOW_DETAIL, step.args)
        received = Op.FLOW_ASSIGN_ANSWER if step.op is Op.CHOOSE else Op.FLOW_ASSIGN
        return opening + self._bracketed(narrowing, [step, *self._assigned(step.result, received)])

    def _opening(
        self, site: Hashable, seers: ir.Expr, announcing: Op | None, given: Sequence[ir.Expr]
    ) -> Steps:
        operands = _numbers(self._names_in([seers])), self.twins.probe(seers), _numbers(self._names_in(given))
        steps = [self._call(Op.FLOW_ASKING, ir.number(self._name(site)), *operands)]
        self._has_scope = True
        if announcing:
            steps.append(self._call(announcing, ir.test(Op.FILLED, given[0]) if given else ir.TRUE))
        if isinstance(site, Site) and seers != ir.NOTHING:
            self._secret_sites.add(site)
        return steps

    def _asking(self, step: ir.Do) -> Steps:
        site, (seers, *given) = ir.subject(step, Site), step.args
        asks = (
            one for one in statements(self._function.body) if isinstance(one, ir.Ask) and one.site is site
        )
        request = next((one.op for one in asks), None)
        if seers == ir.NOTHING:
            seers = self.taint.concealed.get(site, seers)
        if seers == ir.NOTHING:
            return self._opening(site, seers, None, given) if self._rests(*given) else []
        return self._opening(site, seers, request and _ANNOUNCING.get(request, Op.FLOW_ROLLING), given)

    def _do(self, step: ir.Do) -> Steps:
        match step.op:
            case Op.ASKING:
                return self._asking(step)
            case Op.SHOW:
                return self._show(step)
            case Op.RETURN:
                narrowing = self._resting(Op.FLOW_REST_ON, step.args)
                self._has_scope |= bool(narrowing)
                return [*narrowing, step]
            case Op.BEGIN_TURN:
                return [step, *self._looking_again(self.module.program.current_turn)]
            case Op.FINISH | Op.BEGAN_PHASE:
                return [step]
            case Op.PICKED:
                seers = [step.subject] if step.subject in self._secret_sites else []
                narrowing = self._resting(Op.FLOW_REST_ON, step.args[1:2], *seers)
                return self._bracketed(narrowing + self._resting(Op.FLOW_DETAIL, step.args[::2]), [step])
        return self._bracketed(self._resting(Op.FLOW_REST_ON, step.args), [step])

    def _show(self, step: ir.Do) -> Steps:
        (secret, to), owner = step.args, ir.subject(step, str)
        if isinstance(secret, ir.Read):
            shown = self._call(
                Op.FLOW_REVEAL, flat_index(secret), to, ir.const(TEXT, owner), subject=secret.variable
            )
            return self._bracketed(self._resting(Op.FLOW_REST_ON, [*secret.args, to]), [shown])
        assert isinstance(secret, ir.Get)
        if (spec := face_down_of(secret.type)) and not secret.type.shape:
            return self._show(with_args(step, (ir.Read(secret.type, (secret,), spec.identity), to)))
        self._has_scope, site = True, Site(step.span, secret.type, secret.local.name, owner)
        shown = self._call(Op.FLOW_REVEAL_NAME, ir.number(self._name(secret.local)), secret, to, subject=site)
        return self._bracketed(self._resting(Op.FLOW_REST_ON, [to]), [shown])


def track_secrets(module: Module) -> None:
    if not module.has_secrets:
        return
    mark_faces(module)
    mixing = Mixing(module)
    if any(kind.face_down for kind in module.program.kinds):
        mixing.plan()
    taint = Taint(module)
    twins = Twins(taint)
    module.twins = {function: twins.of(function) for function in module.roots() if function in taint.looking}
    tracker, written = _Tracker(module, taint, twins, mixing), list(module.functions)
    # A tracked body is no longer the one that the analysis read, so none is replaced until all are made.
    bodies = {function: tracker.tracked(function) for function in written if function.acts}
    for function in written:
        function.body = rewrite_expressions(bodies.get(function, function.body), _as_is)
    module.gather_functions()
    order_by_backs(module, mixing)
    module.gather_functions()
    for function in module.functions:
        summarise(function)
