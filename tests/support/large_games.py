"""Makes random games whose rules ask about sets of all the pieces, or of all their places."""

from random import Random

FRAME = """\
scenario "Crowded"
sides blue, red
turns 1..4
option wary: bool = true
map plain:
  hexes 7 by 6
extend sector:
  height: int = 1
  var holder: side?
sectors:
  | sector           | height | links |
  | 0303, 0404, 0602 | 3      |       |
  | 0101             |        | 0706  |
kind unit (units):
  side: side
  var at: sector?
  var hits: int = 0
  var tired: bool = false
units:
  | unit | side | at     |
  | west | blue | {west} |
  | east | red  | {east} |
var alarm: int = 0
value foe(s: side): side = the first(other in sides where other != s)
value beside(h: sector): set of sector = {{n in neighbors(h) where n.height < 3}}
value ring(held: set of sector): set of sector = {{beside(h) for h in held}}
value steps(h: sector?, aims: set of sector): int = path_cost(h, aims, cost = to.height) otherwise 20
value open_to(u: unit, barred: set of sector, zone: set of sector): set of sector =
  reachable(u.at, within = 3, cost = to.height, blocked = to in barred, stop = to in zone) - barred
turn:
  for s in sides:
    phase orders by s
action done in orders: end phase
"""


class _Writer:
    def __init__(self, random):
        self.pick, self.below = random.choice, random.randrange
        self.known = {"sector": [], "unit": []}

    def test(self, u):
        tests = [f"not {u}.tired", f"{u}.hits < 2", f"({u}.hits == 0 or not wary)", f"{u}.hits <= alarm"]
        return (
            self.pick([f"{u}.side == s", f"{u}.side != s", f"{u}.side == active"])
            + f" and {self.pick(tests)}"
        )

    def of(self, kind, depth):
        if self.known[kind] and not self.below(3):
            return f"{self.pick(self.known[kind])}({self.pick(['s', 'foe(s)'])})"
        one, either = f"{kind[0]}{depth}", self.below(6)
        if depth and either < 2:
            first, second = self.of(kind, depth - 1), self.of(kind, depth - 1)
            forms = [f"({first} + {second})", f"({first} - {second})"]
            return self.pick([*forms, f"(if alarm > 1 then {first} else {second})"])
        return (self._places if kind == "sector" else self._units)(one, depth)

    def _units(self, u, depth):
        if not depth:
            return f"{{{u} in units where {self.test(u)}}}"
        return self.pick(
            [
                f"{{{u} in units where {u}.at in {self.of('sector', depth - 1)} and {self.test(u)}}}",
                f"{{{u} in {self.of('unit', depth - 1)} where {u}.at != none}}",
            ]
        )

    def _places(self, h, depth):
        u = f"p{depth}"
        if not depth:
            held = f"{{{u}.at for {u} in units where {self.test(u)}}}"
            return self.pick([held, held, f"{{{h} in sectors where {h}.holder == s}}"])
        places, units = self.of("sector", depth - 1), self.of("unit", depth - 1)
        return self.pick(
            [
                f"ring({places})",
                f"{{neighbors(the {u}.at) for {u} in {units} where {u}.at != none}}",
                f"{{{u}.at for {u} in {units}}}",
                f"{{{h} in {places} where {h}.height < 3}}",
                f"({places} + 0202 - 0505)",
                f"around({places}, 1)",
            ]
        )

    def amount(self):
        places, units, others = self.of("sector", 1), self.of("unit", 1), self.of("sector", 1)
        return self.pick(
            [
                f"count({self.pick([places, units])})",
                f"sum(steps(u.at, {places}) for u in {units})",
                f"sum(count(open_to(u, {places}, {others})) for u in units where {self.test('u')})",
                f"sum(h.height + count(u in units where u.at in beside(h)) for h in {places})",
                f"sum(u.hits + alarm for u in {units} where u.at in {others})",
                f"sum(count({others}) for u in {units} where any({places}))",
                f"count(h in {places} where h in reachable({others}, blocked = to.holder == foe(s)))",
            ]
        )


def large_game(seed):
    random = Random(seed)
    writer, hexes = _Writer(random), [f"0{x}0{y}" for x in range(1, 8) for y in range(1, 7)]
    lines = [FRAME.format(**{side: ", ".join(random.sample(hexes, 9)) for side in ("west", "east")})]
    for number, kind in enumerate(["sector", "unit", "sector", "sector"]):
        lines.append(f"value some{number}(s: side): set of {kind} = {writer.of(kind, 2)}")
        writer.known[kind].append(f"some{number}")
    amounts = " + ".join(f"{weight} * {writer.amount()}" for weight in (1, 37, 1009, 30011))
    return "\n".join(
        [
            *lines,
            f"value advantage(s: side): int = {amounts}",
            "action move(u in some1(active), to in open_to(u, some0(active), some2(active))) in orders:",
            "  u.at = to",
            "  to.holder = active",
            "  u.tired = to in some3(active)",
            "action shoot(h in some3(active)) in orders:",
            "  alarm = remainder(alarm + 1, 3)",
            "  for u in units where u.at == h:",
            "    u.hits += 1",
            "    if u.hits > 2 or not any(some2(u.side)): u.at = none",
            "action go(u in units where u.side == active and not u.tired, to in neighbors(u.at)) in orders:",
            "  u.at = to",
            "",
        ]
    )
