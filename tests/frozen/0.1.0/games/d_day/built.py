"""Rules compiled by scnlang. To change them, edit the scenario and build it again."""

# ruff: noqa
# Cobra

from scn_runtime.errors import Place
from scn_runtime.maps import Board
from scn_runtime.rules import (
    Action, Application, Assertion, Attribute, Clause, Escalation, Instance, Kind, NamedRule, Parameter,
    Phase, Procedure, Provenance, Rules, Seats, Sector, Site, SourceFile, Step, Test, Value, Variable,
    VictoryLine,
)
from scn_runtime.support import WAIT, as_set, cached, difference, divisor, fail, gather, has, modified, noted, one_or_none, paced, present, put, refile, spread, stored, times, union, with_member, without_member
from scn_runtime.tables import Band, Die, Edge, Ratio, Table

# Where things lie in `d`, a game's data. An instance is its number in its kind.
CURRENT_TURN = 0
ACTIVE = 1
ACTIVE_SEAT = 2
CURRENT_PHASE = 3
PHASE_ENDED = 4
RESULT = 5
QUEUE = 6
AUDITOR = 7
UNIT_ARRIVES = 8
UNIT_AT = 147
UNIT_STEPS_LOST = 286
UNIT_ELIMINATED = 425
UNIT_REMOVED = 564
UNIT_MOVED = 703
UNIT_FOUGHT = 842
UNIT_TURNS_CUT_OFF = 981
SECTOR_HOLDER = 1120
UNIT_HOLDS_FORTRESS = 1121
ZONES = 1260
STACKING_LIMIT = 1261
FACTORS_LOST = 1262
SUPPLY_MATTERS = 1264
SUPPLY_RANGE = 1265
CUT_OFF_HALVES = 1266
CUT_OFF_LIMIT = 1267
MAY_LEAVE_SUPPLY = 1268
REPLACEMENT_POINTS = 1269
COMPULSORY_COMBAT = 1271
EXCHANGE_KILLS_WEAKER = 1272
WINNER_STEERS_RETREATS = 1273
RETREAT_THROUGH_ZONES = 1274
ADVANCE_AFTER_COMBAT = 1275
ANZIO_TABLES = 1276
BRITTANY_OPEN_STATUS = 1277
BRITTANY_OPEN_TURNS = 1278
ATTACKED_THIS_TURN = 1279
AIR_STRIKES_LEFT = 1280
SOUTH_INVADED = 1281
LANDED = 1282
DROP_TURNS_LEFT = 1298
DROPPING = 1299
WITHDRAWN_THIS_TURN = 1300
UNIT_BY_AT = 1301
UNIT_BY_HOLDS_FORTRESS = 1302
UNIT_BY_MOVED = 1303
KEPT_ARMY = 1304
KEPT_POSITIONS = 1305
KEPT_DEAD_PILE = 1306
KEPT_MAY_STAND = 1307
KEPT_ZONE_HOLDERS = 1308
KEPT_ROUTES = 1309
KEPT_REACH = 1310
KEPT_SUPPLY_SOURCES = 1311
KEPT_TRACED = 1312
KEPT_SUPPLY_AREA = 1313
KEPT_IN_SUPPLY = 1314
KEPT_DIVERSIONS = 1315
KEPT_REPLACEMENT_COST = 1316
KEPT_CROSSING = 1317
KEPT_TOTAL_ATTACK = 1318
KEPT_FACTORS = 1319
KEPT_TOTAL_DEFENSE = 1320
KEPT_ATTACKERS_OF = 1321
KEPT_TARGETS = 1322
KEPT_MUST_FACE = 1323
KEPT_ENGAGED_WITH = 1324
KEPT_BOUND_TO = 1325
KEPT_SURVIVORS = 1326
KEPT_PLAIN_REFUGES = 1327
KEPT_MAY_ADVANCE = 1328
KEPT_MATERIAL = 1329
KEPT_POINTS = 1330
KEPT_STANDING = 1331
KEPT_HURT_DONE = 1332
KEPT_BATTLE_WORTH = 1333
KEPT_HELP_FOR = 1334
KEPT_PROSPECT = 1335
KEPT_PROSPECTS = 1336
KEPT_EXPOSURE = 1337
KEPT_IS_THREATENED = 1338
KEPT_PROGRESS = 1339
KEPT_PLAIN_SIEGE_POSTS = 1340
KEPT_BESIEGERS = 1341
KEPT_HEADQUARTERS_STRANDED = 1342
KEPT_DROP_ZONES = 1343
KEPT_CHANCE_TO_DROP = 1344
KEPT_READY_TO_LAND = 1345
KEPT_ADVANTAGE = 1346
KEPT_WAY_INTO_BRITTANY = 1347
KEPT_SURROUNDED = 1348
KEPT_FORTRESS_RULE_BROKEN = 1349
KEPT_HEADQUARTERS_IN_SUPPLY = 1350
KEPT_HELD_IN_SUPPLY = 1351
KEPT_SCORECARD = 1352
KEPT_ASSERTION = 1353
KEPT_ASSERTION_ = 1354
KEPT_ASSERTION_2 = 1355
KEPT_ASSERTION_3 = 1356
KEPT_ASSERTION_4 = 1357
KEPT_WHY_NOT_DONE = 1358
KEPT_MAY_DONE = 1359
KEPT_MOVE_OFFERS_U = 1360
KEPT_MOVE_ALLOWS_TO = 1361
KEPT_WHY_NOT_MOVE = 1362
KEPT_WHY_NOT_REBUILD = 1363
KEPT_REFIT_OFFERS_U = 1364
KEPT_WHY_NOT_REFIT = 1365
KEPT_WHY_NOT_PARTIAL_ATTACK = 1366
KEPT_WHY_NOT_DEPLOY = 1367
KEPT_WHY_NOT_LAND = 1368
KEPT_WHY_NOT_SECOND_INVASION = 1369
KEPT_WHY_NOT_DROP = 1370
KEPT_WITHDRAW_OFFERS_U = 1371
KEPT_WHY_NOT_WITHDRAW = 1372


# hex_wargame_board.scn:53: private value hexside_between(a: sector, b: sector): hexside? =
def hexside_between(d, a, b):
    return 0 if b in SECTOR_RIVER[a] else 1 if b in SECTOR_STRAIT[a] else None


# hex_wargame_board.scn:57: value adjoining(h: sector): set of sector = {n in neighbors(h) where not n…
@cached(None, holds_sets=True)
def adjoining(d, h):
    return difference(tuple([n for n in BOARD.neighbors(h) if not TERRAIN_PROHIBITED[SECTOR_TERRAIN[n]]]), SECTOR_BARRIER[h])


# hex_wargame_board.scn:103: private value reduced(u: unit, factor: int): int = factor * (u.steps - u.…
def reduced(d, u, factor):
    return -(-times(factor, UNIT_STEPS[u] - d[UNIT_STEPS_LOST + u]) // divisor(UNIT_STEPS[u]))


# hex_wargame_board.scn:104: value defense_strength(u: unit): int = reduced(u, u.defense)
def defense_strength(d, u):
    return reduced(d, u, UNIT_DEFENSE[u])


# hex_wargame_board.scn:106: value enemy(s: side): side = the first(other in sides where other != s)
def enemy(d, s):
    return present(next((other for other in (0, 1) if other != s), None), '`first(other in sides where other != s)` is none here.')


# hex_wargame_board.scn:107: value army(s: side): set of unit = {u in units where u.owner == s and u.a…
@cached(KEPT_ARMY, holds_sets=True)
def army(d, s):
    return tuple([u for u in UNIT_BY_OWNER.get(s, ()) if d[UNIT_AT + u] is not None])


# hex_wargame_board.scn:108: value stack(h: sector): set of unit = {u in units where u.at == h}
def stack(d, h):
    return d[UNIT_BY_AT].get(h, ())


# hex_wargame_board.scn:109: value positions(s: side): set of sector = {u.at for u in units where u.ow…
@cached(KEPT_POSITIONS, holds_sets=True)
def positions(d, s):
    return as_set([d[UNIT_AT + u] for u in UNIT_BY_OWNER.get(s, ())])


# hex_wargame_board.scn:110: value hostile(h: sector, s: side): bool = any(u in units where u.at == h …
def hostile(d, h, s):
    return any(UNIT_OWNER[u] != s for u in d[UNIT_BY_AT].get(h, ()))


# hex_wargame_board.scn:111: value waiting(u: unit): bool = u.at == none and not u.eliminated and not …
def waiting(d, u):
    return d[UNIT_AT + u] is None and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]


# hex_wargame_board.scn:112: value dead_pile(s: side): set of unit = {u in units where u.owner == s an…
@cached(KEPT_DEAD_PILE, holds_sets=True)
def dead_pile(d, s):
    return tuple([u for u in UNIT_BY_OWNER.get(s, ()) if d[UNIT_ELIMINATED + u]])


# hex_wargame_board.scn:148: value stack_limit(s: side, h: sector): int = stacking_limit
def stack_limit(d, s, h, why=None):
    it = d[STACKING_LIMIT]
    # modify stack_limit(s, _) if s == germans = german_stacking: "German stacking"
    if s == 1:
        then = 3
        if why or d[AUDITOR]:
            modified(d, why, 23, 11, (s, h), it, then)
        it = then
    return it


# hex_wargame_board.scn:149: private value stack_size(h: sector): int = sum(u.size for u in units wher…
def stack_size(d, h):
    return sum([UNIT_SIZE[u] for u in d[UNIT_BY_AT].get(h, ())])


# hex_wargame_board.scn:150: value has_room(u: unit, h: sector): bool = stack_size(h) + u.size <= stac…
def has_room(d, u, h, why=None):
    return sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] <= stack_limit(d, UNIT_OWNER[u], h, why=why)


# hex_wargame_board.scn:151: value may_stand(u: unit, h: sector): bool = not h.terrain.prohibited and …
@cached(KEPT_MAY_STAND)
def may_stand(d, u, h, why=None):
    return not TERRAIN_PROHIBITED[SECTOR_TERRAIN[h]] and not any(UNIT_OWNER[u_] != UNIT_OWNER[u] for u_ in d[UNIT_BY_AT].get(h, ())) and sum([UNIT_SIZE[u_2] for u_2 in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] <= stack_limit(d, UNIT_OWNER[u], h, why=why)


# hex_wargame_board.scn:153: value controls(s: side, h: sector): bool:
def controls(d, s, h):
    # return not hostile(h, s) and (h.holder == s or any(u in units where u.at == h))
    return not any(UNIT_OWNER[u] != s for u in d[UNIT_BY_AT].get(h, ())) and (d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) == s or d[UNIT_BY_AT].get(h, ()) != ())


# hex_wargame_board.scn:162: value has_zone(u: unit): bool = zones != ignored
def has_zone(d, u):
    return d[ZONES] != 0


# hex_wargame_board.scn:170: private value zone_barred(edge: hexside?): bool = edge != none and edge.b…
def zone_barred(d, edge):
    return edge is not None and HEXSIDE_BLOCKS_ZONES[edge]


# hex_wargame_board.scn:164: value zone_from(h: sector): set of sector:
@cached(None, holds_sets=True)
def zone_from(d, h):
    # if h.terrain.blocks_zones: return {}
    if TERRAIN_BLOCKS_ZONES[SECTOR_TERRAIN[h]]:
        return ()
    # return {n in adjoining(h) where not n.terrain.blocks_zones and not zone_barred(hexside_between(h, n)…
    return tuple([n for n in adjoining(d, h) if not TERRAIN_BLOCKS_ZONES[SECTOR_TERRAIN[n]] and not zone_barred(d, 0 if n in SECTOR_RIVER[h] else 1 if n in SECTOR_STRAIT[h] else None)])


# hex_wargame_board.scn:172: private value zone_around(held: set of sector): set of sector = {zone_fro…
@cached(None, holds_sets=True)
def zone_around(d, held):
    return as_set([part for h in paced(held) for part in zone_from(d, h)])


# hex_wargame_board.scn:171: private value zone_holders(s: side): set of sector = {u.at for u in units…
@cached(KEPT_ZONE_HOLDERS, holds_sets=True)
def zone_holders(d, s):
    return as_set([d[UNIT_AT + u] for u in UNIT_BY_OWNER.get(s, ()) if d[ZONES] != 0])


# hex_wargame_board.scn:168: value enemy_zone(s: side): set of sector = zone_around(zone_holders(enemy…
def enemy_zone(d, s):
    return zone_around(d, zone_holders(d, enemy(d, s)))


# hex_wargame_board.scn:177: value place_name(h: sector): text = if h.title == "" then "{h}" else "{h.…
def place_name(d, h):
    return show('sector', h) if SECTOR_TITLE[h] == '' else SECTOR_TITLE[h] + ' (' + show('sector', h) + ')'


# hex_wargame_movement.scn:6: setting road_cost: int = 1
def road_cost(d):
    return 1


# hex_wargame_movement.scn:31: value allowance(u: unit): int = halved_if_cut_off(u, u.movement)
def allowance(d, u):
    return -(-UNIT_MOVEMENT[u] // 2) if d[CUT_OFF_HALVES] and d[UNIT_TURNS_CUT_OFF + u] > 0 else UNIT_MOVEMENT[u]


# hex_wargame_movement.scn:32: value entry_cost(type: unit_type, h: sector): int = h.terrain.cost
def entry_cost(d, type_, h):
    return TERRAIN_COST[SECTOR_TERRAIN[h]]


# hex_wargame_movement.scn:34: value step_cost(type: unit_type, a: sector, b: sector): int?:
@cached(None)
def step_cost(d, type_, a, b):
    # if b.terrain.prohibited or b in a.barrier: return none
    if TERRAIN_PROHIBITED[SECTOR_TERRAIN[b]] or b in SECTOR_BARRIER[a]:
        return None
    # if b in a.road: return road_cost
    if b in SECTOR_ROAD[a]:
        return 1
    # let edge = hexside_between(a, b)
    edge = 0 if b in SECTOR_RIVER[a] else 1 if b in SECTOR_STRAIT[a] else None
    # return entry_cost(type, b) + (if edge != none then edge.cost else 0)
    return TERRAIN_COST[SECTOR_TERRAIN[b]] + (HEXSIDE_COST[edge] if edge is not None else 0)


# hex_wargame_movement.scn:44: private value routes(start: sector?, type: unit_type, budget: int, held…
@cached(KEPT_ROUTES, holds_sets=True)
def routes(d, start, type_, budget, held, zone):
    # if start not in zone or zones == fluid:
    if not has(zone, start) or d[ZONES] == 1:
        # return reachable(start, within = budget, cost = step_cost(type, from, to), blocked = to in held,
        return BOARD.reachable(one_or_none(start), within=budget, cost=lambda from_, to: step_cost(d, type_, from_, to), stop=lambda to_, fixed=frozenset(zone): TERRAIN_STOPS[SECTOR_TERRAIN[to_]] or to_ in fixed, blocked=lambda to_2, fixed_=frozenset(held): to_2 in fixed_, cost_key=(STEP_COSTS, type_))
    # if zones == locking: return {}
    if d[ZONES] == 3:
        return ()
    # return reachable(start, within = budget, cost = step_cost(type, from, to), blocked = to in held,
    return BOARD.reachable((start,), within=budget, cost=lambda from_2, to_3: step_cost(d, type_, from_2, to_3), stop=lambda to_4, fixed_2=frozenset(zone): TERRAIN_STOPS[SECTOR_TERRAIN[to_4]] or to_4 in fixed_2, blocked=lambda to_5, fixed_3=frozenset(held): to_5 in fixed_3, wall=lambda from_3, to_6, fixed_4=frozenset(zone): from_3 in fixed_4 and to_6 in fixed_4)


# hex_wargame_movement.scn:41: value reach(u: unit, budget: int): set of sector =
@cached(KEPT_REACH, holds_sets=True)
def reach(d, u, budget):
    return routes(d, d[UNIT_AT + u], UNIT_TYPE[u], budget, positions(d, enemy(d, UNIT_OWNER[u])), enemy_zone(d, UNIT_OWNER[u]))


# hex_wargame_movement.scn:53: value can_move(u: unit): bool = u.owner == active and u.at != none and …
def can_move(d, u):
    return UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]


# hex_wargame_movement.scn:56: private value destinations(u: unit): set of sector = reach(u, allowance…
def destinations(d, u):
    return without_member(reach(d, u, -(-UNIT_MOVEMENT[u] // 2) if d[CUT_OFF_HALVES] and d[UNIT_TURNS_CUT_OFF + u] > 0 else UNIT_MOVEMENT[u]), d[UNIT_AT + u])


# hex_wargame_movement.scn:74: private value depots(s: side): set of sector = {h in sectors where s in…
@cached(None, holds_sets=True)
def depots(d, s):
    return tuple([h for h in SECTORS if s in SECTOR_SUPPLIES[h]])


# hex_wargame_movement.scn:68: value supply_sources(s: side): set of sector = {h in depots(s) where h.…
@cached(KEPT_SUPPLY_SOURCES, holds_sets=True)
def supply_sources(d, s, why=None):
    it = tuple([h for h in depots(d, s) if d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) == s or d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) is None])
    # modify supply_sources(s) if s == allies and not south_invaded = it - southern_beaches
    if s == 0 and not d[SOUTH_INVADED]:
        then = difference(it, SOME_SECTOR)
        if why or d[AUDITOR]:
            modified(d, why, 44, 31, (s,), it, then)
        it = then
    return it


# hex_wargame_movement.scn:69: value supply_blocks(s: side): set of sector = positions(enemy(s))
def supply_blocks(d, s):
    return positions(d, enemy(d, s))


# hex_wargame_movement.scn:76: private value traced(sources: set of sector, blocks: set of sector, zon…
@cached(KEPT_TRACED, holds_sets=True)
def traced(d, sources, blocks, zone):
    # return reachable(sources - blocks, within = supply_range, stop = to in zone, wall = to in from.barri…
    return BOARD.reachable(difference(sources, blocks), within=d[SUPPLY_RANGE], stop=lambda to, fixed=frozenset(zone): to in fixed, blocked=lambda to_, fixed_=frozenset(blocks): to_ in fixed_ or TERRAIN_BLOCKS_SUPPLY[SECTOR_TERRAIN[to_]] or TERRAIN_PROHIBITED[SECTOR_TERRAIN[to_]], wall=lambda from_, to_2: to_2 in SECTOR_BARRIER[from_])


# hex_wargame_movement.scn:70: value supply_area(s: side): set of sector = traced(supply_sources(s), s…
@cached(KEPT_SUPPLY_AREA, holds_sets=True)
def supply_area(d, s):
    return traced(d, supply_sources(d, s), supply_blocks(d, s), enemy_zone(d, s))


# hex_wargame_movement.scn:71: value supplied(s: side, h: sector): bool = not supply_matters or h in s…
def supplied(d, s, h, why=None):
    it = not d[SUPPLY_MATTERS] or has(supply_area(d, s), h)
    # modify supplied(_, h) if h.terrain == fortress and hostile(h, allies) = true: "A German fortress is …
    if SECTOR_TERRAIN[h] == 5 and any(UNIT_OWNER[u] != 0 for u in d[UNIT_BY_AT].get(h, ())):
        then = True
        if why or d[AUDITOR]:
            modified(d, why, 25, 34, (s, h), it, then)
        it = then
    return it


# hex_wargame_movement.scn:72: value in_supply(u: unit): bool = u.at != none and supplied(u.owner, u.a…
@cached(KEPT_IN_SUPPLY)
def in_supply(d, u, why=None):
    return d[UNIT_AT + u] is not None and supplied(d, UNIT_OWNER[u], d[UNIT_AT + u], why=why)


# hex_wargame_movement.scn:81: private value halved_if_cut_off(u: unit, n: int): int =
def halved_if_cut_off(d, u, n):
    return -(-n // 2) if d[CUT_OFF_HALVES] and d[UNIT_TURNS_CUT_OFF + u] > 0 else n


# hex_wargame_movement.scn:94: private value due(u: unit): bool = u.arrives != none and u.arrives <= c…
def due(d, u):
    return d[UNIT_ARRIVES + u] is not None and d[UNIT_ARRIVES + u] <= d[CURRENT_TURN] and d[UNIT_AT + u] is None and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]


# hex_wargame_movement.scn:96: private value diversions(u: unit): set of sector:
@cached(KEPT_DIVERSIONS, holds_sets=True)
def diversions(d, u):
    # let open = {h in around(u.entry, 3) where may_stand(u, h)}
    open_ = tuple([h for h in BOARD.around(UNIT_ENTRY[u], 3) if may_stand(d, u, h)])
    # let least = min(distance(h, u.entry) for h in open) otherwise 0
    least = 0 if (found := min([BOARD.distance((h_,), UNIT_ENTRY[u]) for h_ in open_], default=None)) is None else found
    # return {h in open where distance(h, u.entry) == least}
    return tuple([h_2 for h_2 in open_ if BOARD.distance((h_2,), UNIT_ENTRY[u]) == least])


# hex_wargame_movement.scn:114: value replacements(s: side): int = 0
def replacements(d, s, why=None):
    it = 0
    # modify replacements(s) if s == germans and current_turn >= german_replacements_begin = german_replac…
    if s == 1 and d[CURRENT_TURN] >= 16:
        then = 5
        if why or d[AUDITOR]:
            modified(d, why, 26, 41, (s,), it, then)
        it = then
    # modify replacements(s) if s == allies and current_turn >= allied_replacements_begin = allied_replace…
    if s == 0 and d[CURRENT_TURN] >= 9:
        then = 2
        if why or d[AUDITOR]:
            modified(d, why, 27, 41, (s,), it, then)
        it = then
    return it


# hex_wargame_movement.scn:115: value replacement_cost(u: unit): int = max(u.attack, 1)
@cached(KEPT_REPLACEMENT_COST)
def replacement_cost(d, u, why=None):
    it = max(UNIT_ATTACK[u], 1)
    # modify replacement_cost(u) if u.owner == allies = 1: "The Allies replace whole units."
    if UNIT_OWNER[u] == 0:
        then = 1
        if why or d[AUDITOR]:
            modified(d, why, 28, 42, (u,), it, then)
        it = then
    # modify replacement_cost(u) if u.owner == germans and (is_static(u) or u.type == headquarters) = u.de…
    if UNIT_OWNER[u] == 1 and (UNIT_ATTACK[u] == 1 and UNIT_DEFENSE[u] == 2 or UNIT_TYPE[u] == 7):
        then = UNIT_DEFENSE[u]
        if why or d[AUDITOR]:
            modified(d, why, 33, 42, (u,), it, then)
        it = then
    return it


# hex_wargame_movement.scn:116: value replacement_hexes(s: side): set of sector = supply_sources(s)
def replacement_hexes(d, s, why=None):
    it = supply_sources(d, s)
    # modify replacement_hexes(s) if s == allies = landing_places
    if s == 0:
        then = union(supply_sources(d, 0), (485, 486, 523, 561, 562))
        if why or d[AUDITOR]:
            modified(d, why, 34, 43, (s,), it, then)
        it = then
    return it


# hex_wargame_movement.scn:117: private value step_price(u: unit): int = replacement_cost(u) / u.steps…
def step_price(d, u, why=None):
    return -(-replacement_cost(d, u, why=why) // divisor(UNIT_STEPS[u]))


# hex_wargame_combat.scn:60: value attack_strength(u: unit): int = halved_if_cut_off(u, reduced(u, u.a…
def attack_strength(d, u):
    return halved_if_cut_off(d, u, reduced(d, u, UNIT_ATTACK[u]))


# hex_wargame_combat.scn:62: private value crossing(force: set of unit, h: sector): set of hexside:
@cached(KEPT_CROSSING, holds_sets=True)
def crossing(d, force, h):
    # if not any(h.river) and not any(h.strait): return {}
    if not SECTOR_RIVER[h] and not SECTOR_STRAIT[h]:
        return ()
    # let across = {u.at for u in force where u.at in neighbors(h)}
    across = as_set([d[UNIT_AT + u] for u in force if d[UNIT_AT + u] in BOARD.neighbors(h)])
    # if any(a in across where hexside_between(a, h) == none): return {}
    if any((0 if h in SECTOR_RIVER[a] else 1 if h in SECTOR_STRAIT[a] else None) is None for a in across):
        return ()
    # return {} + first({hexside_between(a, h) for a in across})
    return with_member((), (as_set([0 if h in SECTOR_RIVER[a_] else 1 if h in SECTOR_STRAIT[a_] else None for a_ in across]) or (None,))[0])


# hex_wargame_combat.scn:69: private value hexside_multiplier(force: set of unit, h: sector): int = su…
def hexside_multiplier(d, force, h):
    return sum([HEXSIDE_MULTIPLIER[edge] for edge in crossing(d, force, h)])


# hex_wargame_combat.scn:70: private value hexside_shift(force: set of unit, h: sector): int = sum(edg…
def hexside_shift(d, force, h):
    return sum([HEXSIDE_SHIFT[edge] for edge in crossing(d, force, h)])


# hex_wargame_combat.scn:71: private value hexside_drm(force: set of unit, h: sector): int = sum(edge.…
def hexside_drm(d, force, h):
    return sum([HEXSIDE_DRM[edge] for edge in crossing(d, force, h)])


# hex_wargame_combat.scn:73: value defense_multiplier(force: set of unit, h: sector): int = 1
def defense_multiplier(d, force, h, why=None):
    it = 1
    # modify defense_multiplier(_, h) = h.terrain.multiplier: "Terrain"
    then = TERRAIN_MULTIPLIER[SECTOR_TERRAIN[h]]
    if why or d[AUDITOR]:
        modified(d, why, 13, 50, (force, h), it, then)
    it = then
    # modify defense_multiplier(force, h) = max(it, hexside_multiplier(force, h)):
    then = max(it, sum([HEXSIDE_MULTIPLIER[edge] for edge in crossing(d, force, h)]))
    if why or d[AUDITOR]:
        modified(d, why, 16, 50, (force, h), it, then)
    it = then
    return it


# hex_wargame_combat.scn:74: value column_shift(force: set of unit, h: sector): int = 0
def column_shift(d, force, h, why=None):
    it = 0
    # modify column_shift(_, h) = it + h.terrain.shift: "Terrain"
    then = it + TERRAIN_SHIFT[SECTOR_TERRAIN[h]]
    if why or d[AUDITOR]:
        modified(d, why, 14, 51, (force, h), it, then)
    it = then
    # modify column_shift(force, h) = it + hexside_shift(force, h): "Hexside"
    then = it + sum([HEXSIDE_SHIFT[edge] for edge in crossing(d, force, h)])
    if why or d[AUDITOR]:
        modified(d, why, 17, 51, (force, h), it, then)
    it = then
    return it


# hex_wargame_combat.scn:75: value die_modifier(force: set of unit, h: sector): int = 0
def die_modifier(d, force, h, why=None):
    it = 0
    # modify die_modifier(_, h) = it + h.terrain.drm: "Terrain"
    then = it + TERRAIN_DRM[SECTOR_TERRAIN[h]]
    if why or d[AUDITOR]:
        modified(d, why, 15, 52, (force, h), it, then)
    it = then
    # modify die_modifier(force, h) = it + hexside_drm(force, h): "Hexside"
    then = it + sum([HEXSIDE_DRM[edge] for edge in crossing(d, force, h)])
    if why or d[AUDITOR]:
        modified(d, why, 18, 52, (force, h), it, then)
    it = then
    return it


# hex_wargame_combat.scn:86: private value total_attack(force: set of unit): int = sum(attack_strength…
@cached(KEPT_TOTAL_ATTACK, holds_sets=True)
def total_attack(d, force):
    return sum([attack_strength(d, u) for u in force])


# hex_wargame_combat.scn:91: private value factors(u: unit, force: set of unit): int =
@cached(KEPT_FACTORS, holds_sets=True)
def factors(d, u, force, why=None):
    return attack_strength(d, u) if has(force, u) else times(defense_strength(d, u), defense_multiplier(d, force, present(d[UNIT_AT + u], '`u.at` is none here.'), why=why))


# hex_wargame_combat.scn:88: private value total_defense(force: set of unit, field: set of sector): in…
@cached(KEPT_TOTAL_DEFENSE, holds_sets=True)
def total_defense(d, force, field, why=None):
    return sum([factors(d, u, force, why=why) for u in paced(gather(d[UNIT_BY_AT], field)) if not d[UNIT_FOUGHT + u]])


# hex_wargame_combat.scn:96: value can_attack(u: unit): bool = u.owner == active and u.at != none and …
def can_attack(d, u):
    return UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_FOUGHT + u] and UNIT_ATTACK[u] > 0


# hex_wargame_combat.scn:97: private value attackers_of(h: sector): set of unit = {u in units where u.…
@cached(KEPT_ATTACKERS_OF, holds_sets=True)
def attackers_of(d, h):
    return tuple([u for u in gather(d[UNIT_BY_AT], adjoining(d, h)) if UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_FOUGHT + u] and UNIT_ATTACK[u] > 0])


# hex_wargame_combat.scn:99: value targets: set of sector:
@cached(KEPT_TARGETS, holds_sets=True)
def targets(d):
    # let front = {adjoining(the u.at) for u in units where can_attack(u)}
    front = as_set([part for u in UNIT_BY_OWNER.get(d[ACTIVE], ()) if d[UNIT_AT + u] is not None and not d[UNIT_FOUGHT + u] and UNIT_ATTACK[u] > 0 for part in adjoining(d, present(d[UNIT_AT + u], '`u.at` is none here.'))])
    # return {e.at for e in units where e.owner != active and e.at in front and not e.fought}
    return as_set([d[UNIT_AT + e] for e in gather(d[UNIT_BY_AT], front) if UNIT_OWNER[e] != d[ACTIVE] and not d[UNIT_FOUGHT + e]])


# hex_wargame_combat.scn:104: private value must_face(u: unit): set of sector:
@cached(KEPT_MUST_FACE, holds_sets=True)
def must_face(d, u):
    # if not compulsory_combat: return {}
    if not d[COMPULSORY_COMBAT]:
        return ()
    # return {e.at for e in units where e.at in zone_from(the u.at) and e.owner != u.owner and not e.fough…
    return as_set([d[UNIT_AT + e] for e in gather(d[UNIT_BY_AT], zone_from(d, present(d[UNIT_AT + u], '`u.at` is none here.'))) if UNIT_OWNER[e] != UNIT_OWNER[u] and not d[UNIT_FOUGHT + e] and d[ZONES] != 0])


# hex_wargame_combat.scn:109: private value engaged_with(h: sector): set of unit = {u in attackers_of(…
@cached(KEPT_ENGAGED_WITH, holds_sets=True)
def engaged_with(d, h):
    return tuple([u for u in attackers_of(d, h) if has(must_face(d, u), h)])


# hex_wargame_combat.scn:110: private value bound_to(h: sector): set of unit = {u in attackers_of(h) w…
@cached(KEPT_BOUND_TO, holds_sets=True)
def bound_to(d, h):
    return tuple([u for u in attackers_of(d, h) if must_face(d, u) == (h,)])


# hex_wargame_combat.scn:163: private value survivors(group: set of unit): set of unit = {u in group w…
@cached(KEPT_SURVIVORS, holds_sets=True)
def survivors(d, group):
    return tuple([u for u in group if d[UNIT_AT + u] is not None])


# hex_wargame_combat.scn:190: value refuges(u: unit, hexes: int): set of sector:
@cached(KEPT_PLAIN_REFUGES, holds_sets=True)
def plain_refuges(d, u, hexes):
    # let type = u.type
    type_ = UNIT_TYPE[u]
    # let closed = positions(enemy(u.owner)) + (if retreat_through_zones then {} else enemy_zone(u.owner))
    closed = union(positions(d, enemy(d, UNIT_OWNER[u])), () if d[RETREAT_THROUGH_ZONES] else enemy_zone(d, UNIT_OWNER[u]))
    # let open = reachable(u.at, within = hexes, blocked = to in closed,
    open_ = BOARD.reachable(one_or_none(d[UNIT_AT + u]), within=hexes, cost=lambda from_, to: None if step_cost(d, type_, from_, to) is None else 1, blocked=lambda to_, fixed=frozenset(closed): to_ in fixed, cost_key=(STEP_COSTS_, type_))
    # return {h in open where distance(u.at, h) == hexes and has_room(u, h)}
    return tuple([h for h in open_ if BOARD.distance(one_or_none(d[UNIT_AT + u]), (h,)) == hexes and sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] <= stack_limit(d, UNIT_OWNER[u], h)])


# hex_wargame_combat.scn:190: value refuges(u: unit, hexes: int): set of sector:
def refuges(d, u, hexes, why=None):
    it = plain_refuges(d, u, hexes)
    # modify refuges(u, _) if u.holds_fortress = {}
    if d[UNIT_HOLDS_FORTRESS + u]:
        then = ()
        if why or d[AUDITOR]:
            modified(d, why, 37, 63, (u, hexes), it, then)
        it = then
    return it


# hex_wargame_combat.scn:206: value may_advance(u: unit, h: sector): bool = u.at in adjoining(h) and h…
@cached(KEPT_MAY_ADVANCE)
def may_advance(d, u, h, why=None):
    it = has(adjoining(d, h), d[UNIT_AT + u]) and sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] <= stack_limit(d, UNIT_OWNER[u], h, why=why)
    # modify may_advance(u, h) if h.terrain.multiplier == 1 and u.at not in h.river = false:
    if TERRAIN_MULTIPLIER[SECTOR_TERRAIN[h]] == 1 and d[UNIT_AT + u] not in SECTOR_RIVER[h]:
        then = False
        if why or d[AUDITOR]:
            modified(d, why, 24, 64, (u, h), it, then)
        it = then
    # modify may_advance(u, _) if u.holds_fortress = false
    if d[UNIT_HOLDS_FORTRESS + u]:
        then = False
        if why or d[AUDITOR]:
            modified(d, why, 38, 64, (u, h), it, then)
        it = then
    return it


# hex_wargame_bots.scn:7: value combat_rolls: set of int = 1..6
def combat_rolls(d):
    return (1, 2, 3, 4, 5, 6)


# hex_wargame_bots.scn:9: value merit(u: unit): int = 100 * (reduced(u, u.attack + u.defense) + 2)
def merit(d, u, why=None):
    it = 100 * (reduced(d, u, UNIT_ATTACK[u] + UNIT_DEFENSE[u]) + 2)
    # modify merit(u) if u.owner == allies and u.type == headquarters = 10000
    if UNIT_OWNER[u] == 0 and UNIT_TYPE[u] == 7:
        then = 10000
        if why or d[AUDITOR]:
            modified(d, why, 62, 66, (u,), it, then)
        it = then
    return it


# hex_wargame_bots.scn:10: value prize(h: sector): int = 1000 * h.worth
def prize(d, h, why=None):
    it = 1000 * SECTOR_WORTH[h]
    # modify prize(h) if active == allies and h in objectives = 1000
    if d[ACTIVE] == 0 and h in (643, 679, 680):
        then = 1000
        if why or d[AUDITOR]:
            modified(d, why, 63, 67, (h,), it, then)
        it = then
    return it


# hex_wargame_bots.scn:20: private value material(s: side): int =
@cached(KEPT_MATERIAL)
def material(d, s, why=None):
    return sum([merit(d, u, why=why) for u in UNIT_BY_OWNER.get(s, ()) if not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]])


# hex_wargame_board.scn:180: s scores h.worth for s in sides, h in objectives where controls(s, h): "H…
@cached(KEPT_POINTS)
def points(d, side):
    total = 0
    for s in (0, 1):
        for h in (643, 679, 680):
            if not any(UNIT_OWNER[u] != s for u in d[UNIT_BY_AT].get(h, ())) and (d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) == s or d[UNIT_BY_AT].get(h, ())):
                if s == side and noted(d, 2):
                    total = total + SECTOR_WORTH[h]
    return total


# hex_wargame_bots.scn:11: value standing(s: side): int = 1000 * points(s) + material(s)
@cached(KEPT_STANDING)
def standing(d, s, why=None):
    it = 1000 * points(d, s) + material(d, s, why=why)
    # modify standing(s) if s == allies =
    if s == 0:
        then = it + times(1500, d[AIR_STRIKES_LEFT]) + times(2000, min((1 if d[SECTOR_HOLDER].get(643, FIRST_SECTOR_HOLDER[643]) == 0 else 0) + (1 if d[SECTOR_HOLDER].get(679, FIRST_SECTOR_HOLDER[679]) == 0 else 0) + (1 if d[SECTOR_HOLDER].get(680, FIRST_SECTOR_HOLDER[680]) == 0 else 0), 4))
        if why or d[AUDITOR]:
            modified(d, why, 64, 68, (s,), it, then)
        it = then
    return it


# hex_wargame_bots.scn:94: private value defender_hurt(r: result, attack: int, defense: int, is_trappe…
def defender_hurt(d, r, attack, defense, is_trapped):
    # if r.exchange and exchange_kills_weaker and attack < defense: return 100 * attack / defense rounded …
    if RESULT_EXCHANGE[r] and d[EXCHANGE_KILLS_WEAKER] and attack < defense:
        return 100 * attack // divisor(defense)
    # if r.exchange or r.defender_eliminated or r.defender_retreat > 0 and is_trapped: return 100
    if RESULT_EXCHANGE[r] or RESULT_DEFENDER_ELIMINATED[r] or RESULT_DEFENDER_RETREAT[r] > 0 and is_trapped:
        return 100
    # return min(50 * r.defender_steps, 100) + (if r.defender_retreat > 0 then 10 else 0)
    return min(50 * RESULT_DEFENDER_STEPS[r], 100) + (10 if RESULT_DEFENDER_RETREAT[r] > 0 else 0)


# hex_wargame_bots.scn:86: private value hurt_done(attack: int, defense: int, columns: int, modifier: …
@cached(KEPT_HURT_DONE)
def hurt_done(d, attack, defense, columns, modifier, is_trapped):
    return defender_hurt(d, COMBAT.cell(1 + modifier, (attack, defense), columns), attack, defense, is_trapped) + defender_hurt(d, COMBAT.cell(2 + modifier, (attack, defense), columns), attack, defense, is_trapped) + defender_hurt(d, COMBAT.cell(3 + modifier, (attack, defense), columns), attack, defense, is_trapped) + defender_hurt(d, COMBAT.cell(4 + modifier, (attack, defense), columns), attack, defense, is_trapped) + defender_hurt(d, COMBAT.cell(5 + modifier, (attack, defense), columns), attack, defense, is_trapped) + defender_hurt(d, COMBAT.cell(6 + modifier, (attack, defense), columns), attack, defense, is_trapped)


# hex_wargame_bots.scn:99: private value attacker_hurt(r: result, attack: int, defense: int): int:
@cached(None)
def attacker_hurt(d, r, attack, defense):
    # if r.attacker_eliminated: return 100
    if RESULT_ATTACKER_ELIMINATED[r]:
        return 100
    # if r.exchange: return min(100 * (defense + 2) / attack rounded down, 100)
    if RESULT_EXCHANGE[r]:
        return min(100 * (defense + 2) // divisor(attack), 100)
    # return min(30 * r.attacker_steps, 100) + (if r.attacker_retreat > 0 then 20 else 0)
    return min(30 * RESULT_ATTACKER_STEPS[r], 100) + (20 if RESULT_ATTACKER_RETREAT[r] > 0 else 0)


# hex_wargame_bots.scn:90: private value hurt_taken(attack: int, defense: int, columns: int, modifier:…
@cached(None)
def hurt_taken(d, attack, defense, columns, modifier):
    return attacker_hurt(d, COMBAT.cell(1 + modifier, (attack, defense), columns), attack, defense) + attacker_hurt(d, COMBAT.cell(2 + modifier, (attack, defense), columns), attack, defense) + attacker_hurt(d, COMBAT.cell(3 + modifier, (attack, defense), columns), attack, defense) + attacker_hurt(d, COMBAT.cell(4 + modifier, (attack, defense), columns), attack, defense) + attacker_hurt(d, COMBAT.cell(5 + modifier, (attack, defense), columns), attack, defense) + attacker_hurt(d, COMBAT.cell(6 + modifier, (attack, defense), columns), attack, defense)


# hex_wargame_bots.scn:75: private value battle_worth(force: set of unit, h: sector, attack: int, defe…
@cached(KEPT_BATTLE_WORTH, holds_sets=True)
def battle_worth(d, force, h, attack, defense, why=None):
    # let columns = column_shift(force, h)
    columns = column_shift(d, force, h, why=why)
    # let modifier = die_modifier(force, h)
    modifier = die_modifier(d, force, h, why=why)
    # let theirs = sum(merit(u) for u in stack(h)) + prize(h)
    theirs = sum([merit(d, u, why=why) for u in d[UNIT_BY_AT].get(h, ())]) + prize(d, h, why=why)
    # let mine = sum(merit(u) for u in force) * attack / max(total_attack(force), 1) rounded down
    mine = times(sum([merit(d, u_, why=why) for u_ in force]), attack) // divisor(max(total_attack(d, force), 1))
    # let is_trapped = not any(adjoining(h) - {adjoining(the u.at) + u.at for u in force})
    is_trapped = not difference(adjoining(d, h), as_set([part for u_2 in force for part in with_member(adjoining(d, present(d[UNIT_AT + u_2], '`u.at` is none here.')), d[UNIT_AT + u_2])]))
    # let done = hurt_done(attack, defense, columns, modifier, is_trapped)
    done = hurt_done(d, attack, defense, columns, modifier, is_trapped)
    # let taken = hurt_taken(attack, defense, columns, modifier)
    taken = hurt_taken(d, attack, defense, columns, modifier)
    # return (theirs * done - mine * taken) / (100 * count(combat_rolls)) rounded down
    return (times(theirs, done) - times(mine, taken)) // 600


# hex_wargame_bots.scn:72: private value approaches(posts: set of sector, held: set of sector, zone: s…
@cached(None, holds_sets=True)
def approaches(d, posts, held, zone):
    return difference(BOARD.reachable(posts, within=3, cost=lambda from_, to: step_cost(d, 0, from_, to), blocked=lambda to_, fixed=frozenset(held), fixed_=frozenset(zone): to_ in fixed or to_ in fixed_, cost_key=(STEP_COSTS_2,)), zone)


# hex_wargame_bots.scn:64: private value help_for(h: sector): int:
@cached(KEPT_HELP_FOR)
def help_for(d, h, why=None):
    # let zone = enemy_zone(active)
    zone = enemy_zone(d, d[ACTIVE])
    # let posts = {n in adjoining(h) where not hostile(n, active) and spare_room(n) > 0 and supplied(activ…
    posts = tuple([n for n in paced(adjoining(d, h)) if not any(UNIT_OWNER[u] != d[ACTIVE] for u in d[UNIT_BY_AT].get(n, ())) and stack_limit(d, d[ACTIVE], n) - sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(n, ())]) > 0 and supplied(d, d[ACTIVE], n)])
    # let near = approaches(posts, positions(enemy(active)), zone)
    near = approaches(d, posts, positions(d, enemy(d, d[ACTIVE])), zone)
    # let helpers = {u in units where u.at in near and can_move(u) and u.attack > 0 and u.movement > 2}
    helpers = tuple([u_2 for u_2 in gather(d[UNIT_BY_AT], near) if UNIT_OWNER[u_2] == d[ACTIVE] and d[UNIT_AT + u_2] is not None and not d[UNIT_MOVED + u_2] and UNIT_ATTACK[u_2] > 0 and UNIT_MOVEMENT[u_2] > 2])
    # let room = sum(spare_room(n) for n in posts)
    room = sum([stack_limit(d, d[ACTIVE], n_, why=why) - sum([UNIT_SIZE[u_3] for u_3 in d[UNIT_BY_AT].get(n_, ())]) for n_ in posts])
    # return total_attack(helpers) * min(room, count(helpers)) / max(count(helpers), 1) rounded down
    return times(total_attack(d, helpers), min(room, len(helpers))) // divisor(max(len(helpers), 1))


# hex_wargame_bots.scn:47: private value prospect(h: sector): int:
@cached(KEPT_PROSPECT)
def prospect(d, h, why=None):
    # let force = attackers_of(h)
    force = attackers_of(d, h)
    # let present = max(sum(attack_strength(u) / max(count(must_face(u)), 1) rounded down for u in force),…
    present_ = max(sum([attack_strength(d, u) // divisor(max(len(must_face(d, u)), 1)) for u in force]), 1)
    # let defense = total_defense(force, {h})
    defense = total_defense(d, force, (h,), why=why)
    # let worth_now = battle_worth(force, h, present, defense)
    worth_now = battle_worth(d, force, h, present_, defense, why=why)
    # let sure = if worth_now > 0 then worth_now else if any(engaged_with(h)) then 4 * worth_now else 0
    sure = worth_now if worth_now > 0 else 4 * worth_now if engaged_with(d, h) else 0
    # if current_phase != movement or present >= 4 * defense: return sure
    if d[CURRENT_PHASE] != 0 or present_ >= 4 * defense:
        return sure
    # let hoped = min(present + help_for(h), 4 * defense)
    hoped = min(present_ + help_for(d, h, why=why), 4 * defense)
    # if hoped == present: return sure
    if hoped == present_:
        return sure
    # let worth_then = battle_worth(force, h, hoped, defense)
    worth_then = battle_worth(d, force, h, hoped, defense, why=why)
    # if worth_then <= 0: return sure
    if worth_then <= 0:
        return sure
    # return max(sure, worth_then * present * (present + hoped) / (2 * hoped * hoped) rounded down)
    return max(sure, times(times(worth_then, present_), present_ + hoped) // divisor(times(2 * hoped, hoped)))


# hex_wargame_bots.scn:42: private value prospects: int:
@cached(KEPT_PROSPECTS)
def prospects(d, why=None):
    # if current_phase != combat: return sum(prospect(h) for h in targets)
    if d[CURRENT_PHASE] != 1:
        return sum([prospect(d, h, why=why) for h in paced(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d))])
    # return sum(prospect(h) for h in targets where any(engaged_with(h)))
    return sum([prospect(d, h_, why=why) for h_ in paced(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d)) if engaged_with(d, h_)])


# hex_wargame_bots.scn:36: private value exposure(s: side): int:
@cached(KEPT_EXPOSURE)
def exposure(d, s, why=None):
    # let zone = enemy_zone(s)
    zone = enemy_zone(d, s)
    # let caught = sum(merit(u) for u in units where u.attack == 0 and u.owner == s and u.at in zone)
    caught = sum([merit(d, u, why=why) for u in gather(d[UNIT_BY_AT], zone) if UNIT_ATTACK[u] == 0 and UNIT_OWNER[u] == s])
    # if not supply_matters: return caught
    if not d[SUPPLY_MATTERS]:
        return caught
    # return caught + sum(merit(u) for u in units where u.at in positions(s) - supply_area(s)) / 3 rounded…
    return caught + sum([merit(d, u_, why=why) for u_ in gather(d[UNIT_BY_AT], difference(positions(d, s), supply_area(d, s)))]) // 3


# hex_wargame_bots.scn:30: private value is_threatened(h: sector?, s: side): bool =
@cached(KEPT_IS_THREATENED)
def is_threatened(d, h, s):
    return any(UNIT_OWNER[u] != s and UNIT_ATTACK[u] > 0 for u in gather(d[UNIT_BY_AT], BOARD.around(one_or_none(h), 4)))


# hex_wargame_bots.scn:33: private value nearness(h: sector?, aims: set of sector): int =
@cached(None, holds_sets=True)
def nearness(d, h, aims):
    return 400 - 8 * (45 if (found := BOARD.path_cost(one_or_none(h), aims, cost=lambda from_, to: 4 if TERRAIN_STOPS[SECTOR_TERRAIN[to]] else step_cost(d, 0, from_, to), cost_key=(STEP_COSTS_3,))) is None else found)


# hex_wargame_bots.scn:23: private value progress(s: side): int:
@cached(KEPT_PROGRESS)
def progress(d, s):
    # let aims = goals(s)
    aims = (643, 679, 680)
    # let manned = {u.at for u in units where u.at in aims and u.owner == s}
    manned = as_set([d[UNIT_AT + u] for u in gather(d[UNIT_BY_AT], aims) if UNIT_OWNER[u] == s])
    # let guarded = {u.at for u in units where u.at in objectives and u.owner == s and is_threatened(u.at,…
    guarded = as_set([d[UNIT_AT + u_] for u_ in gather(d[UNIT_BY_AT], (643, 679, 680)) if UNIT_OWNER[u_] == s and is_threatened(d, d[UNIT_AT + u_], s)])
    # let closeness = sum(if u.attack > 0 then nearness(u.at, aims) else 50 for u in army(s))
    closeness = sum([nearness(d, d[UNIT_AT + u_2], aims) if UNIT_ATTACK[u_2] > 0 else 50 for u_2 in paced(army(d, s))])
    # return 100 * count(manned) + 400 * count(guarded) + closeness
    return 100 * len(manned) + 400 * len(guarded) + closeness


# d_day.scn:227: private value siege_gap(posts: set of sector, held: set of sector): int:
@cached(None, holds_sets=True)
def siege_gap(d, posts, held):
    # var spare: set of sector = held - posts
    spare = difference(held, posts)
    # var gap: int = 0
    gap = 0
    # for post in posts - held:
    for post in difference(posts, held):
        # let source = nearest(post, spare)
        source = BOARD.nearest(post, spare)
        # gap += 4000 + 150 * min(distance(post, source), 25)
        gap = stored(gap + (4000 + 150 * min(BOARD.distance((post,), one_or_none(source)), 25)))
        # spare -= source
        spare = without_member(spare, source)
    # return gap
    return gap


# d_day.scn:219: value siege_posts: set of sector:
@cached(KEPT_PLAIN_SIEGE_POSTS, holds_sets=True)
def plain_siege_posts(d):
    # if not brittany_open.running: return {}
    if d[BRITTANY_OPEN_STATUS] != 1:
        return ()
    # let posts = {h in {V42, W42, X41, W38, W39, Z41, AA40} where in_contact(h, besieged)}
    posts = tuple([h for h in SOME_SECTOR_ if BOARD.in_contact((h,), as_set([d[UNIT_AT + u] for u in d[UNIT_BY_HOLDS_FORTRESS].get(True, ())]))])
    # return if AA40 in posts and hostile(BB40, allies) then posts + AA39 else posts
    return with_member(posts, 855) if has(posts, 854) and any(UNIT_OWNER[u_] != 0 for u_ in d[UNIT_BY_AT].get(891, ())) else posts


# d_day.scn:219: value siege_posts: set of sector:
def siege_posts(d, why=None):
    it = d[KEPT_PLAIN_SIEGE_POSTS][()] if d[KEPT_PLAIN_SIEGE_POSTS] else plain_siege_posts(d)
    # modify siege_posts if current_turn - brittany_open.turns > 8 = {}
    if d[CURRENT_TURN] - d[BRITTANY_OPEN_TURNS] > 8:
        then = ()
        if why or d[AUDITOR]:
            modified(d, why, 68, 110, (), it, then)
        it = then
    return it


# d_day.scn:224: private value besiegers: set of sector =
@cached(KEPT_BESIEGERS, holds_sets=True)
def besiegers(d):
    return (lambda fixed=BOARD.around(SOME_SECTOR_2, 12): as_set([d[UNIT_AT + u] for u in army(d, 0) if UNIT_ATTACK[u] > 0 and has(fixed, d[UNIT_AT + u])]))() if siege_posts(d) else ()


# d_day.scn:240: private value headquarters_stranded: int:
@cached(KEPT_HEADQUARTERS_STRANDED)
def headquarters_stranded(d):
    # if current_phase != set_up: return 0
    if d[CURRENT_PHASE] != 2:
        return 0
    # let room = sum(stacking_limit - count(stack(h)) for h in beachhead - enemy_zone(allies))
    room = sum([d[STACKING_LIMIT] - len(d[UNIT_BY_AT].get(h, ())) for h in difference(SOME_SECTOR_3, enemy_zone(d, 0))])
    # return 10000 * max(count(u in allied_hq where u.at == none) - room, 0)
    return times(10000, max((1 if d[UNIT_AT + 16] is None else 0) + (1 if d[UNIT_AT + 17] is None else 0) + (1 if d[UNIT_AT + 18] is None else 0) + (1 if d[UNIT_AT + 19] is None else 0) - room, 0))


# d_day.scn:157: private value drop_zones: set of sector = around({u.at for u in army(allies) where u.…
@cached(KEPT_DROP_ZONES, holds_sets=True)
def drop_zones(d):
    return BOARD.around(as_set([d[UNIT_AT + u] for u in army(d, 0) if UNIT_TYPE[u] != 4]), 5)


# d_day.scn:236: private value chance_to_drop: int:
@cached(KEPT_CHANCE_TO_DROP)
def chance_to_drop(d):
    # let is_worthwhile = any(h in objectives where h in drop_zones and supplied(allies, h))
    is_worthwhile = has(d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d), 643) and supplied(d, 0, 643) or has(d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d), 679) and supplied(d, 0, 679) or has(d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d), 680) and supplied(d, 0, 680)
    # return if drop_turns_left < 2 and is_worthwhile then 500 else 0
    return 500 if d[DROP_TURNS_LEFT] < 2 and is_worthwhile else 0


# d_day.scn:114: private value ready_to_land: set of unit =
@cached(KEPT_READY_TO_LAND, holds_sets=True)
def ready_to_land(d):
    return tuple([u for u in d[UNIT_BY_AT].get(None, ()) if UNIT_OWNER[u] == 0 and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u] and (0 if UNIT_AVAILABLE[u] is None else UNIT_AVAILABLE[u]) <= d[CURRENT_TURN]])


# d_day.scn:253: private value grip_on(port: sector): int:
def grip_on(d, port):
    # if port.holder == allies: return 20000
    if d[SECTOR_HOLDER].get(port, FIRST_SECTOR_HOLDER[port]) == 0:
        return 20000
    # if hostile(port, allies): return 5000 * air_strikes_left
    if any(UNIT_OWNER[u] != 0 for u in d[UNIT_BY_AT].get(port, ())):
        return times(5000, d[AIR_STRIKES_LEFT])
    # if not dropping: return 10000
    if not d[DROPPING]:
        return 10000
    # return if port in drop_zones then 17000 else 11000
    return 17000 if has(d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d), port) else 11000


# hex_wargame_bots.scn:17: value advantage(s: side): int =
@cached(KEPT_ADVANTAGE)
def advantage(d, s, why=None):
    it = standing(d, s, why=why) - standing(d, enemy(d, s), why=why) + progress(d, s) - exposure(d, s, why=why) + (prospects(d, why=why) if s == d[ACTIVE] else 0)
    # modify advantage(s) if s == allies = it + chance_to_drop - headquarters_stranded - siege_gap(siege_p…
    if s == 0:
        then = it + (d[KEPT_CHANCE_TO_DROP][()] if d[KEPT_CHANCE_TO_DROP] else chance_to_drop(d)) - (d[KEPT_HEADQUARTERS_STRANDED][()] if d[KEPT_HEADQUARTERS_STRANDED] else headquarters_stranded(d)) - siege_gap(d, siege_posts(d), d[KEPT_BESIEGERS][()] if d[KEPT_BESIEGERS] else besiegers(d))
        if why or d[AUDITOR]:
            modified(d, why, 66, 69, (s,), it, then)
        it = then
    # modify advantage(s) if s == allies and wanted_port != none =
    if s == 0:
        then = it + grip_on(d, 492) + 340 * len(difference(d[KEPT_READY_TO_LAND][()] if d[KEPT_READY_TO_LAND] else ready_to_land(d), SOME_UNIT))
        if why or d[AUDITOR]:
            modified(d, why, 67, 69, (s,), it, then)
        it = then
    return it


# hex_wargame_bots.scn:62: private value spare_room(h: sector): int = stack_limit(active, h) - stack_s…
def spare_room(d, h, why=None):
    return stack_limit(d, d[ACTIVE], h, why=why) - sum([UNIT_SIZE[u] for u in d[UNIT_BY_AT].get(h, ())])


# d_day_base.scn:19: setting german_stacking: int = ~3
def german_stacking(d):
    return 3


# d_day_base.scn:20: setting german_replacements_begin: int = ~16
def german_replacements_begin(d):
    return 16


# d_day_base.scn:21: setting german_replacement_rate: int = ~5
def german_replacement_rate(d):
    return 5


# d_day_base.scn:22: setting allied_replacements_begin: int = ~9
def allied_replacements_begin(d):
    return 9


# d_day_base.scn:23: setting allied_replacement_rate: int = ~2
def allied_replacement_rate(d):
    return 2


# d_day_base.scn:24: setting second_invasion_begins: int = ~9
def second_invasion_begins(d):
    return 9


# d_day_base.scn:25: setting drop_range: int = ~5
def drop_range(d):
    return 5


# d_day_base.scn:26: setting air_strike_odds: int = ~3
def air_strike_odds(d):
    return 3


# d_day_base.scn:27: setting march_to_brittany: int = ~8
def march_to_brittany(d):
    return 8


# d_day_base.scn:28: setting turns_to_reach_fortresses: int = ~3
def turns_to_reach_fortresses(d):
    return 3


# d_day.scn:37: private value first_wave: set of unit = allied_infantry + allied_armour + allied_hq
def first_wave(d):
    return SOME_UNIT


# d_day.scn:49: private value is_static(u: unit): bool = u.attack == 1 and u.defense == 2
def is_static(d, u):
    return UNIT_ATTACK[u] == 1 and UNIT_DEFENSE[u] == 2


# d_day.scn:66: private value way_into_brittany: bool:
@cached(KEPT_WAY_INTO_BRITTANY)
def way_into_brittany(d):
    # let barred = positions(germans) + enemy_zone(allies)
    barred = union(positions(d, 1), enemy_zone(d, 0))
    # return can_trace({u.at for u in army(allies) where in_supply(u)}, brittany, within = march_to_britta…
    return BOARD.can_trace(as_set([d[UNIT_AT + u] for u in paced(army(d, 0)) if in_supply(d, u)]), SOME_SECTOR_2, within=8, blocked=lambda to, fixed=frozenset(barred): to in fixed or TERRAIN_PROHIBITED[SECTOR_TERRAIN[to]])


# d_day.scn:82: private value surrounded(h: sector): bool:
@cached(KEPT_SURROUNDED)
def surrounded(d, h):
    # return all(any(a in zone_from(n) + n where hostile(a, germans)) for n in adjoining(h))
    return not any(not any(any(UNIT_OWNER[u] != 1 for u in d[UNIT_BY_AT].get(a, ())) for a in with_member(zone_from(d, n), n)) for n in paced(adjoining(d, h)))


# d_day.scn:86: private value besieged: set of sector = {u.at for u in units where u.holds_fortress}
def besieged(d):
    return as_set([d[UNIT_AT + u] for u in d[UNIT_BY_HOLDS_FORTRESS].get(True, ())])


# d_day.scn:88: private value fortress_rule_broken: bool =
@cached(KEPT_FORTRESS_RULE_BROKEN)
def fortress_rule_broken(d):
    return d[BRITTANY_OPEN_STATUS] == 1 and d[BRITTANY_OPEN_TURNS] >= 3 and any(not surrounded(d, h) for h in paced(difference(as_set([d[UNIT_AT + u] for u in d[UNIT_BY_HOLDS_FORTRESS].get(True, ())]), d[ATTACKED_THIS_TURN])))


# d_day.scn:111: private value landing_places: set of sector = supply_sources(allies) + normandy_beach…
def landing_places(d):
    return union(supply_sources(d, 0), (485, 486, 523, 561, 562))


# d_day.scn:112: private value area_of(h: sector): invasion_area = if h in around(southern_beaches, 1)…
@cached(None)
def area_of(d, h):
    return 1 if has(BOARD.around(SOME_SECTOR, 1), h) else 0


# d_day.scn:148: value anyone_has_moved: bool = any(u in units where u.moved)
def anyone_has_moved(d):
    return d[UNIT_BY_MOVED].get(True, ()) != ()


# d_day.scn:180: private value headquarters_in_supply: int = count(u in army(allies) where u.type == h…
@cached(KEPT_HEADQUARTERS_IN_SUPPLY)
def headquarters_in_supply(d):
    return len([u for u in paced(army(d, 0)) if UNIT_TYPE[u] == 7 and in_supply(d, u)])


# d_day.scn:184: value may_surprise(s: side): bool = s == allies and current_turn == 7
def may_surprise(d, s):
    return s == 0 and d[CURRENT_TURN] == 7


# d_day.scn:198: value held_in_supply(h: sector): bool = controls(allies, h) and supplied(allies, h)
@cached(KEPT_HELD_IN_SUPPLY)
def held_in_supply(d, h, why=None):
    return not any(UNIT_OWNER[u] != 0 for u in d[UNIT_BY_AT].get(h, ())) and (d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) == 0 or d[UNIT_BY_AT].get(h, ()) != ()) and supplied(d, 0, h, why=why)


# d_day.scn:209: override value goals(s: side): set of sector = objectives
def goals(d, s):
    return (643, 679, 680)


# cobra.scn:14: override value objectives: set of sector = paris
def objectives(d):
    return (643, 679, 680)


# cobra.scn:15: override value wanted_port: sector? = Q27
def wanted_port(d):
    return 492


# hex_wargame_board.scn:114: procedure place(u: unit, h: sector):
def place(g, d, u, h):
    # u.at = h
    if g.story:
        g.story.changed(d, 33, u, h, '')
    if d[UNIT_AT + u] != h:
        refile(d[UNIT_BY_AT], u, d[UNIT_AT + u], h)
        d[UNIT_AT + u] = h
        d[KEPT_ARMY] = d[KEPT_POSITIONS] = d[KEPT_MAY_STAND] = d[KEPT_ZONE_HOLDERS] = d[KEPT_REACH] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_DIVERSIONS] = d[KEPT_CROSSING] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_SURVIVORS] = d[KEPT_PLAIN_REFUGES] = d[KEPT_MAY_ADVANCE] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_IS_THREATENED] = d[KEPT_PROGRESS] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_DROP_ZONES] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_SURROUNDED] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_ASSERTION] = d[KEPT_ASSERTION_] = d[KEPT_ASSERTION_2] = d[KEPT_ASSERTION_4] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_DEPLOY] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # h.holder = u.owner
    new = UNIT_OWNER[u]
    if g.story:
        g.story.changed(d, 56, h, new, '')
    if d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) != new:
        put(d[SECTOR_HOLDER], h, new, FIRST_SECTOR_HOLDER[h])
        d[KEPT_SUPPLY_SOURCES] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None


# d_day.scn:60: on destroyed(u): u.holds_fortress = false
def on_destroyed(g, d, u):
    if g.story:
        g.story.fired(35)
    if g.story:
        g.story.changed(d, 59, u, False, '')
    if d[UNIT_HOLDS_FORTRESS + u] != False:
        refile(d[UNIT_BY_HOLDS_FORTRESS], u, d[UNIT_HOLDS_FORTRESS + u], False)
        d[UNIT_HOLDS_FORTRESS + u] = False
        d[KEPT_MAY_ADVANCE] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_WHY_NOT_MOVE] = None


# hex_wargame_board.scn:101: event destroyed(u: unit)
def destroyed(g, d, u):
    # on destroyed(u): u.holds_fortress = false
    on_destroyed(g, d, u)


# hex_wargame_board.scn:119: procedure eliminate(u: unit):
def eliminate(g, d, u):
    # say "{u} is eliminated."
    if g.story:
        g.story.said(show('unit', u) + ' is eliminated.', None, '')
    # u.at = none
    if g.story:
        g.story.changed(d, 33, u, None, '')
    if d[UNIT_AT + u] != None:
        refile(d[UNIT_BY_AT], u, d[UNIT_AT + u], None)
        d[UNIT_AT + u] = None
        d[KEPT_ARMY] = d[KEPT_POSITIONS] = d[KEPT_MAY_STAND] = d[KEPT_ZONE_HOLDERS] = d[KEPT_REACH] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_DIVERSIONS] = d[KEPT_CROSSING] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_SURVIVORS] = d[KEPT_PLAIN_REFUGES] = d[KEPT_MAY_ADVANCE] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_IS_THREATENED] = d[KEPT_PROGRESS] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_DROP_ZONES] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_SURROUNDED] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_ASSERTION] = d[KEPT_ASSERTION_] = d[KEPT_ASSERTION_2] = d[KEPT_ASSERTION_4] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_DEPLOY] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # u.eliminated = true
    if g.story:
        g.story.changed(d, 35, u, True, '')
    if d[UNIT_ELIMINATED + u] != True:
        d[UNIT_ELIMINATED + u] = True
        d[KEPT_DEAD_PILE] = d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = None
    # factors_lost[u.owner] += u.attack
    which = UNIT_OWNER[u]
    new = stored(d[FACTORS_LOST + UNIT_OWNER[u]] + UNIT_ATTACK[u])
    if g.story:
        g.story.changed(d, 63, which, new, '')
    d[FACTORS_LOST + which] = new
    # emit destroyed(u)
    destroyed(g, d, u)


# hex_wargame_board.scn:127: procedure remove(u: unit):
def remove(g, d, u):
    # u.at = none
    if g.story:
        g.story.changed(d, 33, u, None, '')
    if d[UNIT_AT + u] != None:
        refile(d[UNIT_BY_AT], u, d[UNIT_AT + u], None)
        d[UNIT_AT + u] = None
        d[KEPT_ARMY] = d[KEPT_POSITIONS] = d[KEPT_MAY_STAND] = d[KEPT_ZONE_HOLDERS] = d[KEPT_REACH] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_DIVERSIONS] = d[KEPT_CROSSING] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_SURVIVORS] = d[KEPT_PLAIN_REFUGES] = d[KEPT_MAY_ADVANCE] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_IS_THREATENED] = d[KEPT_PROGRESS] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_DROP_ZONES] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_SURROUNDED] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_ASSERTION] = d[KEPT_ASSERTION_] = d[KEPT_ASSERTION_2] = d[KEPT_ASSERTION_4] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_DEPLOY] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # u.removed = true
    if g.story:
        g.story.changed(d, 36, u, True, '')
    if d[UNIT_REMOVED + u] != True:
        d[UNIT_REMOVED + u] = True
        d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = None


# hex_wargame_board.scn:131: procedure lose_step(u: unit):
def lose_step(g, d, u):
    # u.steps_lost += 1
    new = stored(d[UNIT_STEPS_LOST + u] + 1)
    if g.story:
        g.story.changed(d, 34, u, new, '')
    if d[UNIT_STEPS_LOST + u] != new:
        d[UNIT_STEPS_LOST + u] = new
        d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_ADVANTAGE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = None
    # if u.steps_lost >= u.steps: eliminate(u)
    if d[UNIT_STEPS_LOST + u] >= UNIT_STEPS[u]:
        eliminate(g, d, u)
    else:
        # else: say "{u} loses a step."
        if g.story:
            g.story.said(show('unit', u) + ' loses a step.', None, '')


# hex_wargame_movement.scn:84: private procedure check_supply(s: side):
def check_supply(g, d, s):
    # let cut_off = {u in army(s) where not in_supply(u)}
    cut_off = tuple([u for u in paced(army(d, s)) if not in_supply(d, u)])
    # for u in units where u.turns_cut_off > 0 and u.owner == s and u not in cut_off: u.turns_cut_off = 0
    for u_ in tuple([u_ for u_ in UNIT_BY_OWNER.get(s, ()) if d[UNIT_TURNS_CUT_OFF + u_] > 0 and not has(cut_off, u_)]):
        if g.story:
            g.story.changed(d, 39, u_, 0, '')
        if d[UNIT_TURNS_CUT_OFF + u_] != 0:
            d[UNIT_TURNS_CUT_OFF + u_] = 0
            d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_MOVE] = None
    # for u in cut_off:
    for u_2 in cut_off:
        # u.turns_cut_off += 1
        new = stored(d[UNIT_TURNS_CUT_OFF + u_2] + 1)
        if g.story:
            g.story.changed(d, 39, u_2, new, '')
        if d[UNIT_TURNS_CUT_OFF + u_2] != new:
            d[UNIT_TURNS_CUT_OFF + u_2] = new
            d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_MOVE] = None
        # say "{u} is out of supply."
        if g.story:
            g.story.said(show('unit', u_2) + ' is out of supply.', None, '')
        # if u.turns_cut_off == cut_off_limit: eliminate(u)
        if d[UNIT_TURNS_CUT_OFF + u_2] == d[CUT_OFF_LIMIT]:
            eliminate(g, d, u_2)


# hex_wargame_movement.scn:101: private procedure arrive(u: unit):
def arrive(g, d, u=None, at=0, got=None):
    if not at:
        # var open: set of sector = {h in u.entry where may_stand(u, h)}
        open_ = tuple([h for h in UNIT_ENTRY[u] if may_stand(d, u, h)])
        # if not any(open):
        if not open_:
            # match if all(hostile(h, u.owner) for h in u.entry) then u.if_held else u.if_full:
            subject = UNIT_IF_HELD[u] if not any(not any(UNIT_OWNER[u_] != UNIT_OWNER[u] for u_ in d[UNIT_BY_AT].get(h_, ())) for h_ in UNIT_ENTRY[u]) else UNIT_IF_FULL[u]
            if subject == 0:
                # waits: say "{u} waits for its way in to clear."
                if g.story:
                    g.story.said(show('unit', u) + ' waits for its way in to clear.', None, '')
            elif subject == 1:
                # diverts: open = diversions(u)
                open_ = diversions(d, u)
            elif subject == 2:
                # is_lost: eliminate(u)
                eliminate(g, d, u)
            else:
                fail('This `match` has no case for ' + show('fallback', subject) + '.')
    # if count(open) == 1: place(u, the first(open))
    if not at and len(open_) == 1:
        place(g, d, u, present((open_ or (None,))[0], '`first(open)` is none here.'))
    elif at or open_:
        if not at:
            # choose h in open by u.owner "Pick an entry hex for {u}.": place(u, h)
            options = open_
        if at or options:
            if not at:
                got = g.choose(H_AT_LINE_110, UNIT_OWNER[u], options, 'Pick an entry hex for ' + show('unit', u) + '.')
                if got is WAIT:
                    return g.wait(arrive, 1, u=u)
            at = 0
            h_2 = got
            place(g, d, u, h_2)


# hex_wargame_movement.scn:119: procedure restore(u: unit, h: sector):
def restore(g, d, u, h):
    # u.eliminated = false
    if g.story:
        g.story.changed(d, 35, u, False, '')
    if d[UNIT_ELIMINATED + u] != False:
        d[UNIT_ELIMINATED + u] = False
        d[KEPT_DEAD_PILE] = d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = None
    # u.steps_lost = 0
    if g.story:
        g.story.changed(d, 34, u, 0, '')
    if d[UNIT_STEPS_LOST + u] != 0:
        d[UNIT_STEPS_LOST + u] = 0
        d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_ADVANTAGE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = None
    # u.turns_cut_off = 0
    if g.story:
        g.story.changed(d, 39, u, 0, '')
    if d[UNIT_TURNS_CUT_OFF + u] != 0:
        d[UNIT_TURNS_CUT_OFF + u] = 0
        d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_MOVE] = None
    # place(u, h)
    place(g, d, u, h)


# d_day.scn:80: on battle_begins(_, field) if active == allies: attacked_this_turn += field
def on_battle_begins(g, d, field):
    if g.story:
        g.story.fired(41)
    new = union(d[ATTACKED_THIS_TURN], field)
    if g.story:
        g.story.changed(d, 78, 0, new, '')
    if d[ATTACKED_THIS_TURN] != new:
        d[ATTACKED_THIS_TURN] = new
        d[KEPT_FORTRESS_RULE_BROKEN] = None


# hex_wargame_combat.scn:135: event battle_begins(force: set of unit, field: set of sector)
def battle_begins(g, d, force, field):
    # on battle_begins(_, field) if active == allies: attacked_this_turn += field
    if d[ACTIVE] == 0:
        on_battle_begins(g, d, field)


# d_day.scn:188: override procedure roll_battle(attack: int, defense: int, columns: int, modifier: int…
def roll_battle(g, d, attack=None, defense=None, columns=None, modifier=None, at=0, got=None):
    if at <= 1:
        # if not anzio_tables: return roll combat(attack, defense, shift = columns, drm = modifier)
        if at or not d[ANZIO_TABLES]:
            if not at:
                got = g.roll_on(STEP_AT_LINE_189, COMBAT, (attack, defense), columns, modifier)
                if got is WAIT:
                    return g.wait(roll_battle, 1)
            at = 0
            result = got
            return result
    if at <= 3:
        # if may_surprise(active):
        if at or d[ACTIVE] == 0 and d[CURRENT_TURN] == 7:
            if at <= 2:
                if not at:
                    # offer "Use the First Turn Surprise Table?" to active:
                    got = g.choose(STEP_AT_LINE_191, d[ACTIVE], (True, False), 'Use the First Turn Surprise Table?')
                    if got is WAIT:
                        return g.wait(roll_battle, 2, attack=attack, columns=columns, defense=defense, modifier=modifier)
                at = 0
                accepted = got
            if at or accepted:
                if not at:
                    # return roll first_turn_surprise(attack, defense, shift = columns, drm = modifier)
                    got = g.roll_on(STEP_AT_LINE_193, FIRST_TURN_SURPRISE, (attack, defense), columns, modifier)
                    if got is WAIT:
                        return g.wait(roll_battle, 3)
                at = 0
                result_ = got
                return result_
    if not at:
        # return roll unit_elimination(attack, defense, shift = columns, drm = modifier)
        got = g.roll_on(STEP_AT_LINE_194, UNIT_ELIMINATION, (attack, defense), columns, modifier)
        if got is WAIT:
            return g.wait(roll_battle, 4)
    at = 0
    result_2 = got
    return result_2


# hex_wargame_combat.scn:165: private procedure casualty(group: set of unit): unit
def casualty(g, d, group=None, at=0, got=None):
    if not at:
        # let first_one = the first(group)
        first_one = present((group or (None,))[0], '`first(group)` is none here.')
        # if count(group) == 1: return first_one
        if len(group) == 1:
            return first_one
        # choose u in group by first_one.owner "Which unit takes the loss?"
        options = group
    if at or options:
        if not at:
            got = g.choose(U_AT_LINE_168, UNIT_OWNER[first_one], options, 'Which unit takes the loss?')
            if got is WAIT:
                return g.wait(casualty, 1)
        at = 0
        u = got
    else:
        fail('There is nothing to choose here.')
    # return u
    return u


# hex_wargame_combat.scn:171: private procedure lose_factors(group: set of unit, due_now: int, force: …
def lose_factors(g, d, group=None, due_now=None, force=None, at=0, got=None, owed=None):
    if not at:
        # var owed: int = due_now
        owed = due_now
        # if sum(factors(u, force) for u in group) <= owed:
        if sum([factors(d, u, force, why=g.story) for u in paced(group)]) <= owed:
            # for u in group: eliminate(u)
            for u_ in group:
                eliminate(g, d, u_)
    # while owed > 0 and any(survivors(group)):
    while at or owed > 0 and survivors(d, group):
        if not at:
            g.step()
            # let lost = casualty(survivors(group))
            got = casualty(g, d, survivors(d, group))
            if got is WAIT:
                return g.wait(lose_factors, 1, force=force, group=group, owed=owed)
        at = 0
        lost = got
        # owed -= factors(lost, force)
        owed = stored(owed - factors(d, lost, force, why=g.story))
        # eliminate(lost)
        eliminate(g, d, lost)


# hex_wargame_combat.scn:198: procedure retreat(u: unit, hexes: int):
def retreat(g, d, u=None, hexes=None, at=0, got=None):
    if not at:
        # let steers = if winner_steers_retreats then enemy(u.owner) else u.owner
        steers = enemy(d, UNIT_OWNER[u]) if d[WINNER_STEERS_RETREATS] else UNIT_OWNER[u]
        # choose h in refuges(u, hexes) by steers "Pick a retreat for {u}.":
        options = refuges(d, u, hexes)
    if at or options:
        if not at:
            got = g.choose(H_AT_LINE_200, steers, options, 'Pick a retreat for ' + show('unit', u) + '.')
            if got is WAIT:
                return g.wait(retreat, 1, u=u)
        at = 0
        h = got
        # place(u, h)
        place(g, d, u, h)
    else:
        # say "{u} has nowhere to retreat."
        if g.story:
            g.story.said(show('unit', u) + ' has nowhere to retreat.', None, '')
        # eliminate(u)
        eliminate(g, d, u)


# hex_wargame_combat.scn:180: procedure suffer(group: set of unit, wiped_out: bool, steps: int, hexes:…
def suffer(g, d, group=None, wiped_out=None, steps=None, hexes=None, at=0, got=None, times_left=None, each_u=None, u_count=None):
    if at <= 1:
        if not at:
            # if wiped_out:
            if wiped_out:
                # for u in survivors(group): eliminate(u)
                for u in survivors(d, group):
                    eliminate(g, d, u)
            # repeat steps times:
            times_left = steps
        while at or times_left > 0:
            if not at:
                times_left = times_left - 1
                g.step()
            # if any(survivors(group)):
            if at or survivors(d, group):
                if not at:
                    # let hit = casualty(survivors(group))
                    got = casualty(g, d, survivors(d, group))
                    if got is WAIT:
                        return g.wait(suffer, 1, group=group, hexes=hexes, times_left=times_left)
                at = 0
                hit = got
                # lose_step(hit)
                lose_step(g, d, hit)
    # if hexes > 0:
    if at or hexes > 0:
        if not at:
            # for u in survivors(group): retreat(u, hexes)
            u_count = 0
            each_u = survivors(d, group)
        while at or u_count < len(each_u):
            if not at:
                u_ = each_u[u_count]
                u_count = u_count + 1
                got = retreat(g, d, u_, hexes)
                if got is WAIT:
                    return g.wait(suffer, 2, each_u=each_u, hexes=hexes, u_count=u_count)
            at = 0


# hex_wargame_combat.scn:208: private procedure advance(force: set of unit, field: set of sector, h: s…
def advance(g, d, force=None, field=None, h=None, at=0, got=None):
    # while any(u in force where u.at not in field and may_advance(u, h)):
    while at or any(not has(field, d[UNIT_AT + u]) and may_advance(d, u, h) for u in force):
        if not at:
            g.step()
            # may choose u in force where u.at not in field and may_advance(u, h) by active "Who advances into {h}…
            options = tuple([u_ for u_ in force if not has(field, d[UNIT_AT + u_]) and may_advance(d, u_, h)])
        if at or options:
            if not at:
                got = g.choose(U_AT_LINE_210, d[ACTIVE], (*options, None), 'Who advances into ' + show('sector', h) + '?')
                if got is WAIT:
                    return g.wait(advance, 1, field=field, force=force, h=h)
            at = 0
            u_ = got
        else:
            u_ = None
        if u_ is not None:
            # place(u, h)
            place(g, d, u_, h)
        else:
            # stop loop
            break


# hex_wargame_combat.scn:141: procedure fight(force: set of unit, field: set of sector):
def fight(g, d, force=None, field=None, at=0, got=None, attack=None, defenders=None, defense=None, outcome=None, each_h=None, h_count=None):
    if at <= 1:
        if not at:
            # emit battle_begins(force, field)
            battle_begins(g, d, force, field)
            # let defenders = {u in units where u.at in field}
            defenders = gather(d[UNIT_BY_AT], field)
            # let attack = total_attack(force)
            attack = total_attack(d, force)
            # let defense = total_defense(force, field)
            defense = total_defense(d, force, field, why=g.story)
            # say "{force} against {defenders} in {field}."
            if g.story:
                g.story.said(show('set of unit', force) + ' against ' + show('set of unit', defenders) + ' in ' + show('set of sector', field) + '.', None, '')
            # let best_for_shift = the lowest(column_shift(force, h) for h in field)
            best_for_shift = present(min([h for h in paced(field)], key=lambda h: column_shift(d, force, h), default=None), '`lowest(column_shift(force, h) for h in field)` is none here.')
            # let best_for_die = the lowest(die_modifier(force, h) for h in field)
            best_for_die = present(min([h_ for h_ in paced(field)], key=lambda h_: die_modifier(d, force, h_), default=None), '`lowest(die_modifier(force, h) for h in field)` is none here.')
            # let outcome = roll_battle(attack, defense, column_shift(force, best_for_shift), die_modifier(force, …
            got = roll_battle(g, d, attack, defense, column_shift(d, force, best_for_shift, why=g.story), die_modifier(d, force, best_for_die, why=g.story))
            if got is WAIT:
                return g.wait(fight, 1, attack=attack, defenders=defenders, defense=defense, field=field, force=force)
        at = 0
        outcome = got
    if at <= 3:
        if not at:
            # for u in force + defenders: u.fought = true
            for u in union(force, defenders):
                if g.story:
                    g.story.changed(d, 38, u, True, '')
                if d[UNIT_FOUGHT + u] != True:
                    d[UNIT_FOUGHT + u] = True
                    d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = None
        # if outcome.exchange and exchange_kills_weaker and attack < defense:
        if (at <= 2) if at else RESULT_EXCHANGE[outcome] and d[EXCHANGE_KILLS_WEAKER] and attack < defense:
            if not at:
                # lose_factors(defenders, attack, force)
                got = lose_factors(g, d, defenders, attack, force)
                if got is WAIT:
                    return g.wait(fight, 2, defenders=defenders, field=field, force=force, outcome=outcome)
            at = 0
            # for u in force: eliminate(u)
            for u_ in force:
                eliminate(g, d, u_)
        elif at or RESULT_EXCHANGE[outcome]:
            if not at:
                # for u in defenders: eliminate(u)
                for u_2 in defenders:
                    eliminate(g, d, u_2)
                # lose_factors(force, defense, force)
                got = lose_factors(g, d, force, defense, force)
                if got is WAIT:
                    return g.wait(fight, 3, defenders=defenders, field=field, force=force, outcome=outcome)
            at = 0
    if at <= 4:
        if not at:
            # suffer(defenders, outcome.defender_eliminated, outcome.defender_steps, outcome.defender_retreat)
            got = suffer(g, d, defenders, RESULT_DEFENDER_ELIMINATED[outcome], RESULT_DEFENDER_STEPS[outcome], RESULT_DEFENDER_RETREAT[outcome])
            if got is WAIT:
                return g.wait(fight, 4, field=field, force=force, outcome=outcome)
        at = 0
    if at <= 5:
        if not at:
            # suffer(force, outcome.attacker_eliminated, outcome.attacker_steps, outcome.attacker_retreat)
            got = suffer(g, d, force, RESULT_ATTACKER_ELIMINATED[outcome], RESULT_ATTACKER_STEPS[outcome], RESULT_ATTACKER_RETREAT[outcome])
            if got is WAIT:
                return g.wait(fight, 5, field=field, force=force, outcome=outcome)
        at = 0
    # if advance_after_combat and outcome.attacker_retreat == 0:
    if at or d[ADVANCE_AFTER_COMBAT] and RESULT_ATTACKER_RETREAT[outcome] == 0:
        if not at:
            # for h in field where not any(stack(h)): advance(force, field, h)
            h_count = 0
            each_h = tuple([h_2 for h_2 in field if not d[UNIT_BY_AT].get(h_2, ())])
        while at or h_count < len(each_h):
            if not at:
                h_2 = each_h[h_count]
                h_count = h_count + 1
                got = advance(g, d, force, field, h_2)
                if got is WAIT:
                    return g.wait(fight, 6, each_h=each_h, field=field, force=force, h_count=h_count)
            at = 0


# hex_wargame_combat.scn:128: private procedure give_battle(force: set of unit, target: sector):
def give_battle(g, d, force=None, target=None, at=0, got=None):
    if not at:
        # let faced = {must_face(u) for u in force}
        faced = as_set([part for u in force for part in must_face(d, u)])
        # fight(force, {h in faced where not any(engaged_with(h) - force)} + target)
        got = fight(g, d, force, with_member(tuple([h for h in paced(faced) if not difference(engaged_with(d, h), force)]), target))
        if got is WAIT:
            return g.wait(give_battle, 1)
    at = 0


# d_day.scn:119: private procedure come_ashore(u: unit, h: sector):
def come_ashore(g, d, u, h):
    # landed[area_of(h), u.type] += 1
    which = area_of(d, h) * 8 + UNIT_TYPE[u]
    new = stored(d[LANDED + area_of(d, h) * 8 + UNIT_TYPE[u]] + 1)
    if g.story:
        g.story.changed(d, 81, which, new, '')
    if d[LANDED + which] != new:
        d[LANDED + which] = new
        d[KEPT_WHY_NOT_LAND] = None
    # u.moved = true
    if g.story:
        g.story.changed(d, 37, u, True, '')
    if d[UNIT_MOVED + u] != True:
        refile(d[UNIT_BY_MOVED], u, d[UNIT_MOVED + u], True)
        d[UNIT_MOVED + u] = True
        d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # place(u, h)
    place(g, d, u, h)


def set_up(d):
    # var holds_fortress: bool = it.at != none and it.at in brittany and it.at.terrain == fortress, quiet
    for it in UNITS:
        new = d[UNIT_AT + it] is not None and d[UNIT_AT + it] in AMONG_SECTOR and SECTOR_TERRAIN[d[UNIT_AT + it]] == 5
        if d[UNIT_HOLDS_FORTRESS + it] != new:
            refile(d[UNIT_BY_HOLDS_FORTRESS], it, d[UNIT_HOLDS_FORTRESS + it], new)
            d[UNIT_HOLDS_FORTRESS + it] = new
            d[KEPT_MAY_ADVANCE] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_WHY_NOT_MOVE] = None


# cobra.scn:5: turns 7..11
def turns(d):
    return (7, 11)


# hex_wargame_board.scn:180: s scores h.worth for s in sides, h in objectives where controls(s, h): "H…
@cached(KEPT_SCORECARD, holds_sets=True)
def scorecard(d):
    card = ()
    for s in (0, 1):
        for h in (643, 679, 680):
            if not any(UNIT_OWNER[u] != s for u in d[UNIT_BY_AT].get(h, ())) and (d[SECTOR_HOLDER].get(h, FIRST_SECTOR_HOLDER[h]) == s or d[UNIT_BY_AT].get(h, ())):
                if SECTOR_WORTH[h] != 0:
                    card = (*card, (s, SECTOR_WORTH[h], 'Holds ' + (show('sector', h) if SECTOR_TITLE[h] == '' else SECTOR_TITLE[h] + ' (' + show('sector', h) + ')'), 2))
    return card


# d_day_base.scn:165: colour: if it == allies then "blue" else "grey"
def side_colour_shown(d, it):
    return 'blue' if it == 0 else 'grey'


# hex_wargame_board.scn:194: colour: it.terrain.colour
def sector_colour_shown(d, it):
    return TERRAIN_COLOUR[SECTOR_TERRAIN[it]]


# hex_wargame_board.scn:195: text: it.title
def sector_text_shown(d, it):
    return SECTOR_TITLE[it]


# hex_wargame_board.scn:196: impassable: it.terrain.prohibited
def sector_impassable_shown(d, it):
    return TERRAIN_PROHIBITED[SECTOR_TERRAIN[it]]


# hex_wargame_board.scn:197: goal: it in objectives
def sector_goal_shown(d, it):
    return it in (643, 679, 680)


# hex_wargame_board.scn:188: position: it.at
def unit_position_shown(d, it):
    return d[UNIT_AT + it]


# hex_wargame_board.scn:189: side: it.owner
def unit_side_shown(d, it):
    return UNIT_OWNER[it]


# hex_wargame_board.scn:190: symbol: it.type.symbol
def unit_symbol_shown(d, it):
    return UNIT_TYPE_SYMBOL[UNIT_TYPE[it]]


# hex_wargame_board.scn:191: text: "{reduced(it, it.attack)}-{defense_strength(it)}-{it.movement}"
def unit_text_shown(d, it):
    return show('int', reduced(d, it, UNIT_ATTACK[it])) + '-' + show('int', defense_strength(d, it)) + '-' + show('int', UNIT_MOVEMENT[it])


# hex_wargame_board.scn:199: assert count(sides) <= 2: "These rules are for two sides."
def assertion(d):
    return ()


# hex_wargame_board.scn:200: assert not u.at.terrain.prohibited for u in units where u.at != none at a…
@cached(KEPT_ASSERTION, holds_sets=True)
def assertion_(d):
    return tuple([(u, show('unit', u) + ' starts in ' + show('sector', d[UNIT_AT + u]) + ', which is ' + show('terrain', SECTOR_TERRAIN[d[UNIT_AT + u]]) + '. No unit may stand there.') for u in UNITS if d[UNIT_AT + u] is not None and TERRAIN_PROHIBITED[SECTOR_TERRAIN[d[UNIT_AT + u]]]])


# hex_wargame_board.scn:202: assert not hostile(u.at, u.owner) for u in units where u.at != none at at…
@cached(KEPT_ASSERTION_, holds_sets=True)
def assertion_2(d):
    return tuple([(u, show('unit', u) + ' starts in ' + show('sector', d[UNIT_AT + u]) + ' with an enemy unit.') for u in UNITS if d[UNIT_AT + u] is not None and any(UNIT_OWNER[u_] != UNIT_OWNER[u] for u_ in d[UNIT_BY_AT].get(d[UNIT_AT + u], ()))])


# hex_wargame_board.scn:203: assert stack_size(u.at) <= stack_limit(u.owner, u.at) for u in units wher…
@cached(KEPT_ASSERTION_2, holds_sets=True)
def assertion_3(d):
    return tuple([(u, show('sector', d[UNIT_AT + u]) + ' is over-stacked: it holds ' + show('set of unit', d[UNIT_BY_AT].get(d[UNIT_AT + u], ())) + ', and the limit is ' + show('int', stack_limit(d, UNIT_OWNER[u], d[UNIT_AT + u])) + '.') for u in UNITS if d[UNIT_AT + u] is not None and sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(d[UNIT_AT + u], ())]) > stack_limit(d, UNIT_OWNER[u], d[UNIT_AT + u])])


# hex_wargame_board.scn:205: assert any(u.entry) for u in units where u.arrives != none at arrives:
@cached(KEPT_ASSERTION_3, holds_sets=True)
def assertion_4(d):
    return tuple([(u, show('unit', u) + ' arrives on turn ' + show('int', d[UNIT_ARRIVES + u]) + ', but has no `entry` hex.') for u in UNITS if d[UNIT_ARRIVES + u] is not None and not UNIT_ENTRY[u]])


# hex_wargame_board.scn:207: assert not h.terrain.prohibited for u in units, h in u.entry at entry: "{…
@cached(None, holds_sets=True)
def assertion_5(d):
    return tuple([part for u in UNITS for part in tuple([(u, show('unit', u) + ' would arrive in ' + show('sector', h) + ', which is ' + show('terrain', SECTOR_TERRAIN[h]) + '.') for h in UNIT_ENTRY[u] if TERRAIN_PROHIBITED[SECTOR_TERRAIN[h]]])])


# hex_wargame_board.scn:208: assert t.cost >= 1 for t in terrains where not t.prohibited at cost: "{t}…
@cached(None, holds_sets=True)
def assertion_6(d):
    return tuple([(t, show('terrain', t) + ' must cost at least 1 to enter.') for t in TERRAINS if not TERRAIN_PROHIBITED[t] and TERRAIN_COST[t] < 1])


# hex_wargame_board.scn:209: assert u.steps >= 1 for u in units at steps: "{u} needs at least one step…
@cached(None, holds_sets=True)
def assertion_7(d):
    return tuple([(u, show('unit', u) + ' needs at least one step.') for u in UNITS if UNIT_STEPS[u] < 1])


# d_day.scn:33: assert count(army(germans)) == 64
def assertion_8(d):
    return ((None, '`count(army(germans)) == 64` does not hold.' + ' The left side is ' + show('int', len(army(d, 1))) + '.'),) if len(army(d, 1)) != 64 else ()


# d_day.scn:34: assert sum(u.attack for u in army(germans)) == 136
@cached(KEPT_ASSERTION_4, holds_sets=True)
def assertion_9(d):
    return ((None, '`sum(u.attack for u in army(germans)) == 136` does not hold.' + ' The left side is ' + show('int', sum([UNIT_ATTACK[u] for u in army(d, 1)])) + '.'),) if sum([UNIT_ATTACK[u] for u in army(d, 1)]) != 136 else ()


# d_day.scn:35: assert count(positions(germans)) == 51
def assertion_10(d):
    return ((None, '`count(positions(germans)) == 51` does not hold.' + ' The left side is ' + show('int', len(positions(d, 1))) + '.'),) if len(positions(d, 1)) != 51 else ()


# hex_wargame_board.scn:157: on start of game:
def on_start_of_game(g, d):
    if g.story:
        g.story.fired(1)
    # for u in units where u.at != none: (the u.at).holder = u.owner
    for u in tuple([u for u in UNITS if d[UNIT_AT + u] is not None]):
        which = present(d[UNIT_AT + u], '`u.at` is none here.')
        new = UNIT_OWNER[u]
        if g.story:
            g.story.changed(d, 56, which, new, '')
        if d[SECTOR_HOLDER].get(which, FIRST_SECTOR_HOLDER[which]) != new:
            put(d[SECTOR_HOLDER], which, new, FIRST_SECTOR_HOLDER[which])
            d[KEPT_SUPPLY_SOURCES] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None


# d_day.scn:42: action deploy(u in first_wave where u.at == none, h in beachhead) in set_up:
def do_deploy(g, d, u, h):
    if g.story:
        g.story.fired(31)
    # u.at = h
    if g.story:
        g.story.changed(d, 33, u, h, '')
    if d[UNIT_AT + u] != h:
        refile(d[UNIT_BY_AT], u, d[UNIT_AT + u], h)
        d[UNIT_AT + u] = h
        d[KEPT_ARMY] = d[KEPT_POSITIONS] = d[KEPT_MAY_STAND] = d[KEPT_ZONE_HOLDERS] = d[KEPT_REACH] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_DIVERSIONS] = d[KEPT_CROSSING] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_SURVIVORS] = d[KEPT_PLAIN_REFUGES] = d[KEPT_MAY_ADVANCE] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_IS_THREATENED] = d[KEPT_PROGRESS] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_DROP_ZONES] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_SURROUNDED] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_ASSERTION] = d[KEPT_ASSERTION_] = d[KEPT_ASSERTION_2] = d[KEPT_ASSERTION_4] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_DEPLOY] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None


# d_day.scn:40: phase set_up by allies
def phase_set_up(g, d, actor=None, at=0, got=None, outer_active=None, outer_current_phase=None, outer_phase_ended=None):
    if not at:
        outer_current_phase = d[CURRENT_PHASE]
        outer_active = d[ACTIVE]
        outer_phase_ended = d[PHASE_ENDED]
        if d[CURRENT_PHASE] != 2:
            d[CURRENT_PHASE] = 2
            d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None
        d[PHASE_ENDED] = False
        if d[ACTIVE] != actor:
            d[ACTIVE] = actor
            d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
        if g.story:
            g.story.began_phase(2, actor)
    while at or not d[PHASE_ENDED]:
        if not at:
            got = g.act(2, actor)
            if got is WAIT:
                return g.wait(phase_set_up, 1, actor=actor, outer_active=outer_active, outer_current_phase=outer_current_phase, outer_phase_ended=outer_phase_ended)
        at = 0
        answer = got
        if answer is None:
            break
        do_deploy(g, d, answer[1], answer[2])
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None
    if outer_current_phase is not None:
        if d[CURRENT_PHASE] != outer_current_phase:
            d[CURRENT_PHASE] = outer_current_phase
            d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None
        if d[ACTIVE] != outer_active:
            d[ACTIVE] = outer_active
            d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
        d[PHASE_ENDED] = outer_phase_ended


# d_day.scn:39: on start of game:
def on_start_of_game_(g, d, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(30)
        # phase set_up by allies
        got = phase_set_up(g, d, 0)
        if got is WAIT:
            return g.wait(on_start_of_game_, 1)
    at = 0


def start_of_game(g, d, at=0, got=None):
    if not at:
        # on start of game:
        on_start_of_game(g, d)
        # on start of game:
        got = on_start_of_game_(g, d)
        if got is WAIT:
            return g.wait(start_of_game, 1)
    at = 0


def start_of_turn(g, d):
    # private var attacked_this_turn: set of sector = {}, quiet, reset each turn
    if d[ATTACKED_THIS_TURN] != ():
        if g.story:
            g.story.changed(d, 78, 0, (), '')
        if d[ATTACKED_THIS_TURN] != ():
            d[ATTACKED_THIS_TURN] = ()
            d[KEPT_FORTRESS_RULE_BROKEN] = None
    # private var landed[invasion_area, unit_type]: int = 0, quiet, reset each turn
    for it in (0, 1):
        for unit_type in UNIT_TYPES:
            if d[LANDED + it * 8 + unit_type] != 0:
                which = it * 8 + unit_type
                if g.story:
                    g.story.changed(d, 81, which, 0, '')
                if d[LANDED + which] != 0:
                    d[LANDED + which] = 0
                    d[KEPT_WHY_NOT_LAND] = None
    # private var withdrawn_this_turn: bool = false, quiet, reset each turn
    if d[WITHDRAWN_THIS_TURN] != False:
        if g.story:
            g.story.changed(d, 84, 0, False, '')
        if d[WITHDRAWN_THIS_TURN] != False:
            d[WITHDRAWN_THIS_TURN] = False
            d[KEPT_WHY_NOT_WITHDRAW] = None
    # escalation brittany_open:
    if d[BRITTANY_OPEN_STATUS] != 0:
        new = d[BRITTANY_OPEN_TURNS] + 1
        if d[BRITTANY_OPEN_TURNS] != new:
            d[BRITTANY_OPEN_TURNS] = new
            d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = None


# hex_wargame_movement.scn:24: on start of movement:
def on_start_of_movement(g, d, at=0, got=None, each_u=None, u_count=None):
    if not at:
        if g.story:
            g.story.fired(3)
        # for u in units where u.owner == active and due(u): arrive(u)
        u_count = 0
        each_u = tuple([u for u in d[UNIT_BY_AT].get(None, ()) if UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_ARRIVES + u] is not None and d[UNIT_ARRIVES + u] <= d[CURRENT_TURN] and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]])
    while at or u_count < len(each_u):
        if not at:
            u = each_u[u_count]
            u_count = u_count + 1
            got = arrive(g, d, u)
            if got is WAIT:
                return g.wait(on_start_of_movement, 1, each_u=each_u, u_count=u_count)
        at = 0
    # replacement_points[active] += replacements(active)
    which = d[ACTIVE]
    new = stored(d[REPLACEMENT_POINTS + d[ACTIVE]] + replacements(d, d[ACTIVE], why=g.story))
    if g.story:
        g.story.changed(d, 69, which, new, '')
    if d[REPLACEMENT_POINTS + which] != new:
        d[REPLACEMENT_POINTS + which] = new
        d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = None
    # if supply_matters: check_supply(active)
    if d[SUPPLY_MATTERS]:
        check_supply(g, d, d[ACTIVE])


# d_day.scn:76: stops on start of movement if active == allies and not way_into_brittany
def brittany_open_stops(g, d):
    if g.story:
        g.story.fired(40)
    if d[BRITTANY_OPEN_STATUS] != 0:
        d[BRITTANY_OPEN_STATUS] = 0
        d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = None
    if g.story:
        g.story.said('brittany_open stops.', None, '')
    if d[BRITTANY_OPEN_TURNS] != 0:
        d[BRITTANY_OPEN_TURNS] = 0
        d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = None


# d_day.scn:75: starts on start of movement if active == allies and way_into_brittany
def brittany_open_starts(g, d):
    if g.story:
        g.story.fired(39)
    if d[BRITTANY_OPEN_STATUS] != 1:
        d[BRITTANY_OPEN_STATUS] = 1
        d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = None
    if g.story:
        g.story.said('brittany_open starts.', None, '')
    if d[BRITTANY_OPEN_TURNS] != 0:
        d[BRITTANY_OPEN_TURNS] = 0
        d[KEPT_BESIEGERS] = d[KEPT_ADVANTAGE] = d[KEPT_FORTRESS_RULE_BROKEN] = None


def start_of_movement(g, d, at=0, got=None):
    if not at:
        # var moved: bool = false, quiet, reset each movement
        for it in UNITS:
            if d[UNIT_MOVED + it] != False:
                if g.story:
                    g.story.changed(d, 37, it, False, '')
                if d[UNIT_MOVED + it] != False:
                    refile(d[UNIT_BY_MOVED], it, d[UNIT_MOVED + it], False)
                    d[UNIT_MOVED + it] = False
                    d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
        # var fought: bool = false, quiet, reset each movement
        for it_ in UNITS:
            if d[UNIT_FOUGHT + it_] != False:
                if g.story:
                    g.story.changed(d, 38, it_, False, '')
                if d[UNIT_FOUGHT + it_] != False:
                    d[UNIT_FOUGHT + it_] = False
                    d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = None
        # private var dropping: bool = false, quiet, reset each movement
        if d[DROPPING] != False:
            if g.story:
                g.story.changed(d, 83, 0, False, '')
            if d[DROPPING] != False:
                d[DROPPING] = False
                d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DROP] = None
        # on start of movement:
        got = on_start_of_movement(g, d)
        if got is WAIT:
            return g.wait(start_of_movement, 1)
    at = 0
    # stops on start of movement if active == allies and not way_into_brittany
    if d[BRITTANY_OPEN_STATUS] != 0 and d[ACTIVE] == 0 and not (d[KEPT_WAY_INTO_BRITTANY][()] if d[KEPT_WAY_INTO_BRITTANY] else way_into_brittany(d)):
        brittany_open_stops(g, d)
    # starts on start of movement if active == allies and way_into_brittany
    if d[BRITTANY_OPEN_STATUS] == 0 and d[ACTIVE] == 0 and (d[KEPT_WAY_INTO_BRITTANY][()] if d[KEPT_WAY_INTO_BRITTANY] else way_into_brittany(d)):
        brittany_open_starts(g, d)


# hex_wargame_board.scn:143: action done in movement, combat:
def do_done(g, d):
    if g.story:
        g.story.fired(0)
    # end phase
    d[PHASE_ENDED] = True


# hex_wargame_movement.scn:59: action move(u in units where can_move(u), to in destinations(u)) in mov…
def do_move(g, d, u, to):
    if g.story:
        g.story.fired(4)
    # u.moved = true
    if g.story:
        g.story.changed(d, 37, u, True, '')
    if d[UNIT_MOVED + u] != True:
        refile(d[UNIT_BY_MOVED], u, d[UNIT_MOVED + u], True)
        d[UNIT_MOVED + u] = True
        d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # place(u, to)
    place(g, d, u, to)


# hex_wargame_movement.scn:125: action rebuild(u in dead_pile(active), h in replacement_hexes(active))…
def do_rebuild(g, d, u, h):
    if g.story:
        g.story.fired(7)
    # replacement_points[active] -= replacement_cost(u)
    which = d[ACTIVE]
    new = stored(d[REPLACEMENT_POINTS + d[ACTIVE]] - replacement_cost(d, u, why=g.story))
    if g.story:
        g.story.changed(d, 69, which, new, '')
    if d[REPLACEMENT_POINTS + which] != new:
        d[REPLACEMENT_POINTS + which] = new
        d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = None
    # restore(u, h)
    restore(g, d, u, h)


# hex_wargame_movement.scn:132: action refit(u in units where u.steps_lost > 0 and can_move(u)) in mov…
def do_refit(g, d, u):
    if g.story:
        g.story.fired(10)
    # replacement_points[active] -= step_price(u)
    which = d[ACTIVE]
    new = stored(d[REPLACEMENT_POINTS + d[ACTIVE]] - step_price(d, u, why=g.story))
    if g.story:
        g.story.changed(d, 69, which, new, '')
    if d[REPLACEMENT_POINTS + which] != new:
        d[REPLACEMENT_POINTS + which] = new
        d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = None
    # u.steps_lost -= 1
    new = stored(d[UNIT_STEPS_LOST + u] - 1)
    if g.story:
        g.story.changed(d, 34, u, new, '')
    if d[UNIT_STEPS_LOST + u] != new:
        d[UNIT_STEPS_LOST + u] = new
        d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_MATERIAL] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_ADVANTAGE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = None
    # u.moved = true
    if g.story:
        g.story.changed(d, 37, u, True, '')
    if d[UNIT_MOVED + u] != True:
        refile(d[UNIT_BY_MOVED], u, d[UNIT_MOVED + u], True)
        d[UNIT_MOVED + u] = True
        d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None


# d_day.scn:124: action land(u in ready_to_land, h in landing_places) in movement:
def do_land(g, d, u, h):
    if g.story:
        g.story.fired(45)
    # come_ashore(u, h)
    come_ashore(g, d, u, h)


# d_day.scn:132: action second_invasion(u in ready_to_land, h in southern_beaches) in movement:
def do_second_invasion(g, d, u, h):
    if g.story:
        g.story.fired(49)
    # south_invaded = true
    if g.story:
        g.story.changed(d, 80, 0, True, '')
    if d[SOUTH_INVADED] != True:
        d[SOUTH_INVADED] = True
        d[KEPT_SUPPLY_SOURCES] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # for beach in southern_beaches where not hostile(beach, allies): beach.holder = allies
    for beach in tuple([beach for beach in SOME_SECTOR if not any(UNIT_OWNER[u_] != 0 for u_ in d[UNIT_BY_AT].get(beach, ()))]):
        if g.story:
            g.story.changed(d, 56, beach, 0, '')
        if d[SECTOR_HOLDER].get(beach, FIRST_SECTOR_HOLDER[beach]) != 0:
            put(d[SECTOR_HOLDER], beach, 0, FIRST_SECTOR_HOLDER[beach])
            d[KEPT_SUPPLY_SOURCES] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # come_ashore(u, h)
    come_ashore(g, d, u, h)


# d_day.scn:150: action announce_drop in movement:
def do_announce_drop(g, d):
    if g.story:
        g.story.fired(53)
    # drop_turns_left -= 1
    new = stored(d[DROP_TURNS_LEFT] - 1)
    if g.story:
        g.story.changed(d, 82, 0, new, '')
    if d[DROP_TURNS_LEFT] != new:
        d[DROP_TURNS_LEFT] = new
        d[KEPT_CHANCE_TO_DROP] = d[KEPT_ADVANTAGE] = None
    # dropping = true
    if g.story:
        g.story.changed(d, 83, 0, True, '')
    if d[DROPPING] != True:
        d[DROPPING] = True
        d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DROP] = None


# d_day.scn:159: action drop(u in paratroops where waiting(u), h in drop_zones) in movement:
def do_drop(g, d, u, h):
    if g.story:
        g.story.fired(56)
    # u.moved = true
    if g.story:
        g.story.changed(d, 37, u, True, '')
    if d[UNIT_MOVED + u] != True:
        refile(d[UNIT_BY_MOVED], u, d[UNIT_MOVED + u], True)
        d[UNIT_MOVED + u] = True
        d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # place(u, h)
    place(g, d, u, h)


# d_day.scn:170: action withdraw(u in units where u.at in landing_places and can_move(u)) in movement:
def do_withdraw(g, d, u):
    if g.story:
        g.story.fired(59)
    # withdrawn_this_turn = true
    if g.story:
        g.story.changed(d, 84, 0, True, '')
    if d[WITHDRAWN_THIS_TURN] != True:
        d[WITHDRAWN_THIS_TURN] = True
        d[KEPT_WHY_NOT_WITHDRAW] = None
    # u.moved = true
    if g.story:
        g.story.changed(d, 37, u, True, '')
    if d[UNIT_MOVED + u] != True:
        refile(d[UNIT_BY_MOVED], u, d[UNIT_MOVED + u], True)
        d[UNIT_MOVED + u] = True
        d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
    # u.turns_cut_off = 0
    if g.story:
        g.story.changed(d, 39, u, 0, '')
    if d[UNIT_TURNS_CUT_OFF + u] != 0:
        d[UNIT_TURNS_CUT_OFF + u] = 0
        d[KEPT_TOTAL_ATTACK] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_MOVE] = None
    # u.at = none
    if g.story:
        g.story.changed(d, 33, u, None, '')
    if d[UNIT_AT + u] != None:
        refile(d[UNIT_BY_AT], u, d[UNIT_AT + u], None)
        d[UNIT_AT + u] = None
        d[KEPT_ARMY] = d[KEPT_POSITIONS] = d[KEPT_MAY_STAND] = d[KEPT_ZONE_HOLDERS] = d[KEPT_REACH] = d[KEPT_SUPPLY_AREA] = d[KEPT_IN_SUPPLY] = d[KEPT_DIVERSIONS] = d[KEPT_CROSSING] = d[KEPT_FACTORS] = d[KEPT_TOTAL_DEFENSE] = d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_MUST_FACE] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_SURVIVORS] = d[KEPT_PLAIN_REFUGES] = d[KEPT_MAY_ADVANCE] = d[KEPT_POINTS] = d[KEPT_STANDING] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_EXPOSURE] = d[KEPT_IS_THREATENED] = d[KEPT_PROGRESS] = d[KEPT_PLAIN_SIEGE_POSTS] = d[KEPT_BESIEGERS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_DROP_ZONES] = d[KEPT_CHANCE_TO_DROP] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WAY_INTO_BRITTANY] = d[KEPT_SURROUNDED] = d[KEPT_FORTRESS_RULE_BROKEN] = d[KEPT_HEADQUARTERS_IN_SUPPLY] = d[KEPT_HELD_IN_SUPPLY] = d[KEPT_SCORECARD] = d[KEPT_ASSERTION] = d[KEPT_ASSERTION_] = d[KEPT_ASSERTION_2] = d[KEPT_ASSERTION_4] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_DEPLOY] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WHY_NOT_DROP] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None


# d_day_base.scn:160: on end of movement if active == allies:
def on_end_of_movement(g, d):
    if g.story:
        g.story.fired(29)
    # replacement_points[allies] = 0
    if g.story:
        g.story.changed(d, 69, 0, 0, '')
    if d[REPLACEMENT_POINTS] != 0:
        d[REPLACEMENT_POINTS] = 0
        d[KEPT_WHY_NOT_REBUILD] = d[KEPT_WHY_NOT_REFIT] = None


def end_of_movement(g, d):
    # on end of movement if active == allies:
    if d[ACTIVE] == 0:
        on_end_of_movement(g, d)


# hex_wargame_board.scn:140: phase movement by s
def phase_movement(g, d, actor=None, at=0, got=None):
    if at <= 1:
        if not at:
            if d[CURRENT_PHASE] != 0:
                d[CURRENT_PHASE] = 0
                d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None
            d[PHASE_ENDED] = False
            if d[ACTIVE] != actor:
                d[ACTIVE] = actor
                d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
            if g.story:
                g.story.began_phase(0, actor)
            got = start_of_movement(g, d)
            if got is WAIT:
                return g.wait(phase_movement, 1, actor=actor)
        at = 0
    while at or not d[PHASE_ENDED]:
        if not at:
            got = g.act(0, actor)
            if got is WAIT:
                return g.wait(phase_movement, 2, actor=actor)
        at = 0
        answer = got
        if answer is None:
            break
        if answer[0] == 0:
            do_done(g, d)
        elif answer[0] == 1:
            do_move(g, d, answer[1], answer[2])
        elif answer[0] == 2:
            do_rebuild(g, d, answer[1], answer[2])
        elif answer[0] == 3:
            do_refit(g, d, answer[1])
        elif answer[0] == 8:
            do_land(g, d, answer[1], answer[2])
        elif answer[0] == 9:
            do_second_invasion(g, d, answer[1], answer[2])
        elif answer[0] == 10:
            do_announce_drop(g, d)
        elif answer[0] == 11:
            do_drop(g, d, answer[1], answer[2])
        else:
            do_withdraw(g, d, answer[1])
    end_of_movement(g, d)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None


# hex_wargame_combat.scn:112: action attack(target in targets) in combat:
def do_attack(g, d, target=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(19)
        # give_battle(attackers_of(target), target)
        got = give_battle(g, d, attackers_of(d, target), target)
        if got is WAIT:
            return g.wait(do_attack, 1)
    at = 0


# hex_wargame_combat.scn:116: action partial_attack(target in targets) in combat:
def do_partial_attack(g, d, target=None, at=0, got=None, bound=None, least=None, most=None, options=None, picked=None):
    if not at:
        if g.story:
            g.story.fired(20)
        # let bound = bound_to(target)
        bound = bound_to(d, target)
        # let free = attackers_of(target) - bound
        free = difference(attackers_of(d, target), bound)
        # let fewest = if any(bound) then 0 else 1
        fewest = 0 if bound else 1
        # choose fewest..count(free) of u in free as picked by active "Which units attack {target}?":
        options = free
        least = fewest
        most = len(free)
    if at or least <= min(len(options), most):
        if at <= 1:
            if not at:
                picked = ()
            while at or options and len(picked) < most:
                if not at:
                    got = g.choose(U_AT_LINE_122, d[ACTIVE], (*options, None) if len(picked) >= least else options, 'Which units attack ' + show('sector', target) + '?')
                    if got is WAIT:
                        return g.wait(do_partial_attack, 1, bound=bound, least=least, most=most, options=options, picked=picked, target=target)
                at = 0
                u = got
                if u is None:
                    break
                picked = with_member(picked, u)
                options = without_member(options, u)
        if not at:
            if most > 0 and len(picked) + len(options) > 0:
                if g.story:
                    g.story.picked(U_AT_LINE_122, d[ACTIVE], picked, 'Which units attack ' + show('sector', target) + '?')
            # give_battle(picked + bound, target)
            got = give_battle(g, d, union(picked, bound), target)
            if got is WAIT:
                return g.wait(do_partial_attack, 2)
        at = 0


# d_day.scn:96: action air_strike(target in positions(germans)) in combat:
def do_air_strike(g, d, target=None, at=0, got=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(42)
            # air_strikes_left -= 1
            new = stored(d[AIR_STRIKES_LEFT] - 1)
            if g.story:
                g.story.changed(d, 79, 0, new, '')
            if d[AIR_STRIKES_LEFT] != new:
                d[AIR_STRIKES_LEFT] = new
                d[KEPT_STANDING] = d[KEPT_ADVANTAGE] = None
            # let outcome = roll combat(air_strike_odds, 1)
            got = g.roll_on(OUTCOME_AT_LINE_101, COMBAT, (3, 1), 0, 0)
            if got is WAIT:
                return g.wait(do_air_strike, 1, target=target)
        at = 0
        outcome = got
    if not at:
        # suffer(stack(target), outcome.defender_eliminated or outcome.exchange, 0, outcome.defender_retreat)
        got = suffer(g, d, d[UNIT_BY_AT].get(target, ()), RESULT_DEFENDER_ELIMINATED[outcome] or RESULT_EXCHANGE[outcome], 0, RESULT_DEFENDER_RETREAT[outcome])
        if got is WAIT:
            return g.wait(do_air_strike, 2)
    at = 0


# d_day.scn:202: allies lose at end of combat if active == allies and headquarters_in_supply < 4:
def victory_at_end_of_combat(d):
    if d[ACTIVE] == 0 and (d[KEPT_HEADQUARTERS_IN_SUPPLY][()] if d[KEPT_HEADQUARTERS_IN_SUPPLY] else headquarters_in_supply(d)) < 4:
        return ((3, 0),)
    # allies lose at end of combat if active == allies and fortress_rule_broken:
    if d[ACTIVE] == 0 and (d[KEPT_FORTRESS_RULE_BROKEN][()] if d[KEPT_FORTRESS_RULE_BROKEN] else fortress_rule_broken(d)):
        return ((4, 0),)
    return ()


# hex_wargame_board.scn:141: phase combat by s
def phase_combat(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 1:
            d[CURRENT_PHASE] = 1
            d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None
        d[PHASE_ENDED] = False
        if d[ACTIVE] != actor:
            d[ACTIVE] = actor
            d[KEPT_ATTACKERS_OF] = d[KEPT_TARGETS] = d[KEPT_ENGAGED_WITH] = d[KEPT_BOUND_TO] = d[KEPT_BATTLE_WORTH] = d[KEPT_HELP_FOR] = d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = d[KEPT_MOVE_OFFERS_U] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_WHY_NOT_REBUILD] = d[KEPT_REFIT_OFFERS_U] = d[KEPT_WHY_NOT_REFIT] = d[KEPT_WHY_NOT_PARTIAL_ATTACK] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = d[KEPT_WITHDRAW_OFFERS_U] = d[KEPT_WHY_NOT_WITHDRAW] = None
        if g.story:
            g.story.began_phase(1, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(1, actor)
                if got is WAIT:
                    return g.wait(phase_combat, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if not at and answer[0] == 0:
            do_done(g, d)
        elif (at <= 2) if at else answer[0] == 4:
            if not at:
                got = do_attack(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_combat, 2, actor=actor)
            at = 0
        elif (at <= 3) if at else answer[0] == 5:
            if not at:
                got = do_partial_attack(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_combat, 3, actor=actor)
            at = 0
        else:
            if not at:
                got = do_air_strike(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_combat, 4, actor=actor)
            at = 0
    verdict = victory_at_end_of_combat(d)
    if verdict and d[RESULT] is None:
        g.finish(verdict)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_PROSPECT] = d[KEPT_PROSPECTS] = d[KEPT_HEADQUARTERS_STRANDED] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_DONE] = d[KEPT_MAY_DONE] = None


# cobra.scn:9: allies win at end if all(held_in_supply(h) for h in paris): "Paris is taken."
def victory_at_end(d):
    if not (not held_in_supply(d, 643) or not held_in_supply(d, 679) or not held_in_supply(d, 680)):
        return ((0, 0),)
    # allies win at end if factors_lost[germans] >= 65 and factors_lost[allies] < 60: "The German army is …
    if d[FACTORS_LOST + 1] >= 65 and d[FACTORS_LOST] < 60:
        return ((1, 0),)
    # germans win at end: "The Allies are contained."
    return ((2, 1),)
    return ()


# hex_wargame_board.scn:138: turn:
def play(g, d, at=0, got=None, s=None, s_count=None):
    if at <= 1:
        if not at:
            got = start_of_game(g, d)
            if got is WAIT:
                return g.wait(play, 1)
        at = 0
    if not at:
        turn = d[CURRENT_TURN]
    while at or turn <= 11:
        if not at:
            g.begin_turn(turn)
            d[KEPT_BESIEGERS] = d[KEPT_READY_TO_LAND] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_LAND] = d[KEPT_WHY_NOT_SECOND_INVASION] = None
            start_of_turn(g, d)
            # for s in sides:
            s_count = 0
        while at or s_count < 2:
            if at <= 2:
                if not at:
                    s = (0, 1)[s_count]
                    s_count = s_count + 1
                    # phase movement by s
                    got = phase_movement(g, d, s)
                    if got is WAIT:
                        return g.wait(play, 2, s=s, s_count=s_count)
                at = 0
            if not at:
                # phase combat by s
                got = phase_combat(g, d, s)
                if got is WAIT:
                    return g.wait(play, 3, s_count=s_count)
            at = 0
        turn = d[CURRENT_TURN] + 1
    g.finish(victory_at_end(d))


# hex_wargame_combat.scn:125: forbid done if current_phase == combat and any(h in targets where any(en…
@cached(KEPT_MAY_DONE)
def may_done(d):
    return not (d[CURRENT_PHASE] == 1 and any(engaged_with(d, h) for h in paced(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d))) and noted(d, 22))


# hex_wargame_board.scn:143: action done in movement, combat:
@cached(KEPT_WHY_NOT_DONE)
def why_not_done(d, why=None):
    # forbid done if current_phase == combat and any(h in targets where any(engaged_with(h))):
    if d[CURRENT_PHASE] == 1 and any(engaged_with(d, h) for h in paced(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d))):
        return (22, 'Where combat is compulsory, units in enemy zones must attack.')
    return None


# hex_wargame_movement.scn:59: action move(u in units where can_move(u), to in destinations(u)) in mov…
@cached(KEPT_WHY_NOT_MOVE)
def why_not_move(d, u, to, why=None):
    if not (UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]):
        return (None, show('unit', u) + ' does not fit `u in units where can_move(u)`. Only your own units on the map move, once a turn.')
    # forbid move(u, _) if u.holds_fortress: "Units that start in a fortress west of Avranches may not lea…
    if d[UNIT_HOLDS_FORTRESS + u]:
        return (36, 'Units that start in a fortress west of Avranches may not leave it.')
    if not has(destinations(d, u), to):
        return (None, show('sector', to) + ' does not fit `to in destinations(u)`. A unit moves as far as its movement points allow, and stops in an enemy zone of control.')
    # require has_room(u, to) as stacking: "The hex is full."
    if sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(to, ())]) + UNIT_SIZE[u] > stack_limit(d, UNIT_OWNER[u], to):
        return (5, 'The hex is full.')
    # require may_leave_supply or supplied(u.owner, to) or not in_supply(u) as keep_supply: "It would be o…
    if not (d[MAY_LEAVE_SUPPLY] or supplied(d, UNIT_OWNER[u], to) or not in_supply(d, u)):
        return (6, 'It would be out of supply.')
    return None


# hex_wargame_movement.scn:59: action move(u in units where can_move(u), to in destinations(u)) in mov…
@cached(KEPT_MOVE_OFFERS_U, holds_sets=True)
def move_offers_u(d):
    return tuple([u for u in UNIT_BY_OWNER.get(d[ACTIVE], ()) if d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]])


# d_day.scn:62: forbid move(u, _) if u.holds_fortress: "Units that start in a fortress west of Avranch…
def move_allows_u(d, u):
    return not (d[UNIT_HOLDS_FORTRESS + u] and noted(d, 36))


# hex_wargame_movement.scn:59: action move(u in units where can_move(u), to in destinations(u)) in mov…
def move_offers_to(d, u):
    return destinations(d, u)


# hex_wargame_movement.scn:61: require has_room(u, to) as stacking: "The hex is full."
@cached(KEPT_MOVE_ALLOWS_TO)
def move_allows_to(d, u, to, why=None):
    if sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(to, ())]) + UNIT_SIZE[u] > stack_limit(d, UNIT_OWNER[u], to):
        return False
    # require may_leave_supply or supplied(u.owner, to) or not in_supply(u) as keep_supply: "It would be o…
    return d[MAY_LEAVE_SUPPLY] or supplied(d, UNIT_OWNER[u], to, why=why) or not in_supply(d, u, why=why)


# hex_wargame_movement.scn:125: action rebuild(u in dead_pile(active), h in replacement_hexes(active))…
@cached(KEPT_WHY_NOT_REBUILD)
def why_not_rebuild(d, u, h, why=None):
    if not has(dead_pile(d, d[ACTIVE]), u):
        return (None, show('unit', u) + ' does not fit `u in dead_pile(active)`.')
    # require replacement_cost(u) <= replacement_points[active]: "There are too few replacement points."
    if replacement_cost(d, u) > d[REPLACEMENT_POINTS + d[ACTIVE]]:
        return (8, 'There are too few replacement points.')
    if not has(replacement_hexes(d, d[ACTIVE]), h):
        return (None, show('sector', h) + ' does not fit `h in replacement_hexes(active)`.')
    # require may_stand(u, h): "The hex is full or held by the enemy."
    if not may_stand(d, u, h):
        return (9, 'The hex is full or held by the enemy.')
    return None


# hex_wargame_movement.scn:125: action rebuild(u in dead_pile(active), h in replacement_hexes(active))…
def rebuild_offers_u(d):
    return dead_pile(d, d[ACTIVE])


# hex_wargame_movement.scn:127: require replacement_cost(u) <= replacement_points[active]: "There are …
def rebuild_allows_u(d, u, why=None):
    return replacement_cost(d, u, why=why) <= d[REPLACEMENT_POINTS + d[ACTIVE]]


# hex_wargame_movement.scn:125: action rebuild(u in dead_pile(active), h in replacement_hexes(active))…
def rebuild_offers_h(d, u):
    return replacement_hexes(d, d[ACTIVE])


# hex_wargame_movement.scn:128: require may_stand(u, h): "The hex is full or held by the enemy."
def rebuild_allows_h(d, u, h, why=None):
    return may_stand(d, u, h, why=why)


# hex_wargame_movement.scn:132: action refit(u in units where u.steps_lost > 0 and can_move(u)) in mov…
@cached(KEPT_WHY_NOT_REFIT)
def why_not_refit(d, u, why=None):
    if d[UNIT_STEPS_LOST + u] <= 0:
        return (None, show('unit', u) + ' does not fit `u in units where u.steps_lost > 0 and can_move(u)`.')
    if not (UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]):
        return (None, show('unit', u) + ' does not fit `u in units where u.steps_lost > 0 and can_move(u)`. Only your own units on the map move, once a turn.')
    # require step_price(u) <= replacement_points[active]: "There are too few replacement points."
    if step_price(d, u) > d[REPLACEMENT_POINTS + d[ACTIVE]]:
        return (11, 'There are too few replacement points.')
    # require in_supply(u): "It is out of supply."
    if not in_supply(d, u):
        return (12, 'It is out of supply.')
    return None


# hex_wargame_movement.scn:132: action refit(u in units where u.steps_lost > 0 and can_move(u)) in mov…
@cached(KEPT_REFIT_OFFERS_U, holds_sets=True)
def refit_offers_u(d):
    return tuple([u for u in UNIT_BY_OWNER.get(d[ACTIVE], ()) if d[UNIT_STEPS_LOST + u] > 0 and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]])


# hex_wargame_movement.scn:134: require step_price(u) <= replacement_points[active]: "There are too fe…
def refit_allows_u(d, u, why=None):
    if step_price(d, u) > d[REPLACEMENT_POINTS + d[ACTIVE]]:
        return False
    # require in_supply(u): "It is out of supply."
    return in_supply(d, u, why=why)


# hex_wargame_combat.scn:112: action attack(target in targets) in combat:
def why_not_attack(d, target, why=None):
    if not has(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d), target):
        return (None, show('sector', target) + ' does not fit `target in targets`. A target is an enemy hex, not yet attacked, next to a unit that has not fought.')
    return None


# hex_wargame_combat.scn:112: action attack(target in targets) in combat:
def attack_offers_target(d):
    return d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d)


# hex_wargame_combat.scn:116: action partial_attack(target in targets) in combat:
@cached(KEPT_WHY_NOT_PARTIAL_ATTACK)
def why_not_partial_attack(d, target, why=None):
    if not has(d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d), target):
        return (None, show('sector', target) + ' does not fit `target in targets`. A target is an enemy hex, not yet attacked, next to a unit that has not fought.')
    # require count(attackers_of(target)) > 1 and attackers_of(target) != bound_to(target): "There is nobo…
    if len(attackers_of(d, target)) <= 1:
        return (21, 'There is nobody to hold back.')
    if attackers_of(d, target) == bound_to(d, target):
        return (21, 'There is nobody to hold back.')
    return None


# hex_wargame_combat.scn:116: action partial_attack(target in targets) in combat:
def partial_attack_offers_target(d):
    return d[KEPT_TARGETS][()] if d[KEPT_TARGETS] else targets(d)


# hex_wargame_combat.scn:118: require count(attackers_of(target)) > 1 and attackers_of(target) != boun…
def partial_attack_allows_target(d, target):
    if len(attackers_of(d, target)) <= 1:
        return False
    return attackers_of(d, target) != bound_to(d, target)


# d_day.scn:42: action deploy(u in first_wave where u.at == none, h in beachhead) in set_up:
@cached(KEPT_WHY_NOT_DEPLOY)
def why_not_deploy(d, u, h, why=None):
    if u not in AMONG_UNIT:
        return (None, show('unit', u) + ' does not fit `u in first_wave where u.at == none`.')
    if d[UNIT_AT + u] is not None:
        return (None, show('unit', u) + ' does not fit `u in first_wave where u.at == none`.')
    if h not in AMONG_SECTOR_:
        return (None, show('sector', h) + ' does not fit `h in beachhead`.')
    # require has_room(u, h): "The hex is full."
    if sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] > stack_limit(d, UNIT_OWNER[u], h):
        return (32, 'The hex is full.')
    return None


# d_day.scn:42: action deploy(u in first_wave where u.at == none, h in beachhead) in set_up:
def deploy_offers_u(d):
    return tuple([u for u in d[UNIT_BY_AT].get(None, ()) if u in AMONG_UNIT])


# d_day.scn:42: action deploy(u in first_wave where u.at == none, h in beachhead) in set_up:
def deploy_offers_h(d, u):
    return SOME_SECTOR_3


# d_day.scn:44: require has_room(u, h): "The hex is full."
def deploy_allows_h(d, u, h, why=None):
    return sum([UNIT_SIZE[u_] for u_ in d[UNIT_BY_AT].get(h, ())]) + UNIT_SIZE[u] <= stack_limit(d, UNIT_OWNER[u], h, why=why)


# d_day.scn:99: require active == allies and air_strikes_left > 0: "The Allies have one strike a game.…
def may_air_strike(d):
    if d[ACTIVE] != 0:
        return False
    return d[AIR_STRIKES_LEFT] > 0


# d_day.scn:96: action air_strike(target in positions(germans)) in combat:
def why_not_air_strike(d, target, why=None):
    # require active == allies and air_strikes_left > 0: "The Allies have one strike a game."
    if d[ACTIVE] != 0:
        return (43, 'The Allies have one strike a game.')
    if d[AIR_STRIKES_LEFT] <= 0:
        return (43, 'The Allies have one strike a game.')
    if not has(positions(d, 1), target):
        return (None, show('sector', target) + ' does not fit `target in positions(germans)`.')
    return None


# d_day.scn:96: action air_strike(target in positions(germans)) in combat:
def air_strike_offers_target(d):
    return positions(d, 1)


# d_day.scn:127: require active == allies
def may_land(d):
    return d[ACTIVE] == 0


# d_day.scn:124: action land(u in ready_to_land, h in landing_places) in movement:
@cached(KEPT_WHY_NOT_LAND)
def why_not_land(d, u, h, why=None):
    # require active == allies
    if d[ACTIVE] != 0:
        return (46, 'It requires `active == allies`.')
    if not has(d[KEPT_READY_TO_LAND][()] if d[KEPT_READY_TO_LAND] else ready_to_land(d), u):
        return (None, show('unit', u) + ' does not fit `u in ready_to_land`.')
    if not has(union(supply_sources(d, 0), (485, 486, 523, 561, 562)), h):
        return (None, show('sector', h) + ' does not fit `h in landing_places`.')
    # require landed[area_of(h), u.type] < u.type.landings_a_turn: "No more of these can land there this t…
    if d[LANDED + area_of(d, h) * 8 + UNIT_TYPE[u]] >= UNIT_TYPE_LANDINGS_A_TURN[UNIT_TYPE[u]]:
        return (47, 'No more of these can land there this turn.')
    # require may_stand(u, h): "The hex is full or held by the enemy."
    if not may_stand(d, u, h):
        return (48, 'The hex is full or held by the enemy.')
    return None


# d_day.scn:124: action land(u in ready_to_land, h in landing_places) in movement:
def land_offers_u(d):
    return d[KEPT_READY_TO_LAND][()] if d[KEPT_READY_TO_LAND] else ready_to_land(d)


# d_day.scn:124: action land(u in ready_to_land, h in landing_places) in movement:
def land_offers_h(d, u):
    return union(supply_sources(d, 0), (485, 486, 523, 561, 562))


# d_day.scn:128: require landed[area_of(h), u.type] < u.type.landings_a_turn: "No more of these can la…
def land_allows_h(d, u, h, why=None):
    if d[LANDED + area_of(d, h) * 8 + UNIT_TYPE[u]] >= UNIT_TYPE_LANDINGS_A_TURN[UNIT_TYPE[u]]:
        return False
    # require may_stand(u, h): "The hex is full or held by the enemy."
    return may_stand(d, u, h, why=why)


# d_day.scn:135: require active == allies and not south_invaded and current_turn >= second_invasion_be…
def may_second_invasion(d):
    if d[ACTIVE] != 0:
        return False
    if d[SOUTH_INVADED]:
        return False
    return d[CURRENT_TURN] >= 9


# d_day.scn:132: action second_invasion(u in ready_to_land, h in southern_beaches) in movement:
@cached(KEPT_WHY_NOT_SECOND_INVASION)
def why_not_second_invasion(d, u, h, why=None):
    # require active == allies and not south_invaded and current_turn >= second_invasion_begins:
    if d[ACTIVE] != 0:
        return (50, 'It cannot be launched now.')
    if d[SOUTH_INVADED]:
        return (50, 'It cannot be launched now.')
    if d[CURRENT_TURN] < 9:
        return (50, 'It cannot be launched now.')
    if not has(d[KEPT_READY_TO_LAND][()] if d[KEPT_READY_TO_LAND] else ready_to_land(d), u):
        return (None, show('unit', u) + ' does not fit `u in ready_to_land`.')
    # require u.type == infantry or u.type == armour: "Infantry or armour must lead it."
    if not (UNIT_TYPE[u] == 0 or UNIT_TYPE[u] == 1):
        return (51, 'Infantry or armour must lead it.')
    if h not in AMONG_SECTOR_2:
        return (None, show('sector', h) + ' does not fit `h in southern_beaches`.')
    # require may_stand(u, h): "The beach is defended."
    if not may_stand(d, u, h):
        return (52, 'The beach is defended.')
    return None


# d_day.scn:132: action second_invasion(u in ready_to_land, h in southern_beaches) in movement:
def second_invasion_offers_u(d):
    return d[KEPT_READY_TO_LAND][()] if d[KEPT_READY_TO_LAND] else ready_to_land(d)


# d_day.scn:137: require u.type == infantry or u.type == armour: "Infantry or armour must lead it."
def second_invasion_allows_u(d, u):
    return UNIT_TYPE[u] == 0 or UNIT_TYPE[u] == 1


# d_day.scn:132: action second_invasion(u in ready_to_land, h in southern_beaches) in movement:
def second_invasion_offers_h(d, u):
    return SOME_SECTOR


# d_day.scn:138: require may_stand(u, h): "The beach is defended."
def second_invasion_allows_h(d, u, h, why=None):
    return may_stand(d, u, h, why=why)


# d_day.scn:152: require active == allies and drop_turns_left > 0 and not dropping: "There is no drop …
def may_announce_drop(d):
    if d[ACTIVE] != 0:
        return False
    if d[DROP_TURNS_LEFT] <= 0:
        return False
    if d[DROPPING]:
        return False
    # require not anyone_has_moved: "A drop is announced at the start of the turn."
    return not d[UNIT_BY_MOVED].get(True, ())


# d_day.scn:150: action announce_drop in movement:
def why_not_announce_drop(d, why=None):
    # require active == allies and drop_turns_left > 0 and not dropping: "There is no drop turn to announc…
    if d[ACTIVE] != 0:
        return (54, 'There is no drop turn to announce.')
    if d[DROP_TURNS_LEFT] <= 0:
        return (54, 'There is no drop turn to announce.')
    if d[DROPPING]:
        return (54, 'There is no drop turn to announce.')
    # require not anyone_has_moved: "A drop is announced at the start of the turn."
    if d[UNIT_BY_MOVED].get(True, ()):
        return (55, 'A drop is announced at the start of the turn.')
    return None


# d_day.scn:161: require dropping: "No drop has been announced."
def may_drop(d):
    return d[DROPPING]


# d_day.scn:159: action drop(u in paratroops where waiting(u), h in drop_zones) in movement:
@cached(KEPT_WHY_NOT_DROP)
def why_not_drop(d, u, h, why=None):
    # require dropping: "No drop has been announced."
    if not d[DROPPING]:
        return (57, 'No drop has been announced.')
    if u not in (20, 21, 22):
        return (None, show('unit', u) + ' does not fit `u in paratroops where waiting(u)`.')
    if not (d[UNIT_AT + u] is None and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]):
        return (None, show('unit', u) + ' does not fit `u in paratroops where waiting(u)`.')
    if not has(d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d), h):
        return (None, show('sector', h) + ' does not fit `h in drop_zones`.')
    # require may_stand(u, h): "Paratroops cannot land there."
    if not may_stand(d, u, h):
        return (58, 'Paratroops cannot land there.')
    return None


# d_day.scn:159: action drop(u in paratroops where waiting(u), h in drop_zones) in movement:
def drop_offers_u(d):
    return tuple([u for u in (20, 21, 22) if d[UNIT_AT + u] is None and not d[UNIT_ELIMINATED + u] and not d[UNIT_REMOVED + u]])


# d_day.scn:159: action drop(u in paratroops where waiting(u), h in drop_zones) in movement:
def drop_offers_h(d, u):
    return d[KEPT_DROP_ZONES][()] if d[KEPT_DROP_ZONES] else drop_zones(d)


# d_day.scn:162: require may_stand(u, h): "Paratroops cannot land there."
def drop_allows_h(d, u, h, why=None):
    return may_stand(d, u, h, why=why)


# d_day.scn:173: require active == allies and not withdrawn_this_turn: "Only one Allied unit a turn ca…
def may_withdraw(d):
    if d[ACTIVE] != 0:
        return False
    return not d[WITHDRAWN_THIS_TURN]


# d_day.scn:170: action withdraw(u in units where u.at in landing_places and can_move(u)) in movement:
@cached(KEPT_WHY_NOT_WITHDRAW)
def why_not_withdraw(d, u, why=None):
    # require active == allies and not withdrawn_this_turn: "Only one Allied unit a turn can be withdrawn.…
    if d[ACTIVE] != 0:
        return (60, 'Only one Allied unit a turn can be withdrawn.')
    if d[WITHDRAWN_THIS_TURN]:
        return (60, 'Only one Allied unit a turn can be withdrawn.')
    if not has(union(supply_sources(d, 0), (485, 486, 523, 561, 562)), d[UNIT_AT + u]):
        return (None, show('unit', u) + ' does not fit `u in units where u.at in landing_places and can_move(u)`.')
    if not (UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]):
        return (None, show('unit', u) + ' does not fit `u in units where u.at in landing_places and can_move(u)`. Only your own units on the map move, once a turn.')
    # require u not in allied_hq: "The first four HQs may never be withdrawn."
    if u in (16, 17, 18, 19):
        return (61, 'The first four HQs may never be withdrawn.')
    return None


# d_day.scn:170: action withdraw(u in units where u.at in landing_places and can_move(u)) in movement:
@cached(KEPT_WITHDRAW_OFFERS_U, holds_sets=True)
def withdraw_offers_u(d):
    return tuple([u for u in gather(d[UNIT_BY_AT], union(supply_sources(d, 0), (485, 486, 523, 561, 562))) if UNIT_OWNER[u] == d[ACTIVE] and d[UNIT_AT + u] is not None and not d[UNIT_MOVED + u]])


# d_day.scn:174: require u not in allied_hq: "The first four HQs may never be withdrawn."
def withdraw_allows_u(d, u):
    return u not in (16, 17, 18, 19)


BOARD = Board(({'name': 'western_europe', 'shape': 'pointy', 'across': 37, 'down': 46, 'shifted': 0, 'columns': (35, -1), 'rows': (4, 1), 'slant': 1, 'gaps': ((35, 37), (73, 74), (110, 111))},), 1698, {})
SECTOR_RIVER = spread(1698, (), {
    132: (133,), 133: (132, 169), 169: (133, 170), 170: (169, 207), 207: (170, 208, 244), 208: (207,),
    241: (242,), 242: (241, 279), 243: (244,), 244: (207, 243, 281, 282), 245: (282,), 279: (242, 280),
    280: (279, 316), 281: (244,), 282: (244, 245, 283), 283: (282, 319), 316: (280, 317),
    317: (316, 354), 319: (283, 320), 320: (319, 357), 354: (317, 355, 391), 355: (354,),
    357: (320, 358), 358: (357, 394), 390: (391, 428), 391: (354, 390), 394: (358, 395, 432),
    395: (394,), 427: (428, 464), 428: (390, 427), 431: (432,), 432: (394, 431, 468), 456: (493, 494),
    457: (494,), 463: (464, 501), 464: (427, 463), 468: (432, 469), 469: (468, 506), 493: (456,),
    494: (456, 457, 495), 495: (494, 531, 532), 496: (532, 533), 497: (533, 534), 500: (501, 537),
    501: (463, 500), 506: (469, 507), 507: (506, 543), 526: (564,), 527: (564,), 531: (495,),
    532: (495, 496), 533: (496, 497), 534: (497,), 536: (537,), 537: (500, 536, 574), 543: (507, 544),
    544: (543, 581, 582), 545: (582,), 564: (526, 527, 565), 565: (564, 601, 602), 566: (602,),
    574: (537, 575), 575: (574, 611), 581: (544,), 582: (544, 545, 583), 583: (582, 619, 620),
    584: (620,), 601: (565,), 602: (565, 566, 603), 603: (602, 640, 641), 604: (641,), 611: (575, 612),
    612: (611, 649), 619: (583,), 620: (583, 584, 621), 621: (620, 658), 640: (603,),
    641: (603, 604, 642), 642: (641, 678, 679), 643: (679, 680), 644: (680,), 649: (612, 650),
    650: (649, 686), 658: (621, 659, 695), 659: (658,), 678: (642,), 679: (642, 643),
    680: (643, 644, 681), 681: (680, 718), 686: (650, 687), 687: (686, 724), 693: (731,),
    694: (695, 731, 732), 695: (658, 694), 718: (681, 719), 719: (718, 755, 756), 720: (756, 757),
    721: (757,), 724: (687, 725), 725: (724,), 730: (731, 767), 731: (693, 694, 730), 732: (694,),
    755: (719,), 756: (719, 720), 757: (720, 721, 758), 758: (757, 795), 766: (767, 804),
    767: (730, 766), 788: (825,), 789: (825, 826), 790: (826, 827), 791: (827, 828), 792: (828,),
    795: (758, 796), 796: (795, 832), 803: (804, 840), 804: (766, 803), 824: (825, 862),
    825: (788, 789, 824), 826: (789, 790), 827: (790, 791), 828: (791, 792, 829), 829: (828, 866),
    832: (796, 833), 833: (832,), 839: (840,), 840: (803, 839, 877), 853: (890,), 854: (890,),
    856: (893,), 857: (893, 894), 858: (894, 895), 859: (895, 896), 860: (896, 897),
    861: (862, 897, 898), 862: (824, 861), 866: (829, 867), 867: (866, 903), 877: (840, 878, 914),
    878: (877,), 890: (853, 854, 891), 891: (890, 928, 929), 892: (893, 929, 930), 893: (856, 857, 892),
    894: (857, 858), 895: (858, 859), 896: (859, 860), 897: (860, 861), 898: (861,), 903: (867, 904),
    904: (903, 941), 913: (914,), 914: (877, 913, 951), 928: (891,), 929: (891, 892), 930: (892,),
    941: (904, 942), 942: (941, 978), 951: (914, 952), 952: (951,), 978: (942, 979), 979: (978, 1016),
    1016: (979, 1017), 1017: (1016,), 1093: (1094,), 1094: (1093, 1130), 1130: (1094, 1131),
    1131: (1130, 1168), 1151: (1187, 1188), 1152: (1188,), 1168: (1131, 1169, 1205), 1169: (1168,),
    1187: (1151,), 1188: (1151, 1152, 1189), 1189: (1188, 1226), 1204: (1205, 1242), 1205: (1168, 1204),
    1226: (1189, 1227), 1227: (1226, 1263, 1264), 1228: (1264,), 1241: (1242,), 1242: (1204, 1241, 1278),
    1263: (1227,), 1264: (1227, 1228, 1265), 1265: (1264, 1302), 1278: (1242, 1279), 1279: (1278, 1316),
    1302: (1265, 1303), 1303: (1302, 1339, 1340), 1304: (1340,), 1316: (1279, 1317, 1353), 1317: (1316,),
    1339: (1303,), 1340: (1303, 1304, 1341), 1341: (1340, 1378), 1352: (1353, 1390), 1353: (1316, 1352),
    1378: (1341, 1379), 1379: (1378, 1415, 1416), 1380: (1416,), 1389: (1390,), 1390: (1352, 1389, 1426),
    1415: (1379,), 1416: (1379, 1380, 1417), 1417: (1416, 1454), 1426: (1390, 1427, 1464), 1427: (1426,),
    1454: (1417, 1455), 1455: (1454,), 1463: (1464, 1500), 1464: (1426, 1463), 1499: (1500, 1537),
    1500: (1463, 1499), 1537: (1499,),
})
SECTOR_STRAIT = spread(1698, (), {})
SECTOR_TERRAIN = (
    1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0,
    2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1,
    1, 1, 1, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1,
    1, 1, 1, 1, 5, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1,
    1, 1, 1, 1, 1, 1, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 6, 6, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 5, 0, 0, 2, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 3, 2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 1, 1, 1, 1, 1, 1, 1, 0, 5, 0, 1, 1, 1, 1, 0, 2, 0, 2, 0, 0, 0, 0, 0, 0, 4, 4, 4, 0, 3, 0, 0, 0, 0,
    0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 3, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 3, 0, 0, 0, 0, 0, 2, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0,
    0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 1, 5, 0, 0, 0, 0, 5, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2,
    2, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0, 1, 1, 0, 5, 0, 0, 0, 2, 0, 0, 0, 0,
    2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 2, 0, 0, 4, 0, 2, 0, 1, 1, 1, 1, 1, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 0, 1, 1, 1,
    1, 1, 1, 5, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 0,
    1, 1, 1, 1, 1, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0,
    0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 2, 0, 0, 4, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 2,
    0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1,
    1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1,
    1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0, 2, 0, 0, 4, 4, 6, 6, 6, 6, 6, 6, 6, 1,
    1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 0, 0, 0, 4, 4, 4, 6, 6, 6, 6, 6,
    6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 0, 0, 0, 0, 4, 4, 4, 6, 6,
    6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 0, 0, 0, 0, 4, 4,
    4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 6, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0,
    0, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 4, 4, 0, 6, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 4, 0, 0, 0, 0, 0, 0, 0,
    0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 4, 0, 0,
    0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 2, 1, 1, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6,
    4, 4, 4, 0, 0, 1, 1, 1, 1, 1, 1, 2, 0, 5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6,
    6, 6, 6, 6, 6, 4, 4, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6, 6,
    6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6, 6, 6, 6, 6,
    6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
)
TERRAIN_PROHIBITED = (False, True, False, False, False, False, True)
SECTOR_BARRIER = spread(1698, (), {})
UNIT_STEPS = spread(139, 1, {})
UNIT_DEFENSE = (
    4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 1, 1, 1, 1, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 1, 4,
    4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 4, 4, 4, 2, 1,
    1, 2, 2, 2, 2, 4, 4, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 7, 7, 6, 6, 6, 5, 5,
    1, 3, 5,
)
UNIT_BY_OWNER = {
    0: (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62),
    1: (63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138),
}
UNIT_OWNER = (
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1,
)
UNIT_SIZE = spread(139, 1, {})
FIRST_SECTOR_HOLDER = spread(1698, 1, {484: 0, 485: 0, 486: 0, 521: 0, 522: 0, 523: 0, 559: 0, 560: 0, 561: 0, 562: 0, 597: 0})
HEXSIDE_BLOCKS_ZONES = (False, False)
TERRAIN_BLOCKS_ZONES = (False, False, False, False, False, True, False)
SECTOR_TITLE = spread(1698, '', {
    130: 'Amsterdam', 204: 'Rotterdam', 275: 'Ostend', 310: 'Dunkirk', 314: 'Antwerp', 321: 'Essen',
    346: 'Calais', 382: 'Boulogne', 385: 'Lille', 388: 'Brussels', 428: 'Liège', 431: 'Cologne',
    485: 'Cherbourg', 492: 'Dieppe', 494: 'Amiens', 526: 'Le Havre', 566: 'Rouen', 585: 'Frankfurt',
    599: 'Caen', 609: 'Reims', 643: 'Paris', 663: 'Brest', 668: 'St Malo', 670: 'Avranches', 688: 'Metz',
    739: 'Lorient', 743: 'Rennes', 748: 'Le Mans', 763: 'Nancy', 791: 'Orléans', 803: 'Strasbourg',
    808: 'Stuttgart', 853: 'St Nazaire', 860: 'Tours', 891: 'Nantes', 1002: 'La Rochelle', 1021: 'Dijon',
    1121: 'Limoges', 1126: 'Vichy', 1227: 'Bordeaux', 1279: 'Lyon', 1373: 'Bayonne', 1455: 'Toulouse',
    1542: 'Cannes', 1575: 'Marseille', 1577: 'Toulon',
})
UNIT_MOVEMENT = (
    4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
    4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
    4, 2, 2, 2, 2, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
    3, 3, 3,
)
TERRAIN_COST = (1, 1, 1, 1, 1, 1, 1)
SECTOR_ROAD = spread(1698, (), {})
HEXSIDE_COST = (0, 0)
TERRAIN_STOPS = (False, False, False, False, True, False, False)
STEP_COSTS = object()
UNIT_TYPE = (
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 7, 7, 7, 7, 4, 4, 4, 0, 0, 0, 0, 0, 0, 1, 1, 1, 7, 0,
    0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 7, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 7, 7, 7, 7, 7, 7, 7, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    4, 4, 4,
)
SECTORS = tuple(range(1698))
SECTOR_SUPPLIES = spread(1698, (), {
    34: (1,), 70: (1,), 106: (1,), 143: (1,), 180: (1,), 204: (0,), 217: (1,), 254: (1,), 275: (0,),
    291: (1,), 314: (0,), 328: (1,), 346: (0,), 365: (1,), 382: (0,), 402: (1,), 439: (1,), 476: (1,),
    485: (0,), 486: (0,), 492: (0,), 513: (1,), 523: (0,), 526: (0,), 550: (1,), 561: (0,), 562: (0,),
    587: (1,), 624: (1,), 661: (1,), 663: (0,), 668: (0,), 698: (1,), 735: (1,), 739: (0,), 772: (1,),
    809: (1,), 846: (1,), 853: (0,), 883: (1,), 920: (1,), 957: (1,), 1002: (0,), 1227: (0,), 1496: (0,),
    1499: (0,), 1533: (0,), 1537: (0,), 1541: (0,), 1542: (0,), 1568: (0,), 1575: (0,), 1576: (0,),
    1577: (0,),
})
SOME_SECTOR = (1496, 1499, 1533, 1537, 1541, 1542, 1568, 1576)
TERRAIN_BLOCKS_SUPPLY = (False, True, False, False, False, False, False)
UNIT_ENTRY = spread(139, (), {})
UNIT_ATTACK = (
    4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 0, 0, 0, 0, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 0, 4,
    4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 0, 4, 4, 4, 4, 4, 4, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 4, 4, 4, 2, 1,
    1, 1, 1, 1, 1, 3, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 7, 7, 6, 6, 6, 5, 5,
    1, 3, 5,
)
HEXSIDE_MULTIPLIER = (2, 1)
HEXSIDE_SHIFT = (0, 0)
HEXSIDE_DRM = (0, 0)
TERRAIN_MULTIPLIER = (1, 1, 2, 2, 2, 3, 1)
TERRAIN_SHIFT = (0, 0, 0, 0, 0, 0, 0)
TERRAIN_DRM = (0, 0, 0, 0, 0, 0, 0)
STEP_COSTS_ = object()
SECTOR_WORTH = spread(1698, 0, {})
RESULT_EXCHANGE = (False, False, False, False, True, False, False, False, False, False)
RESULT_DEFENDER_ELIMINATED = (False, False, False, False, False, False, False, True, False, False)
RESULT_DEFENDER_RETREAT = (0, 0, 0, 0, 0, 1, 0, 0, 0, 2)
RESULT_DEFENDER_STEPS = (0, 0, 0, 0, 0, 0, 1, 0, 0, 0)
FILE = 'bundled:d_day/d_day_base.scn'
D6 = Die('d6', (1, 2, 3, 4, 5, 6), 'int')
COMBAT = Table('combat', '', Place(FILE, 62, 14), 'result', (
    Band(label='1', low=1, high=1), Band(label='2', low=2, high=2), Band(label='3', low=3, high=3),
    Band(label='4', low=4, high=4), Band(label='5', low=5, high=5), Band(label='6', low=6, high=6),
), (
    Ratio(label='1-6', attack=1, defense=6), Ratio(label='1-5', attack=1, defense=5),
    Ratio(label='1-4', attack=1, defense=4), Ratio(label='1-3', attack=1, defense=3),
    Ratio(label='1-2', attack=1, defense=2), Ratio(label='1-1', attack=1, defense=1),
    Ratio(label='2-1', attack=2, defense=1), Ratio(label='3-1', attack=3, defense=1),
    Ratio(label='4-1', attack=4, defense=1), Ratio(label='5-1', attack=5, defense=1),
    Ratio(label='6-1', attack=6, defense=1),
), (
    (0, 0, 8, 8, 9, 7, 7, 7, 7, 7, 7), (0, 0, 0, 8, 4, 4, 4, 4, 4, 9, 9),
    (8, 8, 8, 8, 8, 9, 9, 9, 7, 7, 7), (0, 8, 8, 8, 8, 8, 8, 9, 9, 9, 7),
    (0, 0, 0, 0, 0, 0, 4, 4, 9, 7, 7), (0, 0, 0, 0, 0, 0, 0, 7, 7, 7, 7),
), 'odds', D6, 1, edges=(('below first column', Edge(is_error=False, result=0)), ('above last column', Edge(is_error=False, result=7))), row_title='roll')
RESULT_ATTACKER_ELIMINATED = (True, False, False, False, False, False, False, False, False, False)
RESULT_ATTACKER_STEPS = (0, 1, 0, 0, 0, 0, 0, 0, 0, 0)
RESULT_ATTACKER_RETREAT = (0, 0, 1, 0, 0, 0, 0, 0, 2, 0)
STEP_COSTS_2 = object()
STEP_COSTS_3 = object()
SOME_SECTOR_ = (664, 702, 705, 706, 740, 815, 854)
SOME_SECTOR_2 = (
    627, 628, 629, 630, 663, 664, 665, 666, 667, 668, 669, 701, 702, 703, 704, 705, 706, 738, 739, 740,
    741, 742, 778, 779, 780, 815, 816, 853,
)
SOME_SECTOR_3 = (484, 485, 486, 521, 522, 523, 559, 560, 561, 562, 597)
UNIT_AVAILABLE = (
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
    10, 15, 15, 15, 15, 15, 15, 15, 15, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22, 22,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None,
)
SOME_UNIT = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19)
UNIT_IF_HELD = spread(139, 0, {})
UNIT_IF_FULL = spread(139, 0, {})
FILE_ = 'bundled:hex_wargame/hex_wargame_movement.scn'
H_AT_LINE_110 = Site(Place(FILE_, 110, 5), 'sector', name='h')
FILE_2 = 'bundled:d_day/d_day.scn'
STEP_AT_LINE_189 = Site(Place(FILE_2, 189, 31), 'result')
STEP_AT_LINE_191 = Site(Place(FILE_2, 191, 5), 'bool')
STEP_AT_LINE_193 = Site(Place(FILE_2, 193, 14), 'result')
FIRST_TURN_SURPRISE = Table('first_turn_surprise', '', Place(FILE, 96, 5), 'result', (
    Band(label='1', low=1, high=1), Band(label='2', low=2, high=2), Band(label='3', low=3, high=3),
    Band(label='4', low=4, high=4), Band(label='5', low=5, high=5), Band(label='6', low=6, high=6),
), (
    Ratio(label='1-3', attack=1, defense=3), Ratio(label='1-2', attack=1, defense=2),
    Ratio(label='1-1', attack=1, defense=1), Ratio(label='2-1', attack=2, defense=1),
    Ratio(label='3-1', attack=3, defense=1), Ratio(label='4-1', attack=4, defense=1),
), (
    (1, 1, 8, 3, 4, 9), (1, 8, 3, 4, 9, 6), (8, 3, 4, 9, 6, 6), (8, 3, 9, 9, 6, 7), (3, 9, 9, 6, 7, 7),
    (9, 6, 6, 7, 7, 7),
), 'odds', D6, 1, row_title='roll')
STEP_AT_LINE_194 = Site(Place(FILE_2, 194, 10), 'result')
UNIT_ELIMINATION = Table('unit_elimination', '', Place(FILE, 80, 5), 'result', (
    Band(label='1', low=1, high=1), Band(label='2', low=2, high=2), Band(label='3', low=3, high=3),
    Band(label='4', low=4, high=4), Band(label='5', low=5, high=5), Band(label='6', low=6, high=6),
), (
    Ratio(label='1-3', attack=1, defense=3), Ratio(label='1-2', attack=1, defense=2),
    Ratio(label='1-1', attack=1, defense=1), Ratio(label='2-1', attack=2, defense=1),
    Ratio(label='3-1', attack=3, defense=1), Ratio(label='4-1', attack=4, defense=1),
    Ratio(label='5-1', attack=5, defense=1),
), (
    (0, 1, 1, 8, 3, 4, 9), (1, 1, 8, 3, 4, 9, 6), (1, 8, 3, 4, 9, 6, 6), (8, 8, 3, 9, 9, 6, 7),
    (8, 3, 9, 9, 6, 7, 7), (3, 9, 6, 6, 7, 7, 7),
), 'odds', D6, 1, row_title='roll')
FILE_3 = 'bundled:hex_wargame/hex_wargame_combat.scn'
U_AT_LINE_168 = Site(Place(FILE_3, 168, 3), 'unit', name='u')
H_AT_LINE_200 = Site(Place(FILE_3, 200, 3), 'sector', name='h')
U_AT_LINE_210 = Site(Place(FILE_3, 210, 5), 'unit', name='u')
UNITS = tuple(range(139))
AMONG_SECTOR = frozenset((
    627, 628, 629, 630, 663, 664, 665, 666, 667, 668, 669, 701, 702, 703, 704, 705, 706, 738, 739, 740,
    741, 742, 778, 779, 780, 815, 816, 853,
))
TERRAIN_COLOUR = ('', '', '', '', '', '', 'lightgrey')
UNIT_TYPE_SYMBOL = ('infantry', 'armour', 'cavalry', 'artillery', 'airborne', 'marines', 'mountain', 'headquarters')
TERRAINS = tuple(range(7))
UNIT_TYPES = tuple(range(8))
U_AT_LINE_122 = Site(Place(FILE_3, 122, 3), 'unit', name='u', quiet=True, nothing='done')
OUTCOME_AT_LINE_101 = Site(Place(FILE_2, 101, 17), 'result', name='outcome')
AMONG_UNIT = frozenset((0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19))
AMONG_SECTOR_ = frozenset((484, 485, 486, 521, 522, 523, 559, 560, 561, 562, 597))
UNIT_TYPE_LANDINGS_A_TURN = (2, 1, 0, 0, 0, 0, 0, 1)
AMONG_SECTOR_2 = frozenset((1496, 1499, 1533, 1537, 1541, 1542, 1568, 1576))
FILE_4 = 'bundled:hex_wargame/hex_wargame_board.scn'
ACTION_DONE = Action('done', '', Place(FILE_4, 143, 8), 0, may_done, (), why_not_done, ends_phase=True)
ACTION_MOVE = Action('move', 'A unit pays the cost of each hex that it enters.', Place(FILE_, 59, 8), 1, None, (Step('u', 'unit', move_offers_u, move_allows_u), Step('to', 'sector', move_offers_to, move_allows_to)), why_not_move)
ACTION_REBUILD = Action('rebuild', 'Replacement points bring an eliminated unit back.', Place(FILE_, 125, 8), 2, None, (Step('u', 'unit', rebuild_offers_u, rebuild_allows_u), Step('h', 'sector', rebuild_offers_h, rebuild_allows_h)), why_not_rebuild)
ACTION_REFIT = Action('refit', "Replacement points restore a step, in place of the unit's move.", Place(FILE_, 132, 8), 3, None, (Step('u', 'unit', refit_offers_u, refit_allows_u),), why_not_refit)
ACTION_ATTACK = Action('attack', 'Every unit that can attack the hex does so.', Place(FILE_3, 112, 8), 4, None, (Step('target', 'sector', attack_offers_target, None),), why_not_attack)
ACTION_PARTIAL_ATTACK = Action('partial_attack', 'The attacker picks who takes part. A unit that has no other enemy to attack, and must attack, joins in.', Place(FILE_3, 116, 8), 5, None, (Step('target', 'sector', partial_attack_offers_target, partial_attack_allows_target),), why_not_partial_attack)
ACTION_DEPLOY = Action('deploy', 'The Allies set up inside the German perimeter, in zones of control if they wish.', Place(FILE_2, 42, 8), 6, None, (Step('u', 'unit', deploy_offers_u, None), Step('h', 'sector', deploy_offers_h, deploy_allows_h)), why_not_deploy)
ACTION_AIR_STRIKE = Action('air_strike', 'The Allies have one Strategic Air Strike in the game.', Place(FILE_2, 96, 8), 7, may_air_strike, (Step('target', 'sector', air_strike_offers_target, None),), why_not_air_strike)
ACTION_LAND = Action('land', 'Troops may land in any invasion hex in Normandy, and at any port or beach that the Allies have taken.', Place(FILE_2, 124, 8), 8, may_land, (Step('u', 'unit', land_offers_u, None), Step('h', 'sector', land_offers_h, land_allows_h)), why_not_land)
ACTION_SECOND_INVASION = Action('second_invasion', 'The Allies have one more landing, and it must be on the Mediterranean coast.', Place(FILE_2, 132, 8), 9, may_second_invasion, (Step('u', 'unit', second_invasion_offers_u, second_invasion_allows_u), Step('h', 'sector', second_invasion_offers_h, second_invasion_allows_h)), why_not_second_invasion)
ACTION_ANNOUNCE_DROP = Action('announce_drop', 'Paratroops drop on two turns of the game, each announced at its start.', Place(FILE_2, 150, 8), 10, may_announce_drop, (), why_not_announce_drop)
ACTION_DROP = Action('drop', 'On an announced turn, paratroops land near other Allied units.', Place(FILE_2, 159, 8), 11, may_drop, (Step('u', 'unit', drop_offers_u, None), Step('h', 'sector', drop_offers_h, drop_allows_h)), why_not_drop)
ACTION_WITHDRAW = Action('withdraw', 'An Allied unit other than the first four HQs may leave the continent.', Place(FILE_2, 170, 8), 12, may_withdraw, (Step('u', 'unit', withdraw_offers_u, withdraw_allows_u),), why_not_withdraw)
SECTOR_LINKS = spread(1698, (), {})
THE_SECTOR_LINKS = Variable('links', 'set of sector', None, ('sector',), SECTOR_LINKS, joins='links')
SECTOR_ATTRIBUTES = spread(1698, (), {})
THE_SECTOR_ATTRIBUTES = Variable('attributes', 'set of attribute', None, ('sector',), SECTOR_ATTRIBUTES)
THE_SECTOR_TERRAIN = Variable('terrain', 'terrain', Place(FILE_4, 42, 3), ('sector',), SECTOR_TERRAIN)
THE_SECTOR_TITLE = Variable('title', 'text', Place(FILE_4, 43, 3), ('sector',), SECTOR_TITLE)
SECTOR_HOME = spread(1698, 1, {484: 0, 485: 0, 486: 0, 521: 0, 522: 0, 523: 0, 559: 0, 560: 0, 561: 0, 562: 0, 597: 0})
THE_SECTOR_HOME = Variable('home', 'side?', Place(FILE_4, 44, 3), ('sector',), SECTOR_HOME)
THE_SECTOR_WORTH = Variable('worth', 'int', Place(FILE_4, 45, 3), ('sector',), SECTOR_WORTH)
THE_SECTOR_SUPPLIES = Variable('supplies', 'set of side', Place(FILE_4, 46, 3), ('sector',), SECTOR_SUPPLIES)
THE_SECTOR_RIVER = Variable('river', 'set of sector', Place(FILE_4, 47, 3), ('sector',), SECTOR_RIVER, joins='borders')
THE_SECTOR_STRAIT = Variable('strait', 'set of sector', Place(FILE_4, 48, 3), ('sector',), SECTOR_STRAIT, joins='borders')
THE_SECTOR_ROAD = Variable('road', 'set of sector', Place(FILE_4, 49, 3), ('sector',), SECTOR_ROAD, joins='borders')
THE_SECTOR_BARRIER = Variable('barrier', 'set of sector', Place(FILE_4, 50, 3), ('sector',), SECTOR_BARRIER, joins='borders')
THE_SECTOR_HOLDER = Variable('holder', 'side?', Place(FILE_4, 51, 7), ('sector',), FIRST_SECTOR_HOLDER, slot=SECTOR_HOLDER, sparse=True, quiet=True)
SECTOR_MAP = spread(1698, 0, {})
THE_SECTOR_MAP = Variable('map', 'map?', None, ('sector',), SECTOR_MAP)
THE_LINK_FROM = Variable('from', 'sector', None, ('link',), ())
THE_LINK_TO = Variable('to', 'sector', None, ('link',), ())
THE_LINK_ONE_WAY = Variable('one_way', 'bool', None, ('link',), ())
FILE_5 = 'bundled:d_day/d_day_map.scn'
THE_MAP_SECTORS = Variable('sectors', 'set of sector', None, ('map',), ((0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188, 189, 190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212, 213, 214, 215, 216, 217, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251, 252, 253, 254, 255, 256, 257, 258, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272, 273, 274, 275, 276, 277, 278, 279, 280, 281, 282, 283, 284, 285, 286, 287, 288, 289, 290, 291, 292, 293, 294, 295, 296, 297, 298, 299, 300, 301, 302, 303, 304, 305, 306, 307, 308, 309, 310, 311, 312, 313, 314, 315, 316, 317, 318, 319, 320, 321, 322, 323, 324, 325, 326, 327, 328, 329, 330, 331, 332, 333, 334, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348, 349, 350, 351, 352, 353, 354, 355, 356, 357, 358, 359, 360, 361, 362, 363, 364, 365, 366, 367, 368, 369, 370, 371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422, 423, 424, 425, 426, 427, 428, 429, 430, 431, 432, 433, 434, 435, 436, 437, 438, 439, 440, 441, 442, 443, 444, 445, 446, 447, 448, 449, 450, 451, 452, 453, 454, 455, 456, 457, 458, 459, 460, 461, 462, 463, 464, 465, 466, 467, 468, 469, 470, 471, 472, 473, 474, 475, 476, 477, 478, 479, 480, 481, 482, 483, 484, 485, 486, 487, 488, 489, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 503, 504, 505, 506, 507, 508, 509, 510, 511, 512, 513, 514, 515, 516, 517, 518, 519, 520, 521, 522, 523, 524, 525, 526, 527, 528, 529, 530, 531, 532, 533, 534, 535, 536, 537, 538, 539, 540, 541, 542, 543, 544, 545, 546, 547, 548, 549, 550, 551, 552, 553, 554, 555, 556, 557, 558, 559, 560, 561, 562, 563, 564, 565, 566, 567, 568, 569, 570, 571, 572, 573, 574, 575, 576, 577, 578, 579, 580, 581, 582, 583, 584, 585, 586, 587, 588, 589, 590, 591, 592, 593, 594, 595, 596, 597, 598, 599, 600, 601, 602, 603, 604, 605, 606, 607, 608, 609, 610, 611, 612, 613, 614, 615, 616, 617, 618, 619, 620, 621, 622, 623, 624, 625, 626, 627, 628, 629, 630, 631, 632, 633, 634, 635, 636, 637, 638, 639, 640, 641, 642, 643, 644, 645, 646, 647, 648, 649, 650, 651, 652, 653, 654, 655, 656, 657, 658, 659, 660, 661, 662, 663, 664, 665, 666, 667, 668, 669, 670, 671, 672, 673, 674, 675, 676, 677, 678, 679, 680, 681, 682, 683, 684, 685, 686, 687, 688, 689, 690, 691, 692, 693, 694, 695, 696, 697, 698, 699, 700, 701, 702, 703, 704, 705, 706, 707, 708, 709, 710, 711, 712, 713, 714, 715, 716, 717, 718, 719, 720, 721, 722, 723, 724, 725, 726, 727, 728, 729, 730, 731, 732, 733, 734, 735, 736, 737, 738, 739, 740, 741, 742, 743, 744, 745, 746, 747, 748, 749, 750, 751, 752, 753, 754, 755, 756, 757, 758, 759, 760, 761, 762, 763, 764, 765, 766, 767, 768, 769, 770, 771, 772, 773, 774, 775, 776, 777, 778, 779, 780, 781, 782, 783, 784, 785, 786, 787, 788, 789, 790, 791, 792, 793, 794, 795, 796, 797, 798, 799, 800, 801, 802, 803, 804, 805, 806, 807, 808, 809, 810, 811, 812, 813, 814, 815, 816, 817, 818, 819, 820, 821, 822, 823, 824, 825, 826, 827, 828, 829, 830, 831, 832, 833, 834, 835, 836, 837, 838, 839, 840, 841, 842, 843, 844, 845, 846, 847, 848, 849, 850, 851, 852, 853, 854, 855, 856, 857, 858, 859, 860, 861, 862, 863, 864, 865, 866, 867, 868, 869, 870, 871, 872, 873, 874, 875, 876, 877, 878, 879, 880, 881, 882, 883, 884, 885, 886, 887, 888, 889, 890, 891, 892, 893, 894, 895, 896, 897, 898, 899, 900, 901, 902, 903, 904, 905, 906, 907, 908, 909, 910, 911, 912, 913, 914, 915, 916, 917, 918, 919, 920, 921, 922, 923, 924, 925, 926, 927, 928, 929, 930, 931, 932, 933, 934, 935, 936, 937, 938, 939, 940, 941, 942, 943, 944, 945, 946, 947, 948, 949, 950, 951, 952, 953, 954, 955, 956, 957, 958, 959, 960, 961, 962, 963, 964, 965, 966, 967, 968, 969, 970, 971, 972, 973, 974, 975, 976, 977, 978, 979, 980, 981, 982, 983, 984, 985, 986, 987, 988, 989, 990, 991, 992, 993, 994, 995, 996, 997, 998, 999, 1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025, 1026, 1027, 1028, 1029, 1030, 1031, 1032, 1033, 1034, 1035, 1036, 1037, 1038, 1039, 1040, 1041, 1042, 1043, 1044, 1045, 1046, 1047, 1048, 1049, 1050, 1051, 1052, 1053, 1054, 1055, 1056, 1057, 1058, 1059, 1060, 1061, 1062, 1063, 1064, 1065, 1066, 1067, 1068, 1069, 1070, 1071, 1072, 1073, 1074, 1075, 1076, 1077, 1078, 1079, 1080, 1081, 1082, 1083, 1084, 1085, 1086, 1087, 1088, 1089, 1090, 1091, 1092, 1093, 1094, 1095, 1096, 1097, 1098, 1099, 1100, 1101, 1102, 1103, 1104, 1105, 1106, 1107, 1108, 1109, 1110, 1111, 1112, 1113, 1114, 1115, 1116, 1117, 1118, 1119, 1120, 1121, 1122, 1123, 1124, 1125, 1126, 1127, 1128, 1129, 1130, 1131, 1132, 1133, 1134, 1135, 1136, 1137, 1138, 1139, 1140, 1141, 1142, 1143, 1144, 1145, 1146, 1147, 1148, 1149, 1150, 1151, 1152, 1153, 1154, 1155, 1156, 1157, 1158, 1159, 1160, 1161, 1162, 1163, 1164, 1165, 1166, 1167, 1168, 1169, 1170, 1171, 1172, 1173, 1174, 1175, 1176, 1177, 1178, 1179, 1180, 1181, 1182, 1183, 1184, 1185, 1186, 1187, 1188, 1189, 1190, 1191, 1192, 1193, 1194, 1195, 1196, 1197, 1198, 1199, 1200, 1201, 1202, 1203, 1204, 1205, 1206, 1207, 1208, 1209, 1210, 1211, 1212, 1213, 1214, 1215, 1216, 1217, 1218, 1219, 1220, 1221, 1222, 1223, 1224, 1225, 1226, 1227, 1228, 1229, 1230, 1231, 1232, 1233, 1234, 1235, 1236, 1237, 1238, 1239, 1240, 1241, 1242, 1243, 1244, 1245, 1246, 1247, 1248, 1249, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 1259, 1260, 1261, 1262, 1263, 1264, 1265, 1266, 1267, 1268, 1269, 1270, 1271, 1272, 1273, 1274, 1275, 1276, 1277, 1278, 1279, 1280, 1281, 1282, 1283, 1284, 1285, 1286, 1287, 1288, 1289, 1290, 1291, 1292, 1293, 1294, 1295, 1296, 1297, 1298, 1299, 1300, 1301, 1302, 1303, 1304, 1305, 1306, 1307, 1308, 1309, 1310, 1311, 1312, 1313, 1314, 1315, 1316, 1317, 1318, 1319, 1320, 1321, 1322, 1323, 1324, 1325, 1326, 1327, 1328, 1329, 1330, 1331, 1332, 1333, 1334, 1335, 1336, 1337, 1338, 1339, 1340, 1341, 1342, 1343, 1344, 1345, 1346, 1347, 1348, 1349, 1350, 1351, 1352, 1353, 1354, 1355, 1356, 1357, 1358, 1359, 1360, 1361, 1362, 1363, 1364, 1365, 1366, 1367, 1368, 1369, 1370, 1371, 1372, 1373, 1374, 1375, 1376, 1377, 1378, 1379, 1380, 1381, 1382, 1383, 1384, 1385, 1386, 1387, 1388, 1389, 1390, 1391, 1392, 1393, 1394, 1395, 1396, 1397, 1398, 1399, 1400, 1401, 1402, 1403, 1404, 1405, 1406, 1407, 1408, 1409, 1410, 1411, 1412, 1413, 1414, 1415, 1416, 1417, 1418, 1419, 1420, 1421, 1422, 1423, 1424, 1425, 1426, 1427, 1428, 1429, 1430, 1431, 1432, 1433, 1434, 1435, 1436, 1437, 1438, 1439, 1440, 1441, 1442, 1443, 1444, 1445, 1446, 1447, 1448, 1449, 1450, 1451, 1452, 1453, 1454, 1455, 1456, 1457, 1458, 1459, 1460, 1461, 1462, 1463, 1464, 1465, 1466, 1467, 1468, 1469, 1470, 1471, 1472, 1473, 1474, 1475, 1476, 1477, 1478, 1479, 1480, 1481, 1482, 1483, 1484, 1485, 1486, 1487, 1488, 1489, 1490, 1491, 1492, 1493, 1494, 1495, 1496, 1497, 1498, 1499, 1500, 1501, 1502, 1503, 1504, 1505, 1506, 1507, 1508, 1509, 1510, 1511, 1512, 1513, 1514, 1515, 1516, 1517, 1518, 1519, 1520, 1521, 1522, 1523, 1524, 1525, 1526, 1527, 1528, 1529, 1530, 1531, 1532, 1533, 1534, 1535, 1536, 1537, 1538, 1539, 1540, 1541, 1542, 1543, 1544, 1545, 1546, 1547, 1548, 1549, 1550, 1551, 1552, 1553, 1554, 1555, 1556, 1557, 1558, 1559, 1560, 1561, 1562, 1563, 1564, 1565, 1566, 1567, 1568, 1569, 1570, 1571, 1572, 1573, 1574, 1575, 1576, 1577, 1578, 1579, 1580, 1581, 1582, 1583, 1584, 1585, 1586, 1587, 1588, 1589, 1590, 1591, 1592, 1593, 1594, 1595, 1596, 1597, 1598, 1599, 1600, 1601, 1602, 1603, 1604, 1605, 1606, 1607, 1608, 1609, 1610, 1611, 1612, 1613, 1614, 1615, 1616, 1617, 1618, 1619, 1620, 1621, 1622, 1623, 1624, 1625, 1626, 1627, 1628, 1629, 1630, 1631, 1632, 1633, 1634, 1635, 1636, 1637, 1638, 1639, 1640, 1641, 1642, 1643, 1644, 1645, 1646, 1647, 1648, 1649, 1650, 1651, 1652, 1653, 1654, 1655, 1656, 1657, 1658, 1659, 1660, 1661, 1662, 1663, 1664, 1665, 1666, 1667, 1668, 1669, 1670, 1671, 1672, 1673, 1674, 1675, 1676, 1677, 1678, 1679, 1680, 1681, 1682, 1683, 1684, 1685, 1686, 1687, 1688, 1689, 1690, 1691, 1692, 1693, 1694, 1695, 1696, 1697),))
THE_CORNER_SQUARES = Variable('squares', 'set of sector', None, ('corner',), ())
THE_TERRAIN_COST = Variable('cost', 'int', Place(FILE_4, 16, 3), ('terrain',), TERRAIN_COST)
THE_TERRAIN_PROHIBITED = Variable('prohibited', 'bool', Place(FILE_4, 17, 3), ('terrain',), TERRAIN_PROHIBITED)
THE_TERRAIN_STOPS = Variable('stops', 'bool', Place(FILE_4, 18, 3), ('terrain',), TERRAIN_STOPS)
THE_TERRAIN_MULTIPLIER = Variable('multiplier', 'int', Place(FILE_4, 19, 3), ('terrain',), TERRAIN_MULTIPLIER)
THE_TERRAIN_SHIFT = Variable('shift', 'int', Place(FILE_4, 20, 3), ('terrain',), TERRAIN_SHIFT)
THE_TERRAIN_DRM = Variable('drm', 'int', Place(FILE_4, 21, 3), ('terrain',), TERRAIN_DRM)
THE_TERRAIN_BLOCKS_ZONES = Variable('blocks_zones', 'bool', Place(FILE_4, 22, 3), ('terrain',), TERRAIN_BLOCKS_ZONES)
THE_TERRAIN_BLOCKS_SUPPLY = Variable('blocks_supply', 'bool', Place(FILE_4, 23, 3), ('terrain',), TERRAIN_BLOCKS_SUPPLY)
THE_TERRAIN_COLOUR = Variable('colour', 'text', Place(FILE_4, 24, 3), ('terrain',), TERRAIN_COLOUR)
THE_HEXSIDE_COST = Variable('cost', 'int', Place(FILE_4, 33, 3), ('hexside',), HEXSIDE_COST)
THE_HEXSIDE_MULTIPLIER = Variable('multiplier', 'int', Place(FILE_4, 34, 3), ('hexside',), HEXSIDE_MULTIPLIER, assumed=(0,))
THE_HEXSIDE_SHIFT = Variable('shift', 'int', Place(FILE_4, 35, 3), ('hexside',), HEXSIDE_SHIFT)
THE_HEXSIDE_DRM = Variable('drm', 'int', Place(FILE_4, 36, 3), ('hexside',), HEXSIDE_DRM)
THE_HEXSIDE_BLOCKS_ZONES = Variable('blocks_zones', 'bool', Place(FILE_4, 37, 3), ('hexside',), HEXSIDE_BLOCKS_ZONES)
THE_UNIT_TYPE_SYMBOL = Variable('symbol', 'text', Place(FILE_4, 62, 3), ('unit_type',), UNIT_TYPE_SYMBOL)
THE_UNIT_TYPE_LANDINGS_A_TURN = Variable('landings_a_turn', 'int', Place(FILE, 31, 3), ('unit_type',), UNIT_TYPE_LANDINGS_A_TURN)
THE_UNIT_OWNER = Variable('owner', 'side', Place(FILE_4, 79, 3), ('unit',), UNIT_OWNER)
THE_UNIT_TYPE = Variable('type', 'unit_type', Place(FILE_4, 80, 3), ('unit',), UNIT_TYPE, assumed=(
    75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99,
    100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119,
    120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138,
))
THE_UNIT_ATTACK = Variable('attack', 'int', Place(FILE_4, 81, 3), ('unit',), UNIT_ATTACK, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19))
THE_UNIT_DEFENSE = Variable('defense', 'int', Place(FILE_4, 82, 3), ('unit',), UNIT_DEFENSE, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19))
THE_UNIT_MOVEMENT = Variable('movement', 'int', Place(FILE_4, 83, 3), ('unit',), UNIT_MOVEMENT, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19))
THE_UNIT_SIZE = Variable('size', 'int', Place(FILE_4, 84, 3), ('unit',), UNIT_SIZE)
THE_UNIT_STEPS = Variable('steps', 'int', Place(FILE_4, 85, 3), ('unit',), UNIT_STEPS)
FIRST_UNIT_ARRIVES = spread(139, None, {})
THE_UNIT_ARRIVES = Variable('arrives', 'int?', Place(FILE_4, 86, 7), ('unit',), FIRST_UNIT_ARRIVES, slot=UNIT_ARRIVES)
THE_UNIT_ENTRY = Variable('entry', 'set of sector', Place(FILE_4, 87, 3), ('unit',), UNIT_ENTRY)
THE_UNIT_IF_FULL = Variable('if_full', 'fallback', Place(FILE_4, 88, 3), ('unit',), UNIT_IF_FULL)
THE_UNIT_IF_HELD = Variable('if_held', 'fallback', Place(FILE_4, 89, 3), ('unit',), UNIT_IF_HELD)
FIRST_UNIT_AT = (
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None, 94, 130, 166, 239, 275, 311, 310, 385, 346, 419, 492, 491,
    527, 526, 382, 382, 599, 599, 596, 596, 663, 739, 1002, 1040, 1262, 1450, 1279, 1542, 1577, 1575,
    1538, 1389, 1126, 891, 670, 675, 601, 643, 314, 1533, 1532, 1568, 1373, 853, 347, 419, 566, 668, 598,
    598, 1462, 1154, 637, 599, 598, 636, 636, 635, 634, 635, 634, 596, 635, 634,
)
THE_UNIT_AT = Variable('at', 'sector?', Place(FILE_4, 90, 7), ('unit',), FIRST_UNIT_AT, slot=UNIT_AT, index_slot=UNIT_BY_AT)
FIRST_UNIT_STEPS_LOST = spread(139, 0, {})
THE_UNIT_STEPS_LOST = Variable('steps_lost', 'int', Place(FILE_4, 91, 7), ('unit',), FIRST_UNIT_STEPS_LOST, slot=UNIT_STEPS_LOST, quiet=True)
FIRST_UNIT_ELIMINATED = spread(139, False, {69: True, 70: True, 71: True, 72: True, 73: True, 74: True})
THE_UNIT_ELIMINATED = Variable('eliminated', 'bool', Place(FILE_4, 92, 7), ('unit',), FIRST_UNIT_ELIMINATED, slot=UNIT_ELIMINATED, quiet=True)
FIRST_UNIT_REMOVED = spread(139, False, {})
THE_UNIT_REMOVED = Variable('removed', 'bool', Place(FILE_4, 93, 7), ('unit',), FIRST_UNIT_REMOVED, slot=UNIT_REMOVED, quiet=True)
FIRST_UNIT_MOVED = spread(139, False, {})
THE_UNIT_MOVED = Variable('moved', 'bool', Place(FILE_4, 94, 7), ('unit',), FIRST_UNIT_MOVED, slot=UNIT_MOVED, quiet=True, index_slot=UNIT_BY_MOVED)
FIRST_UNIT_FOUGHT = spread(139, False, {})
THE_UNIT_FOUGHT = Variable('fought', 'bool', Place(FILE_4, 95, 7), ('unit',), FIRST_UNIT_FOUGHT, slot=UNIT_FOUGHT, quiet=True)
FIRST_UNIT_TURNS_CUT_OFF = spread(139, 0, {})
THE_UNIT_TURNS_CUT_OFF = Variable('turns_cut_off', 'int', Place(FILE_4, 96, 7), ('unit',), FIRST_UNIT_TURNS_CUT_OFF, slot=UNIT_TURNS_CUT_OFF, quiet=True)
THE_UNIT_AVAILABLE = Variable('available', 'int?', Place(FILE, 113, 3), ('unit',), UNIT_AVAILABLE)
FIRST_UNIT_HOLDS_FORTRESS = spread(139, False, {})
THE_UNIT_HOLDS_FORTRESS = Variable('holds_fortress', 'bool', Place(FILE_2, 58, 7), ('unit',), FIRST_UNIT_HOLDS_FORTRESS, slot=UNIT_HOLDS_FORTRESS, quiet=True, index_slot=UNIT_BY_HOLDS_FORTRESS)
THE_RESULT_ATTACKER_ELIMINATED = Variable('attacker_eliminated', 'bool', Place(FILE_3, 24, 3), ('result',), RESULT_ATTACKER_ELIMINATED)
THE_RESULT_ATTACKER_STEPS = Variable('attacker_steps', 'int', Place(FILE_3, 25, 3), ('result',), RESULT_ATTACKER_STEPS)
THE_RESULT_ATTACKER_RETREAT = Variable('attacker_retreat', 'int', Place(FILE_3, 26, 3), ('result',), RESULT_ATTACKER_RETREAT)
THE_RESULT_EXCHANGE = Variable('exchange', 'bool', Place(FILE_3, 27, 3), ('result',), RESULT_EXCHANGE)
THE_RESULT_DEFENDER_RETREAT = Variable('defender_retreat', 'int', Place(FILE_3, 28, 3), ('result',), RESULT_DEFENDER_RETREAT)
THE_RESULT_DEFENDER_STEPS = Variable('defender_steps', 'int', Place(FILE_3, 29, 3), ('result',), RESULT_DEFENDER_STEPS)
THE_RESULT_DEFENDER_ELIMINATED = Variable('defender_eliminated', 'bool', Place(FILE_3, 30, 3), ('result',), RESULT_DEFENDER_ELIMINATED)
THE_ZONES = Variable('zones', 'zone_rule', Place(FILE_4, 7, 8), (), (2,), slot=ZONES, role='option', text='Enemy zones of control stop a unit. It may step from one fluid zone to the next, and never leave a locking one.')
THE_STACKING_LIMIT = Variable('stacking_limit', 'int', Place(FILE_4, 10, 8), (), (2,), slot=STACKING_LIMIT, role='option', text='The total size of the units that may end a move in one hex.')
FIRST_FACTORS_LOST = (0, 0)
THE_FACTORS_LOST = Variable('factors_lost', 'int', Place(FILE_4, 98, 5), ('side',), FIRST_FACTORS_LOST, slot=FACTORS_LOST, role='var', quiet=True)
THE_SUPPLY_MATTERS = Variable('supply_matters', 'bool', Place(FILE_, 9, 8), (), (True,), slot=SUPPLY_MATTERS, role='option', text="Supply is checked as each side's movement begins.")
THE_SUPPLY_RANGE = Variable('supply_range', 'int', Place(FILE_, 12, 8), (), (1000,), slot=SUPPLY_RANGE, role='option', text='The longest supply line, in hexes.')
THE_CUT_OFF_HALVES = Variable('cut_off_halves', 'bool', Place(FILE_, 15, 8), (), (False,), slot=CUT_OFF_HALVES, role='option', text='A unit out of supply halves its attack and movement, rounding up.')
THE_CUT_OFF_LIMIT = Variable('cut_off_limit', 'int', Place(FILE_, 18, 8), (), (2,), slot=CUT_OFF_LIMIT, role='option', text='So many turns in a row out of supply eliminate a unit. With 0, none do.')
THE_MAY_LEAVE_SUPPLY = Variable('may_leave_supply', 'bool', Place(FILE_, 21, 8), (), (False,), slot=MAY_LEAVE_SUPPLY, role='option', text='A unit in supply may move to a hex that is not.')
FIRST_REPLACEMENT_POINTS = (0, 0)
THE_REPLACEMENT_POINTS = Variable('replacement_points', 'int', Place(FILE_, 112, 5), ('side',), FIRST_REPLACEMENT_POINTS, slot=REPLACEMENT_POINTS, role='var')
THE_COMPULSORY_COMBAT = Variable('compulsory_combat', 'bool', Place(FILE_3, 6, 8), (), (True,), slot=COMPULSORY_COMBAT, role='option', text='Every unit in an enemy zone must attack, and every such enemy be attacked.')
THE_EXCHANGE_KILLS_WEAKER = Variable('exchange_kills_weaker', 'bool', Place(FILE_3, 9, 8), (), (True,), slot=EXCHANGE_KILLS_WEAKER, role='option', text='In an exchange the weaker side is eliminated. Otherwise the defender always is.')
THE_WINNER_STEERS_RETREATS = Variable('winner_steers_retreats', 'bool', Place(FILE_3, 12, 8), (), (True,), slot=WINNER_STEERS_RETREATS, role='option', text='The winner picks where a unit retreats. Otherwise its owner does.')
THE_RETREAT_THROUGH_ZONES = Variable('retreat_through_zones', 'bool', Place(FILE_3, 15, 8), (), (False,), slot=RETREAT_THROUGH_ZONES, role='option', text='Retreats may enter enemy zones.')
THE_ADVANCE_AFTER_COMBAT = Variable('advance_after_combat', 'bool', Place(FILE_3, 18, 8), (), (True,), slot=ADVANCE_AFTER_COMBAT, role='option', text='Attackers may enter a hex that they have emptied.')
THE_ANZIO_TABLES = Variable('anzio_tables', 'bool', Place(FILE_2, 7, 8), (), (False,), slot=ANZIO_TABLES, role='option', text='Optional rule 1: combat uses the Unit Elimination and First Turn Surprise tables.')
THE_BRITTANY_OPEN_STATUS = Variable('brittany_open.status', 'int', Place(FILE_2, 72, 12), (), (0,), slot=BRITTANY_OPEN_STATUS, role='internal', quiet=True)
THE_BRITTANY_OPEN_TURNS = Variable('brittany_open.turns', 'int', Place(FILE_2, 72, 12), (), (0,), slot=BRITTANY_OPEN_TURNS, role='internal', quiet=True)
THE_ATTACKED_THIS_TURN = Variable('attacked_this_turn', 'set of sector', Place(FILE_2, 78, 13), (), ((),), slot=ATTACKED_THIS_TURN, role='var', quiet=True)
THE_AIR_STRIKES_LEFT = Variable('air_strikes_left', 'int', Place(FILE_2, 94, 13), (), (1,), slot=AIR_STRIKES_LEFT, role='var')
THE_SOUTH_INVADED = Variable('south_invaded', 'bool', Place(FILE_2, 108, 5), (), (False,), slot=SOUTH_INVADED, role='var')
FIRST_LANDED = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
THE_LANDED = Variable('landed', 'int', Place(FILE_2, 109, 13), ('invasion_area', 'unit_type'), FIRST_LANDED, slot=LANDED, role='var', quiet=True)
THE_DROP_TURNS_LEFT = Variable('drop_turns_left', 'int', Place(FILE_2, 145, 13), (), (2,), slot=DROP_TURNS_LEFT, role='var')
THE_DROPPING = Variable('dropping', 'bool', Place(FILE_2, 146, 13), (), (False,), slot=DROPPING, role='var', quiet=True)
THE_WITHDRAWN_THIS_TURN = Variable('withdrawn_this_turn', 'bool', Place(FILE_2, 168, 13), (), (False,), slot=WITHDRAWN_THIS_TURN, role='var', quiet=True)
FILE_6 = 'bundled:hex_wargame/hex_wargame_bots.scn'
FILE_7 = 'bundled:d_day/cobra.scn'

RULES = Rules(
    format=1,
    title='Cobra',
    text='',
    is_ruleset=False,
    board=BOARD,
    kinds={
        'side': Kind('side', 'sides', None, (Instance('allies', Place(FILE, 7, 7)), Instance('germans', Place(FILE, 7, 15))), roles={'colour': side_colour_shown}),
        'sector': Kind('sector', 'sectors', None, (), on_maps=(
            'D35', 'D34', 'D33', 'D32', 'D31', 'D30', 'D29', 'D28', 'D27', 'D26', 'D25', 'D24', 'D23', 'D22',
            'D21', 'D20', 'D19', 'D18', 'D17', 'D16', 'D15', 'D14', 'D13', 'D12', 'D11', 'D10', 'D9', 'D8', 'D7',
            'D6', 'D5', 'D4', 'D3', 'D2', 'D1', 'E36', 'E35', 'E34', 'E33', 'E32', 'E31', 'E30', 'E29', 'E28',
            'E27', 'E26', 'E25', 'E24', 'E23', 'E22', 'E21', 'E20', 'E19', 'E18', 'E17', 'E16', 'E15', 'E14',
            'E13', 'E12', 'E11', 'E10', 'E9', 'E8', 'E7', 'E6', 'E5', 'E4', 'E3', 'E2', 'E1', 'F36', 'F35',
            'F34', 'F33', 'F32', 'F31', 'F30', 'F29', 'F28', 'F27', 'F26', 'F25', 'F24', 'F23', 'F22', 'F21',
            'F20', 'F19', 'F18', 'F17', 'F16', 'F15', 'F14', 'F13', 'F12', 'F11', 'F10', 'F9', 'F8', 'F7', 'F6',
            'F5', 'F4', 'F3', 'F2', 'F1', 'G37', 'G36', 'G35', 'G34', 'G33', 'G32', 'G31', 'G30', 'G29', 'G28',
            'G27', 'G26', 'G25', 'G24', 'G23', 'G22', 'G21', 'G20', 'G19', 'G18', 'G17', 'G16', 'G15', 'G14',
            'G13', 'G12', 'G11', 'G10', 'G9', 'G8', 'G7', 'G6', 'G5', 'G4', 'G3', 'G2', 'G1', 'H37', 'H36',
            'H35', 'H34', 'H33', 'H32', 'H31', 'H30', 'H29', 'H28', 'H27', 'H26', 'H25', 'H24', 'H23', 'H22',
            'H21', 'H20', 'H19', 'H18', 'H17', 'H16', 'H15', 'H14', 'H13', 'H12', 'H11', 'H10', 'H9', 'H8', 'H7',
            'H6', 'H5', 'H4', 'H3', 'H2', 'H1', 'I38', 'I37', 'I36', 'I35', 'I34', 'I33', 'I32', 'I31', 'I30',
            'I29', 'I28', 'I27', 'I26', 'I25', 'I24', 'I23', 'I22', 'I21', 'I20', 'I19', 'I18', 'I17', 'I16',
            'I15', 'I14', 'I13', 'I12', 'I11', 'I10', 'I9', 'I8', 'I7', 'I6', 'I5', 'I4', 'I3', 'I2', 'J38',
            'J37', 'J36', 'J35', 'J34', 'J33', 'J32', 'J31', 'J30', 'J29', 'J28', 'J27', 'J26', 'J25', 'J24',
            'J23', 'J22', 'J21', 'J20', 'J19', 'J18', 'J17', 'J16', 'J15', 'J14', 'J13', 'J12', 'J11', 'J10',
            'J9', 'J8', 'J7', 'J6', 'J5', 'J4', 'J3', 'J2', 'K39', 'K38', 'K37', 'K36', 'K35', 'K34', 'K33',
            'K32', 'K31', 'K30', 'K29', 'K28', 'K27', 'K26', 'K25', 'K24', 'K23', 'K22', 'K21', 'K20', 'K19',
            'K18', 'K17', 'K16', 'K15', 'K14', 'K13', 'K12', 'K11', 'K10', 'K9', 'K8', 'K7', 'K6', 'K5', 'K4',
            'K3', 'L39', 'L38', 'L37', 'L36', 'L35', 'L34', 'L33', 'L32', 'L31', 'L30', 'L29', 'L28', 'L27',
            'L26', 'L25', 'L24', 'L23', 'L22', 'L21', 'L20', 'L19', 'L18', 'L17', 'L16', 'L15', 'L14', 'L13',
            'L12', 'L11', 'L10', 'L9', 'L8', 'L7', 'L6', 'L5', 'L4', 'L3', 'M40', 'M39', 'M38', 'M37', 'M36',
            'M35', 'M34', 'M33', 'M32', 'M31', 'M30', 'M29', 'M28', 'M27', 'M26', 'M25', 'M24', 'M23', 'M22',
            'M21', 'M20', 'M19', 'M18', 'M17', 'M16', 'M15', 'M14', 'M13', 'M12', 'M11', 'M10', 'M9', 'M8', 'M7',
            'M6', 'M5', 'M4', 'N40', 'N39', 'N38', 'N37', 'N36', 'N35', 'N34', 'N33', 'N32', 'N31', 'N30', 'N29',
            'N28', 'N27', 'N26', 'N25', 'N24', 'N23', 'N22', 'N21', 'N20', 'N19', 'N18', 'N17', 'N16', 'N15',
            'N14', 'N13', 'N12', 'N11', 'N10', 'N9', 'N8', 'N7', 'N6', 'N5', 'N4', 'O41', 'O40', 'O39', 'O38',
            'O37', 'O36', 'O35', 'O34', 'O33', 'O32', 'O31', 'O30', 'O29', 'O28', 'O27', 'O26', 'O25', 'O24',
            'O23', 'O22', 'O21', 'O20', 'O19', 'O18', 'O17', 'O16', 'O15', 'O14', 'O13', 'O12', 'O11', 'O10',
            'O9', 'O8', 'O7', 'O6', 'O5', 'P41', 'P40', 'P39', 'P38', 'P37', 'P36', 'P35', 'P34', 'P33', 'P32',
            'P31', 'P30', 'P29', 'P28', 'P27', 'P26', 'P25', 'P24', 'P23', 'P22', 'P21', 'P20', 'P19', 'P18',
            'P17', 'P16', 'P15', 'P14', 'P13', 'P12', 'P11', 'P10', 'P9', 'P8', 'P7', 'P6', 'P5', 'Q42', 'Q41',
            'Q40', 'Q39', 'Q38', 'Q37', 'Q36', 'Q35', 'Q34', 'Q33', 'Q32', 'Q31', 'Q30', 'Q29', 'Q28', 'Q27',
            'Q26', 'Q25', 'Q24', 'Q23', 'Q22', 'Q21', 'Q20', 'Q19', 'Q18', 'Q17', 'Q16', 'Q15', 'Q14', 'Q13',
            'Q12', 'Q11', 'Q10', 'Q9', 'Q8', 'Q7', 'Q6', 'R42', 'R41', 'R40', 'R39', 'R38', 'R37', 'R36', 'R35',
            'R34', 'R33', 'R32', 'R31', 'R30', 'R29', 'R28', 'R27', 'R26', 'R25', 'R24', 'R23', 'R22', 'R21',
            'R20', 'R19', 'R18', 'R17', 'R16', 'R15', 'R14', 'R13', 'R12', 'R11', 'R10', 'R9', 'R8', 'R7', 'R6',
            'S43', 'S42', 'S41', 'S40', 'S39', 'S38', 'S37', 'S36', 'S35', 'S34', 'S33', 'S32', 'S31', 'S30',
            'S29', 'S28', 'S27', 'S26', 'S25', 'S24', 'S23', 'S22', 'S21', 'S20', 'S19', 'S18', 'S17', 'S16',
            'S15', 'S14', 'S13', 'S12', 'S11', 'S10', 'S9', 'S8', 'S7', 'T43', 'T42', 'T41', 'T40', 'T39', 'T38',
            'T37', 'T36', 'T35', 'T34', 'T33', 'T32', 'T31', 'T30', 'T29', 'T28', 'T27', 'T26', 'T25', 'T24',
            'T23', 'T22', 'T21', 'T20', 'T19', 'T18', 'T17', 'T16', 'T15', 'T14', 'T13', 'T12', 'T11', 'T10',
            'T9', 'T8', 'T7', 'U44', 'U43', 'U42', 'U41', 'U40', 'U39', 'U38', 'U37', 'U36', 'U35', 'U34', 'U33',
            'U32', 'U31', 'U30', 'U29', 'U28', 'U27', 'U26', 'U25', 'U24', 'U23', 'U22', 'U21', 'U20', 'U19',
            'U18', 'U17', 'U16', 'U15', 'U14', 'U13', 'U12', 'U11', 'U10', 'U9', 'U8', 'V44', 'V43', 'V42',
            'V41', 'V40', 'V39', 'V38', 'V37', 'V36', 'V35', 'V34', 'V33', 'V32', 'V31', 'V30', 'V29', 'V28',
            'V27', 'V26', 'V25', 'V24', 'V23', 'V22', 'V21', 'V20', 'V19', 'V18', 'V17', 'V16', 'V15', 'V14',
            'V13', 'V12', 'V11', 'V10', 'V9', 'V8', 'W45', 'W44', 'W43', 'W42', 'W41', 'W40', 'W39', 'W38',
            'W37', 'W36', 'W35', 'W34', 'W33', 'W32', 'W31', 'W30', 'W29', 'W28', 'W27', 'W26', 'W25', 'W24',
            'W23', 'W22', 'W21', 'W20', 'W19', 'W18', 'W17', 'W16', 'W15', 'W14', 'W13', 'W12', 'W11', 'W10',
            'W9', 'X45', 'X44', 'X43', 'X42', 'X41', 'X40', 'X39', 'X38', 'X37', 'X36', 'X35', 'X34', 'X33',
            'X32', 'X31', 'X30', 'X29', 'X28', 'X27', 'X26', 'X25', 'X24', 'X23', 'X22', 'X21', 'X20', 'X19',
            'X18', 'X17', 'X16', 'X15', 'X14', 'X13', 'X12', 'X11', 'X10', 'X9', 'Y46', 'Y45', 'Y44', 'Y43',
            'Y42', 'Y41', 'Y40', 'Y39', 'Y38', 'Y37', 'Y36', 'Y35', 'Y34', 'Y33', 'Y32', 'Y31', 'Y30', 'Y29',
            'Y28', 'Y27', 'Y26', 'Y25', 'Y24', 'Y23', 'Y22', 'Y21', 'Y20', 'Y19', 'Y18', 'Y17', 'Y16', 'Y15',
            'Y14', 'Y13', 'Y12', 'Y11', 'Y10', 'Z46', 'Z45', 'Z44', 'Z43', 'Z42', 'Z41', 'Z40', 'Z39', 'Z38',
            'Z37', 'Z36', 'Z35', 'Z34', 'Z33', 'Z32', 'Z31', 'Z30', 'Z29', 'Z28', 'Z27', 'Z26', 'Z25', 'Z24',
            'Z23', 'Z22', 'Z21', 'Z20', 'Z19', 'Z18', 'Z17', 'Z16', 'Z15', 'Z14', 'Z13', 'Z12', 'Z11', 'Z10',
            'AA47', 'AA46', 'AA45', 'AA44', 'AA43', 'AA42', 'AA41', 'AA40', 'AA39', 'AA38', 'AA37', 'AA36',
            'AA35', 'AA34', 'AA33', 'AA32', 'AA31', 'AA30', 'AA29', 'AA28', 'AA27', 'AA26', 'AA25', 'AA24',
            'AA23', 'AA22', 'AA21', 'AA20', 'AA19', 'AA18', 'AA17', 'AA16', 'AA15', 'AA14', 'AA13', 'AA12',
            'AA11', 'BB47', 'BB46', 'BB45', 'BB44', 'BB43', 'BB42', 'BB41', 'BB40', 'BB39', 'BB38', 'BB37',
            'BB36', 'BB35', 'BB34', 'BB33', 'BB32', 'BB31', 'BB30', 'BB29', 'BB28', 'BB27', 'BB26', 'BB25',
            'BB24', 'BB23', 'BB22', 'BB21', 'BB20', 'BB19', 'BB18', 'BB17', 'BB16', 'BB15', 'BB14', 'BB13',
            'BB12', 'BB11', 'CC48', 'CC47', 'CC46', 'CC45', 'CC44', 'CC43', 'CC42', 'CC41', 'CC40', 'CC39',
            'CC38', 'CC37', 'CC36', 'CC35', 'CC34', 'CC33', 'CC32', 'CC31', 'CC30', 'CC29', 'CC28', 'CC27',
            'CC26', 'CC25', 'CC24', 'CC23', 'CC22', 'CC21', 'CC20', 'CC19', 'CC18', 'CC17', 'CC16', 'CC15',
            'CC14', 'CC13', 'CC12', 'DD48', 'DD47', 'DD46', 'DD45', 'DD44', 'DD43', 'DD42', 'DD41', 'DD40',
            'DD39', 'DD38', 'DD37', 'DD36', 'DD35', 'DD34', 'DD33', 'DD32', 'DD31', 'DD30', 'DD29', 'DD28',
            'DD27', 'DD26', 'DD25', 'DD24', 'DD23', 'DD22', 'DD21', 'DD20', 'DD19', 'DD18', 'DD17', 'DD16',
            'DD15', 'DD14', 'DD13', 'DD12', 'EE49', 'EE48', 'EE47', 'EE46', 'EE45', 'EE44', 'EE43', 'EE42',
            'EE41', 'EE40', 'EE39', 'EE38', 'EE37', 'EE36', 'EE35', 'EE34', 'EE33', 'EE32', 'EE31', 'EE30',
            'EE29', 'EE28', 'EE27', 'EE26', 'EE25', 'EE24', 'EE23', 'EE22', 'EE21', 'EE20', 'EE19', 'EE18',
            'EE17', 'EE16', 'EE15', 'EE14', 'EE13', 'FF49', 'FF48', 'FF47', 'FF46', 'FF45', 'FF44', 'FF43',
            'FF42', 'FF41', 'FF40', 'FF39', 'FF38', 'FF37', 'FF36', 'FF35', 'FF34', 'FF33', 'FF32', 'FF31',
            'FF30', 'FF29', 'FF28', 'FF27', 'FF26', 'FF25', 'FF24', 'FF23', 'FF22', 'FF21', 'FF20', 'FF19',
            'FF18', 'FF17', 'FF16', 'FF15', 'FF14', 'FF13', 'GG50', 'GG49', 'GG48', 'GG47', 'GG46', 'GG45',
            'GG44', 'GG43', 'GG42', 'GG41', 'GG40', 'GG39', 'GG38', 'GG37', 'GG36', 'GG35', 'GG34', 'GG33',
            'GG32', 'GG31', 'GG30', 'GG29', 'GG28', 'GG27', 'GG26', 'GG25', 'GG24', 'GG23', 'GG22', 'GG21',
            'GG20', 'GG19', 'GG18', 'GG17', 'GG16', 'GG15', 'GG14', 'HH50', 'HH49', 'HH48', 'HH47', 'HH46',
            'HH45', 'HH44', 'HH43', 'HH42', 'HH41', 'HH40', 'HH39', 'HH38', 'HH37', 'HH36', 'HH35', 'HH34',
            'HH33', 'HH32', 'HH31', 'HH30', 'HH29', 'HH28', 'HH27', 'HH26', 'HH25', 'HH24', 'HH23', 'HH22',
            'HH21', 'HH20', 'HH19', 'HH18', 'HH17', 'HH16', 'HH15', 'HH14', 'II51', 'II50', 'II49', 'II48',
            'II47', 'II46', 'II45', 'II44', 'II43', 'II42', 'II41', 'II40', 'II39', 'II38', 'II37', 'II36',
            'II35', 'II34', 'II33', 'II32', 'II31', 'II30', 'II29', 'II28', 'II27', 'II26', 'II25', 'II24',
            'II23', 'II22', 'II21', 'II20', 'II19', 'II18', 'II17', 'II16', 'II15', 'JJ51', 'JJ50', 'JJ49',
            'JJ48', 'JJ47', 'JJ46', 'JJ45', 'JJ44', 'JJ43', 'JJ42', 'JJ41', 'JJ40', 'JJ39', 'JJ38', 'JJ37',
            'JJ36', 'JJ35', 'JJ34', 'JJ33', 'JJ32', 'JJ31', 'JJ30', 'JJ29', 'JJ28', 'JJ27', 'JJ26', 'JJ25',
            'JJ24', 'JJ23', 'JJ22', 'JJ21', 'JJ20', 'JJ19', 'JJ18', 'JJ17', 'JJ16', 'JJ15', 'KK52', 'KK51',
            'KK50', 'KK49', 'KK48', 'KK47', 'KK46', 'KK45', 'KK44', 'KK43', 'KK42', 'KK41', 'KK40', 'KK39',
            'KK38', 'KK37', 'KK36', 'KK35', 'KK34', 'KK33', 'KK32', 'KK31', 'KK30', 'KK29', 'KK28', 'KK27',
            'KK26', 'KK25', 'KK24', 'KK23', 'KK22', 'KK21', 'KK20', 'KK19', 'KK18', 'KK17', 'KK16', 'LL52',
            'LL51', 'LL50', 'LL49', 'LL48', 'LL47', 'LL46', 'LL45', 'LL44', 'LL43', 'LL42', 'LL41', 'LL40',
            'LL39', 'LL38', 'LL37', 'LL36', 'LL35', 'LL34', 'LL33', 'LL32', 'LL31', 'LL30', 'LL29', 'LL28',
            'LL27', 'LL26', 'LL25', 'LL24', 'LL23', 'LL22', 'LL21', 'LL20', 'LL19', 'LL18', 'LL17', 'LL16',
            'MM53', 'MM52', 'MM51', 'MM50', 'MM49', 'MM48', 'MM47', 'MM46', 'MM45', 'MM44', 'MM43', 'MM42',
            'MM41', 'MM40', 'MM39', 'MM38', 'MM37', 'MM36', 'MM35', 'MM34', 'MM33', 'MM32', 'MM31', 'MM30',
            'MM29', 'MM28', 'MM27', 'MM26', 'MM25', 'MM24', 'MM23', 'MM22', 'MM21', 'MM20', 'MM19', 'MM18',
            'MM17', 'NN53', 'NN52', 'NN51', 'NN50', 'NN49', 'NN48', 'NN47', 'NN46', 'NN45', 'NN44', 'NN43',
            'NN42', 'NN41', 'NN40', 'NN39', 'NN38', 'NN37', 'NN36', 'NN35', 'NN34', 'NN33', 'NN32', 'NN31',
            'NN30', 'NN29', 'NN28', 'NN27', 'NN26', 'NN25', 'NN24', 'NN23', 'NN22', 'NN21', 'NN20', 'NN19',
            'NN18', 'NN17', 'OO54', 'OO53', 'OO52', 'OO51', 'OO50', 'OO49', 'OO48', 'OO47', 'OO46', 'OO45',
            'OO44', 'OO43', 'OO42', 'OO41', 'OO40', 'OO39', 'OO38', 'OO37', 'OO36', 'OO35', 'OO34', 'OO33',
            'OO32', 'OO31', 'OO30', 'OO29', 'OO28', 'OO27', 'OO26', 'OO25', 'OO24', 'OO23', 'OO22', 'OO21',
            'OO20', 'OO19', 'OO18', 'PP54', 'PP53', 'PP52', 'PP51', 'PP50', 'PP49', 'PP48', 'PP47', 'PP46',
            'PP45', 'PP44', 'PP43', 'PP42', 'PP41', 'PP40', 'PP39', 'PP38', 'PP37', 'PP36', 'PP35', 'PP34',
            'PP33', 'PP32', 'PP31', 'PP30', 'PP29', 'PP28', 'PP27', 'PP26', 'PP25', 'PP24', 'PP23', 'PP22',
            'PP21', 'PP20', 'PP19', 'PP18', 'QQ55', 'QQ54', 'QQ53', 'QQ52', 'QQ51', 'QQ50', 'QQ49', 'QQ48',
            'QQ47', 'QQ46', 'QQ45', 'QQ44', 'QQ43', 'QQ42', 'QQ41', 'QQ40', 'QQ39', 'QQ38', 'QQ37', 'QQ36',
            'QQ35', 'QQ34', 'QQ33', 'QQ32', 'QQ31', 'QQ30', 'QQ29', 'QQ28', 'QQ27', 'QQ26', 'QQ25', 'QQ24',
            'QQ23', 'QQ22', 'QQ21', 'QQ20', 'QQ19', 'RR55', 'RR54', 'RR53', 'RR52', 'RR51', 'RR50', 'RR49',
            'RR48', 'RR47', 'RR46', 'RR45', 'RR44', 'RR43', 'RR42', 'RR41', 'RR40', 'RR39', 'RR38', 'RR37',
            'RR36', 'RR35', 'RR34', 'RR33', 'RR32', 'RR31', 'RR30', 'RR29', 'RR28', 'RR27', 'RR26', 'RR25',
            'RR24', 'RR23', 'RR22', 'RR21', 'RR20', 'RR19', 'SS56', 'SS55', 'SS54', 'SS53', 'SS52', 'SS51',
            'SS50', 'SS49', 'SS48', 'SS47', 'SS46', 'SS45', 'SS44', 'SS43', 'SS42', 'SS41', 'SS40', 'SS39',
            'SS38', 'SS37', 'SS36', 'SS35', 'SS34', 'SS33', 'SS32', 'SS31', 'SS30', 'SS29', 'SS28', 'SS27',
            'SS26', 'SS25', 'SS24', 'SS23', 'SS22', 'SS21', 'SS20', 'TT56', 'TT55', 'TT54', 'TT53', 'TT52',
            'TT51', 'TT50', 'TT49', 'TT48', 'TT47', 'TT46', 'TT45', 'TT44', 'TT43', 'TT42', 'TT41', 'TT40',
            'TT39', 'TT38', 'TT37', 'TT36', 'TT35', 'TT34', 'TT33', 'TT32', 'TT31', 'TT30', 'TT29', 'TT28',
            'TT27', 'TT26', 'TT25', 'TT24', 'TT23', 'TT22', 'TT21', 'TT20', 'UU57', 'UU56', 'UU55', 'UU54',
            'UU53', 'UU52', 'UU51', 'UU50', 'UU49', 'UU48', 'UU47', 'UU46', 'UU45', 'UU44', 'UU43', 'UU42',
            'UU41', 'UU40', 'UU39', 'UU38', 'UU37', 'UU36', 'UU35', 'UU34', 'UU33', 'UU32', 'UU31', 'UU30',
            'UU29', 'UU28', 'UU27', 'UU26', 'UU25', 'UU24', 'UU23', 'UU22', 'UU21', 'VV57', 'VV56', 'VV55',
            'VV54', 'VV53', 'VV52', 'VV51', 'VV50', 'VV49', 'VV48', 'VV47', 'VV46', 'VV45', 'VV44', 'VV43',
            'VV42', 'VV41', 'VV40', 'VV39', 'VV38', 'VV37', 'VV36', 'VV35', 'VV34', 'VV33', 'VV32', 'VV31',
            'VV30', 'VV29', 'VV28', 'VV27', 'VV26', 'VV25', 'VV24', 'VV23', 'VV22', 'VV21', 'WW58', 'WW57',
            'WW56', 'WW55', 'WW54', 'WW53', 'WW52', 'WW51', 'WW50', 'WW49', 'WW48', 'WW47', 'WW46', 'WW45',
            'WW44', 'WW43', 'WW42', 'WW41', 'WW40', 'WW39', 'WW38', 'WW37', 'WW36', 'WW35', 'WW34', 'WW33',
            'WW32', 'WW31', 'WW30', 'WW29', 'WW28', 'WW27', 'WW26', 'WW25', 'WW24', 'WW23', 'WW22',
        ), fields=(THE_SECTOR_LINKS, THE_SECTOR_ATTRIBUTES, THE_SECTOR_TERRAIN, THE_SECTOR_TITLE, THE_SECTOR_HOME, THE_SECTOR_WORTH, THE_SECTOR_SUPPLIES, THE_SECTOR_RIVER, THE_SECTOR_STRAIT, THE_SECTOR_ROAD, THE_SECTOR_BARRIER, THE_SECTOR_HOLDER, THE_SECTOR_MAP), roles={'colour': sector_colour_shown, 'text': sector_text_shown, 'impassable': sector_impassable_shown, 'goal': sector_goal_shown}),
        'link': Kind('link', 'links', None, (), fields=(THE_LINK_FROM, THE_LINK_TO, THE_LINK_ONE_WAY)),
        'map': Kind('map', 'maps', None, (Instance('western_europe', Place(FILE_5, 5, 5)),), fields=(THE_MAP_SECTORS,)),
        'corner': Kind('corner', 'corners', None, (), fields=(THE_CORNER_SQUARES,)),
        'attribute': Kind('attribute', '', None, (), is_enum=True),
        'phase': Kind('phase', '', None, (
            Instance('movement', Place(FILE_4, 140, 11)), Instance('combat', Place(FILE_4, 141, 11)),
            Instance('set_up', Place(FILE_2, 40, 9)),
        ), is_enum=True),
        'terrain': Kind('terrain', 'terrains', Place(FILE_4, 15, 6), (
            Instance('clear', Place(FILE_4, 29, 5)), Instance('sea', Place(FILE_4, 30, 5)),
            Instance('city', Place(FILE, 45, 5)), Instance('fortified_zone', Place(FILE, 46, 5)),
            Instance('mountain', Place(FILE, 47, 5)), Instance('fortress', Place(FILE, 48, 5)),
            Instance('out_of_play', Place(FILE, 49, 5)),
        ), fields=(THE_TERRAIN_COST, THE_TERRAIN_PROHIBITED, THE_TERRAIN_STOPS, THE_TERRAIN_MULTIPLIER, THE_TERRAIN_SHIFT, THE_TERRAIN_DRM, THE_TERRAIN_BLOCKS_ZONES, THE_TERRAIN_BLOCKS_SUPPLY, THE_TERRAIN_COLOUR)),
        'hexside': Kind('hexside', 'hexsides', Place(FILE_4, 32, 6), (Instance('river', Place(FILE_4, 39, 11)), Instance('strait', Place(FILE_4, 39, 18))), fields=(THE_HEXSIDE_COST, THE_HEXSIDE_MULTIPLIER, THE_HEXSIDE_SHIFT, THE_HEXSIDE_DRM, THE_HEXSIDE_BLOCKS_ZONES)),
        'unit_type': Kind('unit_type', 'unit_types', Place(FILE_4, 61, 6), (
            Instance('infantry', Place(FILE_4, 67, 5)), Instance('armour', Place(FILE_4, 68, 5)),
            Instance('cavalry', Place(FILE_4, 69, 5)), Instance('artillery', Place(FILE_4, 70, 5)),
            Instance('airborne', Place(FILE_4, 71, 5)), Instance('marines', Place(FILE_4, 72, 5)),
            Instance('mountain_troops', Place(FILE_4, 73, 5)), Instance('headquarters', Place(FILE_4, 74, 5)),
        ), fields=(THE_UNIT_TYPE_SYMBOL, THE_UNIT_TYPE_LANDINGS_A_TURN)),
        'unit': Kind('unit', 'units', Place(FILE_4, 78, 6), (
            Instance('allied_infantry_1', Place(FILE, 119, 5)),
            Instance('allied_infantry_2', Place(FILE, 119, 5)),
            Instance('allied_infantry_3', Place(FILE, 119, 5)),
            Instance('allied_infantry_4', Place(FILE, 119, 5)),
            Instance('allied_infantry_5', Place(FILE, 119, 5)),
            Instance('allied_infantry_6', Place(FILE, 119, 5)),
            Instance('allied_infantry_7', Place(FILE, 119, 5)),
            Instance('allied_infantry_8', Place(FILE, 119, 5)),
            Instance('allied_infantry_9', Place(FILE, 119, 5)),
            Instance('allied_infantry_10', Place(FILE, 119, 5)),
            Instance('allied_infantry_11', Place(FILE, 119, 5)),
            Instance('allied_armour_1', Place(FILE, 120, 5)), Instance('allied_armour_2', Place(FILE, 120, 5)),
            Instance('allied_armour_3', Place(FILE, 120, 5)), Instance('allied_armour_4', Place(FILE, 120, 5)),
            Instance('allied_armour_5', Place(FILE, 120, 5)), Instance('allied_hq_1', Place(FILE, 121, 5)),
            Instance('allied_hq_2', Place(FILE, 121, 5)), Instance('allied_hq_3', Place(FILE, 121, 5)),
            Instance('allied_hq_4', Place(FILE, 121, 5)), Instance('paratroops_1', Place(FILE, 127, 5)),
            Instance('paratroops_2', Place(FILE, 127, 5)), Instance('paratroops_3', Place(FILE, 127, 5)),
            Instance('july_infantry_1', Place(FILE, 128, 5)), Instance('july_infantry_2', Place(FILE, 128, 5)),
            Instance('july_infantry_3', Place(FILE, 128, 5)), Instance('july_infantry_4', Place(FILE, 128, 5)),
            Instance('july_infantry_5', Place(FILE, 128, 5)), Instance('july_infantry_6', Place(FILE, 128, 5)),
            Instance('july_armour_1', Place(FILE, 129, 5)), Instance('july_armour_2', Place(FILE, 129, 5)),
            Instance('july_armour_3', Place(FILE, 129, 5)), Instance('july_hq', Place(FILE, 130, 5)),
            Instance('august_infantry_1', Place(FILE, 131, 5)),
            Instance('august_infantry_2', Place(FILE, 131, 5)),
            Instance('august_infantry_3', Place(FILE, 131, 5)),
            Instance('august_infantry_4', Place(FILE, 131, 5)),
            Instance('august_infantry_5', Place(FILE, 131, 5)),
            Instance('august_infantry_6', Place(FILE, 131, 5)),
            Instance('august_infantry_7', Place(FILE, 131, 5)),
            Instance('august_infantry_8', Place(FILE, 131, 5)), Instance('august_armour_1', Place(FILE, 132, 5)),
            Instance('august_armour_2', Place(FILE, 132, 5)), Instance('august_armour_3', Place(FILE, 132, 5)),
            Instance('august_hq', Place(FILE, 133, 5)), Instance('september_infantry_1', Place(FILE, 134, 5)),
            Instance('september_infantry_2', Place(FILE, 134, 5)),
            Instance('september_infantry_3', Place(FILE, 134, 5)),
            Instance('september_infantry_4', Place(FILE, 134, 5)),
            Instance('september_infantry_5', Place(FILE, 134, 5)),
            Instance('september_infantry_6', Place(FILE, 134, 5)),
            Instance('september_armour_1', Place(FILE, 135, 5)),
            Instance('september_armour_2', Place(FILE, 135, 5)),
            Instance('november_infantry_1', Place(FILE, 136, 5)),
            Instance('november_infantry_2', Place(FILE, 136, 5)),
            Instance('november_infantry_3', Place(FILE, 136, 5)),
            Instance('november_infantry_4', Place(FILE, 136, 5)),
            Instance('november_infantry_5', Place(FILE, 136, 5)),
            Instance('november_infantry_6', Place(FILE, 136, 5)),
            Instance('november_infantry_7', Place(FILE, 136, 5)),
            Instance('november_infantry_8', Place(FILE, 136, 5)),
            Instance('november_armour_1', Place(FILE, 137, 5)),
            Instance('november_armour_2', Place(FILE, 137, 5)),
            Instance('reserve_grenadier_1', Place(FILE, 143, 5)),
            Instance('reserve_grenadier_2', Place(FILE, 143, 5)),
            Instance('reserve_grenadier_3', Place(FILE, 143, 5)),
            Instance('reserve_panzer', Place(FILE, 144, 5)), Instance('reserve_ss_1', Place(FILE, 145, 5)),
            Instance('reserve_ss_2', Place(FILE, 145, 5)), Instance('lost_static_1', Place(FILE, 146, 5)),
            Instance('lost_static_2', Place(FILE, 146, 5)), Instance('lost_static_3', Place(FILE, 146, 5)),
            Instance('lost_static_4', Place(FILE, 146, 5)), Instance('lost_infantry_1', Place(FILE, 147, 5)),
            Instance('lost_infantry_2', Place(FILE, 147, 5)), Instance('dutch_static_1', Place(FILE_2, 17, 5)),
            Instance('dutch_static_2', Place(FILE_2, 17, 5)), Instance('dutch_static_3', Place(FILE_2, 17, 5)),
            Instance('dutch_static_4', Place(FILE_2, 17, 5)), Instance('dutch_static_5', Place(FILE_2, 17, 5)),
            Instance('dutch_static_6', Place(FILE_2, 17, 5)), Instance('dutch_static_7', Place(FILE_2, 17, 5)),
            Instance('channel_static_1', Place(FILE_2, 18, 5)),
            Instance('channel_static_2', Place(FILE_2, 18, 5)),
            Instance('channel_static_3', Place(FILE_2, 18, 5)),
            Instance('channel_static_4', Place(FILE_2, 18, 5)),
            Instance('channel_static_5', Place(FILE_2, 18, 5)),
            Instance('channel_static_6', Place(FILE_2, 18, 5)),
            Instance('channel_static_7', Place(FILE_2, 18, 5)),
            Instance('channel_static_8', Place(FILE_2, 18, 5)),
            Instance('channel_static_9', Place(FILE_2, 18, 5)),
            Instance('normandy_static_1', Place(FILE_2, 19, 5)),
            Instance('normandy_static_2', Place(FILE_2, 19, 5)),
            Instance('normandy_static_3', Place(FILE_2, 19, 5)),
            Instance('normandy_static_4', Place(FILE_2, 19, 5)),
            Instance('atlantic_static_1', Place(FILE_2, 20, 5)),
            Instance('atlantic_static_2', Place(FILE_2, 20, 5)),
            Instance('atlantic_static_3', Place(FILE_2, 20, 5)),
            Instance('atlantic_static_4', Place(FILE_2, 20, 5)),
            Instance('atlantic_static_5', Place(FILE_2, 20, 5)),
            Instance('atlantic_static_6', Place(FILE_2, 20, 5)),
            Instance('southern_static_1', Place(FILE_2, 21, 5)),
            Instance('southern_static_2', Place(FILE_2, 21, 5)),
            Instance('southern_static_3', Place(FILE_2, 21, 5)),
            Instance('southern_static_4', Place(FILE_2, 21, 5)),
            Instance('southern_static_5', Place(FILE_2, 21, 5)), Instance('german_hq_1', Place(FILE_2, 22, 5)),
            Instance('german_hq_2', Place(FILE_2, 22, 5)), Instance('german_hq_3', Place(FILE_2, 22, 5)),
            Instance('german_hq_4', Place(FILE_2, 22, 5)), Instance('german_hq_5', Place(FILE_2, 22, 5)),
            Instance('german_hq_6', Place(FILE_2, 22, 5)), Instance('german_hq_7', Place(FILE_2, 22, 5)),
            Instance('german_hq_8', Place(FILE_2, 22, 5)), Instance('light_infantry_1', Place(FILE_2, 23, 5)),
            Instance('light_infantry_2', Place(FILE_2, 23, 5)),
            Instance('light_infantry_3', Place(FILE_2, 23, 5)),
            Instance('light_infantry_4', Place(FILE_2, 23, 5)),
            Instance('light_infantry_5', Place(FILE_2, 23, 5)),
            Instance('light_infantry_6', Place(FILE_2, 23, 5)),
            Instance('line_infantry_1', Place(FILE_2, 24, 5)), Instance('line_infantry_2', Place(FILE_2, 24, 5)),
            Instance('line_infantry_3', Place(FILE_2, 24, 5)), Instance('line_infantry_4', Place(FILE_2, 24, 5)),
            Instance('line_infantry_5', Place(FILE_2, 24, 5)), Instance('light_panzer_1', Place(FILE_2, 25, 5)),
            Instance('light_panzer_2', Place(FILE_2, 25, 5)), Instance('light_panzer_3', Place(FILE_2, 25, 5)),
            Instance('light_panzer_4', Place(FILE_2, 25, 5)), Instance('heavy_panzer_1', Place(FILE_2, 26, 5)),
            Instance('heavy_panzer_2', Place(FILE_2, 26, 5)), Instance('ss_panzer_1', Place(FILE_2, 27, 5)),
            Instance('ss_panzer_2', Place(FILE_2, 27, 5)), Instance('ss_panzer_3', Place(FILE_2, 27, 5)),
            Instance('panzer_1', Place(FILE_2, 28, 5)), Instance('panzer_2', Place(FILE_2, 28, 5)),
            Instance('parachute_cadre', Place(FILE_2, 29, 5)), Instance('light_parachute', Place(FILE_2, 30, 5)),
            Instance('heavy_parachute', Place(FILE_2, 31, 5)),
        ), fields=(THE_UNIT_OWNER, THE_UNIT_TYPE, THE_UNIT_ATTACK, THE_UNIT_DEFENSE, THE_UNIT_MOVEMENT, THE_UNIT_SIZE, THE_UNIT_STEPS, THE_UNIT_ARRIVES, THE_UNIT_ENTRY, THE_UNIT_IF_FULL, THE_UNIT_IF_HELD, THE_UNIT_AT, THE_UNIT_STEPS_LOST, THE_UNIT_ELIMINATED, THE_UNIT_REMOVED, THE_UNIT_MOVED, THE_UNIT_FOUGHT, THE_UNIT_TURNS_CUT_OFF, THE_UNIT_AVAILABLE, THE_UNIT_HOLDS_FORTRESS), roles={'position': unit_position_shown, 'side': unit_side_shown, 'symbol': unit_symbol_shown, 'text': unit_text_shown}, position=THE_UNIT_AT),
        'result': Kind('result', 'results', Place(FILE_3, 23, 6), (
            Instance('AE', Place(FILE_3, 35, 5)), Instance('AL', Place(FILE_3, 36, 5)),
            Instance('AR', Place(FILE_3, 37, 5)), Instance('NE', Place(FILE_3, 38, 5)),
            Instance('EX', Place(FILE_3, 39, 5)), Instance('DR', Place(FILE_3, 40, 5)),
            Instance('DL', Place(FILE_3, 41, 5)), Instance('DE', Place(FILE_3, 42, 5)),
            Instance('AB2', Place(FILE, 59, 5)), Instance('DB2', Place(FILE, 60, 5)),
        ), fields=(THE_RESULT_ATTACKER_ELIMINATED, THE_RESULT_ATTACKER_STEPS, THE_RESULT_ATTACKER_RETREAT, THE_RESULT_EXCHANGE, THE_RESULT_DEFENDER_RETREAT, THE_RESULT_DEFENDER_STEPS, THE_RESULT_DEFENDER_ELIMINATED)),
        'zone_rule': Kind('zone_rule', '', Place(FILE_4, 5, 6), (
            Instance('ignored', Place(FILE_4, 5, 17)), Instance('fluid', Place(FILE_4, 5, 26)),
            Instance('rigid', Place(FILE_4, 5, 33)), Instance('locking', Place(FILE_4, 5, 40)),
        ), is_enum=True),
        'fallback': Kind('fallback', '', Place(FILE_4, 76, 6), (
            Instance('waits', Place(FILE_4, 76, 16)), Instance('diverts', Place(FILE_4, 76, 23)),
            Instance('is_lost', Place(FILE_4, 76, 32)),
        ), is_enum=True),
        'invasion_area': Kind('invasion_area', '', Place(FILE_2, 106, 14), (Instance('northern', Place(FILE_2, 106, 29)), Instance('southern', Place(FILE_2, 106, 39))), is_enum=True),
    },
    variables=(
        THE_SECTOR_LINKS,
        THE_LINK_FROM,
        THE_LINK_TO,
        THE_LINK_ONE_WAY,
        THE_MAP_SECTORS,
        THE_CORNER_SQUARES,
        THE_SECTOR_ATTRIBUTES,
        THE_TERRAIN_COST,
        THE_TERRAIN_PROHIBITED,
        THE_TERRAIN_STOPS,
        THE_TERRAIN_MULTIPLIER,
        THE_TERRAIN_SHIFT,
        THE_TERRAIN_DRM,
        THE_TERRAIN_BLOCKS_ZONES,
        THE_TERRAIN_BLOCKS_SUPPLY,
        THE_TERRAIN_COLOUR,
        THE_HEXSIDE_COST,
        THE_HEXSIDE_MULTIPLIER,
        THE_HEXSIDE_SHIFT,
        THE_HEXSIDE_DRM,
        THE_HEXSIDE_BLOCKS_ZONES,
        THE_UNIT_TYPE_SYMBOL,
        THE_UNIT_OWNER,
        THE_UNIT_TYPE,
        THE_UNIT_ATTACK,
        THE_UNIT_DEFENSE,
        THE_UNIT_MOVEMENT,
        THE_UNIT_SIZE,
        THE_UNIT_STEPS,
        THE_UNIT_ARRIVES,
        THE_UNIT_ENTRY,
        THE_UNIT_IF_FULL,
        THE_UNIT_IF_HELD,
        THE_UNIT_AT,
        THE_UNIT_STEPS_LOST,
        THE_UNIT_ELIMINATED,
        THE_UNIT_REMOVED,
        THE_UNIT_MOVED,
        THE_UNIT_FOUGHT,
        THE_UNIT_TURNS_CUT_OFF,
        THE_RESULT_ATTACKER_ELIMINATED,
        THE_RESULT_ATTACKER_STEPS,
        THE_RESULT_ATTACKER_RETREAT,
        THE_RESULT_EXCHANGE,
        THE_RESULT_DEFENDER_RETREAT,
        THE_RESULT_DEFENDER_STEPS,
        THE_RESULT_DEFENDER_ELIMINATED,
        THE_SECTOR_TERRAIN,
        THE_SECTOR_TITLE,
        THE_SECTOR_HOME,
        THE_SECTOR_WORTH,
        THE_SECTOR_SUPPLIES,
        THE_SECTOR_RIVER,
        THE_SECTOR_STRAIT,
        THE_SECTOR_ROAD,
        THE_SECTOR_BARRIER,
        THE_SECTOR_HOLDER,
        THE_UNIT_TYPE_LANDINGS_A_TURN,
        THE_UNIT_AVAILABLE,
        THE_UNIT_HOLDS_FORTRESS,
        THE_SECTOR_MAP,
        THE_ZONES,
        THE_STACKING_LIMIT,
        THE_FACTORS_LOST,
        THE_SUPPLY_MATTERS,
        THE_SUPPLY_RANGE,
        THE_CUT_OFF_HALVES,
        THE_CUT_OFF_LIMIT,
        THE_MAY_LEAVE_SUPPLY,
        THE_REPLACEMENT_POINTS,
        THE_COMPULSORY_COMBAT,
        THE_EXCHANGE_KILLS_WEAKER,
        THE_WINNER_STEERS_RETREATS,
        THE_RETREAT_THROUGH_ZONES,
        THE_ADVANCE_AFTER_COMBAT,
        THE_ANZIO_TABLES,
        THE_BRITTANY_OPEN_STATUS,
        THE_BRITTANY_OPEN_TURNS,
        THE_ATTACKED_THIS_TURN,
        THE_AIR_STRIKES_LEFT,
        THE_SOUTH_INVADED,
        THE_LANDED,
        THE_DROP_TURNS_LEFT,
        THE_DROPPING,
        THE_WITHDRAWN_THIS_TURN,
    ),
    slot_count=1304,
    cache_count=69,
    set_up=set_up,
    turns=turns,
    play=play,
    random_play=None,
    ending=None,
    scorecard=scorecard,
    attributes=(),
    applications=(),
    named_rules=(),
    escalations=(
        Escalation('brittany_open', 'The Allies must deal with the fortresses once no other German unit bars the way.', Place(FILE_2, 72, 12), THE_BRITTANY_OPEN_STATUS),
    ),
    dice=(),
    tables=(
        COMBAT,
        UNIT_ELIMINATION,
        FIRST_TURN_SURPRISE,
    ),
    values=(
        Value('hexside_between', '', Place(FILE_4, 53, 15), (Parameter('a', 'sector'), Parameter('b', 'sector')), 'hexside?', hexside_between),
        Value('adjoining', '', Place(FILE_4, 57, 7), (Parameter('h', 'sector'),), 'set of sector', adjoining),
        Value('reduced', '', Place(FILE_4, 103, 15), (Parameter('u', 'unit'), Parameter('factor', 'int')), 'int', reduced),
        Value('defense_strength', '', Place(FILE_4, 104, 7), (Parameter('u', 'unit'),), 'int', defense_strength),
        Value('enemy', '', Place(FILE_4, 106, 7), (Parameter('s', 'side'),), 'side', enemy),
        Value('army', '', Place(FILE_4, 107, 7), (Parameter('s', 'side'),), 'set of unit', army),
        Value('stack', '', Place(FILE_4, 108, 7), (Parameter('h', 'sector'),), 'set of unit', stack),
        Value('positions', '', Place(FILE_4, 109, 7), (Parameter('s', 'side'),), 'set of sector', positions),
        Value('hostile', '', Place(FILE_4, 110, 7), (Parameter('h', 'sector'), Parameter('s', 'side')), 'bool', hostile),
        Value('waiting', '', Place(FILE_4, 111, 7), (Parameter('u', 'unit'),), 'bool', waiting),
        Value('dead_pile', '', Place(FILE_4, 112, 7), (Parameter('s', 'side'),), 'set of unit', dead_pile),
        Value('stack_limit', '', Place(FILE_4, 148, 7), (Parameter('s', 'side'), Parameter('h', 'sector')), 'int', stack_limit, tells=True),
        Value('stack_size', '', Place(FILE_4, 149, 15), (Parameter('h', 'sector'),), 'int', stack_size),
        Value('has_room', '', Place(FILE_4, 150, 7), (Parameter('u', 'unit'), Parameter('h', 'sector')), 'bool', has_room, tells=True),
        Value('may_stand', '', Place(FILE_4, 151, 7), (Parameter('u', 'unit'), Parameter('h', 'sector')), 'bool', may_stand, tells=True),
        Value('controls', 'A hex belongs to the last side that stood in it, and until then to its home side.', Place(FILE_4, 153, 7), (Parameter('s', 'side'), Parameter('h', 'sector')), 'bool', controls),
        Value('has_zone', '', Place(FILE_4, 162, 7), (Parameter('u', 'unit'),), 'bool', has_zone),
        Value('zone_from', '', Place(FILE_4, 164, 7), (Parameter('h', 'sector'),), 'set of sector', zone_from),
        Value('enemy_zone', '', Place(FILE_4, 168, 7), (Parameter('s', 'side'),), 'set of sector', enemy_zone),
        Value('zone_barred', '', Place(FILE_4, 170, 15), (Parameter('edge', 'hexside?'),), 'bool', zone_barred),
        Value('zone_holders', '', Place(FILE_4, 171, 15), (Parameter('s', 'side'),), 'set of sector', zone_holders),
        Value('zone_around', '', Place(FILE_4, 172, 15), (Parameter('held', 'set of sector'),), 'set of sector', zone_around),
        Value('place_name', '', Place(FILE_4, 177, 7), (Parameter('h', 'sector'),), 'text', place_name),
        Value('road_cost', 'The cost of a step along a road, whatever the terrain.', Place(FILE_, 6, 9), (), 'int', road_cost),
        Value('allowance', '', Place(FILE_, 31, 7), (Parameter('u', 'unit'),), 'int', allowance),
        Value('entry_cost', '', Place(FILE_, 32, 7), (Parameter('type', 'unit_type'), Parameter('h', 'sector')), 'int', entry_cost),
        Value('step_cost', '', Place(FILE_, 34, 7), (Parameter('type', 'unit_type'), Parameter('a', 'sector'), Parameter('b', 'sector')), 'int?', step_cost),
        Value('reach', '', Place(FILE_, 41, 7), (Parameter('u', 'unit'), Parameter('budget', 'int')), 'set of sector', reach),
        Value('routes', '', Place(FILE_, 44, 15), (Parameter('start', 'sector?'), Parameter('type', 'unit_type'), Parameter('budget', 'int'), Parameter('held', 'set of sector'), Parameter('zone', 'set of sector')), 'set of sector', routes),
        Value('can_move', 'Only your own units on the map move, once a turn.', Place(FILE_, 53, 7), (Parameter('u', 'unit'),), 'bool', can_move),
        Value('destinations', 'A unit moves as far as its movement points allow, and stops in an enemy zone of control.', Place(FILE_, 56, 15), (Parameter('u', 'unit'),), 'set of sector', destinations),
        Value('supply_sources', '', Place(FILE_, 68, 7), (Parameter('s', 'side'),), 'set of sector', supply_sources, tells=True),
        Value('supply_blocks', '', Place(FILE_, 69, 7), (Parameter('s', 'side'),), 'set of sector', supply_blocks),
        Value('supply_area', '', Place(FILE_, 70, 7), (Parameter('s', 'side'),), 'set of sector', supply_area),
        Value('supplied', '', Place(FILE_, 71, 7), (Parameter('s', 'side'), Parameter('h', 'sector')), 'bool', supplied, tells=True),
        Value('in_supply', '', Place(FILE_, 72, 7), (Parameter('u', 'unit'),), 'bool', in_supply, tells=True),
        Value('depots', '', Place(FILE_, 74, 15), (Parameter('s', 'side'),), 'set of sector', depots),
        Value('traced', 'A supply line may end in an enemy zone, but not pass through one.', Place(FILE_, 76, 15), (Parameter('sources', 'set of sector'), Parameter('blocks', 'set of sector'), Parameter('zone', 'set of sector')), 'set of sector', traced),
        Value('halved_if_cut_off', '', Place(FILE_, 81, 15), (Parameter('u', 'unit'), Parameter('n', 'int')), 'int', halved_if_cut_off),
        Value('due', '', Place(FILE_, 94, 15), (Parameter('u', 'unit'),), 'bool', due),
        Value('diversions', '', Place(FILE_, 96, 15), (Parameter('u', 'unit'),), 'set of sector', diversions),
        Value('replacements', '', Place(FILE_, 114, 7), (Parameter('s', 'side'),), 'int', replacements, tells=True),
        Value('replacement_cost', '', Place(FILE_, 115, 7), (Parameter('u', 'unit'),), 'int', replacement_cost, tells=True),
        Value('replacement_hexes', '', Place(FILE_, 116, 7), (Parameter('s', 'side'),), 'set of sector', replacement_hexes, tells=True),
        Value('step_price', '', Place(FILE_, 117, 15), (Parameter('u', 'unit'),), 'int', step_price, tells=True),
        Value('attack_strength', '', Place(FILE_3, 60, 7), (Parameter('u', 'unit'),), 'int', attack_strength),
        Value('crossing', 'A river or strait helps the defender only if every attacker is across one.', Place(FILE_3, 62, 15), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'set of hexside', crossing),
        Value('hexside_multiplier', '', Place(FILE_3, 69, 15), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', hexside_multiplier),
        Value('hexside_shift', '', Place(FILE_3, 70, 15), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', hexside_shift),
        Value('hexside_drm', '', Place(FILE_3, 71, 15), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', hexside_drm),
        Value('defense_multiplier', '', Place(FILE_3, 73, 7), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', defense_multiplier, tells=True),
        Value('column_shift', '', Place(FILE_3, 74, 7), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', column_shift, tells=True),
        Value('die_modifier', '', Place(FILE_3, 75, 7), (Parameter('force', 'set of unit'), Parameter('h', 'sector')), 'int', die_modifier, tells=True),
        Value('total_attack', '', Place(FILE_3, 86, 15), (Parameter('force', 'set of unit'),), 'int', total_attack),
        Value('total_defense', '', Place(FILE_3, 88, 15), (Parameter('force', 'set of unit'), Parameter('field', 'set of sector')), 'int', total_defense, tells=True),
        Value('factors', '', Place(FILE_3, 91, 15), (Parameter('u', 'unit'), Parameter('force', 'set of unit')), 'int', factors, tells=True),
        Value('can_attack', '', Place(FILE_3, 96, 7), (Parameter('u', 'unit'),), 'bool', can_attack),
        Value('attackers_of', '', Place(FILE_3, 97, 15), (Parameter('h', 'sector'),), 'set of unit', attackers_of),
        Value('targets', 'A target is an enemy hex, not yet attacked, next to a unit that has not fought.', Place(FILE_3, 99, 7), (), 'set of sector', targets),
        Value('must_face', 'The enemy hexes that oblige this unit to attack.', Place(FILE_3, 104, 15), (Parameter('u', 'unit'),), 'set of sector', must_face),
        Value('engaged_with', '', Place(FILE_3, 109, 15), (Parameter('h', 'sector'),), 'set of unit', engaged_with),
        Value('bound_to', '', Place(FILE_3, 110, 15), (Parameter('h', 'sector'),), 'set of unit', bound_to),
        Value('survivors', '', Place(FILE_3, 163, 15), (Parameter('group', 'set of unit'),), 'set of unit', survivors),
        Value('refuges', 'A retreat ends the full distance away, and avoids the enemy and their zones.', Place(FILE_3, 190, 7), (Parameter('u', 'unit'), Parameter('hexes', 'int')), 'set of sector', refuges, tells=True),
        Value('may_advance', '', Place(FILE_3, 206, 7), (Parameter('u', 'unit'), Parameter('h', 'sector')), 'bool', may_advance, tells=True),
        Value('combat_rolls', '', Place(FILE_6, 7, 7), (), 'set of int', combat_rolls),
        Value('merit', '', Place(FILE_6, 9, 7), (Parameter('u', 'unit'),), 'int', merit, tells=True),
        Value('prize', '', Place(FILE_6, 10, 7), (Parameter('h', 'sector'),), 'int', prize, tells=True),
        Value('standing', '', Place(FILE_6, 11, 7), (Parameter('s', 'side'),), 'int', standing, tells=True),
        Value('advantage', '', Place(FILE_6, 17, 7), (Parameter('s', 'side'),), 'int', advantage, tells=True),
        Value('material', '', Place(FILE_6, 20, 15), (Parameter('s', 'side'),), 'int', material, tells=True),
        Value('progress', '', Place(FILE_6, 23, 15), (Parameter('s', 'side'),), 'int', progress),
        Value('is_threatened', '', Place(FILE_6, 30, 15), (Parameter('h', 'sector?'), Parameter('s', 'side')), 'bool', is_threatened),
        Value('nearness', '', Place(FILE_6, 33, 15), (Parameter('h', 'sector?'), Parameter('aims', 'set of sector')), 'int', nearness),
        Value('exposure', '', Place(FILE_6, 36, 15), (Parameter('s', 'side'),), 'int', exposure, tells=True),
        Value('prospects', 'What the battles to come are likely to bring. Once combat begins, only those that must be fought count.', Place(FILE_6, 42, 15), (), 'int', prospects, tells=True),
        Value('prospect', 'Units that could still join an attack count for part of its worth, or none would be the first to step up.', Place(FILE_6, 47, 15), (Parameter('h', 'sector'),), 'int', prospect, tells=True),
        Value('spare_room', '', Place(FILE_6, 62, 15), (Parameter('h', 'sector'),), 'int', spare_room, tells=True),
        Value('help_for', '', Place(FILE_6, 64, 15), (Parameter('h', 'sector'),), 'int', help_for, tells=True),
        Value('approaches', '', Place(FILE_6, 72, 15), (Parameter('posts', 'set of sector'), Parameter('held', 'set of sector'), Parameter('zone', 'set of sector')), 'set of sector', approaches),
        Value('battle_worth', '', Place(FILE_6, 75, 15), (Parameter('force', 'set of unit'), Parameter('h', 'sector'), Parameter('attack', 'int'), Parameter('defense', 'int')), 'int', battle_worth, tells=True),
        Value('hurt_done', '', Place(FILE_6, 86, 15), (Parameter('attack', 'int'), Parameter('defense', 'int'), Parameter('columns', 'int'), Parameter('modifier', 'int'), Parameter('is_trapped', 'bool')), 'int', hurt_done),
        Value('hurt_taken', '', Place(FILE_6, 90, 15), (Parameter('attack', 'int'), Parameter('defense', 'int'), Parameter('columns', 'int'), Parameter('modifier', 'int')), 'int', hurt_taken),
        Value('defender_hurt', '', Place(FILE_6, 94, 15), (Parameter('r', 'result'), Parameter('attack', 'int'), Parameter('defense', 'int'), Parameter('is_trapped', 'bool')), 'int', defender_hurt),
        Value('attacker_hurt', '', Place(FILE_6, 99, 15), (Parameter('r', 'result'), Parameter('attack', 'int'), Parameter('defense', 'int')), 'int', attacker_hurt),
        Value('german_stacking', '', Place(FILE, 19, 9), (), 'int', german_stacking),
        Value('german_replacements_begin', '', Place(FILE, 20, 9), (), 'int', german_replacements_begin),
        Value('german_replacement_rate', '', Place(FILE, 21, 9), (), 'int', german_replacement_rate),
        Value('allied_replacements_begin', '', Place(FILE, 22, 9), (), 'int', allied_replacements_begin),
        Value('allied_replacement_rate', '', Place(FILE, 23, 9), (), 'int', allied_replacement_rate),
        Value('second_invasion_begins', '', Place(FILE, 24, 9), (), 'int', second_invasion_begins),
        Value('drop_range', '', Place(FILE, 25, 9), (), 'int', drop_range),
        Value('air_strike_odds', '', Place(FILE, 26, 9), (), 'int', air_strike_odds),
        Value('march_to_brittany', '', Place(FILE, 27, 9), (), 'int', march_to_brittany),
        Value('turns_to_reach_fortresses', '', Place(FILE, 28, 9), (), 'int', turns_to_reach_fortresses),
        Value('first_wave', '', Place(FILE_2, 37, 15), (), 'set of unit', first_wave),
        Value('is_static', '', Place(FILE_2, 49, 15), (Parameter('u', 'unit'),), 'bool', is_static),
        Value('way_into_brittany', '', Place(FILE_2, 66, 15), (), 'bool', way_into_brittany),
        Value('surrounded', '', Place(FILE_2, 82, 15), (Parameter('h', 'sector'),), 'bool', surrounded),
        Value('besieged', '', Place(FILE_2, 86, 15), (), 'set of sector', besieged),
        Value('fortress_rule_broken', '', Place(FILE_2, 88, 15), (), 'bool', fortress_rule_broken),
        Value('landing_places', '', Place(FILE_2, 111, 15), (), 'set of sector', landing_places),
        Value('area_of', '', Place(FILE_2, 112, 15), (Parameter('h', 'sector'),), 'invasion_area', area_of),
        Value('ready_to_land', '', Place(FILE_2, 114, 15), (), 'set of unit', ready_to_land),
        Value('anyone_has_moved', '', Place(FILE_2, 148, 7), (), 'bool', anyone_has_moved),
        Value('drop_zones', '', Place(FILE_2, 157, 15), (), 'set of sector', drop_zones),
        Value('headquarters_in_supply', '', Place(FILE_2, 180, 15), (), 'int', headquarters_in_supply),
        Value('may_surprise', '', Place(FILE_2, 184, 7), (Parameter('s', 'side'),), 'bool', may_surprise),
        Value('held_in_supply', '', Place(FILE_2, 198, 7), (Parameter('h', 'sector'),), 'bool', held_in_supply, tells=True),
        Value('goals', '', Place(FILE_2, 209, 16), (Parameter('s', 'side'),), 'set of sector', goals),
        Value('siege_posts', '', Place(FILE_2, 219, 7), (), 'set of sector', siege_posts, tells=True),
        Value('besiegers', '', Place(FILE_2, 224, 15), (), 'set of sector', besiegers),
        Value('siege_gap', '', Place(FILE_2, 227, 15), (Parameter('posts', 'set of sector'), Parameter('held', 'set of sector')), 'int', siege_gap),
        Value('chance_to_drop', '', Place(FILE_2, 236, 15), (), 'int', chance_to_drop),
        Value('headquarters_stranded', 'While setting up, the HQs need room behind the front.', Place(FILE_2, 240, 15), (), 'int', headquarters_stranded),
        Value('grip_on', 'Each step is worth more than a unit that it may cost.', Place(FILE_2, 253, 15), (Parameter('port', 'sector'),), 'int', grip_on),
        Value('objectives', '', Place(FILE_7, 14, 16), (), 'set of sector', objectives),
        Value('wanted_port', '', Place(FILE_7, 15, 16), (), 'sector?', wanted_port),
    ),
    procedures=(
        Procedure('place', '', Place(FILE_4, 114, 11), (Parameter('u', 'unit'), Parameter('h', 'sector')), None, place),
        Procedure('eliminate', '', Place(FILE_4, 119, 11), (Parameter('u', 'unit'),), None, eliminate),
        Procedure('remove', '', Place(FILE_4, 127, 11), (Parameter('u', 'unit'),), None, remove),
        Procedure('lose_step', '', Place(FILE_4, 131, 11), (Parameter('u', 'unit'),), None, lose_step),
        Procedure('check_supply', '', Place(FILE_, 84, 19), (Parameter('s', 'side'),), None, check_supply),
        Procedure('arrive', '', Place(FILE_, 101, 19), (Parameter('u', 'unit'),), None, arrive),
        Procedure('restore', '', Place(FILE_, 119, 11), (Parameter('u', 'unit'), Parameter('h', 'sector')), None, restore),
        Procedure('give_battle', '', Place(FILE_3, 128, 19), (Parameter('force', 'set of unit'), Parameter('target', 'sector')), None, give_battle),
        Procedure('fight', '', Place(FILE_3, 141, 11), (Parameter('force', 'set of unit'), Parameter('field', 'set of sector')), None, fight),
        Procedure('casualty', '', Place(FILE_3, 165, 19), (Parameter('group', 'set of unit'),), 'unit', casualty),
        Procedure('lose_factors', '', Place(FILE_3, 171, 19), (Parameter('group', 'set of unit'), Parameter('due_now', 'int'), Parameter('force', 'set of unit')), None, lose_factors),
        Procedure('suffer', '', Place(FILE_3, 180, 11), (Parameter('group', 'set of unit'), Parameter('wiped_out', 'bool'), Parameter('steps', 'int'), Parameter('hexes', 'int')), None, suffer),
        Procedure('retreat', '', Place(FILE_3, 198, 11), (Parameter('u', 'unit'), Parameter('hexes', 'int')), None, retreat),
        Procedure('advance', '', Place(FILE_3, 208, 19), (Parameter('force', 'set of unit'), Parameter('field', 'set of sector'), Parameter('h', 'sector')), None, advance),
        Procedure('come_ashore', '', Place(FILE_2, 119, 19), (Parameter('u', 'unit'), Parameter('h', 'sector')), None, come_ashore),
        Procedure('roll_battle', '', Place(FILE_2, 188, 20), (Parameter('attack', 'int'), Parameter('defense', 'int'), Parameter('columns', 'int'), Parameter('modifier', 'int')), 'result', roll_battle),
    ),
    actions=(
        ACTION_DONE,
        ACTION_MOVE,
        ACTION_REBUILD,
        ACTION_REFIT,
        ACTION_ATTACK,
        ACTION_PARTIAL_ATTACK,
        ACTION_DEPLOY,
        ACTION_AIR_STRIKE,
        ACTION_LAND,
        ACTION_SECOND_INVASION,
        ACTION_ANNOUNCE_DROP,
        ACTION_DROP,
        ACTION_WITHDRAW,
    ),
    phases=(
        Phase('movement', Place(FILE_4, 140, 11), (ACTION_DONE, ACTION_MOVE, ACTION_REBUILD, ACTION_REFIT, ACTION_LAND, ACTION_SECOND_INVASION, ACTION_ANNOUNCE_DROP, ACTION_DROP, ACTION_WITHDRAW)),
        Phase('combat', Place(FILE_4, 141, 11), (ACTION_DONE, ACTION_ATTACK, ACTION_PARTIAL_ATTACK, ACTION_AIR_STRIKE)),
        Phase('set_up', Place(FILE_2, 40, 9), (ACTION_DEPLOY,)),
    ),
    clauses=(
        Clause('action', 'done', '', Place(FILE_4, 143, 1)),
        Clause('on', 'on start of game', '', Place(FILE_4, 157, 1)),
        Clause('points', 's scores h.worth for s in sides, h in objectives where controls(s, h)', 'Holds place_name(h)', Place(FILE_4, 180, 3), is_advice=True),
        Clause('on', 'on start of movement', '', Place(FILE_, 24, 1)),
        Clause('action', 'move', 'A unit pays the cost of each hex that it enters.', Place(FILE_, 59, 1)),
        Clause('require', 'require has_room(u, to)', 'The hex is full.', Place(FILE_, 61, 3)),
        Clause('require', 'require may_leave_supply or supplied(u.owner, to) or not in_supply(u)', 'It would be out of supply.', Place(FILE_, 62, 3)),
        Clause('action', 'rebuild', 'Replacement points bring an eliminated unit back.', Place(FILE_, 125, 1)),
        Clause('require', 'require replacement_cost(u) <= replacement_points[active]', 'There are too few replacement points.', Place(FILE_, 127, 3)),
        Clause('require', 'require may_stand(u, h)', 'The hex is full or held by the enemy.', Place(FILE_, 128, 3)),
        Clause('action', 'refit', "Replacement points restore a step, in place of the unit's move.", Place(FILE_, 132, 1)),
        Clause('require', 'require step_price(u) <= replacement_points[active]', 'There are too few replacement points.', Place(FILE_, 134, 3)),
        Clause('require', 'require in_supply(u)', 'It is out of supply.', Place(FILE_, 135, 3)),
        Clause('modify', 'modify defense_multiplier(_, h) = h.terrain.multiplier', 'Terrain', Place(FILE_3, 77, 1)),
        Clause('modify', 'modify column_shift(_, h) = it + h.terrain.shift', 'Terrain', Place(FILE_3, 78, 1)),
        Clause('modify', 'modify die_modifier(_, h) = it + h.terrain.drm', 'Terrain', Place(FILE_3, 79, 1)),
        Clause('modify', 'modify defense_multiplier(force, h) = max(it, hexside_multiplier(force, h))', 'Hexside', Place(FILE_3, 81, 1)),
        Clause('modify', 'modify column_shift(force, h) = it + hexside_shift(force, h)', 'Hexside', Place(FILE_3, 83, 1)),
        Clause('modify', 'modify die_modifier(force, h) = it + hexside_drm(force, h)', 'Hexside', Place(FILE_3, 84, 1)),
        Clause('action', 'attack', 'Every unit that can attack the hex does so.', Place(FILE_3, 112, 1)),
        Clause('action', 'partial_attack', 'The attacker picks who takes part. A unit that has no other enemy to attack, and must attack, joins in.', Place(FILE_3, 116, 1)),
        Clause('require', 'require count(attackers_of(target)) > 1 and attackers_of(target) != bound_to(target)', 'There is nobody to hold back.', Place(FILE_3, 118, 3)),
        Clause('forbid', 'forbid done if current_phase == combat and any(h in targets where any(engaged_with(h)))', 'Where combat is compulsory, units in enemy zones must attack.', Place(FILE_3, 125, 1)),
        Clause('modify', 'modify stack_limit(s, _) if s == germans = german_stacking', 'German stacking', Place(FILE, 149, 1)),
        Clause('modify', 'modify may_advance(u, h) if h.terrain.multiplier == 1 and u.at not in h.river = false', 'Only a doubled position is entered after combat.', Place(FILE, 150, 1)),
        Clause('modify', 'modify supplied(_, h) if h.terrain == fortress and hostile(h, allies) = true', 'A German fortress is always in supply.', Place(FILE, 152, 1)),
        Clause('modify', 'modify replacements(s) if s == germans and current_turn >= german_replacements_begin = german_replacement_rate', 'Replacements', Place(FILE, 154, 1)),
        Clause('modify', 'modify replacements(s) if s == allies and current_turn >= allied_replacements_begin = allied_replacement_rate', 'Replacements', Place(FILE, 156, 1)),
        Clause('modify', 'modify replacement_cost(u) if u.owner == allies = 1', 'The Allies replace whole units.', Place(FILE, 158, 1)),
        Clause('on', 'on end of movement if active == allies', 'Only the Germans save replacements up.', Place(FILE, 160, 1)),
        Clause('on', 'on start of game', '', Place(FILE_2, 39, 1)),
        Clause('action', 'deploy', 'The Allies set up inside the German perimeter, in zones of control if they wish.', Place(FILE_2, 42, 1)),
        Clause('require', 'require has_room(u, h)', 'The hex is full.', Place(FILE_2, 44, 3)),
        Clause('modify', 'modify replacement_cost(u) if u.owner == germans and (is_static(u) or u.type == headquarters) = u.defense', 'Static and HQ units cost their defence factors.', Place(FILE_2, 51, 1)),
        Clause('modify', 'modify replacement_hexes(s) if s == allies = landing_places', '', Place(FILE_2, 53, 1)),
        Clause('on', 'on destroyed(u)', '', Place(FILE_2, 60, 1)),
        Clause('forbid', 'forbid move(u, _) if u.holds_fortress', 'Units that start in a fortress west of Avranches may not leave it.', Place(FILE_2, 62, 1)),
        Clause('modify', 'modify refuges(u, _) if u.holds_fortress = {}', '', Place(FILE_2, 63, 1)),
        Clause('modify', 'modify may_advance(u, _) if u.holds_fortress = false', '', Place(FILE_2, 64, 1)),
        Clause('escalation', 'starts on start of movement if active == allies and way_into_brittany', '', Place(FILE_2, 75, 3), owner='brittany_open'),
        Clause('escalation', 'stops on start of movement if active == allies and not way_into_brittany', '', Place(FILE_2, 76, 3), owner='brittany_open'),
        Clause('on', 'on battle_begins(_, field) if active == allies', '', Place(FILE_2, 80, 1)),
        Clause('action', 'air_strike', 'The Allies have one Strategic Air Strike in the game.', Place(FILE_2, 96, 1)),
        Clause('require', 'require active == allies and air_strikes_left > 0', 'The Allies have one strike a game.', Place(FILE_2, 99, 3)),
        Clause('modify', 'modify supply_sources(s) if s == allies and not south_invaded = it - southern_beaches', '', Place(FILE_2, 117, 1)),
        Clause('action', 'land', 'Troops may land in any invasion hex in Normandy, and at any port or beach that the Allies have taken.', Place(FILE_2, 124, 1)),
        Clause('require', 'require active == allies', '', Place(FILE_2, 127, 3)),
        Clause('require', 'require landed[area_of(h), u.type] < u.type.landings_a_turn', 'No more of these can land there this turn.', Place(FILE_2, 128, 3)),
        Clause('require', 'require may_stand(u, h)', 'The hex is full or held by the enemy.', Place(FILE_2, 129, 3)),
        Clause('action', 'second_invasion', 'The Allies have one more landing, and it must be on the Mediterranean coast.', Place(FILE_2, 132, 1)),
        Clause('require', 'require active == allies and not south_invaded and current_turn >= second_invasion_begins', 'It cannot be launched now.', Place(FILE_2, 135, 3)),
        Clause('require', 'require u.type == infantry or u.type == armour', 'Infantry or armour must lead it.', Place(FILE_2, 137, 3)),
        Clause('require', 'require may_stand(u, h)', 'The beach is defended.', Place(FILE_2, 138, 3)),
        Clause('action', 'announce_drop', 'Paratroops drop on two turns of the game, each announced at its start.', Place(FILE_2, 150, 1)),
        Clause('require', 'require active == allies and drop_turns_left > 0 and not dropping', 'There is no drop turn to announce.', Place(FILE_2, 152, 3)),
        Clause('require', 'require not anyone_has_moved', 'A drop is announced at the start of the turn.', Place(FILE_2, 153, 3)),
        Clause('action', 'drop', 'On an announced turn, paratroops land near other Allied units.', Place(FILE_2, 159, 1)),
        Clause('require', 'require dropping', 'No drop has been announced.', Place(FILE_2, 161, 3)),
        Clause('require', 'require may_stand(u, h)', 'Paratroops cannot land there.', Place(FILE_2, 162, 3)),
        Clause('action', 'withdraw', 'An Allied unit other than the first four HQs may leave the continent.', Place(FILE_2, 170, 1)),
        Clause('require', 'require active == allies and not withdrawn_this_turn', 'Only one Allied unit a turn can be withdrawn.', Place(FILE_2, 173, 3)),
        Clause('require', 'require u not in allied_hq', 'The first four HQs may never be withdrawn.', Place(FILE_2, 174, 3)),
        Clause('modify', 'modify merit(u) if u.owner == allies and u.type == headquarters = 10000', '', Place(FILE_2, 211, 1), is_advice=True),
        Clause('modify', 'modify prize(h) if active == allies and h in objectives = 1000', '', Place(FILE_2, 212, 1), is_advice=True),
        Clause('modify', 'modify standing(s) if s == allies = it + 1500 * air_strikes_left + 2000 * min(count(h in objectives where h.holder == a…', '', Place(FILE_2, 213, 1), is_advice=True),
        Clause('modify', 'modify standing(s) if s == allies and south_invaded and wanted_port == none = it + 3000', '', Place(FILE_2, 215, 1)),
        Clause('modify', 'modify advantage(s) if s == allies = it + chance_to_drop - headquarters_stranded - siege_gap(siege_posts, besiegers)', '', Place(FILE_2, 216, 1), is_advice=True),
        Clause('modify', 'modify advantage(s) if s == allies and wanted_port != none = it + grip_on(the wanted_port) + 340 * count(ready_to_land …', '', Place(FILE_2, 250, 1), is_advice=True),
        Clause('modify', 'modify siege_posts if current_turn - brittany_open.turns > 8 = {}', '', Place(FILE_7, 18, 1), is_advice=True),
        Clause('victory', 'allies win at end if all(held_in_supply(h) for h in paris)', 'Paris is taken.', Place(FILE_7, 9, 3)),
        Clause('victory', 'allies win at end if factors_lost[germans] >= 65 and factors_lost[allies] < 60', 'The German army is broken.', Place(FILE_7, 10, 3)),
        Clause('victory', 'germans win at end', 'The Allies are contained.', Place(FILE_7, 11, 3)),
        Clause('victory', 'allies lose at end of combat if active == allies and headquarters_in_supply < 4', 'The Allies have fewer than four HQs in supply.', Place(FILE_2, 202, 3)),
        Clause('victory', 'allies lose at end of combat if active == allies and fortress_rule_broken', 'A Breton fortress is neither attacked nor surrounded.', Place(FILE_2, 204, 3)),
    ),
    victory=(
        VictoryLine('allies win at end if all(held_in_supply(h) for h in paris)', 'Paris is taken.', Place(FILE_7, 9, 3), 'wins', None, 69),
        VictoryLine('allies win at end if factors_lost[germans] >= 65 and factors_lost[allies] < 60', 'The German army is broken.', Place(FILE_7, 10, 3), 'wins', None, 70),
        VictoryLine('germans win at end', 'The Allies are contained.', Place(FILE_7, 11, 3), 'wins', None, 71),
        VictoryLine('allies lose at end of combat if active == allies and headquarters_in_supply < 4', 'The Allies have fewer than four HQs in supply.', Place(FILE_2, 202, 3), 'loses', None, 72),
        VictoryLine('allies lose at end of combat if active == allies and fortress_rule_broken', 'A Breton fortress is neither attacked nor surrounded.', Place(FILE_2, 204, 3), 'loses', None, 73),
    ),
    grades=(),
    seats=None,
    regions={
        'beachhead': (484, 485, 486, 521, 522, 523, 559, 560, 561, 562, 597),
        'normandy_beaches': (485, 486, 523, 561, 562),
        'southern_beaches': (1496, 1499, 1533, 1537, 1541, 1542, 1568, 1576),
        'ports': (204, 275, 314, 346, 382, 492, 526, 663, 668, 739, 853, 1002, 1227, 1575, 1577),
        'paris': (643, 679, 680),
        'brittany': (
            627, 628, 629, 630, 663, 664, 665, 666, 667, 668, 669, 701, 702, 703, 704, 705, 706, 738, 739, 740,
            741, 742, 778, 779, 780, 815, 816, 853,
        ),
        'siegfried_line': (281, 318, 356, 392, 430, 467, 505, 541, 579, 616, 654, 691, 729, 730),
        'exit_edge': (
            34, 70, 106, 143, 180, 217, 254, 291, 328, 365, 402, 439, 476, 513, 550, 587, 624, 661, 698, 735,
            772, 809, 846, 883, 920, 957,
        ),
        'beyond_the_rhine': (
            26, 27, 28, 29, 30, 31, 32, 33, 34, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 97, 98, 99, 100, 101,
            102, 103, 104, 105, 106, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 170, 171, 172, 173,
            174, 175, 176, 177, 178, 179, 180, 208, 209, 210, 211, 212, 213, 214, 215, 216, 217, 244, 245, 246,
            247, 248, 249, 250, 251, 252, 253, 254, 283, 284, 285, 286, 287, 288, 289, 290, 291, 320, 321, 322,
            323, 324, 325, 326, 327, 328, 358, 359, 360, 361, 362, 363, 364, 365, 395, 396, 397, 398, 399, 400,
            401, 402, 432, 433, 434, 435, 436, 437, 438, 439, 469, 470, 471, 472, 473, 474, 475, 476, 507, 508,
            509, 510, 511, 512, 513, 544, 545, 546, 547, 548, 549, 550, 583, 584, 585, 586, 587, 621, 622, 623,
            624, 659, 660, 661, 695, 696, 697, 698, 731, 732, 733, 734, 735, 767, 768, 769, 770, 771, 772, 804,
            805, 806, 807, 808, 809, 840, 841, 842, 843, 844, 845, 846, 878, 879, 880, 881, 882, 883, 914, 915,
            916, 917, 918, 919, 920, 952, 953, 954, 955, 956, 957,
        ),
        'this_side_of_the_rhine': (
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 35, 36,
            37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 71,
            72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96,
            107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126,
            127, 128, 129, 130, 131, 132, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157,
            158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 181, 182, 183, 184, 185, 186, 187, 188,
            189, 190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 218,
            219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238,
            239, 240, 241, 242, 243, 255, 256, 257, 258, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269,
            270, 271, 272, 273, 274, 275, 276, 277, 278, 279, 280, 281, 282, 292, 293, 294, 295, 296, 297, 298,
            299, 300, 301, 302, 303, 304, 305, 306, 307, 308, 309, 310, 311, 312, 313, 314, 315, 316, 317, 318,
            319, 329, 330, 331, 332, 333, 334, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347,
            348, 349, 350, 351, 352, 353, 354, 355, 356, 357, 366, 367, 368, 369, 370, 371, 372, 373, 374, 375,
            376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 403,
            404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422, 423,
            424, 425, 426, 427, 428, 429, 430, 431, 440, 441, 442, 443, 444, 445, 446, 447, 448, 449, 450, 451,
            452, 453, 454, 455, 456, 457, 458, 459, 460, 461, 462, 463, 464, 465, 466, 467, 468, 477, 478, 479,
            480, 481, 482, 483, 484, 485, 486, 487, 488, 489, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499,
            500, 501, 502, 503, 504, 505, 506, 514, 515, 516, 517, 518, 519, 520, 521, 522, 523, 524, 525, 526,
            527, 528, 529, 530, 531, 532, 533, 534, 535, 536, 537, 538, 539, 540, 541, 542, 543, 551, 552, 553,
            554, 555, 556, 557, 558, 559, 560, 561, 562, 563, 564, 565, 566, 567, 568, 569, 570, 571, 572, 573,
            574, 575, 576, 577, 578, 579, 580, 581, 582, 588, 589, 590, 591, 592, 593, 594, 595, 596, 597, 598,
            599, 600, 601, 602, 603, 604, 605, 606, 607, 608, 609, 610, 611, 612, 613, 614, 615, 616, 617, 618,
            619, 620, 625, 626, 627, 628, 629, 630, 631, 632, 633, 634, 635, 636, 637, 638, 639, 640, 641, 642,
            643, 644, 645, 646, 647, 648, 649, 650, 651, 652, 653, 654, 655, 656, 657, 658, 662, 663, 664, 665,
            666, 667, 668, 669, 670, 671, 672, 673, 674, 675, 676, 677, 678, 679, 680, 681, 682, 683, 684, 685,
            686, 687, 688, 689, 690, 691, 692, 693, 694, 699, 700, 701, 702, 703, 704, 705, 706, 707, 708, 709,
            710, 711, 712, 713, 714, 715, 716, 717, 718, 719, 720, 721, 722, 723, 724, 725, 726, 727, 728, 729,
            730, 736, 737, 738, 739, 740, 741, 742, 743, 744, 745, 746, 747, 748, 749, 750, 751, 752, 753, 754,
            755, 756, 757, 758, 759, 760, 761, 762, 763, 764, 765, 766, 773, 774, 775, 776, 777, 778, 779, 780,
            781, 782, 783, 784, 785, 786, 787, 788, 789, 790, 791, 792, 793, 794, 795, 796, 797, 798, 799, 800,
            801, 802, 803, 810, 811, 812, 813, 814, 815, 816, 817, 818, 819, 820, 821, 822, 823, 824, 825, 826,
            827, 828, 829, 830, 831, 832, 833, 834, 835, 836, 837, 838, 839, 847, 848, 849, 850, 851, 852, 853,
            854, 855, 856, 857, 858, 859, 860, 861, 862, 863, 864, 865, 866, 867, 868, 869, 870, 871, 872, 873,
            874, 875, 876, 877, 884, 885, 886, 887, 888, 889, 890, 891, 892, 893, 894, 895, 896, 897, 898, 899,
            900, 901, 902, 903, 904, 905, 906, 907, 908, 909, 910, 911, 912, 913, 921, 922, 923, 924, 925, 926,
            927, 928, 929, 930, 931, 932, 933, 934, 935, 936, 937, 938, 939, 940, 941, 942, 943, 944, 945, 946,
            947, 948, 949, 950, 951, 958, 959, 960, 961, 962, 963, 964, 965, 966, 967, 968, 969, 970, 971, 972,
            973, 974, 975, 976, 977, 978, 979, 980, 981, 982, 983, 984, 985, 986, 987, 988, 989, 990, 991, 992,
            993, 994, 995, 996, 997, 998, 999, 1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010,
            1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025, 1026, 1027,
            1028, 1029, 1030, 1031, 1032, 1033, 1034, 1035, 1036, 1037, 1038, 1039, 1040, 1041, 1042, 1043, 1044,
            1045, 1046, 1047, 1048, 1049, 1050, 1051, 1052, 1053, 1054, 1055, 1056, 1057, 1058, 1059, 1060, 1061,
            1062, 1063, 1064, 1065, 1066, 1067, 1068, 1069, 1070, 1071, 1072, 1073, 1074, 1075, 1076, 1077, 1078,
            1079, 1080, 1081, 1082, 1083, 1084, 1085, 1086, 1087, 1088, 1089, 1090, 1091, 1092, 1093, 1094, 1095,
            1096, 1097, 1098, 1099, 1100, 1101, 1102, 1103, 1104, 1105, 1106, 1107, 1108, 1109, 1110, 1111, 1112,
            1113, 1114, 1115, 1116, 1117, 1118, 1119, 1120, 1121, 1122, 1123, 1124, 1125, 1126, 1127, 1128, 1129,
            1130, 1131, 1132, 1133, 1134, 1135, 1136, 1137, 1138, 1139, 1140, 1141, 1142, 1143, 1144, 1145, 1146,
            1147, 1148, 1149, 1150, 1151, 1152, 1153, 1154, 1155, 1156, 1157, 1158, 1159, 1160, 1161, 1162, 1163,
            1164, 1165, 1166, 1167, 1168, 1169, 1170, 1171, 1172, 1173, 1174, 1175, 1176, 1177, 1178, 1179, 1180,
            1181, 1182, 1183, 1184, 1185, 1186, 1187, 1188, 1189, 1190, 1191, 1192, 1193, 1194, 1195, 1196, 1197,
            1198, 1199, 1200, 1201, 1202, 1203, 1204, 1205, 1206, 1207, 1208, 1209, 1210, 1211, 1212, 1213, 1214,
            1215, 1216, 1217, 1218, 1219, 1220, 1221, 1222, 1223, 1224, 1225, 1226, 1227, 1228, 1229, 1230, 1231,
            1232, 1233, 1234, 1235, 1236, 1237, 1238, 1239, 1240, 1241, 1242, 1243, 1244, 1245, 1246, 1247, 1248,
            1249, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 1259, 1260, 1261, 1262, 1263, 1264, 1265,
            1266, 1267, 1268, 1269, 1270, 1271, 1272, 1273, 1274, 1275, 1276, 1277, 1278, 1279, 1280, 1281, 1282,
            1283, 1284, 1285, 1286, 1287, 1288, 1289, 1290, 1291, 1292, 1293, 1294, 1295, 1296, 1297, 1298, 1299,
            1300, 1301, 1302, 1303, 1304, 1305, 1306, 1307, 1308, 1309, 1310, 1311, 1312, 1313, 1314, 1315, 1316,
            1317, 1318, 1319, 1320, 1321, 1322, 1323, 1324, 1325, 1326, 1327, 1328, 1329, 1330, 1331, 1332, 1333,
            1334, 1335, 1336, 1337, 1338, 1339, 1340, 1341, 1342, 1343, 1344, 1345, 1346, 1347, 1348, 1349, 1350,
            1351, 1352, 1353, 1354, 1355, 1356, 1357, 1358, 1359, 1360, 1361, 1362, 1363, 1364, 1365, 1366, 1367,
            1368, 1369, 1370, 1371, 1372, 1373, 1374, 1375, 1376, 1377, 1378, 1379, 1380, 1381, 1382, 1383, 1384,
            1385, 1386, 1387, 1388, 1389, 1390, 1391, 1392, 1393, 1394, 1395, 1396, 1397, 1398, 1399, 1400, 1401,
            1402, 1403, 1404, 1405, 1406, 1407, 1408, 1409, 1410, 1411, 1412, 1413, 1414, 1415, 1416, 1417, 1418,
            1419, 1420, 1421, 1422, 1423, 1424, 1425, 1426, 1427, 1428, 1429, 1430, 1431, 1432, 1433, 1434, 1435,
            1436, 1437, 1438, 1439, 1440, 1441, 1442, 1443, 1444, 1445, 1446, 1447, 1448, 1449, 1450, 1451, 1452,
            1453, 1454, 1455, 1456, 1457, 1458, 1459, 1460, 1461, 1462, 1463, 1464, 1465, 1466, 1467, 1468, 1469,
            1470, 1471, 1472, 1473, 1474, 1475, 1476, 1477, 1478, 1479, 1480, 1481, 1482, 1483, 1484, 1485, 1486,
            1487, 1488, 1489, 1490, 1491, 1492, 1493, 1494, 1495, 1496, 1497, 1498, 1499, 1500, 1501, 1502, 1503,
            1504, 1505, 1506, 1507, 1508, 1509, 1510, 1511, 1512, 1513, 1514, 1515, 1516, 1517, 1518, 1519, 1520,
            1521, 1522, 1523, 1524, 1525, 1526, 1527, 1528, 1529, 1530, 1531, 1532, 1533, 1534, 1535, 1536, 1537,
            1538, 1539, 1540, 1541, 1542, 1543, 1544, 1545, 1546, 1547, 1548, 1549, 1550, 1551, 1552, 1553, 1554,
            1555, 1556, 1557, 1558, 1559, 1560, 1561, 1562, 1563, 1564, 1565, 1566, 1567, 1568, 1569, 1570, 1571,
            1572, 1573, 1574, 1575, 1576, 1577, 1578, 1579, 1580, 1581, 1582, 1583, 1584, 1585, 1586, 1587, 1588,
            1589, 1590, 1591, 1592, 1593, 1594, 1595, 1596, 1597, 1598, 1599, 1600, 1601, 1602, 1603, 1604, 1605,
            1606, 1607, 1608, 1609, 1610, 1611, 1612, 1613, 1614, 1615, 1616, 1617, 1618, 1619, 1620, 1621, 1622,
            1623, 1624, 1625, 1626, 1627, 1628, 1629, 1630, 1631, 1632, 1633, 1634, 1635, 1636, 1637, 1638, 1639,
            1640, 1641, 1642, 1643, 1644, 1645, 1646, 1647, 1648, 1649, 1650, 1651, 1652, 1653, 1654, 1655, 1656,
            1657, 1658, 1659, 1660, 1661, 1662, 1663, 1664, 1665, 1666, 1667, 1668, 1669, 1670, 1671, 1672, 1673,
            1674, 1675, 1676, 1677, 1678, 1679, 1680, 1681, 1682, 1683, 1684, 1685, 1686, 1687, 1688, 1689, 1690,
            1691, 1692, 1693, 1694, 1695, 1696, 1697,
        ),
    },
    assertions=(
        Assertion(Place(FILE_4, 199, 1), assertion),
        Assertion(Place(FILE_4, 200, 1), assertion_),
        Assertion(Place(FILE_4, 202, 1), assertion_2),
        Assertion(Place(FILE_4, 203, 1), assertion_3),
        Assertion(Place(FILE_4, 205, 1), assertion_4),
        Assertion(Place(FILE_4, 207, 1), assertion_5),
        Assertion(Place(FILE_4, 208, 1), assertion_6),
        Assertion(Place(FILE_4, 209, 1), assertion_7),
        Assertion(Place(FILE_2, 33, 1), assertion_8),
        Assertion(Place(FILE_2, 34, 1), assertion_9),
        Assertion(Place(FILE_2, 35, 1), assertion_10),
    ),
    provenance=(
        Provenance('assumed', 'D-Day: the base game', "The variants rely on the Tournament Game's rules, charts and counters without printing them.", Place(FILE, 5, 1)),
        Provenance('assumed', 'stacking_limit', '', Place(FILE, 17, 17)),
        Provenance('assumed', 'setting german_stacking: int = 3', '', Place(FILE, 19, 32)),
        Provenance('assumed', 'setting german_replacements_begin: int = 16', '', Place(FILE, 20, 42)),
        Provenance('assumed', 'setting german_replacement_rate: int = 5', '', Place(FILE, 21, 40)),
        Provenance('assumed', 'setting allied_replacements_begin: int = 9', '', Place(FILE, 22, 42)),
        Provenance('assumed', 'setting allied_replacement_rate: int = 2', '', Place(FILE, 23, 40)),
        Provenance('assumed', 'setting second_invasion_begins: int = 9', '', Place(FILE, 24, 39)),
        Provenance('assumed', 'setting drop_range: int = 5', '', Place(FILE, 25, 27)),
        Provenance('assumed', 'setting air_strike_odds: int = 3', '', Place(FILE, 26, 32)),
        Provenance('assumed', 'setting march_to_brittany: int = 8', '', Place(FILE, 27, 34)),
        Provenance('assumed', 'setting turns_to_reach_fortresses: int = 3', '', Place(FILE, 28, 42)),
        Provenance('assumed', 'unit_types', 'The most that may land in each invasion area.', Place(FILE, 34, 3)),
        Provenance('assumed', 'terrains', "The terrain key is the base game's. The effects are unconfirmed.", Place(FILE, 42, 3)),
        Provenance('assumed', 'multiplier of river', '', Place(FILE, 54, 15)),
        Provenance('assumed', 'combat', 'The table of the Avalon Hill classics, not checked against a printed copy.', Place(FILE, 63, 3)),
        Provenance('assumed', 'unit_elimination', "Anzio's table is not printed. Ours takes one unit at a time, where the base table takes stacks.", Place(FILE, 81, 3)),
        Provenance('assumed', 'first_turn_surprise', "Anzio's table is not printed. Ours is the table above, one column better.", Place(FILE, 97, 3)),
        Provenance('assumed', 'units: attack, defense, movement', 'The variants give the number of each type, but no factors.', Place(FILE, 116, 3)),
        Provenance('assumed', 'units', 'The Units Available Chart. `available` is the first turn on which a unit may land.', Place(FILE, 124, 3)),
        Provenance('assumed', 'units', 'The six reserves other than 9SS, and a dead pile of 10 attack factors that makes up the 76 counters.', Place(FILE, 140, 3)),
        Provenance('assumed', 'D-Day: the map of France', 'Drawn from real geography to fit every hex that the variants name. It is not the printed board.', Place(FILE_5, 3, 1)),
        Provenance('source', 'D-Day: the battles for France', "Ty Bomba, The Battles for France: three variants for Avalon Hill's D-Day", Place(FILE_2, 4, 1)),
        Provenance('source', 'units', 'Set up. Its 025, 0030 and 0046 are read as O25, OO30 and OO46.', Place(FILE_2, 13, 3)),
        Provenance('assumed', 'units: type', 'The text gives factors only.', Place(FILE_2, 14, 3)),
        Provenance('assumed', 'way_into_brittany', 'A unit in supply is near enough to march there. A landing in the south does not open the way.', Place(FILE_2, 67, 3)),
        Provenance('assumed', 'brittany_open', 'They are allowed the turns that it takes to march to Brest.', Place(FILE_2, 74, 3)),
        Provenance('assumed', 'surrounded', 'Every hex around it holds an Allied unit or lies in an Allied zone of control.', Place(FILE_2, 83, 3)),
        Provenance('assumed', 'air_strike', 'An attack at 3-1 on any one hex, which costs the attacker nothing.', Place(FILE_2, 98, 3)),
        Provenance('assumed', 'land', "Landing is a unit's whole move.", Place(FILE_2, 126, 3)),
        Provenance('assumed', 'second_invasion', 'It opens every southern beach that the Germans have left empty.', Place(FILE_2, 134, 3)),
        Provenance('assumed', 'withdraw', 'One unit a turn may sail for Britain from a beach or port, and land again later.', Place(FILE_2, 172, 3)),
        Provenance('assumed', 'override victory', 'The two rules are tested at the end of each Allied turn.', Place(FILE_2, 201, 3)),
        Provenance('source', 'Cobra', 'The Battles for France, game one', Place(FILE_7, 3, 1)),
        Provenance('assumed', 'victory', 'Both Allied conditions are tested at the end of turn 11, and losses are counted in attack factors.', Place(FILE_7, 8, 3)),
    ),
    tests=(),
    files=(
        SourceFile('bundled:hex_wargame/hex_wargame_board.scn', 'bundled:hex_wargame/hex_wargame_board.scn', (), (
            'ruleset "Hex wargame: the map and the counters"\n'
            '\n'
            '# Options\n'
            '\n'
            'enum zone_rule: ignored, fluid, rigid, locking\n'
            '\n'
            'option zones: zone_rule = rigid\n'
            '  "Enemy zones of control stop a unit. It may step from one fluid zone to the next, and never leave a locking one."\n'
            '\n'
            'option stacking_limit: int = 2\n'
            '  "The total size of the units that may end a move in one hex."\n'
            '\n'
            '# The map\n'
            '\n'
            'kind terrain (terrains):\n'
            '  cost: int = 1\n'
            '  prohibited: bool = false\n'
            '  stops: bool = false\n'
            '  multiplier: int = 1\n'
            '  shift: int = 0\n'
            '  drm: int = 0\n'
            '  blocks_zones: bool = false\n'
            '  blocks_supply: bool = false\n'
            '  colour: text = ""\n'
            '\n'
            'terrains:\n'
            '  | terrain | prohibited | blocks_supply |\n'
            '  |---------|------------|---------------|\n'
            '  | clear   | no         | no            |\n'
            '  | sea     | yes        | yes           |\n'
            '\n'
            'kind hexside (hexsides):\n'
            '  cost: int = 0\n'
            '  multiplier: int = 1\n'
            '  shift: int = 0\n'
            '  drm: int = 0\n'
            '  blocks_zones: bool = false\n'
            '\n'
            'hexsides: river, strait\n'
            '\n'
            'extend sector:\n'
            '  terrain: terrain = clear\n'
            '  title: text = ""\n'
            '  home: side?\n'
            '  worth: int = 0\n'
            '  supplies: set of side\n'
            '  river: borders\n'
            '  strait: borders\n'
            '  road: borders\n'
            '  barrier: borders\n'
            '  var holder: side? = it.home, quiet\n'
            '\n'
            'private value hexside_between(a: sector, b: sector): hexside? =\n'
            '  if b in a.river then river else if b in a.strait then strait else none\n'
            '\n'
            '# The neighbours that a unit in this hex could enter or attack.\n'
            'value adjoining(h: sector): set of sector = {n in neighbors(h) where not n.terrain.prohibited} - h.barrier\n'
            '\n'
            '# Counters\n'
            '\n'
            'kind unit_type (unit_types):\n'
            '  symbol: text = "infantry"\n'
            '\n'
            'unit_types:\n'
            '  | unit_type       | symbol       |\n'
            '  |-----------------|--------------|\n'
            '  | infantry        | infantry     |\n'
            '  | armour          | armour       |\n'
            '  | cavalry         | cavalry      |\n'
            '  | artillery       | artillery    |\n'
            '  | airborne        | airborne     |\n'
            '  | marines         | marines      |\n'
            '  | mountain_troops | mountain     |\n'
            '  | headquarters    | headquarters |\n'
            '\n'
            'enum fallback: waits, diverts, is_lost\n'
            '\n'
            'kind unit (units):\n'
            '  owner: side\n'
            '  type: unit_type = infantry\n'
            '  attack: int\n'
            '  defense: int\n'
            '  movement: int\n'
            '  size: int = 1\n'
            '  steps: int = 1\n'
            '  var arrives: int?\n'
            '  entry: set of sector\n'
            '  if_full: fallback = waits\n'
            '  if_held: fallback = waits\n'
            '  var at: sector?\n'
            '  var steps_lost: int = 0, quiet\n'
            '  var eliminated: bool = false, quiet\n'
            '  var removed: bool = false, quiet\n'
            '  var moved: bool = false, quiet, reset each movement\n'
            '  var fought: bool = false, quiet, reset each movement\n'
            '  var turns_cut_off: int = 0, quiet\n'
            '\n'
            'var factors_lost[side]: int = 0, quiet\n'
            '\n'
            'event entered(u: unit, h: sector)\n'
            'event destroyed(u: unit)\n'
            '\n'
            'private value reduced(u: unit, factor: int): int = factor * (u.steps - u.steps_lost) / u.steps rounded up\n'
            'value defense_strength(u: unit): int = reduced(u, u.defense)\n'
            '\n'
            'value enemy(s: side): side = the first(other in sides where other != s)\n'
            'value army(s: side): set of unit = {u in units where u.owner == s and u.at != none}\n'
            'value stack(h: sector): set of unit = {u in units where u.at == h}\n'
            'value positions(s: side): set of sector = {u.at for u in units where u.owner == s}\n'
            'value hostile(h: sector, s: side): bool = any(u in units where u.at == h and u.owner != s)\n'
            'value waiting(u: unit): bool = u.at == none and not u.eliminated and not u.removed\n'
            'value dead_pile(s: side): set of unit = {u in units where u.owner == s and u.eliminated}\n'
            '\n'
            'procedure place(u: unit, h: sector):\n'
            '  u.at = h\n'
            '  h.holder = u.owner\n'
            '  emit entered(u, h)\n'
            '\n'
            'procedure eliminate(u: unit):\n'
            '  say "{u} is eliminated."\n'
            '  u.at = none\n'
            '  u.eliminated = true\n'
            '  factors_lost[u.owner] += u.attack\n'
            '  emit destroyed(u)\n'
            '\n'
            '# Out of the game for good. It is not a loss, and cannot be rebuilt.\n'
            'procedure remove(u: unit):\n'
            '  u.at = none\n'
            '  u.removed = true\n'
            '\n'
            'procedure lose_step(u: unit):\n'
            '  u.steps_lost += 1\n'
            '  if u.steps_lost >= u.steps: eliminate(u)\n'
            '  else: say "{u} loses a step."\n'
            '\n'
            '# The turn\n'
            '\n'
            'turn:\n'
            '  for s in sides:\n'
            '    phase movement by s\n'
            '    phase combat by s\n'
            '\n'
            'action done in movement, combat:\n'
            '  end phase\n'
            '\n'
            '# Stacking and control\n'
            '\n'
            'value stack_limit(s: side, h: sector): int = stacking_limit\n'
            'private value stack_size(h: sector): int = sum(u.size for u in units where u.at == h)\n'
            'value has_room(u: unit, h: sector): bool = stack_size(h) + u.size <= stack_limit(u.owner, h)\n'
            'value may_stand(u: unit, h: sector): bool = not h.terrain.prohibited and not hostile(h, u.owner) and has_room(u, h)\n'
            '\n'
            'value controls(s: side, h: sector): bool:\n'
            '  "A hex belongs to the last side that stood in it, and until then to its home side."\n'
            '  return not hostile(h, s) and (h.holder == s or any(u in units where u.at == h))\n'
            '\n'
            'on start of game:\n'
            '  for u in units where u.at != none: (the u.at).holder = u.owner\n'
            '\n'
            '# Zones of control\n'
            '\n'
            'value has_zone(u: unit): bool = zones != ignored\n'
            '\n'
            'value zone_from(h: sector): set of sector:\n'
            '  if h.terrain.blocks_zones: return {}\n'
            '  return {n in adjoining(h) where not n.terrain.blocks_zones and not zone_barred(hexside_between(h, n))}\n'
            '\n'
            'value enemy_zone(s: side): set of sector = zone_around(zone_holders(enemy(s)))\n'
            '\n'
            'private value zone_barred(edge: hexside?): bool = edge != none and edge.blocks_zones\n'
            'private value zone_holders(s: side): set of sector = {u.at for u in units where u.owner == s and has_zone(u)}\n'
            'private value zone_around(held: set of sector): set of sector = {zone_from(h) for h in held}\n'
            '\n'
            '# Victory\n'
            '\n'
            'value objectives: set of sector = {h in sectors where h.worth > 0}\n'
            'value place_name(h: sector): text = if h.title == "" then "{h}" else "{h.title} ({h})"\n'
            '\n'
            'points:\n'
            '  s scores h.worth for s in sides, h in objectives where controls(s, h): "Holds {place_name(h)}"\n'
            '\n'
            'victory:\n'
            '  most points wins at end\n'
            '\n'
            '# Pictures and set-up faults\n'
            '\n'
            'show unit:\n'
            '  position: it.at\n'
            '  side: it.owner\n'
            '  symbol: it.type.symbol\n'
            '  text: "{reduced(it, it.attack)}-{defense_strength(it)}-{it.movement}"\n'
            '\n'
            'show sector:\n'
            '  colour: it.terrain.colour\n'
            '  text: it.title\n'
            '  impassable: it.terrain.prohibited\n'
            '  goal: it in objectives\n'
            '\n'
            'assert count(sides) <= 2: "These rules are for two sides."\n'
            'assert not u.at.terrain.prohibited for u in units where u.at != none at at:\n'
            '  "{u} starts in {u.at}, which is {u.at.terrain}. No unit may stand there."\n'
            'assert not hostile(u.at, u.owner) for u in units where u.at != none at at: "{u} starts in {u.at} with an enemy unit."\n'
            'assert stack_size(u.at) <= stack_limit(u.owner, u.at) for u in units where u.at != none at at:\n'
            '  "{u.at} is over-stacked: it holds {stack(u.at)}, and the limit is {stack_limit(u.owner, u.at)}."\n'
            'assert any(u.entry) for u in units where u.arrives != none at arrives:\n'
            '  "{u} arrives on turn {u.arrives}, but has no `entry` hex."\n'
            'assert not h.terrain.prohibited for u in units, h in u.entry at entry: "{u} would arrive in {h}, which is {h.terrain}."\n'
            'assert t.cost >= 1 for t in terrains where not t.prohibited at cost: "{t} must cost at least 1 to enter."\n'
            'assert u.steps >= 1 for u in units at steps: "{u} needs at least one step."\n'
        )),
        SourceFile('bundled:hex_wargame/hex_wargame_movement.scn', 'bundled:hex_wargame/hex_wargame_movement.scn', (('hex_wargame_board', 'bundled:hex_wargame/hex_wargame_board.scn'),), (
            'ruleset "Hex wargame: movement, supply and arrivals"\n'
            'use hex_wargame_board\n'
            '\n'
            '# Options\n'
            '\n'
            'setting road_cost: int = 1\n'
            '  "The cost of a step along a road, whatever the terrain."\n'
            '\n'
            'option supply_matters: bool = false\n'
            '  "Supply is checked as each side\'s movement begins."\n'
            '\n'
            'option supply_range: int = 1000\n'
            '  "The longest supply line, in hexes."\n'
            '\n'
            'option cut_off_halves: bool = true\n'
            '  "A unit out of supply halves its attack and movement, rounding up."\n'
            '\n'
            'option cut_off_limit: int = 0\n'
            '  "So many turns in a row out of supply eliminate a unit. With 0, none do."\n'
            '\n'
            'option may_leave_supply: bool = true\n'
            '  "A unit in supply may move to a hex that is not."\n'
            '\n'
            'on start of movement:\n'
            '  for u in units where u.owner == active and due(u): arrive(u)\n'
            '  replacement_points[active] += replacements(active)\n'
            '  if supply_matters: check_supply(active)\n'
            '\n'
            '# Movement\n'
            '\n'
            'value allowance(u: unit): int = halved_if_cut_off(u, u.movement)\n'
            'value entry_cost(type: unit_type, h: sector): int = h.terrain.cost\n'
            '\n'
            'value step_cost(type: unit_type, a: sector, b: sector): int?:\n'
            '  if b.terrain.prohibited or b in a.barrier: return none\n'
            '  if b in a.road: return road_cost\n'
            '  let edge = hexside_between(a, b)\n'
            '  return entry_cost(type, b) + (if edge != none then edge.cost else 0)\n'
            '\n'
            '# Where a unit can get with so many movement points.\n'
            'value reach(u: unit, budget: int): set of sector =\n'
            '  routes(u.at, u.type, budget, positions(enemy(u.owner)), enemy_zone(u.owner))\n'
            '\n'
            'private value routes(start: sector?, type: unit_type, budget: int, held: set of sector,\n'
            '    zone: set of sector): set of sector:\n'
            '  if start not in zone or zones == fluid:\n'
            '    return reachable(start, within = budget, cost = step_cost(type, from, to), blocked = to in held,\n'
            '      stop = to.terrain.stops or to in zone)\n'
            '  if zones == locking: return {}\n'
            '  return reachable(start, within = budget, cost = step_cost(type, from, to), blocked = to in held,\n'
            '    stop = to.terrain.stops or to in zone, wall = from in zone and to in zone)\n'
            '\n'
            'value can_move(u: unit): bool = u.owner == active and u.at != none and not u.moved\n'
            '  "Only your own units on the map move, once a turn."\n'
            '\n'
            'private value destinations(u: unit): set of sector = reach(u, allowance(u)) - u.at\n'
            '  "A unit moves as far as its movement points allow, and stops in an enemy zone of control."\n'
            '\n'
            'action move(u in units where can_move(u), to in destinations(u)) in movement:\n'
            '  "A unit pays the cost of each hex that it enters."\n'
            '  require has_room(u, to) as stacking: "The hex is full."\n'
            '  require may_leave_supply or supplied(u.owner, to) or not in_supply(u) as keep_supply: "It would be out of supply."\n'
            '  u.moved = true\n'
            '  place(u, to)\n'
            '\n'
            '# Supply\n'
            '\n'
            'value supply_sources(s: side): set of sector = {h in depots(s) where h.holder == s or h.holder == none}\n'
            'value supply_blocks(s: side): set of sector = positions(enemy(s))\n'
            'value supply_area(s: side): set of sector = traced(supply_sources(s), supply_blocks(s), enemy_zone(s))\n'
            'value supplied(s: side, h: sector): bool = not supply_matters or h in supply_area(s)\n'
            'value in_supply(u: unit): bool = u.at != none and supplied(u.owner, u.at)\n'
            '\n'
            'private value depots(s: side): set of sector = {h in sectors where s in h.supplies}\n'
            '\n'
            'private value traced(sources: set of sector, blocks: set of sector, zone: set of sector): set of sector:\n'
            '  "A supply line may end in an enemy zone, but not pass through one."\n'
            '  return reachable(sources - blocks, within = supply_range, stop = to in zone, wall = to in from.barrier,\n'
            '    blocked = to in blocks or to.terrain.blocks_supply or to.terrain.prohibited)\n'
            '\n'
            'private value halved_if_cut_off(u: unit, n: int): int =\n'
            '  if cut_off_halves and u.turns_cut_off > 0 then n / 2 rounded up else n\n'
            '\n'
            'private procedure check_supply(s: side):\n'
            '  let cut_off = {u in army(s) where not in_supply(u)}\n'
            '  for u in units where u.turns_cut_off > 0 and u.owner == s and u not in cut_off: u.turns_cut_off = 0\n'
            '  for u in cut_off:\n'
            '    u.turns_cut_off += 1\n'
            '    say "{u} is out of supply."\n'
            '    if u.turns_cut_off == cut_off_limit: eliminate(u)\n'
            '\n'
            '# Reinforcements and replacements\n'
            '\n'
            'private value due(u: unit): bool = u.arrives != none and u.arrives <= current_turn and waiting(u)\n'
            '\n'
            'private value diversions(u: unit): set of sector:\n'
            '  let open = {h in around(u.entry, 3) where may_stand(u, h)}\n'
            '  let least = min(distance(h, u.entry) for h in open) otherwise 0\n'
            '  return {h in open where distance(h, u.entry) == least}\n'
            '\n'
            'private procedure arrive(u: unit):\n'
            '  var open: set of sector = {h in u.entry where may_stand(u, h)}\n'
            '  if not any(open):\n'
            '    match if all(hostile(h, u.owner) for h in u.entry) then u.if_held else u.if_full:\n'
            '      waits: say "{u} waits for its way in to clear."\n'
            '      diverts: open = diversions(u)\n'
            '      is_lost: eliminate(u)\n'
            '  if count(open) == 1: place(u, the first(open))\n'
            '  else if any(open):\n'
            '    choose h in open by u.owner "Pick an entry hex for {u}.": place(u, h)\n'
            '\n'
            'var replacement_points[side]: int = 0\n'
            '\n'
            'value replacements(s: side): int = 0\n'
            'value replacement_cost(u: unit): int = max(u.attack, 1)\n'
            'value replacement_hexes(s: side): set of sector = supply_sources(s)\n'
            'private value step_price(u: unit): int = replacement_cost(u) / u.steps rounded up\n'
            '\n'
            'procedure restore(u: unit, h: sector):\n'
            '  u.eliminated = false\n'
            '  u.steps_lost = 0\n'
            '  u.turns_cut_off = 0\n'
            '  place(u, h)\n'
            '\n'
            'action rebuild(u in dead_pile(active), h in replacement_hexes(active)) in movement:\n'
            '  "Replacement points bring an eliminated unit back."\n'
            '  require replacement_cost(u) <= replacement_points[active]: "There are too few replacement points."\n'
            '  require may_stand(u, h): "The hex is full or held by the enemy."\n'
            '  replacement_points[active] -= replacement_cost(u)\n'
            '  restore(u, h)\n'
            '\n'
            'action refit(u in units where u.steps_lost > 0 and can_move(u)) in movement:\n'
            '  "Replacement points restore a step, in place of the unit\'s move."\n'
            '  require step_price(u) <= replacement_points[active]: "There are too few replacement points."\n'
            '  require in_supply(u): "It is out of supply."\n'
            '  replacement_points[active] -= step_price(u)\n'
            '  u.steps_lost -= 1\n'
            '  u.moved = true\n'
        )),
        SourceFile('bundled:hex_wargame/hex_wargame_combat.scn', 'bundled:hex_wargame/hex_wargame_combat.scn', (('hex_wargame_movement', 'bundled:hex_wargame/hex_wargame_movement.scn'),), (
            'ruleset "Hex wargame: combat"\n'
            'use hex_wargame_movement\n'
            '\n'
            '# Options\n'
            '\n'
            'option compulsory_combat: bool = false\n'
            '  "Every unit in an enemy zone must attack, and every such enemy be attacked."\n'
            '\n'
            'option exchange_kills_weaker: bool = false\n'
            '  "In an exchange the weaker side is eliminated. Otherwise the defender always is."\n'
            '\n'
            'option winner_steers_retreats: bool = false\n'
            '  "The winner picks where a unit retreats. Otherwise its owner does."\n'
            '\n'
            'option retreat_through_zones: bool = false\n'
            '  "Retreats may enter enemy zones."\n'
            '\n'
            'option advance_after_combat: bool = true\n'
            '  "Attackers may enter a hex that they have emptied."\n'
            '\n'
            '# Combat results\n'
            '\n'
            'kind result (results):\n'
            '  attacker_eliminated: bool = false\n'
            '  attacker_steps: int = 0\n'
            '  attacker_retreat: int = 0\n'
            '  exchange: bool = false\n'
            '  defender_retreat: int = 0\n'
            '  defender_steps: int = 0\n'
            '  defender_eliminated: bool = false\n'
            '\n'
            'results:\n'
            '  | result | attacker_eliminated | attacker_steps | attacker_retreat | exchange | defender_retreat | defender_steps | defender_eliminated |\n'
            '  |--------|---------------------|----------------|------------------|----------|------------------|----------------|---------------------|\n'
            '  | AE     | yes                 |                |                  |          |                  |                |                     |\n'
            '  | AL     |                     | 1              |                  |          |                  |                |                     |\n'
            '  | AR     |                     |                | 1                |          |                  |                |                     |\n'
            '  | NE     |                     |                |                  |          |                  |                |                     |\n'
            '  | EX     |                     |                |                  | yes      |                  |                |                     |\n'
            '  | DR     |                     |                |                  |          | 1                |                |                     |\n'
            '  | DL     |                     |                |                  |          |                  | 1              |                     |\n'
            '  | DE     |                     |                |                  |          |                  |                | yes                 |\n'
            '\n'
            'crt combat:\n'
            '  roll 1d6\n'
            '  columns odds\n'
            '  results result\n'
            '  high rolls are better\n'
            '  | roll | 1:2 | 1:1 | 2:1 | 3:1 | 4:1 |\n'
            '  |------|-----|-----|-----|-----|-----|\n'
            '  | 1    | AE  | AL  | AR  | NE  | EX  |\n'
            '  | 2    | AL  | AR  | NE  | EX  | DR  |\n'
            '  | 3    | AR  | NE  | EX  | DR  | DL  |\n'
            '  | 4    | AR  | NE  | DR  | DL  | DL  |\n'
            '  | 5    | NE  | DR  | DR  | DL  | DE  |\n'
            '  | 6    | DR  | DR  | DL  | DE  | DE  |\n'
            '\n'
            '# Strength and modifiers. `force` is the set of attacking units.\n'
            '\n'
            'value attack_strength(u: unit): int = halved_if_cut_off(u, reduced(u, u.attack))\n'
            '\n'
            'private value crossing(force: set of unit, h: sector): set of hexside:\n'
            '  "A river or strait helps the defender only if every attacker is across one."\n'
            '  if not any(h.river) and not any(h.strait): return {}\n'
            '  let across = {u.at for u in force where u.at in neighbors(h)}\n'
            '  if any(a in across where hexside_between(a, h) == none): return {}\n'
            '  return {} + first({hexside_between(a, h) for a in across})\n'
            '\n'
            'private value hexside_multiplier(force: set of unit, h: sector): int = sum(edge.multiplier for edge in crossing(force, h))\n'
            'private value hexside_shift(force: set of unit, h: sector): int = sum(edge.shift for edge in crossing(force, h))\n'
            'private value hexside_drm(force: set of unit, h: sector): int = sum(edge.drm for edge in crossing(force, h))\n'
            '\n'
            'value defense_multiplier(force: set of unit, h: sector): int = 1\n'
            'value column_shift(force: set of unit, h: sector): int = 0\n'
            'value die_modifier(force: set of unit, h: sector): int = 0\n'
            '\n'
            'modify defense_multiplier(_, h) = h.terrain.multiplier: "Terrain"\n'
            'modify column_shift(_, h) = it + h.terrain.shift: "Terrain"\n'
            'modify die_modifier(_, h) = it + h.terrain.drm: "Terrain"\n'
            '\n'
            'modify defense_multiplier(force, h) = max(it, hexside_multiplier(force, h)):\n'
            '  "Hexside"\n'
            'modify column_shift(force, h) = it + hexside_shift(force, h): "Hexside"\n'
            'modify die_modifier(force, h) = it + hexside_drm(force, h): "Hexside"\n'
            '\n'
            'private value total_attack(force: set of unit): int = sum(attack_strength(u) for u in force)\n'
            '\n'
            'private value total_defense(force: set of unit, field: set of sector): int =\n'
            '  sum(factors(u, force) for u in units where u.at in field and not u.fought)\n'
            '\n'
            'private value factors(u: unit, force: set of unit): int =\n'
            '  if u in force then attack_strength(u) else defense_strength(u) * defense_multiplier(force, the u.at)\n'
            '\n'
            '# Declaring attacks\n'
            '\n'
            'value can_attack(u: unit): bool = u.owner == active and u.at != none and not u.fought and u.attack > 0\n'
            'private value attackers_of(h: sector): set of unit = {u in units where u.at in adjoining(h) and can_attack(u)}\n'
            '\n'
            'value targets: set of sector:\n'
            '  "A target is an enemy hex, not yet attacked, next to a unit that has not fought."\n'
            '  let front = {adjoining(the u.at) for u in units where can_attack(u)}\n'
            '  return {e.at for e in units where e.owner != active and e.at in front and not e.fought}\n'
            '\n'
            'private value must_face(u: unit): set of sector:\n'
            '  "The enemy hexes that oblige this unit to attack."\n'
            '  if not compulsory_combat: return {}\n'
            '  return {e.at for e in units where e.at in zone_from(the u.at) and e.owner != u.owner and not e.fought and has_zone(e)}\n'
            '\n'
            'private value engaged_with(h: sector): set of unit = {u in attackers_of(h) where h in must_face(u)}\n'
            'private value bound_to(h: sector): set of unit = {u in attackers_of(h) where must_face(u) == {h}}\n'
            '\n'
            'action attack(target in targets) in combat:\n'
            '  "Every unit that can attack the hex does so."\n'
            '  give_battle(attackers_of(target), target)\n'
            '\n'
            'action partial_attack(target in targets) in combat:\n'
            '  "The attacker picks who takes part. A unit that has no other enemy to attack, and must attack, joins in."\n'
            '  require count(attackers_of(target)) > 1 and attackers_of(target) != bound_to(target): "There is nobody to hold back."\n'
            '  let bound = bound_to(target)\n'
            '  let free = attackers_of(target) - bound\n'
            '  let fewest = if any(bound) then 0 else 1\n'
            '  choose fewest..count(free) of u in free as picked by active "Which units attack {target}?":\n'
            '    give_battle(picked + bound, target)\n'
            '\n'
            'forbid done if current_phase == combat and any(h in targets where any(engaged_with(h))):\n'
            '  "Where combat is compulsory, units in enemy zones must attack."\n'
            '\n'
            'private procedure give_battle(force: set of unit, target: sector):\n'
            '  # A hex that nobody else could attack joins the defence, so compulsory combat can always be completed.\n'
            '  let faced = {must_face(u) for u in force}\n'
            '  fight(force, {h in faced where not any(engaged_with(h) - force)} + target)\n'
            '\n'
            '# Fighting\n'
            '\n'
            'event battle_begins(force: set of unit, field: set of sector)\n'
            'event battle_ends(force: set of unit, field: set of sector, outcome: result)\n'
            '\n'
            'procedure roll_battle(attack: int, defense: int, columns: int, modifier: int): result\n'
            '  return roll combat(attack, defense, shift = columns, drm = modifier)\n'
            '\n'
            'procedure fight(force: set of unit, field: set of sector):\n'
            '  emit battle_begins(force, field)\n'
            '  let defenders = {u in units where u.at in field}\n'
            '  let attack = total_attack(force)\n'
            '  let defense = total_defense(force, field)\n'
            '  say "{force} against {defenders} in {field}."\n'
            '  let best_for_shift = the lowest(column_shift(force, h) for h in field)\n'
            '  let best_for_die = the lowest(die_modifier(force, h) for h in field)\n'
            '  let outcome = roll_battle(attack, defense, column_shift(force, best_for_shift), die_modifier(force, best_for_die))\n'
            '  for u in force + defenders: u.fought = true\n'
            '  if outcome.exchange and exchange_kills_weaker and attack < defense:\n'
            '    lose_factors(defenders, attack, force)\n'
            '    for u in force: eliminate(u)\n'
            '  else if outcome.exchange:\n'
            '    for u in defenders: eliminate(u)\n'
            '    lose_factors(force, defense, force)\n'
            '  suffer(defenders, outcome.defender_eliminated, outcome.defender_steps, outcome.defender_retreat)\n'
            '  suffer(force, outcome.attacker_eliminated, outcome.attacker_steps, outcome.attacker_retreat)\n'
            '  if advance_after_combat and outcome.attacker_retreat == 0:\n'
            '    for h in field where not any(stack(h)): advance(force, field, h)\n'
            '  emit battle_ends(force, field, outcome)\n'
            '\n'
            'private value survivors(group: set of unit): set of unit = {u in group where u.at != none}\n'
            '\n'
            'private procedure casualty(group: set of unit): unit\n'
            '  let first_one = the first(group)\n'
            '  if count(group) == 1: return first_one\n'
            '  choose u in group by first_one.owner "Which unit takes the loss?"\n'
            '  return u\n'
            '\n'
            'private procedure lose_factors(group: set of unit, due_now: int, force: set of unit):\n'
            '  var owed: int = due_now\n'
            '  if sum(factors(u, force) for u in group) <= owed:\n'
            '    for u in group: eliminate(u)\n'
            '  while owed > 0 and any(survivors(group)):\n'
            '    let lost = casualty(survivors(group))\n'
            '    owed -= factors(lost, force)\n'
            '    eliminate(lost)\n'
            '\n'
            'procedure suffer(group: set of unit, wiped_out: bool, steps: int, hexes: int):\n'
            '  if wiped_out:\n'
            '    for u in survivors(group): eliminate(u)\n'
            '  repeat steps times:\n'
            '    if any(survivors(group)):\n'
            '      let hit = casualty(survivors(group))\n'
            '      lose_step(hit)\n'
            '  if hexes > 0:\n'
            '    for u in survivors(group): retreat(u, hexes)\n'
            '\n'
            'value refuges(u: unit, hexes: int): set of sector:\n'
            '  "A retreat ends the full distance away, and avoids the enemy and their zones."\n'
            '  let type = u.type\n'
            '  let closed = positions(enemy(u.owner)) + (if retreat_through_zones then {} else enemy_zone(u.owner))\n'
            '  let open = reachable(u.at, within = hexes, blocked = to in closed,\n'
            '    cost = if step_cost(type, from, to) == none then none else 1)\n'
            '  return {h in open where distance(u.at, h) == hexes and has_room(u, h)}\n'
            '\n'
            'procedure retreat(u: unit, hexes: int):\n'
            '  let steers = if winner_steers_retreats then enemy(u.owner) else u.owner\n'
            '  choose h in refuges(u, hexes) by steers "Pick a retreat for {u}.":\n'
            '    place(u, h)\n'
            '  else:\n'
            '    say "{u} has nowhere to retreat."\n'
            '    eliminate(u)\n'
            '\n'
            'value may_advance(u: unit, h: sector): bool = u.at in adjoining(h) and has_room(u, h)\n'
            '\n'
            'private procedure advance(force: set of unit, field: set of sector, h: sector):\n'
            '  while any(u in force where u.at not in field and may_advance(u, h)):\n'
            '    may choose u in force where u.at not in field and may_advance(u, h) by active "Who advances into {h}?":\n'
            '      place(u, h)\n'
            '    else:\n'
            '      stop loop\n'
        )),
        SourceFile('bundled:hex_wargame/hex_wargame_bots.scn', 'bundled:hex_wargame/hex_wargame_bots.scn', (('hex_wargame_combat', 'bundled:hex_wargame/hex_wargame_combat.scn'),), (
            '# Advice for bots: keep units alive, hold objectives, close on the rest, and gang up on the enemy.\n'
            '# A hex nearer is worth 8, and a 4-4 unit 1,000.\n'
            'ruleset "Hex wargame: advice for bots"\n'
            'use hex_wargame_combat\n'
            '\n'
            '# Equally likely rolls, over which a battle is judged.\n'
            'value combat_rolls: set of int = 1..6\n'
            '\n'
            'value merit(u: unit): int = 100 * (reduced(u, u.attack + u.defense) + 2)\n'
            'value prize(h: sector): int = 1000 * h.worth\n'
            'value standing(s: side): int = 1000 * points(s) + material(s)\n'
            '\n'
            'value goals(s: side): set of sector:\n'
            '  let wanted = {h in objectives where h.holder != s}\n'
            '  return if any(wanted) then wanted else if any(objectives) then objectives else positions(enemy(s))\n'
            '\n'
            'value advantage(s: side): int =\n'
            '  standing(s) - standing(enemy(s)) + progress(s) - exposure(s) + (if s == active then prospects else 0)\n'
            '\n'
            'private value material(s: side): int =\n'
            '  sum(merit(u) for u in units where u.owner == s and not u.eliminated and not u.removed)\n'
            '\n'
            'private value progress(s: side): int:\n'
            '  let aims = goals(s)\n'
            '  let manned = {u.at for u in units where u.at in aims and u.owner == s}\n'
            '  let guarded = {u.at for u in units where u.at in objectives and u.owner == s and is_threatened(u.at, s)}\n'
            '  let closeness = sum(if u.attack > 0 then nearness(u.at, aims) else 50 for u in army(s))\n'
            '  return 100 * count(manned) + 400 * count(guarded) + closeness\n'
            '\n'
            'private value is_threatened(h: sector?, s: side): bool =\n'
            '  any(u in units where u.at in around(h, 4) and u.owner != s and u.attack > 0)\n'
            '\n'
            'private value nearness(h: sector?, aims: set of sector): int =\n'
            '  400 - 8 * (path_cost(h, aims, cost = if to.terrain.stops then 4 else step_cost(infantry, from, to)) otherwise 45)\n'
            '\n'
            'private value exposure(s: side): int:\n'
            '  let zone = enemy_zone(s)\n'
            '  let caught = sum(merit(u) for u in units where u.attack == 0 and u.owner == s and u.at in zone)\n'
            '  if not supply_matters: return caught\n'
            '  return caught + sum(merit(u) for u in units where u.at in positions(s) - supply_area(s)) / 3 rounded down\n'
            '\n'
            'private value prospects: int:\n'
            '  "What the battles to come are likely to bring. Once combat begins, only those that must be fought count."\n'
            '  if current_phase != combat: return sum(prospect(h) for h in targets)\n'
            '  return sum(prospect(h) for h in targets where any(engaged_with(h)))\n'
            '\n'
            'private value prospect(h: sector): int:\n'
            '  "Units that could still join an attack count for part of its worth, or none would be the first to step up."\n'
            '  let force = attackers_of(h)\n'
            '  let present = max(sum(attack_strength(u) / max(count(must_face(u)), 1) rounded down for u in force), 1)\n'
            '  let defense = total_defense(force, {h})\n'
            '  let worth_now = battle_worth(force, h, present, defense)\n'
            '  # A bad attack that must be made counts four times over, or replacements would be thrown into it.\n'
            '  let sure = if worth_now > 0 then worth_now else if any(engaged_with(h)) then 4 * worth_now else 0\n'
            '  if current_phase != movement or present >= 4 * defense: return sure\n'
            '  let hoped = min(present + help_for(h), 4 * defense)\n'
            '  if hoped == present: return sure\n'
            '  let worth_then = battle_worth(force, h, hoped, defense)\n'
            '  if worth_then <= 0: return sure\n'
            '  return max(sure, worth_then * present * (present + hoped) / (2 * hoped * hoped) rounded down)\n'
            '\n'
            'private value spare_room(h: sector): int = stack_limit(active, h) - stack_size(h)\n'
            '\n'
            'private value help_for(h: sector): int:\n'
            '  let zone = enemy_zone(active)\n'
            '  let posts = {n in adjoining(h) where not hostile(n, active) and spare_room(n) > 0 and supplied(active, n)}\n'
            '  let near = approaches(posts, positions(enemy(active)), zone)\n'
            '  let helpers = {u in units where u.at in near and can_move(u) and u.attack > 0 and u.movement > 2}\n'
            '  let room = sum(spare_room(n) for n in posts)\n'
            '  return total_attack(helpers) * min(room, count(helpers)) / max(count(helpers), 1) rounded down\n'
            '\n'
            'private value approaches(posts: set of sector, held: set of sector, zone: set of sector): set of sector =\n'
            '  reachable(posts, within = 3, cost = step_cost(infantry, from, to), blocked = to in held or to in zone) - zone\n'
            '\n'
            'private value battle_worth(force: set of unit, h: sector, attack: int, defense: int): int:\n'
            '  let columns = column_shift(force, h)\n'
            '  let modifier = die_modifier(force, h)\n'
            '  let theirs = sum(merit(u) for u in stack(h)) + prize(h)\n'
            '  let mine = sum(merit(u) for u in force) * attack / max(total_attack(force), 1) rounded down\n'
            '  let is_trapped = not any(adjoining(h) - {adjoining(the u.at) + u.at for u in force})\n'
            '  let done = hurt_done(attack, defense, columns, modifier, is_trapped)\n'
            '  let taken = hurt_taken(attack, defense, columns, modifier)\n'
            '  return (theirs * done - mine * taken) / (100 * count(combat_rolls)) rounded down\n'
            '\n'
            '# The hundredths of its worth that a battle costs each side, added up over the rolls.\n'
            'private value hurt_done(attack: int, defense: int, columns: int, modifier: int, is_trapped: bool): int =\n'
            '  sum(defender_hurt(combat(attack, defense, shift = columns, drm = modifier)[n], attack, defense, is_trapped)\n'
            '    for n in combat_rolls)\n'
            '\n'
            'private value hurt_taken(attack: int, defense: int, columns: int, modifier: int): int =\n'
            '  sum(attacker_hurt(combat(attack, defense, shift = columns, drm = modifier)[n], attack, defense)\n'
            '    for n in combat_rolls)\n'
            '\n'
            'private value defender_hurt(r: result, attack: int, defense: int, is_trapped: bool): int:\n'
            '  if r.exchange and exchange_kills_weaker and attack < defense: return 100 * attack / defense rounded down\n'
            '  if r.exchange or r.defender_eliminated or r.defender_retreat > 0 and is_trapped: return 100\n'
            '  return min(50 * r.defender_steps, 100) + (if r.defender_retreat > 0 then 10 else 0)\n'
            '\n'
            'private value attacker_hurt(r: result, attack: int, defense: int): int:\n'
            '  if r.attacker_eliminated: return 100\n'
            '  if r.exchange: return min(100 * (defense + 2) / attack rounded down, 100)\n'
            '  return min(30 * r.attacker_steps, 100) + (if r.attacker_retreat > 0 then 20 else 0)\n'
        )),
        SourceFile('bundled:hex_wargame/hex_wargame.scn', 'bundled:hex_wargame/hex_wargame.scn', (('hex_wargame_board', 'bundled:hex_wargame/hex_wargame_board.scn'), ('hex_wargame_movement', 'bundled:hex_wargame/hex_wargame_movement.scn'), ('hex_wargame_combat', 'bundled:hex_wargame/hex_wargame_combat.scn'), ('hex_wargame_bots', 'bundled:hex_wargame/hex_wargame_bots.scn')), (
            '# The rules that most hex-and-counter games share, for two sides.\n'
            '# A scenario adds a map, counters, a terrain chart and a combat table.\n'
            'ruleset "Hex wargame"\n'
            'version 1\n'
            '\n'
            'use hex_wargame_board\n'
            'use hex_wargame_movement\n'
            'use hex_wargame_combat\n'
            'use hex_wargame_bots\n'
        )),
        SourceFile('bundled:d_day/d_day_base.scn', 'bundled:d_day/d_day_base.scn', (('hex_wargame', 'bundled:hex_wargame/hex_wargame.scn'),), (
            "# What the variants take from Avalon Hill's D-Day, and the two tables they borrow from Anzio.\n"
            '# We had neither game to hand, so if you own them, this is the file to correct.\n'
            'ruleset "D-Day: the base game"\n'
            'use hex_wargame\n'
            'assumed "The variants rely on the Tournament Game\'s rules, charts and counters without printing them."\n'
            '\n'
            'sides allies, germans\n'
            '\n'
            'zones: rigid\n'
            'compulsory_combat: true\n'
            'exchange_kills_weaker: true\n'
            'winner_steers_retreats: true\n'
            'supply_matters: true\n'
            'cut_off_halves: false\n'
            'cut_off_limit: 2\n'
            'may_leave_supply: false\n'
            'stacking_limit: ~2\n'
            '\n'
            'setting german_stacking: int = ~3\n'
            'setting german_replacements_begin: int = ~16\n'
            'setting german_replacement_rate: int = ~5\n'
            'setting allied_replacements_begin: int = ~9\n'
            'setting allied_replacement_rate: int = ~2\n'
            'setting second_invasion_begins: int = ~9\n'
            'setting drop_range: int = ~5\n'
            'setting air_strike_odds: int = ~3\n'
            'setting march_to_brittany: int = ~8\n'
            'setting turns_to_reach_fortresses: int = ~3\n'
            '\n'
            'extend unit_type:\n'
            '  landings_a_turn: int = 0\n'
            '\n'
            'extend unit_types:\n'
            '  assumed "The most that may land in each invasion area."\n'
            '  | unit_type    | landings_a_turn |\n'
            '  |--------------|-----------------|\n'
            '  | infantry     | 2               |\n'
            '  | armour       | 1               |\n'
            '  | headquarters | 1               |\n'
            '\n'
            'terrains:\n'
            '  assumed "The terrain key is the base game\'s. The effects are unconfirmed."\n'
            '  | terrain        | prohibited | multiplier | stops | blocks_zones | colour    |\n'
            '  |----------------|------------|------------|-------|--------------|-----------|\n'
            '  | city           |            | 2          |       |              |           |\n'
            '  | fortified_zone |            | 2          |       |              |           |\n'
            '  | mountain       |            | 2          | yes   |              |           |\n'
            '  | fortress       |            | 3          |       | yes          |           |\n'
            '  | out_of_play    | yes        |            |       |              | lightgrey |\n'
            '\n'
            'override hexsides:\n'
            '  | hexside | multiplier |\n'
            '  |---------|------------|\n'
            '  | river   | ~2         |\n'
            '\n'
            'results:\n'
            '  | result | attacker_retreat | defender_retreat |\n'
            '  |--------|------------------|------------------|\n'
            '  | AB2    | 2                |                  |\n'
            '  | DB2    |                  | 2                |\n'
            '\n'
            'override crt combat:\n'
            '  assumed "The table of the Avalon Hill classics, not checked against a printed copy."\n'
            '  roll 1d6\n'
            '  columns odds\n'
            '  results result\n'
            '  no rolls are better\n'
            '  ranked AE, AB2, EX, DB2, DE\n'
            '  below first column: AE\n'
            '  above last column: DE\n'
            '  | roll | 1-6 | 1-5 | 1-4 | 1-3 | 1-2 | 1-1 | 2-1 | 3-1 | 4-1 | 5-1 | 6-1 |\n'
            '  |------|-----|-----|-----|-----|-----|-----|-----|-----|-----|-----|-----|\n'
            '  | 1    | AE  | AE  | AB2 | AB2 | DB2 | DE  | DE  | DE  | DE  | DE  | DE  |\n'
            '  | 2    | AE  | AE  | AE  | AB2 | EX  | EX  | EX  | EX  | EX  | DB2 | DB2 |\n'
            '  | 3    | AB2 | AB2 | AB2 | AB2 | AB2 | DB2 | DB2 | DB2 | DE  | DE  | DE  |\n'
            '  | 4    | AE  | AB2 | AB2 | AB2 | AB2 | AB2 | AB2 | DB2 | DB2 | DB2 | DE  |\n'
            '  | 5    | AE  | AE  | AE  | AE  | AE  | AE  | EX  | EX  | DB2 | DE  | DE  |\n'
            '  | 6    | AE  | AE  | AE  | AE  | AE  | AE  | AE  | DE  | DE  | DE  | DE  |\n'
            '\n'
            'crt unit_elimination:\n'
            '  assumed "Anzio\'s table is not printed. Ours takes one unit at a time, where the base table takes stacks."\n'
            '  roll 1d6\n'
            '  columns odds\n'
            '  results result\n'
            '  high rolls are better\n'
            '  ranked AE, AL, AB2, NE, EX, DB2, DL, DE\n'
            '  | roll | 1-3 | 1-2 | 1-1 | 2-1 | 3-1 | 4-1 | 5-1 |\n'
            '  |------|-----|-----|-----|-----|-----|-----|-----|\n'
            '  | 1    | AE  | AL  | AL  | AB2 | NE  | EX  | DB2 |\n'
            '  | 2    | AL  | AL  | AB2 | NE  | EX  | DB2 | DL  |\n'
            '  | 3    | AL  | AB2 | NE  | EX  | DB2 | DL  | DL  |\n'
            '  | 4    | AB2 | AB2 | NE  | DB2 | DB2 | DL  | DE  |\n'
            '  | 5    | AB2 | NE  | DB2 | DB2 | DL  | DE  | DE  |\n'
            '  | 6    | NE  | DB2 | DL  | DL  | DE  | DE  | DE  |\n'
            '\n'
            'crt first_turn_surprise:\n'
            '  assumed "Anzio\'s table is not printed. Ours is the table above, one column better."\n'
            '  roll 1d6\n'
            '  columns odds\n'
            '  results result\n'
            '  high rolls are better\n'
            '  ranked AE, AL, AB2, NE, EX, DB2, DL, DE\n'
            '  | roll | 1-3 | 1-2 | 1-1 | 2-1 | 3-1 | 4-1 |\n'
            '  |------|-----|-----|-----|-----|-----|-----|\n'
            '  | 1    | AL  | AL  | AB2 | NE  | EX  | DB2 |\n'
            '  | 2    | AL  | AB2 | NE  | EX  | DB2 | DL  |\n'
            '  | 3    | AB2 | NE  | EX  | DB2 | DL  | DL  |\n'
            '  | 4    | AB2 | NE  | DB2 | DB2 | DL  | DE  |\n'
            '  | 5    | NE  | DB2 | DB2 | DL  | DE  | DE  |\n'
            '  | 6    | DB2 | DL  | DL  | DE  | DE  | DE  |\n'
            '\n'
            'extend unit:\n'
            '  available: int?\n'
            '\n'
            'units:\n'
            '  assumed attack, defense, movement: "The variants give the number of each type, but no factors."\n'
            '  | unit                | owner  | type         | attack | defense | movement |\n'
            '  |---------------------|--------|--------------|--------|---------|----------|\n'
            '  | allied_infantry x11 | allies | infantry     | 4      | 4       | 4        |\n'
            '  | allied_armour x5    | allies | armour       | 5      | 5       | 4        |\n'
            '  | allied_hq x4        | allies | headquarters | 0      | 1       | 4        |\n'
            '\n'
            'units:\n'
            '  assumed "The Units Available Chart. `available` is the first turn on which a unit may land."\n'
            '  | unit                  | owner  | type         | attack | defense | movement | available |\n'
            '  |-----------------------|--------|--------------|--------|---------|----------|-----------|\n'
            '  | paratroops x3         | allies | airborne     | 3      | 3       | 3        | 7         |\n'
            '  | july_infantry x6      | allies | infantry     | 4      | 4       | 4        | 7         |\n'
            '  | july_armour x3        | allies | armour       | 5      | 5       | 4        | 7         |\n'
            '  | july_hq               | allies | headquarters | 0      | 1       | 4        | 7         |\n'
            '  | august_infantry x8    | allies | infantry     | 4      | 4       | 4        | 10        |\n'
            '  | august_armour x3      | allies | armour       | 5      | 5       | 4        | 10        |\n'
            '  | august_hq             | allies | headquarters | 0      | 1       | 4        | 10        |\n'
            '  | september_infantry x6 | allies | infantry     | 4      | 4       | 4        | 15        |\n'
            '  | september_armour x2   | allies | armour       | 5      | 5       | 4        | 15        |\n'
            '  | november_infantry x8  | allies | infantry     | 4      | 4       | 4        | 22        |\n'
            '  | november_armour x2    | allies | armour       | 5      | 5       | 4        | 22        |\n'
            '\n'
            'units:\n'
            '  assumed "The six reserves other than 9SS, and a dead pile of 10 attack factors that makes up the 76 counters."\n'
            '  | unit                 | owner   | type     | attack | defense | movement | available | eliminated |\n'
            '  |----------------------|---------|----------|--------|---------|----------|-----------|------------|\n'
            '  | reserve_grenadier x3 | germans | armour   | 4      | 4       | 4        | 22        |            |\n'
            '  | reserve_panzer       | germans | armour   | 2      | 2       | 4        | 22        |            |\n'
            '  | reserve_ss x2        | germans | armour   | 1      | 1       | 4        | 22        |            |\n'
            '  | lost_static x4       | germans | infantry | 1      | 2       | 2        |           | yes        |\n'
            '  | lost_infantry x2     | germans | infantry | 3      | 4       | 3        |           | yes        |\n'
            '\n'
            'modify stack_limit(s, _) if s == germans = german_stacking: "German stacking"\n'
            'modify may_advance(u, h) if h.terrain.multiplier == 1 and u.at not in h.river = false:\n'
            '  "Only a doubled position is entered after combat."\n'
            'modify supplied(_, h) if h.terrain == fortress and hostile(h, allies) = true: "A German fortress is always in supply."\n'
            '\n'
            'modify replacements(s) if s == germans and current_turn >= german_replacements_begin = german_replacement_rate:\n'
            '  "Replacements"\n'
            'modify replacements(s) if s == allies and current_turn >= allied_replacements_begin = allied_replacement_rate:\n'
            '  "Replacements"\n'
            'modify replacement_cost(u) if u.owner == allies = 1: "The Allies replace whole units."\n'
            '\n'
            'on end of movement if active == allies:\n'
            '  "Only the Germans save replacements up."\n'
            '  replacement_points[allies] = 0\n'
            '\n'
            'show side:\n'
            '  colour: if it == allies then "blue" else "grey"\n'
        )),
        SourceFile('bundled:d_day/d_day_map.scn', 'bundled:d_day/d_day_map.scn', (('d_day_base', 'bundled:d_day/d_day_base.scn'),), (
            'ruleset "D-Day: the map of France"\n'
            'use d_day_base\n'
            'assumed "Drawn from real geography to fit every hex that the variants name. It is not the printed board."\n'
            '\n'
            'map western_europe:\n'
            '  hexes 37 by 46, pointy, even rows right\n'
            '  labels from D35, letter rows, diagonals grow west\n'
            '  terrain:\n'
            '    key ~ = sea, - = out_of_play, ^ = mountain, C = city, F = fortress, + = fortified_zone, x = off map\n'
            '    D  |  ~ ~ ~ ~ - - - - - - - - - - - - - ~ ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . x x\n'
            '    E  | ~ ~ ~ ~ - - - - - - - - - - - - - - ~ ~ ~ ~ ~ ~ . ~ . . . . . . . . . . x\n'
            '    F  |  ~ ~ - - - - - - - - - - - - - - - ~ ~ ~ ~ ~ ~ . . ~ . . . . . . . . . . x\n'
            '    G  | ~ ~ - - - - - - - - - - - - - - - ~ ~ ~ ~ ~ ~ C . . . . . . . . . . . . .\n'
            '    H  |  ~ ~ ~ ~ ~ ~ - - - - - - - - - ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . .\n'
            '    I  | ~ ~ ~ ~ ~ - - - - - - - - - ~ ~ ~ ~ ~ ~ ~ ~ . C . . . . . . . . . . . . .\n'
            '    J  |  ~ ~ - - - - - - - - - - - - - - ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . .\n'
            '    K  | ~ ~ - - - - - - - - - - - - - - ~ ~ ~ ~ C . . . . . + . . . . . . . . . .\n'
            '    L  |  ~ - - - - - - - - - - - - ~ ~ ~ ~ ~ F . . . C . . . + . . C . . . . . . .\n'
            '    M  | - - - - - - - - - - ~ ~ ~ ~ ~ ~ ~ F . . . . . . . . . + . . . . . . . . .\n'
            '    N  |  - - - ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ F . . C . . C . . . + . . . . . . . . . .\n'
            '    O  | ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . C . + C . . . . . . . .\n'
            '    P  |  ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . ^ ^ + . . . . . . . . .\n'
            '    Q  | ~ ~ ~ ~ ~ ~ ~ . F . ~ ~ ~ ~ . C . C . . . . . . ^ ^ ^ . + . . . . . . . .\n'
            '    R  |  ~ ~ ~ ~ ~ ~ ~ . . . ~ ~ F . . . . . . . . . . . . ^ . + . . . . . . . . .\n'
            '    S  | ~ ~ ~ ~ ~ ~ ~ ~ . . . . ~ . . C . . . . . . . . . . . . + . . . . . C . .\n'
            '    T  |  ~ ~ ~ ~ ~ ~ ~ ~ . . . C . . . . . . . . . C . . . . . . + . . . . . . . .\n'
            '    U  | ~ ~ . . . . ~ ~ ~ . . . . . . . . . C . . . . . . . . . . + . . . . . . .\n'
            '    V  |  ~ F . . . . F . C . . . . . . . . C C . . . . . . . F . . + . . . . . . .\n'
            '    W  | ~ ~ . . . . . . . . . . . . . . . . . . . . . . . . . . . . + + . . . . .\n'
            '    X  |  ~ ~ . F . . . C . . . . C . . . . . . . . . . . . . . C . . . . . . . . .\n'
            '    Y  | ~ ~ ~ ~ ~ . . . . . . . . . . . . . C . . . . . . . . . . ^ C . . ^ . C .\n'
            '    Z  |  ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . . . . . . ^ . . ^ ^ . . .\n'
            '    AA | ~ ~ ~ ~ ~ ~ F . . . . . . C . . . . . . . . . . . . . . . ^ . . ^ ^ . . .\n'
            '    BB |  ~ ~ ~ ~ ~ ~ . C . . . . . . . . . . . . . . . . . . . . . . . . ^ . . . .\n'
            '    CC | ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .\n'
            '    DD |  ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . . . . . . - - - - - - -\n'
            '    EE | ~ ~ ~ ~ ~ ~ ~ C . . . . . . . . . . . . . . . . . . C . . ^ - - - - - - -\n'
            '    FF |  ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . ^ ^ - - - - - - - -\n'
            '    GG | ~ ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . ^ ^ - - - - - - - -\n'
            '    HH |  ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . C . . . . C . . . . . . ^ - - - - - - - - -\n'
            '    II | ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . . . ^ - - - - - - -\n'
            '    JJ |  ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . . . . . . . . . . ^ ^ - - - - - - -\n'
            '    KK | ~ ~ ~ ~ ~ ~ ~ ~ . . C . . . . . . . . ^ . . . . . . . . ^ ^ ^ - - - - - -\n'
            '    LL |  ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . ^ ^ . ^ ^ . . C . . ^ ^ - - - - - - -\n'
            '    MM | ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . . ^ ^ ^ ^ ^ . . . ^ ^ ^ - - - - - - -\n'
            '    NN |  ~ ~ ~ ~ ~ ~ ~ ~ . . . . . . . . . . ^ ^ ^ ^ ^ . . . . ^ ^ ^ - - - - - - -\n'
            '    OO | - - - ~ ~ ~ ~ ~ C . . . . . . . . . . . ^ ^ ^ . . . . ^ ^ ^ ^ - - - - - -\n'
            '    PP |  - - - - - ~ ~ - ^ . . . . . . . . . . ^ ^ . . . . . . ^ ^ ^ ^ - - - - - -\n'
            '    QQ | - - - - - - - - - - ^ . . . . . C . . . . . . . . . . . . ^ ^ . - ~ ~ - -\n'
            '    RR |  - - - - - - - - - - - ^ ^ . . . . . . . . ~ ~ . . . . . . . . ~ ~ ~ ~ ~ -\n'
            '    SS | - - - - - - - - - - - - - ^ ^ . . . . . . ~ ~ ~ . . . . . C ~ ~ ~ ~ ~ ~ ~\n'
            '    TT |  - - - - - - - - - - - - - - ^ ^ ^ . . ~ ~ ~ ~ ~ ~ C . F ~ ~ ~ ~ ~ ~ ~ ~ ~\n'
            '    UU | - - - - - - - - - - - - - - - - ^ ^ . ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~\n'
            '    VV |  - - - - - - - - - - - - - - - - - ^ . ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~\n'
            '    WW | - - - - - - - - - - - - - - - - - - - - ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~\n'
            '\n'
            'region beachhead: Q33..Q35, R33..R35, S32..S35, T34\n'
            'region normandy_beaches: Q33, Q34, R33, S32, S33\n'
            'region southern_beaches: SS36, TT38, RR35, RR32, SS32, TT30, SS28, SS27\n'
            'region ports: V43, V38, X42, AA41, EE42, KK42, R30, Q27, N24, M23, K19, L17, I15, TT29, TT31\n'
            'region paris: U26, V26, V27\n'
            'region brittany: U39..U42, V37..V43, W38..W43, X39..X43, Y39..Y41, Z40..Z41, AA41\n'
            'region siegfried_line: K13 to M13 to N14 to Q14 to R15 to W15, W14\n'
            'region exit_edge: east edge in rows D..CC\n'
            'region beyond_the_rhine: exit_edge,\n'
            '  (inside D9 to E10 to F10 to G11 to I11 to J12 to K11 to N11 to O12 to R12 to T10 to U10 to Y15 to Z16 to AA16\n'
            '    to BB17 to CC17 to CC12 to H1 to D1)\n'
            'region this_side_of_the_rhine: all except beyond_the_rhine\n'
            '\n'
            '# The Rhine and IJssel, then the Seine, Loire, Somme, Meuse, Rhône and Garonne, each as its two banks.\n'
            'river: beyond_the_rhine/(this_side_of_the_rhine in rows G..CC)\n'
            'river: (R30 to R29 to S29 to S28 to T28 to T27 to U27 to U25 to W25 to W23 to Z23)/(\n'
            '  S30 to T30 to T29 to U29 to U28 to V28 to V26 to X26 to X24 to Z24)\n'
            'river: (AA41 to AA40 to BB40 to BB39 to AA38 to AA33 to Y31 to Y27 to EE27)/(\n'
            '  BB41 to CC41 to CC39 to BB38 to BB33 to Z31 to Z28 to EE28)\n'
            'river: (P25 to P24 to Q24 to Q22)/(Q26 to Q25 to R25 to R22)\n'
            'river: (W19 to R19 to M14 to J14)/(W20 to R20 to M15 to J15)\n'
            'river: (GG25 to II25 to KK27 to MM27 to OO29 to PP29 to SS32)/(GG26 to II26 to KK28 to MM28 to OO30 to PP30 to RR32)\n'
            'river: (II43 to II42 to KK42 to KK41 to MM41 to MM40 to OO40 to OO39 to QQ39)/(\n'
            '  JJ44 to JJ43 to LL43 to LL42 to NN42 to NN41 to PP41 to PP40 to QQ40)\n'
            '\n'
            'sectors:\n'
            '  | sector               | home    |\n'
            '  |----------------------|---------|\n'
            '  | beachhead            | allies  |\n'
            '  | all except beachhead | germans |\n'
            '\n'
            'sectors:\n'
            '  | sector                                    | supplies |\n'
            '  |-------------------------------------------|----------|\n'
            '  | normandy_beaches, southern_beaches, ports | allies   |\n'
            '  | exit_edge                                 | germans  |\n'
            '\n'
            'sectors:\n'
            '  | sector | title       |\n'
            '  |--------|-------------|\n'
            '  | Q25    | Amiens      |\n'
            '  | G14    | Amsterdam   |\n'
            '  | L17    | Antwerp     |\n'
            '  | V36    | Avranches   |\n'
            '  | OO46   | Bayonne     |\n'
            '  | KK42   | Bordeaux    |\n'
            '  | N24    | Boulogne    |\n'
            '  | V43    | Brest       |\n'
            '  | N18    | Brussels    |\n'
            '  | T32    | Caen        |\n'
            '  | M23    | Calais      |\n'
            '  | SS27   | Cannes      |\n'
            '  | Q34    | Cherbourg   |\n'
            '  | O13    | Cologne     |\n'
            '  | Q27    | Dieppe      |\n'
            '  | EE23   | Dijon       |\n'
            '  | L21    | Dunkirk     |\n'
            '  | L10    | Essen       |\n'
            '  | S9     | Frankfurt   |\n'
            '  | EE42   | La Rochelle |\n'
            '  | R30    | Le Havre    |\n'
            '  | X33    | Le Mans     |\n'
            '  | N21    | Lille       |\n'
            '  | HH35   | Limoges     |\n'
            '  | O16    | Liège       |\n'
            '  | X42    | Lorient     |\n'
            '  | LL27   | Lyon        |\n'
            '  | TT31   | Marseille   |\n'
            '  | V18    | Metz        |\n'
            '  | X18    | Nancy       |\n'
            '  | BB40   | Nantes      |\n'
            '  | Y28    | Orléans     |\n'
            '  | K19    | Ostend      |\n'
            '  | U26    | Paris       |\n'
            '  | T22    | Reims       |\n'
            '  | X38    | Rennes      |\n'
            '  | I15    | Rotterdam   |\n'
            '  | S28    | Rouen       |\n'
            '  | V38    | St Malo     |\n'
            '  | AA41   | St Nazaire  |\n'
            '  | Y16    | Strasbourg  |\n'
            '  | Y11    | Stuttgart   |\n'
            '  | TT29   | Toulon      |\n'
            '  | QQ39   | Toulouse    |\n'
            '  | AA34   | Tours       |\n'
            '  | HH30   | Vichy       |\n'
        )),
        SourceFile('bundled:d_day/d_day.scn', 'bundled:d_day/d_day.scn', (('d_day_map', 'bundled:d_day/d_day_map.scn'),), (
            "# The set-up and the rules that Cobra, Dragon's Teeth and Grand Slam share.\n"
            'ruleset "D-Day: the battles for France"\n'
            'use d_day_map\n'
            'source "Ty Bomba, The Battles for France: three variants for Avalon Hill\'s D-Day"\n'
            '\n'
            '# For the second optional rule, voluntary combat, set compulsory_combat to false.\n'
            'option anzio_tables: bool = false\n'
            '  "Optional rule 1: combat uses the Unit Elimination and First Turn Surprise tables."\n'
            '\n'
            '# Set-up\n'
            '\n'
            'units:\n'
            '  source "Set up. Its 025, 0030 and 0046 are read as O25, OO30 and OO46."\n'
            '  assumed type: "The text gives factors only."\n'
            '  | unit            | owner   | type         | attack | defense | movement | at                                        |\n'
            '  |-----------------|---------|--------------|--------|---------|----------|-------------------------------------------|\n'
            '  | dutch_static    | germans | infantry     | 1      | 2       | 2        | F13, G14, H15, J17, K19, L20, L21         |\n'
            '  | channel_static  | germans | infantry     | 1      | 2       | 2        | N21, M23, O25, Q27, Q28, R29, R30, N24 x2 |\n'
            '  | normandy_static | germans | infantry     | 1      | 2       | 2        | T32 x2, T35 x2                            |\n'
            '  | atlantic_static | germans | infantry     | 1      | 2       | 2        | V43, X42, EE42, FF41, LL44, QQ44          |\n'
            '  | southern_static | germans | infantry     | 1      | 2       | 2        | LL27, SS27, TT29, TT31, SS31              |\n'
            '  | german_hq       | germans | headquarters | 0      | 1       | 4        | OO30, HH30, BB40, V36, V31, T30, U26, L17 |\n'
            '  | light_infantry  | germans | infantry     | 3      | 4       | 3        | SS36, SS37, TT38, OO46, AA41, M22         |\n'
            '  | line_infantry   | germans | infantry     | 4      | 4       | 3        | O25, S28, V38, T33 x2                     |\n'
            '  | light_panzer    | germans | armour       | 4      | 4       | 4        | QQ32, II40, U32, T32                      |\n'
            '  | heavy_panzer    | germans | armour       | 7      | 7       | 4        | T33, U33                                  |\n'
            '  | ss_panzer       | germans | armour       | 6      | 6       | 4        | U33, U34, U35                             |\n'
            '  | panzer          | germans | armour       | 5      | 5       | 4        | U34, U35                                  |\n'
            '  | parachute_cadre | germans | airborne     | 1      | 1       | 3        | T35                                       |\n'
            '  | light_parachute | germans | airborne     | 3      | 3       | 3        | U34                                       |\n'
            '  | heavy_parachute | germans | airborne     | 5      | 5       | 3        | U35                                       |\n'
            '\n'
            'assert count(army(germans)) == 64\n'
            'assert sum(u.attack for u in army(germans)) == 136\n'
            'assert count(positions(germans)) == 51\n'
            '\n'
            'private value first_wave: set of unit = allied_infantry + allied_armour + allied_hq\n'
            '\n'
            'on start of game:\n'
            '  phase set_up by allies\n'
            '\n'
            'action deploy(u in first_wave where u.at == none, h in beachhead) in set_up:\n'
            '  "The Allies set up inside the German perimeter, in zones of control if they wish."\n'
            '  require has_room(u, h): "The hex is full."\n'
            '  u.at = h\n'
            '\n'
            '# Replacements\n'
            '\n'
            'private value is_static(u: unit): bool = u.attack == 1 and u.defense == 2\n'
            '\n'
            'modify replacement_cost(u) if u.owner == germans and (is_static(u) or u.type == headquarters) = u.defense:\n'
            '  "Static and HQ units cost their defence factors."\n'
            'modify replacement_hexes(s) if s == allies = landing_places\n'
            '\n'
            '# Fortresses\n'
            '\n'
            'extend unit:\n'
            '  var holds_fortress: bool = it.at != none and it.at in brittany and it.at.terrain == fortress, quiet\n'
            '\n'
            'on destroyed(u): u.holds_fortress = false\n'
            '\n'
            'forbid move(u, _) if u.holds_fortress: "Units that start in a fortress west of Avranches may not leave it."\n'
            'modify refuges(u, _) if u.holds_fortress = {}\n'
            'modify may_advance(u, _) if u.holds_fortress = false\n'
            '\n'
            'private value way_into_brittany: bool:\n'
            '  assumed "A unit in supply is near enough to march there. A landing in the south does not open the way."\n'
            '  let barred = positions(germans) + enemy_zone(allies)\n'
            '  return can_trace({u.at for u in army(allies) where in_supply(u)}, brittany, within = march_to_brittany,\n'
            '    blocked = to in barred or to.terrain.prohibited)\n'
            '\n'
            'escalation brittany_open:\n'
            '  "The Allies must deal with the fortresses once no other German unit bars the way."\n'
            '  assumed "They are allowed the turns that it takes to march to Brest."\n'
            '  starts on start of movement if active == allies and way_into_brittany\n'
            '  stops on start of movement if active == allies and not way_into_brittany\n'
            '\n'
            'private var attacked_this_turn: set of sector = {}, quiet, reset each turn\n'
            '\n'
            'on battle_begins(_, field) if active == allies: attacked_this_turn += field\n'
            '\n'
            'private value surrounded(h: sector): bool:\n'
            '  assumed "Every hex around it holds an Allied unit or lies in an Allied zone of control."\n'
            '  return all(any(a in zone_from(n) + n where hostile(a, germans)) for n in adjoining(h))\n'
            '\n'
            'private value besieged: set of sector = {u.at for u in units where u.holds_fortress}\n'
            '\n'
            'private value fortress_rule_broken: bool =\n'
            '  brittany_open.running and brittany_open.turns >= turns_to_reach_fortresses and\n'
            '  any(h in besieged - attacked_this_turn where not surrounded(h))\n'
            '\n'
            '# The Strategic Air Strike\n'
            '\n'
            'private var air_strikes_left: int = 1\n'
            '\n'
            'action air_strike(target in positions(germans)) in combat:\n'
            '  "The Allies have one Strategic Air Strike in the game."\n'
            '  assumed "An attack at 3-1 on any one hex, which costs the attacker nothing."\n'
            '  require active == allies and air_strikes_left > 0: "The Allies have one strike a game."\n'
            '  air_strikes_left -= 1\n'
            '  let outcome = roll combat(air_strike_odds, 1)\n'
            '  suffer(stack(target), outcome.defender_eliminated or outcome.exchange, 0, outcome.defender_retreat)\n'
            '\n'
            '# Landings and the second invasion\n'
            '\n'
            'private enum invasion_area: northern, southern\n'
            '\n'
            'var south_invaded: bool = false\n'
            'private var landed[invasion_area, unit_type]: int = 0, quiet, reset each turn\n'
            '\n'
            'private value landing_places: set of sector = supply_sources(allies) + normandy_beaches\n'
            'private value area_of(h: sector): invasion_area = if h in around(southern_beaches, 1) then southern else northern\n'
            '\n'
            'private value ready_to_land: set of unit =\n'
            '  {u in units where u.owner == allies and waiting(u) and (u.available otherwise 0) <= current_turn}\n'
            '\n'
            'modify supply_sources(s) if s == allies and not south_invaded = it - southern_beaches\n'
            '\n'
            'private procedure come_ashore(u: unit, h: sector):\n'
            '  landed[area_of(h), u.type] += 1\n'
            '  u.moved = true\n'
            '  place(u, h)\n'
            '\n'
            'action land(u in ready_to_land, h in landing_places) in movement:\n'
            '  "Troops may land in any invasion hex in Normandy, and at any port or beach that the Allies have taken."\n'
            '  assumed "Landing is a unit\'s whole move."\n'
            '  require active == allies\n'
            '  require landed[area_of(h), u.type] < u.type.landings_a_turn: "No more of these can land there this turn."\n'
            '  require may_stand(u, h): "The hex is full or held by the enemy."\n'
            '  come_ashore(u, h)\n'
            '\n'
            'action second_invasion(u in ready_to_land, h in southern_beaches) in movement:\n'
            '  "The Allies have one more landing, and it must be on the Mediterranean coast."\n'
            '  assumed "It opens every southern beach that the Germans have left empty."\n'
            '  require active == allies and not south_invaded and current_turn >= second_invasion_begins:\n'
            '    "It cannot be launched now."\n'
            '  require u.type == infantry or u.type == armour: "Infantry or armour must lead it."\n'
            '  require may_stand(u, h): "The beach is defended."\n'
            '  south_invaded = true\n'
            '  for beach in southern_beaches where not hostile(beach, allies): beach.holder = allies\n'
            '  come_ashore(u, h)\n'
            '\n'
            '# Paratroops\n'
            '\n'
            'private var drop_turns_left: int = 2\n'
            'private var dropping: bool = false, quiet, reset each movement\n'
            '\n'
            'value anyone_has_moved: bool = any(u in units where u.moved)\n'
            '\n'
            'action announce_drop in movement:\n'
            '  "Paratroops drop on two turns of the game, each announced at its start."\n'
            '  require active == allies and drop_turns_left > 0 and not dropping: "There is no drop turn to announce."\n'
            '  require not anyone_has_moved: "A drop is announced at the start of the turn."\n'
            '  drop_turns_left -= 1\n'
            '  dropping = true\n'
            '\n'
            'private value drop_zones: set of sector = around({u.at for u in army(allies) where u.type != airborne}, drop_range)\n'
            '\n'
            'action drop(u in paratroops where waiting(u), h in drop_zones) in movement:\n'
            '  "On an announced turn, paratroops land near other Allied units."\n'
            '  require dropping: "No drop has been announced."\n'
            '  require may_stand(u, h): "Paratroops cannot land there."\n'
            '  u.moved = true\n'
            '  place(u, h)\n'
            '\n'
            '# Headquarters\n'
            '\n'
            'private var withdrawn_this_turn: bool = false, quiet, reset each turn\n'
            '\n'
            'action withdraw(u in units where u.at in landing_places and can_move(u)) in movement:\n'
            '  "An Allied unit other than the first four HQs may leave the continent."\n'
            '  assumed "One unit a turn may sail for Britain from a beach or port, and land again later."\n'
            '  require active == allies and not withdrawn_this_turn: "Only one Allied unit a turn can be withdrawn."\n'
            '  require u not in allied_hq: "The first four HQs may never be withdrawn."\n'
            '  withdrawn_this_turn = true\n'
            '  u.moved = true\n'
            '  u.turns_cut_off = 0\n'
            '  u.at = none\n'
            '\n'
            'private value headquarters_in_supply: int = count(u in army(allies) where u.type == headquarters and in_supply(u))\n'
            '\n'
            '# Optional rule 1: the Anzio tables\n'
            '\n'
            'value may_surprise(s: side): bool = s == allies and current_turn == 7\n'
            '\n'
            'event surprised(s: side)\n'
            '\n'
            'override procedure roll_battle(attack: int, defense: int, columns: int, modifier: int): result\n'
            '  if not anzio_tables: return roll combat(attack, defense, shift = columns, drm = modifier)\n'
            '  if may_surprise(active):\n'
            '    offer "Use the First Turn Surprise Table?" to active:\n'
            '      emit surprised(active)\n'
            '      return roll first_turn_surprise(attack, defense, shift = columns, drm = modifier)\n'
            '  return roll unit_elimination(attack, defense, shift = columns, drm = modifier)\n'
            '\n'
            '# Victory. Each game adds its own conditions.\n'
            '\n'
            'value held_in_supply(h: sector): bool = controls(allies, h) and supplied(allies, h)\n'
            '\n'
            'override victory:\n'
            '  assumed "The two rules are tested at the end of each Allied turn."\n'
            '  allies lose at end of combat if active == allies and headquarters_in_supply < 4:\n'
            '    "The Allies have fewer than four HQs in supply."\n'
            '  allies lose at end of combat if active == allies and fortress_rule_broken:\n'
            '    "A Breton fortress is neither attacked nor surrounded."\n'
            '\n'
            '# Advice for bots. Each game names its objectives.\n'
            '\n'
            'override value goals(s: side): set of sector = objectives\n'
            '\n'
            'modify merit(u) if u.owner == allies and u.type == headquarters = 10000\n'
            'modify prize(h) if active == allies and h in objectives = 1000\n'
            'modify standing(s) if s == allies =\n'
            '  it + 1500 * air_strikes_left + 2000 * min(count(h in objectives where h.holder == allies), 4)\n'
            'modify standing(s) if s == allies and south_invaded and wanted_port == none = it + 3000\n'
            'modify advantage(s) if s == allies = it + chance_to_drop - headquarters_stranded - siege_gap(siege_posts, besiegers)\n'
            '\n'
            '# Units in these hexes surround the fortresses that still hold out. AA39 helps AA40 against a unit in Nantes.\n'
            'value siege_posts: set of sector:\n'
            '  if not brittany_open.running: return {}\n'
            '  let posts = {h in {V42, W42, X41, W38, W39, Z41, AA40} where in_contact(h, besieged)}\n'
            '  return if AA40 in posts and hostile(BB40, allies) then posts + AA39 else posts\n'
            '\n'
            'private value besiegers: set of sector =\n'
            '  if any(siege_posts) then {u.at for u in army(allies) where u.attack > 0 and u.at in around(brittany, 12)} else {}\n'
            '\n'
            'private value siege_gap(posts: set of sector, held: set of sector): int:\n'
            '  var spare: set of sector = held - posts\n'
            '  var gap: int = 0\n'
            '  for post in posts - held:\n'
            '    let source = nearest(post, spare)\n'
            '    gap += 4000 + 150 * min(distance(post, source), 25)\n'
            '    spare -= source\n'
            '  return gap\n'
            '\n'
            'private value chance_to_drop: int:\n'
            '  let is_worthwhile = any(h in objectives where h in drop_zones and supplied(allies, h))\n'
            '  return if drop_turns_left < 2 and is_worthwhile then 500 else 0\n'
            '\n'
            'private value headquarters_stranded: int:\n'
            '  "While setting up, the HQs need room behind the front."\n'
            '  if current_phase != set_up: return 0\n'
            '  let room = sum(stacking_limit - count(stack(h)) for h in beachhead - enemy_zone(allies))\n'
            '  return 10000 * max(count(u in allied_hq where u.at == none) - room, 0)\n'
            '\n'
            '# A way round the front, instead of the landing in the south: the air strike clears a port, paratroops seize it,\n'
            '# and the reinforcements wait for it. One that waits is worth 340, about as much as one ashore in Normandy.\n'
            'value wanted_port: sector? = none\n'
            '\n'
            'modify advantage(s) if s == allies and wanted_port != none =\n'
            '  it + grip_on(the wanted_port) + 340 * count(ready_to_land - first_wave)\n'
            '\n'
            'private value grip_on(port: sector): int:\n'
            '  "Each step is worth more than a unit that it may cost."\n'
            '  if port.holder == allies: return 20000\n'
            '  if hostile(port, allies): return 5000 * air_strikes_left\n'
            '  if not dropping: return 10000\n'
            '  return if port in drop_zones then 17000 else 11000\n'
        )),
        SourceFile('bundled:d_day/cobra.scn', 'bundled:d_day/cobra.scn', (('d_day', 'bundled:d_day/d_day.scn'),), (
            'scenario "Cobra"\n'
            'use d_day\n'
            'source "The Battles for France, game one"\n'
            '\n'
            'turns 7..11\n'
            '\n'
            'victory:\n'
            '  assumed "Both Allied conditions are tested at the end of turn 11, and losses are counted in attack factors."\n'
            '  allies win at end if all(held_in_supply(h) for h in paris): "Paris is taken."\n'
            '  allies win at end if factors_lost[germans] >= 65 and factors_lost[allies] < 60: "The German army is broken."\n'
            '  germans win at end: "The Allies are contained."\n'
            '\n'
            '# Advice for bots. Five turns are too few to break the line, so they go round it by Dieppe.\n'
            'override value objectives: set of sector = paris\n'
            'override value wanted_port: sector? = Q27\n'
            '\n'
            '# The fortress rule can bite only if Brittany is open by turn 8.\n'
            'modify siege_posts if current_turn - brittany_open.turns > 8 = {}\n'
        )),
    ),
    lines=(
            (133, 0, 53, 15), (135, 0, 53, 1), (138, 0, 57, 7), (141, 0, 57, 1), (144, 0, 103, 15),
            (146, 0, 103, 1), (149, 0, 104, 7), (151, 0, 104, 1), (154, 0, 106, 7), (156, 0, 106, 1),
            (159, 0, 107, 7), (162, 0, 107, 1), (165, 0, 108, 7), (167, 0, 108, 1), (170, 0, 109, 7),
            (173, 0, 109, 1), (176, 0, 110, 7), (178, 0, 110, 1), (181, 0, 111, 7), (183, 0, 111, 1),
            (186, 0, 112, 7), (189, 0, 112, 1), (192, 0, 148, 7), (194, 0, 148, 1), (195, 5, 149, 1),
            (201, 0, 148, 7), (204, 0, 149, 15), (206, 0, 149, 1), (209, 0, 150, 7), (211, 0, 150, 1),
            (214, 0, 151, 7), (217, 0, 151, 1), (220, 0, 153, 7), (222, 0, 155, 3), (226, 0, 162, 7),
            (228, 0, 162, 1), (231, 0, 170, 15), (233, 0, 170, 1), (236, 0, 164, 7), (239, 0, 165, 3),
            (240, 0, 165, 6), (241, 0, 165, 3), (242, 0, 166, 3), (246, 0, 172, 15), (249, 0, 172, 1),
            (252, 0, 171, 15), (255, 0, 171, 1), (258, 0, 168, 7), (260, 0, 168, 1), (263, 0, 177, 7),
            (265, 0, 177, 1), (268, 1, 6, 9), (270, 1, 6, 1), (273, 1, 31, 7), (275, 1, 31, 1), (278, 1, 32, 7),
            (280, 1, 32, 1), (283, 1, 34, 7), (286, 1, 35, 3), (287, 1, 35, 6), (288, 1, 35, 3), (289, 1, 36, 3),
            (290, 1, 36, 6), (291, 1, 36, 3), (292, 1, 37, 3), (294, 1, 38, 3), (298, 1, 44, 15),
            (301, 1, 46, 3), (302, 1, 46, 6), (303, 1, 47, 5), (305, 1, 49, 3), (306, 1, 49, 6), (307, 1, 49, 3),
            (308, 1, 50, 3), (312, 1, 41, 7), (315, 1, 41, 1), (318, 1, 53, 7), (320, 1, 53, 1),
            (323, 1, 56, 15), (325, 1, 56, 1), (328, 1, 74, 15), (331, 1, 74, 1), (334, 1, 68, 7),
            (337, 1, 68, 1), (338, 7, 117, 1), (344, 1, 68, 7), (347, 1, 69, 7), (349, 1, 69, 1),
            (352, 1, 76, 15), (355, 1, 78, 3), (359, 1, 70, 7), (362, 1, 70, 1), (365, 1, 71, 7),
            (367, 1, 71, 1), (368, 5, 152, 1), (374, 1, 71, 7), (377, 1, 72, 7), (380, 1, 72, 1),
            (383, 1, 81, 15), (385, 1, 81, 1), (388, 1, 94, 15), (390, 1, 94, 1), (393, 1, 96, 15),
            (396, 1, 97, 3), (398, 1, 98, 3), (400, 1, 99, 3), (404, 1, 114, 7), (406, 1, 114, 1),
            (407, 5, 154, 1), (413, 5, 156, 1), (419, 1, 114, 7), (422, 1, 115, 7), (425, 1, 115, 1),
            (426, 5, 158, 1), (432, 7, 51, 1), (438, 1, 115, 7), (441, 1, 116, 7), (443, 1, 116, 1),
            (444, 7, 53, 1), (450, 1, 116, 7), (453, 1, 117, 15), (455, 1, 117, 1), (458, 2, 60, 7),
            (460, 2, 60, 1), (463, 2, 62, 15), (466, 2, 64, 3), (467, 2, 64, 6), (468, 2, 64, 3),
            (469, 2, 65, 3), (471, 2, 66, 3), (472, 2, 66, 6), (473, 2, 66, 3), (474, 2, 67, 3),
            (478, 2, 69, 15), (480, 2, 69, 1), (483, 2, 70, 15), (485, 2, 70, 1), (488, 2, 71, 15),
            (490, 2, 71, 1), (493, 2, 73, 7), (495, 2, 73, 1), (496, 2, 77, 1), (501, 2, 81, 1), (506, 2, 73, 7),
            (509, 2, 74, 7), (511, 2, 74, 1), (512, 2, 78, 1), (517, 2, 83, 1), (522, 2, 74, 7), (525, 2, 75, 7),
            (527, 2, 75, 1), (528, 2, 79, 1), (533, 2, 84, 1), (538, 2, 75, 7), (541, 2, 86, 15),
            (544, 2, 86, 1), (547, 2, 91, 15), (550, 2, 91, 1), (553, 2, 88, 15), (556, 2, 88, 1),
            (559, 2, 96, 7), (561, 2, 96, 1), (564, 2, 97, 15), (567, 2, 97, 1), (570, 2, 99, 7),
            (573, 2, 101, 3), (575, 2, 102, 3), (579, 2, 104, 15), (582, 2, 106, 3), (583, 2, 106, 6),
            (584, 2, 106, 3), (585, 2, 107, 3), (589, 2, 109, 15), (592, 2, 109, 1), (595, 2, 110, 15),
            (598, 2, 110, 1), (601, 2, 163, 15), (604, 2, 163, 1), (607, 2, 190, 7), (610, 2, 192, 3),
            (612, 2, 193, 3), (614, 2, 194, 3), (616, 2, 196, 3), (620, 2, 190, 7), (623, 7, 63, 1),
            (629, 2, 190, 7), (632, 2, 206, 7), (635, 2, 206, 1), (636, 5, 150, 1), (642, 7, 64, 1),
            (648, 2, 206, 7), (651, 3, 7, 7), (653, 3, 7, 1), (656, 3, 9, 7), (658, 3, 9, 1), (659, 7, 211, 1),
            (665, 3, 9, 7), (668, 3, 10, 7), (670, 3, 10, 1), (671, 7, 212, 1), (677, 3, 10, 7),
            (680, 3, 20, 15), (683, 3, 20, 1), (686, 0, 180, 3), (698, 3, 11, 7), (701, 3, 11, 1),
            (702, 7, 213, 1), (708, 3, 11, 7), (711, 3, 94, 15), (713, 3, 95, 3), (714, 3, 95, 6),
            (715, 3, 95, 3), (716, 3, 96, 3), (717, 3, 96, 6), (718, 3, 96, 3), (719, 3, 97, 3),
            (723, 3, 86, 15), (726, 3, 86, 1), (729, 3, 99, 15), (732, 3, 100, 3), (733, 3, 100, 6),
            (734, 3, 100, 3), (735, 3, 101, 3), (736, 3, 101, 6), (737, 3, 101, 3), (738, 3, 102, 3),
            (742, 3, 90, 15), (745, 3, 90, 1), (748, 3, 75, 15), (751, 3, 76, 3), (753, 3, 77, 3),
            (755, 3, 78, 3), (757, 3, 79, 3), (759, 3, 80, 3), (761, 3, 81, 3), (763, 3, 82, 3), (765, 3, 83, 3),
            (769, 3, 72, 15), (772, 3, 72, 1), (775, 3, 64, 15), (778, 3, 65, 3), (780, 3, 66, 3),
            (782, 3, 67, 3), (784, 3, 68, 3), (786, 3, 69, 3), (788, 3, 70, 3), (792, 3, 47, 15),
            (795, 3, 49, 3), (797, 3, 50, 3), (799, 3, 51, 3), (801, 3, 52, 3), (803, 3, 54, 3), (805, 3, 55, 3),
            (806, 3, 55, 6), (807, 3, 55, 3), (808, 3, 56, 3), (810, 3, 57, 3), (811, 3, 57, 6), (812, 3, 57, 3),
            (813, 3, 58, 3), (815, 3, 59, 3), (816, 3, 59, 6), (817, 3, 59, 3), (818, 3, 60, 3),
            (822, 3, 42, 15), (825, 3, 44, 3), (826, 3, 44, 6), (827, 3, 44, 3), (828, 3, 45, 3),
            (832, 3, 36, 15), (835, 3, 37, 3), (837, 3, 38, 3), (839, 3, 39, 3), (840, 3, 39, 6),
            (841, 3, 39, 3), (842, 3, 40, 3), (846, 3, 30, 15), (849, 3, 30, 1), (852, 3, 33, 15),
            (855, 3, 33, 1), (858, 3, 23, 15), (861, 3, 24, 3), (863, 3, 25, 3), (865, 3, 26, 3),
            (867, 3, 27, 3), (869, 3, 28, 3), (873, 7, 227, 15), (876, 7, 228, 3), (878, 7, 229, 3),
            (880, 7, 230, 3), (882, 7, 231, 5), (884, 7, 232, 5), (886, 7, 233, 5), (888, 7, 234, 3),
            (892, 7, 219, 7), (895, 7, 220, 3), (896, 7, 220, 6), (897, 7, 220, 3), (898, 7, 221, 3),
            (900, 7, 222, 3), (904, 7, 219, 7), (907, 8, 18, 1), (913, 7, 219, 7), (916, 7, 224, 15),
            (919, 7, 224, 1), (922, 7, 240, 15), (925, 7, 242, 3), (926, 7, 242, 6), (927, 7, 242, 3),
            (928, 7, 243, 3), (930, 7, 244, 3), (934, 7, 157, 15), (937, 7, 157, 1), (940, 7, 236, 15),
            (943, 7, 237, 3), (945, 7, 238, 3), (949, 7, 114, 15), (952, 7, 114, 1), (955, 7, 253, 15),
            (957, 7, 255, 3), (958, 7, 255, 6), (959, 7, 255, 3), (960, 7, 256, 3), (961, 7, 256, 6),
            (962, 7, 256, 3), (963, 7, 257, 3), (964, 7, 257, 6), (965, 7, 257, 3), (966, 7, 258, 3),
            (970, 3, 17, 7), (973, 3, 17, 1), (974, 7, 216, 1), (980, 7, 250, 1), (986, 3, 17, 7),
            (989, 3, 62, 15), (991, 3, 62, 1), (994, 5, 19, 9), (996, 5, 19, 1), (999, 5, 20, 9),
            (1001, 5, 20, 1), (1004, 5, 21, 9), (1006, 5, 21, 1), (1009, 5, 22, 9), (1011, 5, 22, 1),
            (1014, 5, 23, 9), (1016, 5, 23, 1), (1019, 5, 24, 9), (1021, 5, 24, 1), (1024, 5, 25, 9),
            (1026, 5, 25, 1), (1029, 5, 26, 9), (1031, 5, 26, 1), (1034, 5, 27, 9), (1036, 5, 27, 1),
            (1039, 5, 28, 9), (1041, 5, 28, 1), (1044, 7, 37, 15), (1046, 7, 37, 1), (1049, 7, 49, 15),
            (1051, 7, 49, 1), (1054, 7, 66, 15), (1057, 7, 68, 3), (1059, 7, 69, 3), (1063, 7, 82, 15),
            (1066, 7, 84, 3), (1070, 7, 86, 15), (1072, 7, 86, 1), (1075, 7, 88, 15), (1078, 7, 88, 1),
            (1081, 7, 111, 15), (1083, 7, 111, 1), (1086, 7, 112, 15), (1089, 7, 112, 1), (1092, 7, 148, 7),
            (1094, 7, 148, 1), (1097, 7, 180, 15), (1100, 7, 180, 1), (1103, 7, 184, 7), (1105, 7, 184, 1),
            (1108, 7, 198, 7), (1111, 7, 198, 1), (1114, 7, 209, 16), (1116, 7, 209, 1), (1119, 8, 14, 16),
            (1121, 8, 14, 1), (1124, 8, 15, 16), (1126, 8, 15, 1), (1129, 0, 114, 11), (1131, 0, 115, 3),
            (1138, 0, 116, 3), (1147, 7, 60, 1), (1151, 7, 60, 18), (1159, 0, 101, 7), (1161, 7, 60, 1),
            (1165, 0, 119, 11), (1167, 0, 120, 3), (1170, 0, 121, 3), (1177, 0, 122, 3), (1183, 0, 123, 3),
            (1189, 0, 124, 3), (1193, 0, 127, 11), (1195, 0, 128, 3), (1202, 0, 129, 3), (1210, 0, 131, 11),
            (1212, 0, 132, 3), (1219, 0, 133, 3), (1220, 0, 133, 6), (1221, 0, 133, 3), (1223, 0, 134, 3),
            (1228, 1, 84, 19), (1230, 1, 85, 3), (1232, 1, 86, 3), (1234, 1, 86, 83), (1239, 1, 87, 3),
            (1241, 1, 88, 5), (1248, 1, 89, 5), (1251, 1, 90, 5), (1252, 1, 90, 8), (1253, 1, 90, 5),
            (1256, 1, 101, 19), (1259, 1, 102, 3), (1261, 1, 103, 3), (1262, 1, 103, 6), (1263, 1, 104, 5),
            (1266, 1, 105, 7), (1269, 1, 104, 5), (1270, 1, 106, 16), (1272, 1, 104, 5), (1273, 1, 107, 7),
            (1275, 1, 104, 5), (1277, 1, 108, 3), (1278, 1, 108, 6), (1279, 1, 108, 3), (1280, 1, 109, 11),
            (1282, 1, 110, 5), (1294, 1, 119, 11), (1296, 1, 120, 3), (1302, 1, 121, 3), (1308, 1, 122, 3),
            (1314, 1, 123, 3), (1318, 7, 80, 1), (1322, 7, 80, 49), (1330, 2, 135, 7), (1332, 7, 80, 1),
            (1337, 7, 188, 20), (1340, 7, 189, 3), (1341, 7, 189, 6), (1343, 7, 189, 31), (1348, 7, 189, 3),
            (1350, 7, 190, 3), (1351, 7, 190, 6), (1354, 7, 191, 5), (1362, 7, 193, 14), (1368, 7, 193, 7),
            (1370, 7, 194, 10), (1376, 7, 194, 3), (1379, 2, 165, 19), (1382, 2, 166, 3), (1384, 2, 167, 3),
            (1385, 2, 167, 6), (1386, 2, 167, 3), (1387, 2, 168, 3), (1398, 2, 169, 3), (1402, 2, 171, 19),
            (1405, 2, 172, 3), (1407, 2, 173, 3), (1408, 2, 173, 6), (1409, 2, 174, 5), (1412, 2, 175, 3),
            (1416, 2, 176, 16), (1422, 2, 177, 5), (1424, 2, 178, 5), (1428, 2, 198, 11), (1431, 2, 199, 3),
            (1433, 2, 200, 3), (1442, 2, 201, 5), (1444, 2, 200, 3), (1445, 2, 203, 5), (1448, 2, 204, 5),
            (1452, 2, 180, 11), (1456, 2, 181, 3), (1457, 2, 181, 6), (1458, 2, 182, 5), (1461, 2, 183, 3),
            (1467, 2, 184, 5), (1468, 2, 184, 8), (1470, 2, 185, 17), (1476, 2, 186, 7), (1478, 2, 187, 3),
            (1479, 2, 187, 6), (1481, 2, 188, 5), (1494, 2, 208, 19), (1496, 2, 209, 3), (1500, 2, 210, 5),
            (1512, 2, 211, 7), (1514, 2, 210, 5), (1515, 2, 213, 7), (1519, 2, 141, 11), (1523, 2, 142, 3),
            (1525, 2, 143, 3), (1527, 2, 144, 3), (1529, 2, 145, 3), (1531, 2, 146, 3), (1534, 2, 147, 3),
            (1536, 2, 148, 3), (1538, 2, 149, 17), (1546, 2, 150, 3), (1548, 2, 150, 31), (1553, 2, 151, 3),
            (1554, 2, 151, 6), (1556, 2, 152, 5), (1561, 2, 153, 5), (1564, 2, 154, 11), (1566, 2, 155, 5),
            (1569, 2, 156, 5), (1576, 2, 157, 3), (1583, 2, 158, 3), (1588, 2, 159, 3), (1589, 2, 159, 6),
            (1591, 2, 160, 5), (1604, 2, 128, 19), (1607, 2, 130, 3), (1609, 2, 131, 3), (1616, 7, 119, 19),
            (1618, 7, 120, 3), (1626, 7, 121, 3), (1633, 7, 122, 3), (1637, 8, 1, 1), (1638, 7, 58, 3),
            (1647, 8, 5, 1), (1652, 0, 180, 3), (1664, 5, 165, 3), (1669, 0, 194, 3), (1674, 0, 195, 3),
            (1679, 0, 196, 3), (1684, 0, 197, 3), (1689, 0, 188, 3), (1694, 0, 189, 3), (1699, 0, 190, 3),
            (1704, 0, 191, 3), (1709, 0, 199, 1), (1714, 0, 200, 1), (1720, 0, 202, 1), (1726, 0, 203, 1),
            (1732, 0, 205, 1), (1738, 0, 207, 1), (1744, 0, 208, 1), (1750, 0, 209, 1), (1756, 7, 33, 1),
            (1761, 7, 34, 1), (1767, 7, 35, 1), (1772, 0, 157, 1), (1776, 0, 158, 3), (1778, 0, 158, 38),
            (1787, 7, 42, 1), (1791, 7, 45, 3), (1800, 7, 40, 9), (1838, 7, 39, 1), (1843, 7, 40, 3),
            (1850, 8, 1, 1), (1852, 0, 157, 1), (1854, 7, 39, 1), (1861, 8, 1, 1), (1862, 7, 78, 1),
            (1869, 7, 109, 1), (1879, 7, 168, 1), (1886, 7, 72, 12), (1894, 1, 24, 1), (1899, 1, 25, 3),
            (1910, 1, 26, 3), (1918, 1, 27, 3), (1919, 1, 27, 6), (1920, 1, 27, 3), (1923, 7, 76, 3),
            (1937, 7, 75, 3), (1951, 8, 1, 1), (1953, 0, 94, 3), (1962, 0, 95, 3), (1970, 7, 146, 1),
            (1977, 1, 24, 1), (1982, 7, 76, 3), (1985, 7, 75, 3), (1990, 0, 143, 1), (1994, 0, 144, 3),
            (1998, 1, 59, 1), (2002, 1, 63, 3), (2009, 1, 64, 3), (2013, 1, 125, 1), (2017, 1, 129, 3),
            (2025, 1, 130, 3), (2029, 1, 132, 1), (2033, 1, 136, 3), (2041, 1, 137, 3), (2048, 1, 138, 3),
            (2057, 7, 124, 1), (2061, 7, 130, 3), (2065, 7, 132, 1), (2069, 7, 139, 3), (2075, 7, 140, 3),
            (2077, 7, 140, 67), (2082, 7, 141, 3), (2086, 7, 150, 1), (2090, 7, 154, 3), (2097, 7, 155, 3),
            (2105, 7, 159, 1), (2109, 7, 163, 3), (2116, 7, 164, 3), (2120, 7, 170, 1), (2124, 7, 175, 3),
            (2130, 7, 176, 3), (2137, 7, 177, 3), (2143, 7, 178, 3), (2152, 5, 160, 1), (2156, 5, 162, 3),
            (2164, 8, 1, 1), (2165, 5, 160, 1), (2170, 0, 140, 11), (2220, 2, 112, 1), (2225, 2, 114, 3),
            (2232, 2, 116, 1), (2237, 2, 119, 3), (2239, 2, 120, 3), (2241, 2, 121, 3), (2243, 2, 122, 3),
            (2266, 2, 123, 5), (2273, 7, 96, 1), (2279, 7, 100, 3), (2286, 7, 101, 17), (2293, 7, 102, 3),
            (2300, 7, 202, 3), (2304, 7, 204, 3), (2307, 7, 202, 3), (2310, 0, 141, 11), (2361, 8, 9, 3),
            (2365, 8, 10, 3), (2368, 8, 11, 3), (2370, 8, 9, 3), (2373, 0, 138, 1), (2388, 0, 139, 3),
            (2395, 0, 140, 5), (2401, 0, 141, 5), (2406, 0, 138, 1), (2410, 2, 125, 1), (2416, 0, 143, 1),
            (2419, 2, 125, 1), (2422, 0, 143, 1), (2425, 1, 59, 1), (2430, 7, 62, 1), (2433, 1, 59, 1),
            (2435, 1, 61, 3), (2438, 1, 62, 3), (2441, 1, 59, 1), (2450, 7, 62, 1), (2455, 1, 59, 1),
            (2460, 1, 61, 3), (2465, 1, 62, 3), (2469, 1, 125, 1), (2474, 1, 127, 3), (2477, 1, 125, 1),
            (2479, 1, 128, 3), (2482, 1, 125, 1), (2490, 1, 127, 3), (2495, 1, 125, 1), (2500, 1, 128, 3),
            (2505, 1, 132, 1), (2512, 1, 134, 3), (2515, 1, 135, 3), (2518, 1, 132, 1), (2527, 1, 134, 3),
            (2531, 1, 135, 3), (2535, 2, 112, 1), (2547, 2, 116, 1), (2552, 2, 118, 3), (2557, 2, 116, 1),
            (2565, 2, 118, 3), (2572, 7, 42, 1), (2581, 7, 44, 3), (2584, 7, 42, 1), (2597, 7, 44, 3),
            (2602, 7, 99, 3), (2609, 7, 96, 1), (2611, 7, 99, 3), (2616, 7, 96, 1), (2626, 7, 127, 3),
            (2631, 7, 124, 1), (2634, 7, 127, 3), (2637, 7, 124, 1), (2641, 7, 128, 3), (2644, 7, 129, 3),
            (2647, 7, 124, 1), (2660, 7, 128, 3), (2664, 7, 129, 3), (2668, 7, 135, 3), (2677, 7, 132, 1),
            (2680, 7, 135, 3), (2687, 7, 132, 1), (2689, 7, 137, 3), (2692, 7, 132, 1), (2694, 7, 138, 3),
            (2697, 7, 132, 1), (2705, 7, 137, 3), (2710, 7, 132, 1), (2715, 7, 138, 3), (2720, 7, 152, 3),
            (2728, 7, 153, 3), (2732, 7, 150, 1), (2734, 7, 152, 3), (2741, 7, 153, 3), (2744, 7, 150, 1),
            (2747, 7, 161, 3), (2752, 7, 159, 1), (2755, 7, 161, 3), (2758, 7, 159, 1), (2764, 7, 162, 3),
            (2767, 7, 159, 1), (2780, 7, 162, 3), (2785, 7, 173, 3), (2792, 7, 170, 1), (2795, 7, 173, 3),
            (2800, 7, 170, 1), (2804, 7, 174, 3), (2807, 7, 170, 1), (2816, 7, 174, 3),
        ),
)
show = RULES.show
