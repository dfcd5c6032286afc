"""Functions as WebAssembly.

One that waits takes two more parameters: the frame in which it stopped, or 0, and the answer. As in the
Python emitter, it then passes over every statement before the frame's point. To stop, it leaves a frame and
gives WAIT.
"""

from __future__ import annotations

from functools import partial

from ...ir import nodes as ir
from ...ir.effects import is_inert, may_have_a_fault
from ...ir.operations import Form, Op
from ...ir.subjects import Modifier
from ...ir.traversal import statements
from ...program import symbols as s
from . import flow, secrets, words
from .caches import restating, tabulated_call, with_cache
from .expressions import NONE, TRAP, Expressions, block, get, item, put, word_at
from .expressions.members import each
from .first_try import random_action, random_face
from .linking import Linker, number_in
from .memory import ADDRESSES
from .subset import Body, as_truth, const, either, joined

_WAIT = const(words.WAIT)
_LEFT = f"(i32.const {ADDRESSES['G.left']})"
_IS_HEARD, _IS_RANDOM = (
    f"(i32.load (i32.const {ADDRESSES[name]}))" for name in ("G.is_heard", "G.is_random")
)
_MOST_TOKENS_IN_LINE = 3
_ORDERS = {
    Op.STEP: "step",
    Op.CHARGE: "spend",
    Op.CHARGE_AFRESH: "spend",
    Op.COUNT_PASS: "count_pass",
}


def resumer(linker: Linker, function: ir.Function) -> int:
    """The number by which a frame names it."""
    if function not in linker.resumers:
        body, frame, answer, _ = linker.indirect()
        given = [NONE] * len(function.parameters) + [frame, answer] * function.waits
        linker.resumers[function] = linker.tabled(body, f"(call {linker.name(function)} {' '.join(given)})")
    return linker.resumers[function]


def worth_of_faces(site: s.Site) -> tuple[int, ...]:
    faces = site.die.faces if site.die else ()
    return faces if site.counting is None else tuple(face in site.counting for face in faces)


def _inlined(linker: Linker, function: ir.Function, body: Body, arguments: list[str]) -> str:
    locals = [body.local() for _ in arguments]
    return Writer(linker, function, body, locals).write("".join(map(put, locals, arguments)))


def called(e: Expressions, function: ir.Function, arguments: list[str]) -> str:
    """From its start."""
    if function.cache and function.cache.is_tabulated:
        return tabulated_call(e, function, function.cache)
    if e.linker.is_inlined(function):
        return _inlined(e.linker, function, e.body, arguments)
    return f"(call {e.linker.name(function)} {' '.join(arguments + [const(0), NONE] * function.waits)})"


def function_text(linker: Linker, function: ir.Function) -> str:
    if function.cache:
        return with_cache(linker, function, function.cache, partial(_inlined, linker, function))
    body = Body(linker.library)
    parameters = [body.parameter() for _ in range(len(function.parameters) + 2 * function.waits)]
    return body.function(linker.name(function), Writer(linker, function, body, parameters).write())


class Writer:
    def __init__(self, linker: Linker, function: ir.Function, body: Body, parameters: list[str]) -> None:
        """Without the two more parameters of one that waits, it can only be run from its start."""
        self.linker, self.function, self.body, self.kept = linker, function, body, linker.kept(function)
        self.e, self.call = Expressions(linker, body), body.call
        self.e.locals = dict(zip(function.parameters, parameters, strict=False))
        self.resumes = len(parameters) > len(function.parameters)
        self.frame, self.got = parameters[-2:] if self.resumes else ("", body.local())
        self.at, self.exit = body.local(), body.label()
        self.loops: list[str] = []

    def write(self, first: str = "") -> str:
        function = self.function
        for step in statements(function.body):  # before any loop has names of its own
            if local := step.local if isinstance(step, ir.Assign) else getattr(step, "result", None):
                self.e.local(local)
        code = f"(block {self.exit} (result i64) {self._prologue()}{self.block(function.body)}{NONE})"
        return block(first, code) if first else code

    def _give(self, word: str) -> str:
        return f"(br {self.exit} {word})"

    def _last_point(self, *steps: ir.Statement) -> int:
        if not self.resumes:
            return 0
        points = (step.resume for step in statements(steps) if isinstance(step, ir.Ask | ir.Run))
        return max((point.number for point in points if point), default=0)

    def _prologue(self) -> str:
        if not self.function.waits:
            return ""
        others = dict.fromkeys(
            one for kept in self.kept for one in kept if one not in self.function.parameters
        )
        code = "".join(f"(local.set {self.e.local(one)} {NONE})" for one in others)
        if not self.resumes:
            return code
        code += f"(if {as_truth(get(self.frame))} (then (local.set {self.at} {item(get(self.frame), 2)})"
        for number, kept in enumerate(self.kept):
            loads = (
                f"(local.set {self.e.local(one)} {item(get(self.frame), 3 + at)})"
                for at, one in enumerate(kept)
            )
            code += f"(if (i64.eq {get(self.at)} {const(number)}) (then {''.join(loads)}))" * bool(kept)
        return code + "))"

    def block(self, steps: ir.Block) -> str:
        points = [self._last_point(step) for step in steps]
        last, code, plain = max(points, default=0), "", ""
        for step, point in zip(steps, points, strict=True):
            if not point:
                plain += self.statement(step)
                continue
            if isinstance(step, ir.Ask | ir.Run):
                own = f"(if (i64.eqz {get(self.at)}) (then {plain}{self._wait(step, point)}))"
                own += f"(local.set {self.at} (i64.const 0))"
                own += f"(local.set {self.e.local(step.result)} {get(self.got)})" if step.result else ""
            else:
                own = f"(if (i64.eqz {get(self.at)}) (then {plain}))" + self.statement(step)
            code += f"(if (i64.le_s {get(self.at)} {const(point)}) (then {own}))" if point < last else own
            plain = ""
        return code + plain

    def _wait(self, step: ir.Ask | ir.Run, point: int) -> str:
        frame = [
            const(resumer(self.linker, self.function)),
            const(point),
            *(get(self.e.local(one)) for one in self.kept[point]),
        ]
        frame.append(const(8 * len(frame)))
        leave = "".join(
            f"(i64.store offset={8 * at} (i32.load {_LEFT}) {word})" for at, word in enumerate(frame)
        )
        leave += f"(i64.store {_LEFT} (i64.add (i64.load {_LEFT}) {const(8 * len(frame))}))"
        waits = f"(i64.eq (local.tee {self.got} {self._invocation(step)}) {_WAIT})"
        return f"(if {waits} (then {leave}{self._give(_WAIT)}))"

    def _invocation(self, step: ir.Ask | ir.Run) -> str:
        given = self.e.values(step.args)
        if isinstance(step, ir.Run):
            return self.e.called(step.target, given)
        if step.op is Op.CHOOSE and step.args[2].args and is_inert(step.args[2]):
            given[2] = either(_IS_RANDOM, NONE, given[2])  # nobody reads the question
        if special := secrets.request(self.e, step, given):
            return special
        if step.op is Op.ACT:
            phase = step.args[0]
            assert isinstance(phase, ir.Const) and isinstance(phase.value, int)
            acted = self.call("acted", random_action(self.e, phase.value))
            return either(_IS_RANDOM, acted, self.call("await_action", *given))
        site = [const(number_in(self.linker.sites, step.site))] if step.site else []
        asked = self.call(step.op.name.lower(), *site, *given)
        if step.op is Op.ROLL and step.site and given == [const(1)]:
            return either(_IS_RANDOM, random_face(self.e, worth_of_faces(step.site)), asked)
        return asked

    def _unless_left(self, code: str, result: ir.Local | None = None) -> str:
        local = self.e.local(result) if result else self.body.local()
        return f"(if (i64.eq (local.tee {local} {code}) {_WAIT}) (then {self._give(_WAIT)}))"

    def statement(self, step: ir.Statement) -> str:
        e = self.e
        match step:
            case ir.Assign():
                return f"(local.set {e.local(step.local)} {e.value(step.args[0])})"
            case ir.Write():
                place = self.linker.memory.places[step.variable]
                first, new = self.body.held(e.value(step.args[-1]))
                index = (
                    self.call("bounded", e.value(step.args[0]), const(place.size))
                    if step.args[1:]
                    else const(0)
                )
                if any(step.variable in states.weights for states in e.memory.states.values()):
                    second, index = self.body.held(index)
                    first += second + restating(e, step.variable, index, new)
                if place.bits:
                    return first + self.call("write", const(place.address), const(place.bits), index, new)
                return f"{first}(i64.store {word_at(place.address, index)} {new})"
            case ir.If():
                return self._branches(step)
            case ir.For():
                may_return = any(map(self._may_return, statements(step.blocks[0])))
                return each(e, step.args[0], step.local, partial(self._pass, step), may_return=may_return)
            case ir.While():
                after, again, goes_on = self.body.label(), self.body.label(), e.truth(step.args[0])
                goes_on = (
                    joined([as_truth(get(self.at)), goes_on], is_and=False)
                    if self._last_point(step)
                    else goes_on
                )
                leave = f"(br_if {after} (i32.eqz {goes_on}))"
                return f"(block {after} (loop {again} {leave}{self._pass(step, after)}(br {again})))"
            case ir.Do():
                return self._order(step)
        if step.resume:
            kept = put(e.local(step.result), get(self.got)) if step.result else ""
            return self._wait(step, step.resume.number) + kept
        if isinstance(step, ir.Ask) or self.linker.may_leave(step.target):
            return self._unless_left(self._invocation(step), step.result)
        return f"({f'local.set {e.local(step.result)}' if step.result else 'drop'} {self._invocation(step)})"

    def _may_return(self, step: ir.Statement) -> bool:
        return ir.does(step, Op.RETURN) or isinstance(step, ir.Ask) or self.linker.leaves(step)

    def _pass(self, loop: ir.For | ir.While, after: str) -> str:
        self.loops.append(after)
        code = self.block(loop.blocks[0])
        self.loops.pop()
        return code

    def _branches(self, step: ir.If) -> str:
        points = [self._last_point(*steps) for steps in step.blocks]
        after, code = self.body.label(), ""
        for at, (steps, point) in enumerate(zip(step.blocks, points, strict=True)):
            if at == len(step.args):
                code += self.block(steps)
                break
            test = self.e.truth(step.args[at])
            if any(points):
                is_due = f"(i64.le_s {get(self.at)} {const(point)})"
                test = f"(if (result i32) (i64.eqz {get(self.at)}) (then {test}) (else {is_due}))"
            code += f"(if {test} (then {self.block(steps)}(br {after})))"
        return f"(block {after} {code})"

    def _order(self, step: ir.Do) -> str:
        e, memory = self.e, self.linker.memory
        if step.op in _ORDERS:
            return self.call(_ORDERS[step.op], *e.values(step.args))
        match step.op:
            case Op.RETURN:
                return self._give(e.value(step.args[0]) if step.args else NONE)
            case Op.BREAK:
                return f"(br {self.loops[-1]})"
            case Op.ABORT:
                return TRAP
            case Op.BEGIN_TURN | Op.FINISH:
                return self._unless_left(self.call(step.op.name.lower(), *e.values(step.args)))
            case Op.MODIFIED:
                return e.noted(ir.subject(step, Modifier).clause)
            case Op.FIRED:
                return e.noted(ir.subject(step, s.Clause), "G.is_heard")
            case Op.REFILE if place := memory.indexes.get(ir.subject(step, s.Variable)):
                return self.call("refile", const(place.address), const(place.bits), *e.values(step.args))
            case Op.INVALIDATE:
                tokens = memory.tokens(ir.subject(step, s.Variable))
                if len(tokens) > _MOST_TOKENS_IN_LINE:
                    return self.call("renew", const(memory.sealed(tokens)))
                first, token = self.body.held(self.call("new_token"))
                return first + "".join(f"(i64.store (i32.const {address}) {token})" for address in tokens)
            case Op.CHANGED | Op.CHANGING:
                return self._struck(ir.subject(step, s.Variable), *step.args[:2])
        if step.op.row.form is Form.WATCHER:
            risky = "".join(f"(drop {e.value(part)})" for part in step.args if may_have_a_fault(part))
            return risky and f"(if {_IS_HEARD} (then {risky}))"
        if step.op.row.form is Form.FLOW:
            return flow.order(e, step)
        assert step.op in (Op.REFILE, Op.OPEN_ACCOUNT), step.op
        return ""

    def _struck(self, variable: s.Variable, at: ir.Expr, new: ir.Expr) -> str:
        """The changes that `Watcher.struck` is told of."""
        module, e = self.linker.module, self.e
        kind = variable.index[0] if variable.role == "field" and len(variable.index) == 1 else None
        position = module.positions.get(kind) if kind else None
        if not (variable.type.is_group or variable is position or (position and not variable.quiet)):
            return ""
        (first, index), (second, after) = self.body.held(e.value(at)), self.body.held(e.value(new))
        third, before = self.body.held(e.read(variable, index))
        owner = module.entries.get((kind, "side")) if kind and position else None
        side = e.called(owner, [index]) if owner else NONE
        number, place = const(module.variables.index(variable)), e.read(position, index) if position else NONE
        tell = self.call("struck", number, index, before, after, side, place, const(variable is position))
        return f"(if {_IS_HEARD} (then {first}{second}{third}(if (i64.ne {before} {after}) (then {tell}))))"
