"""Rules compiled by scnlang. To change them, edit the scenario and build it again."""

# ruff: noqa
# Brecourt Manor

from scn_runtime.errors import Place
from scn_runtime.maps import Board
from scn_runtime.rules import (
    Action, Application, Assertion, Attribute, Clause, Escalation, Instance, Kind, NamedRule, Parameter,
    Phase, Procedure, Provenance, Rules, Seats, Sector, Site, SourceFile, Step, Test, Value, Variable,
    VictoryLine,
)
from scn_runtime.support import WAIT, as_set, by_rank, cached, difference, fail, has, modified, noted, numbers, present, refile, spread, stored, times, unchanged, union, with_member, without_member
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
DIE_COLOUR = 8
DIE_FACE = 32
DIE_LOCKED = 56
CARD_PARKED = 80
UNIT_AT = 152
UNIT_SOLDIERS = 156
UNIT_STARS = 160
UNIT_COURAGE = 164
UNIT_POINTS = 168
UNIT_CARDS = 172
UNIT_MARKER = 176
UNIT_HOME = 180
UNIT_VISITED = 184
UNIT_ENLISTED = 188
UNIT_USED = 192
UNIT_COMBATS = 196
UNIT_WAR_CRY = 200
UNIT_WIPED_OUT = 204
UNIT_TRAPPED = 208
UNIT_THROUGH = 212
SECTOR_GARRISON = 216
SECTOR_CONQUERED = 233
UNIT_ROLLS = 250
UNIT_TALLIED = 254
UNIT_HAS_RECRUITED = 258
UNIT_HAS_FOUND = 262
UNIT_HAS_SWAPPED = 266
UNIT_HAS_MOVED = 270
UNIT_HAS_FOUGHT = 274
PLAYERS = 278
FEW_GOOD_MEN = 279
LEATHER_GLOVES_FOR_GRAPNEL = 280
CLAIMED = 281
PIPS = 282
ADDED = 283
GRANTED = 355
SHELLED = 379
LEFT_EMPTY = 380
CLIMB_STATUS = 381
CLIMB_TURNS = 449
SECTOR_STORMED = 517
SECTOR_VANGUARD = 534
SECTOR_ESTABLISHED = 551
FIRST_IN_DECORATED_ONCE = 568
MUST_VISIT_ONCE = 569
CARD_BY_PARKED = 570
KEPT_DICE_TO_LOCK = 571
KEPT_THROWN = 572
KEPT_LOOSE = 573
KEPT_FACES = 574
KEPT_SHOWING = 575
KEPT_RESULTS = 576
KEPT_RWBS = 577
KEPT_HAS_STRAIGHT = 578
KEPT_PLAIN_DEADLY_SKULLS = 579
KEPT_RECRUITS = 580
KEPT_RESERVE = 581
KEPT_AVAILABLE = 582
KEPT_PARTNERS = 583
KEPT_COURAGE_COST = 584
KEPT_DEFENSE = 585
KEPT_GUNS = 586
KEPT_BUNKERS_LEFT = 587
KEPT_MISSED = 588
KEPT_DANGER = 589
KEPT_STEP_COST = 590
KEPT_OPEN_BUNKERS = 591
KEPT_ROUTE = 592
KEPT_STEP_COSTS = 593
KEPT_STEP_COSTS_ = 594
KEPT_ROUTE_COST = 595
KEPT_FOOTHOLD = 596
KEPT_CARD_WORTH = 597
KEPT_OUTLOOK = 598
KEPT_STARS_WANTED = 599
KEPT_LOCKS_WORTH = 600
KEPT_DICE_WORTH = 601
KEPT_NEXT_STEP = 602
KEPT_STEP_COSTS_2 = 603
KEPT_STEP_COSTS_3 = 604
KEPT_COURAGE_WORTH = 605
KEPT_IN_HAND = 606
KEPT_PROSPECTS = 607
KEPT_ADVANTAGE = 608
KEPT_OFFERED_ANYWHERE = 609
KEPT_ASSERTION = 610
KEPT_RECRUIT_OFFERS_C = 611
KEPT_RECRUIT_ALLOWS_C = 612
KEPT_WHY_NOT_RECRUIT = 613
KEPT_FIND_OFFERS_C = 614
KEPT_FIND_ALLOWS_C = 615
KEPT_WHY_NOT_FIND = 616
KEPT_WHY_NOT_BUY_DECORATION = 617
KEPT_MAY_BUY_DECORATION = 618
KEPT_WHY_NOT_GIVE_SOLDIERS = 619
KEPT_WHY_NOT_GIVE_STARS = 620
KEPT_WHY_NOT_GIVE_COURAGE = 621
KEPT_WHY_NOT_GIVE_POINTS = 622
KEPT_WHY_NOT_GIVE_OBJECT = 623
KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER = 624
KEPT_WHY_NOT_EXCHANGE_VEHICLES = 625
KEPT_USE_ALLOWS_C = 626
KEPT_WHY_NOT_USE = 627
KEPT_MOVE_ALLOWS_TO = 628
KEPT_WHY_NOT_MOVE = 629
KEPT_VICTORY_AT_ONCE = 630


# d_day_dice_pieces.scn:27: setting regular_specialists: set of card = {}
def regular_specialists(d):
    # regular_specialists: corporal, hero, medic, minesweeper, paratrooper, sharpshooter, veteran
    return SOME_CARD


# d_day_dice_pieces.scn:28: setting unique_specialists: set of card = {}
def unique_specialists(d):
    # unique_specialists: grenadier, lieutenant, sniper, messenger, quartermaster
    return (17, 18, 19, 20, 21)


# d_day_dice_pieces.scn:29: setting special_objects: set of card = {}
def special_objects(d):
    # special_objects: ammunition_crate, bulletproof_vest, grapnel, mortar, signal_lamp, tool_kit
    return (34, 38, 40, 43, 46, 48)


# d_day_dice_pieces.scn:31: value starting_sectors: set of sector = {s in sectors where s.start != non…
@cached(None, holds_sets=True)
def starting_sectors(d):
    return tuple([s for s in SECTORS if SECTOR_START[s] is not None])


# d_day_dice_pieces.scn:32: value exits(s: sector): set of sector = s.beside + s.ahead
def exits(d, s):
    return union(SECTOR_BESIDE[s], SECTOR_AHEAD[s])


# d_day_dice_pieces.scn:76: private value dice_of(u: unit): set of die = {d in dice where d.owner == u…
def dice_of(d, u):
    return DIE_BY_OWNER.get(u, ())


# d_day_dice_pieces.scn:127: value player: unit = the active_seat
def player(d):
    return d[ACTIVE_SEAT]


# d_day_dice_pieces.scn:128: value in_action: set of unit = {u in units where u.number <= players and …
def in_action(d):
    return tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u]])


# d_day_dice_pieces.scn:129: value place(u: unit): sector = the u.at
def place(d, u):
    return present(d[UNIT_AT + u], '`u.at` is none here.')


# d_day_dice_pieces.scn:130: value occupants(s: sector): set of unit = {u in in_action where u.at == s…
def occupants(d, s):
    return tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u] and d[UNIT_AT + u] == s])


# d_day_dice_pieces.scn:131: private value was_visited(s: sector): bool = any(u in units where s in u.…
def was_visited(d, s):
    return s in d[UNIT_VISITED] or s in d[UNIT_VISITED + 1] or s in d[UNIT_VISITED + 2] or s in d[UNIT_VISITED + 3]


# d_day_dice_pieces.scn:132: value held(u: unit, type: card_type): set of card = {c in u.cards where c…
def held(d, u, type_):
    return tuple([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == type_])


# d_day_dice_pieces.scn:133: value in_play(c: card): bool = any(u in in_action where c in u.cards)
def in_play(d, c):
    return 1 <= d[PLAYERS] and not d[UNIT_THROUGH] and c in d[UNIT_CARDS] or 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] and c in d[UNIT_CARDS + 1] or 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] and c in d[UNIT_CARDS + 2] or 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] and c in d[UNIT_CARDS + 3]


# d_day_dice_pieces.scn:134: value men(u: unit): int = u.soldiers + count(held(u, specialist))
def men(d, u):
    return d[UNIT_SOLDIERS + u] + len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0])


# d_day_dice_roll.scn:6: private table object_points(tools: int): int
def object_points(d, tools):
    return OBJECT_POINTS.cell(tools, (), 0)


# d_day_dice_roll.scn:18: private table bonus_size(f: face): int
def bonus_size(d, f):
    return BONUS_SIZE.cell(f, (), 0)


# d_day_dice_roll.scn:39: value dice_to_roll(u: unit, s: sector): int = 6
def dice_to_roll(d, u, s):
    it = 6
    return it


# d_day_dice_roll.scn:40: value dice_to_lock(u: unit, s: sector): int = 2
@cached(KEPT_DICE_TO_LOCK)
def dice_to_lock(d, u, s, why=None):
    it = 2
    # modify dice_to_lock(u, _) if this in u.cards = it - 1
    for this in (3,):
        if this in d[UNIT_CARDS + u]:
            then = it - 1
            if why or d[AUDITOR]:
                modified(d, why, 54, 17, (u, s), it, then)
            it = then
    # modify dice_to_lock(u, _) if this in u.used = 0
    for this_ in (50,):
        if this_ in d[UNIT_USED + u]:
            then = 0
            if why or d[AUDITOR]:
                modified(d, why, 106, 17, (u, s), it, then)
            it = then
    # modify dice_to_lock(_, _) if in_play(this) = it - 1
    for this_2 in (54,):
        if in_play(d, this_2):
            then = it - 1
            if why or d[AUDITOR]:
                modified(d, why, 109, 17, (u, s), it, then)
            it = then
    return it


# d_day_dice_roll.scn:41: value rerolls(u: unit): int = 2
def rerolls(d, u, why=None):
    it = 2
    # modify rerolls(u) if this in u.cards = it + 1
    for this in (4,):
        if this in d[UNIT_CARDS + u]:
            then = it + 1
            if why or d[AUDITOR]:
                modified(d, why, 55, 18, (u,), it, then)
            it = then
    # modify rerolls(u) if this in u.used = it + 2
    for this_ in (35,):
        if this_ in d[UNIT_USED + u]:
            then = it + 2
            if why or d[AUDITOR]:
                modified(d, why, 88, 18, (u,), it, then)
            it = then
    return it


# d_day_dice_roll.scn:42: private value thrown(u: unit): set of die = {d in dice_of(u) where d.face !=…
@cached(KEPT_THROWN, holds_sets=True)
def thrown(d, u):
    return tuple([d_ for d_ in DIE_BY_OWNER.get(u, ()) if d[DIE_FACE + d_] is not None])


# d_day_dice_roll.scn:43: value rerollable(u: unit, s: sector): set of die = thrown(u)
def rerollable(d, u, s):
    return thrown(d, u)


# d_day_dice_roll.scn:44: private value loose(u: unit): set of die = {d in rerollable(u, place(u)) whe…
@cached(KEPT_LOOSE, holds_sets=True)
def loose(d, u):
    return tuple([d_ for d_ in rerollable(d, u, place(d, u)) if not d[DIE_LOCKED + d_]])


# d_day_dice_roll.scn:50: private value faces(u: unit, c: colour): text = listed("{d.face}" for d in t…
@cached(KEPT_FACES)
def faces(d, u, c):
    return show('list of text', tuple([(show('face?', d[DIE_FACE + d_])) for d_ in thrown(d, u) if d[DIE_COLOUR + d_] == c]))


# d_day_dice_roll.scn:83: private value showing(u: unit, f: face): int =
@cached(KEPT_SHOWING)
def showing(d, u, f):
    return len([d_ for d_ in DIE_BY_OWNER.get(u, ()) if d[DIE_FACE + d_] == f]) + d[ADDED + u * 18 + f * 3] + d[ADDED + u * 18 + f * 3 + 1] + d[ADDED + u * 18 + f * 3 + 2]


# d_day_dice_roll.scn:86: value results(u: unit, s: sector, f: face): int = showing(u, f)
@cached(KEPT_RESULTS)
def results(d, u, s, f, why=None):
    it = showing(d, u, f)
    # modify results(u, _, f) if f == tool and this in u.cards = it + 1
    for this in (0,):
        if f == 5 and this in d[UNIT_CARDS + u]:
            then = it + 1
            if why or d[AUDITOR]:
                modified(d, why, 51, 24, (u, s, f), it, then)
            it = then
    # modify results(u, _, f) if f == courage and this in u.cards = it + 1
    for this_ in (5,):
        if f == 4 and this_ in d[UNIT_CARDS + u]:
            then = it + 1
            if why or d[AUDITOR]:
                modified(d, why, 56, 24, (u, s, f), it, then)
            it = then
    # modify results(u, _, f) if f == soldier and this in u.cards = it + 1
    for this_2 in (8,):
        if f == 2 and this_2 in d[UNIT_CARDS + u]:
            then = it + 1
            if why or d[AUDITOR]:
                modified(d, why, 59, 24, (u, s, f), it, then)
            it = then
    # modify results(u, _, f) if f == star and this in u.cards = it + 1
    for this_3 in (9,):
        if f == 1 and this_3 in d[UNIT_CARDS + u]:
            then = it + 1
            if why or d[AUDITOR]:
                modified(d, why, 60, 24, (u, s, f), it, then)
            it = then
    # modify results(u, _, f) if f == tool and this in u.used = it + 2
    for this_4 in (48,):
        if f == 5 and this_4 in d[UNIT_USED + u]:
            then = it + 2
            if why or d[AUDITOR]:
                modified(d, why, 103, 24, (u, s, f), it, then)
            it = then
    # modify results(_, here, f) = it + n
    if f == 1 and s == 10:
        then = it + -1
        if why or d[AUDITOR]:
            modified(d, why, 122, 24, (u, s, f), it, then)
        it = then
    if f == 4 and s == 9:
        then = it + -1
        if why or d[AUDITOR]:
            modified(d, why, 122, 24, (u, s, f), it, then)
        it = then
    if f == 5 and s == 6:
        then = it + 1
        if why or d[AUDITOR]:
            modified(d, why, 122, 24, (u, s, f), it, then)
        it = then
    return it


# d_day_dice_roll.scn:88: value tally(u: unit, f: face): int:
def tally(d, u, f, why=None):
    # return max(0, results(u, place(u), f))
    return max(0, results(d, u, place(d, u), f, why=why))


# d_day_dice_roll.scn:92: private value rwbs(u: unit, f: face): int:
@cached(KEPT_RWBS)
def rwbs(d, u, f):
    # return min(count(d in dice_of(u) where d.face == f and d.colour == c) + added[u, f, c] for c in colo…
    return present(min([len([d_ for d_ in DIE_BY_OWNER.get(u, ()) if d[DIE_FACE + d_] == f and d[DIE_COLOUR + d_] == c]) + d[ADDED + u * 18 + f * 3 + c] for c in (0, 1, 2)], default=None), 'There is nothing to take the `min` of. Add `otherwise …` for that case.')


# d_day_dice_roll.scn:96: value bonuses(u: unit, s: sector, f: face): int = rwbs(u, f) + granted[u, f]
def bonuses(d, u, s, f):
    it = rwbs(d, u, f) + d[GRANTED + u * 6 + f]
    return it


# d_day_dice_roll.scn:97: value bonus(u: unit, s: sector, f: face): int = bonus_size(f)
def bonus(d, u, s, f):
    return BONUS_SIZE.cell(f, (), 0)


# d_day_dice_roll.scn:98: private value has_straight(u: unit): bool = all(showing(u, f) > 0 for f in f…
@cached(KEPT_HAS_STRAIGHT)
def has_straight(d, u):
    return not (showing(d, u, 0) <= 0 or showing(d, u, 1) <= 0 or showing(d, u, 2) <= 0 or showing(d, u, 3) <= 0 or showing(d, u, 4) <= 0 or showing(d, u, 5) <= 0)


# d_day_dice_roll.scn:100: private value deadly_skulls(u: unit): int:
@cached(KEPT_PLAIN_DEADLY_SKULLS)
def plain_deadly_skulls(d, u):
    # let gifts = min(rwbs(u, skull), bonuses(u, place(u), skull))
    gifts = min(rwbs(d, u, 0), bonuses(d, u, place(d, u), 0))
    # return showing(u, skull) - 3 * gifts - (if has_straight(u) then 1 else 0)
    return showing(d, u, 0) - 3 * gifts - (1 if has_straight(d, u) else 0)


# d_day_dice_roll.scn:100: private value deadly_skulls(u: unit): int:
def deadly_skulls(d, u, why=None):
    it = plain_deadly_skulls(d, u)
    # modify deadly_skulls(u) if this in u.cards = max(0, it - 1)
    for this in (11,):
        if this in d[UNIT_CARDS + u]:
            then = max(0, it - 1)
            if why or d[AUDITOR]:
                modified(d, why, 62, 30, (u,), it, then)
            it = then
    # modify deadly_skulls(u) if this in u.used = 0
    for this_ in (41,):
        if this_ in d[UNIT_USED + u]:
            then = 0
            if why or d[AUDITOR]:
                modified(d, why, 97, 30, (u,), it, then)
            it = then
    return it


# d_day_dice_roll.scn:106: value recruits(u: unit): int = tally(u, soldier) + 2 * tally(u, two_soldier…
@cached(KEPT_RECRUITS)
def recruits(d, u, why=None):
    it = tally(d, u, 2, why=why) + 2 * tally(d, u, 3, why=why) + sum([CARD_SOLDIERS[c] for c in d[UNIT_USED + u]])
    # modify recruits(_) if few_good_men as halving = it / 2 rounded down: "Few Good Men"
    if d[FEW_GOOD_MEN]:
        then = it // 2
        if why or d[AUDITOR]:
            modified(d, why, 7, 31, (u,), it, then)
        it = then
    return it


# d_day_dice_roll.scn:116: value next_marker(u: unit, s: sector): marker:
def plain_next_marker(d, u, s):
    # match u.marker:
    subject = d[UNIT_MARKER + u]
    if subject == 0:
        # one_chevron: return two_chevrons
        return 1
    elif subject == 1:
        # two_chevrons: return three_chevrons
        return 2
    else:
        # else: return one_arrow
        return 3


# d_day_dice_roll.scn:116: value next_marker(u: unit, s: sector): marker:
def next_marker(d, u, s):
    it = plain_next_marker(d, u, s)
    return it


# d_day_dice_advance.scn:37: private value regular_objects: set of card = {c in cards where c.type == …
@cached(None, holds_sets=True)
def regular_objects(d):
    return tuple([c for c in SOME_CARD_ if CARD_REGULAR[c]])


# d_day_dice_advance.scn:39: value reserve(u: unit): set of card = regular_specialists + unique_specia…
@cached(KEPT_RESERVE, holds_sets=True)
def reserve(d, u, why=None):
    it = union(union(SOME_CARD_2, regular_objects(d)), (34, 38, 40, 43, 46, 48))
    # modify reserve(_) in options if leather_gloves_for_grapnel and grapnel in it and leather_gloves not …
    if d[LEATHER_GLOVES_FOR_GRAPNEL] and has(it, 40) and not has(it, 41):
        then = with_member(without_member(it, 40), 41)
        if why or d[AUDITOR]:
            modified(d, why, 50, 34, (u,), it, then)
        it = then
    return it


# d_day_dice_advance.scn:42: value on_offer(u: unit, s: sector): set of card = reserve(u)
def on_offer(d, u, s):
    it = reserve(d, u)
    return it


# d_day_dice_advance.scn:44: value available(u: unit, s: sector): set of card:
@cached(KEPT_AVAILABLE, holds_sets=True)
def available(d, u, s):
    # return on_offer(u, s) - claimed - u.enlisted
    return difference(difference(on_offer(d, u, s), d[CLAIMED]), d[UNIT_ENLISTED + u])


# d_day_dice_advance.scn:48: value price(u: unit, s: sector, c: card): int = c.cost
def price(d, u, s, c, why=None):
    it = CARD_COST[c]
    # modify price(u, _, c) in cards if c == flamethrower and this in u.cards = max(0, it - 10)
    for this in (15,):
        if c == 28 and this in d[UNIT_CARDS + u]:
            then = max(0, it - 10)
            if why or d[AUDITOR]:
                modified(d, why, 66, 37, (u, s, c), it, then)
            it = then
    # modify price(u, _, c) in cards if c.type == object and this in u.cards = max(0, it - 2)
    for this_ in (20,):
        if CARD_TYPE[c] == 1 and this_ in d[UNIT_CARDS + u]:
            then = max(0, it - 2)
            if why or d[AUDITOR]:
                modified(d, why, 71, 37, (u, s, c), it, then)
            it = then
    return it


# d_day_dice_advance.scn:51: private value decoration_price(u: unit): int:
def decoration_price(d, u, why=None):
    # return 6
    it = 6
    # modify decoration_price(u) if this in u.cards = it - 2
    for this in (22,):
        if this in d[UNIT_CARDS + u]:
            then = it - 2
            if why or d[AUDITOR]:
                modified(d, why, 73, 38, (u,), it, then)
            it = then
    return it


# d_day_dice_advance.scn:79: private value partners(u: unit): set of unit:
@cached(KEPT_PARTNERS, holds_sets=True)
def partners(d, u, why=None):
    # return occupants(place(u)) - u
    it = without_member(occupants(d, place(d, u)), u)
    # modify partners(u) if this in u.cards = in_action - u
    for this in (19,):
        if this in d[UNIT_CARDS + u]:
            then = without_member(tuple([u_ for u_ in (0, 1, 2, 3) if UNIT_NUMBER[u_] <= d[PLAYERS] and not d[UNIT_THROUGH + u_]]), u)
            if why or d[AUDITOR]:
                modified(d, why, 70, 39, (u,), it, then)
            it = then
    # modify partners(u) if this in u.used = in_action - u
    for this_ in (25,):
        if this_ in d[UNIT_USED + u]:
            then = without_member(tuple([u_2 for u_2 in (0, 1, 2, 3) if UNIT_NUMBER[u_2] <= d[PLAYERS] and not d[UNIT_THROUGH + u_2]]), u)
            if why or d[AUDITOR]:
                modified(d, why, 79, 39, (u,), it, then)
            it = then
    # modify partners(u) = it + {other in in_action - u where this in other.used}
    for this_ in (25,):
        then = union(it, tuple([other for other in without_member(tuple([u_3 for u_3 in (0, 1, 2, 3) if UNIT_NUMBER[u_3] <= d[PLAYERS] and not d[UNIT_THROUGH + u_3]]), u) if this_ in d[UNIT_USED + other]]))
        if why or d[AUDITOR]:
            modified(d, why, 80, 39, (u,), it, then)
        it = then
    return it


# d_day_dice_advance.scn:83: private value might_trade(u: unit): bool =
def might_trade(d, u):
    return d[PLAYERS] > 1 and (partners(d, u) != () or any(CARD_TIMING[c] == 3 for c in d[UNIT_CARDS + u]))


# d_day_dice_advance.scn:113: value drives(u: unit): bool = any(c in u.cards where c.type == vehicle)
def drives(d, u):
    return any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + u])


# d_day_dice_advance.scn:141: private value is_time_for(c: card): bool:
def is_time_for(d, c):
    # match c.timing:
    subject = CARD_TIMING[c]
    if subject == 0:
        # always: return false
        return False
    elif subject == 1:
        # on_roll: return current_phase == rolling
        return d[CURRENT_PHASE] == 1
    elif subject == 2:
        # on_result: return current_phase == final_result
        return d[CURRENT_PHASE] == 2
    elif subject == 3:
        # on_trade: return current_phase == trading or current_phase == supply
        return d[CURRENT_PHASE] == 4 or d[CURRENT_PHASE] == 5
    elif subject == 4:
        # on_move: return current_phase == movement
        return d[CURRENT_PHASE] == 6
    elif subject == 5:
        # in_combat: return current_phase == combat
        return d[CURRENT_PHASE] == 7
    elif subject == 6:
        # after_upkeep: return current_phase != rolling and current_phase != final_result
        return d[CURRENT_PHASE] != 1 and d[CURRENT_PHASE] != 2
    else:
        fail('This `match` has no case for ' + show('timing', subject) + '.')


# d_day_dice_advance.scn:170: private value move_order(s: sector): int = 1
def move_order(d, s):
    it = 1
    return it


# d_day_dice_advance.scn:248: value turns_to_take(s: sector): int = 0
def turns_to_take(d, s, why=None):
    it = 0
    # modify turns_to_take(here) = combats
    if s == 16:
        then = 1
        if why or d[AUDITOR]:
            modified(d, why, 47, 53, (s,), it, then)
        it = then
    return it


# d_day_dice_advance.scn:171: private value must_move(u: unit): bool = u.marker == one_arrow and turns…
def must_move(d, u, why=None):
    return d[UNIT_MARKER + u] == 3 and turns_to_take(d, place(d, u), why=why) == 0


# d_day_dice_advance.scn:172: value fears_mines(u: unit): bool = not u.war_cry
def fears_mines(d, u, why=None):
    it = not d[UNIT_WAR_CRY + u]
    # modify fears_mines(u) if this in u.cards = false
    for this in (7,):
        if this in d[UNIT_CARDS + u]:
            then = False
            if why or d[AUDITOR]:
                modified(d, why, 58, 45, (u,), it, then)
            it = then
    # modify fears_mines(u) if this in u.used = false
    for this_ in (31,):
        if this_ in d[UNIT_USED + u]:
            then = False
            if why or d[AUDITOR]:
                modified(d, why, 86, 45, (u,), it, then)
            it = then
    return it


# d_day_dice_advance.scn:173: value courage_cost(u: unit, a: sector, b: sector): int = if b in a.ahead…
@cached(KEPT_COURAGE_COST)
def courage_cost(d, u, a, b, why=None):
    it = SECTOR_COURAGE[a] if b in SECTOR_AHEAD[a] else 0
    # modify courage_cost(u, _, _) if u.war_cry = 0: "War Cry"
    if d[UNIT_WAR_CRY + u]:
        then = 0
        if why or d[AUDITOR]:
            modified(d, why, 35, 46, (u, a, b), it, then)
        it = then
    # modify courage_cost(u, _, _) if this in u.cards = max(0, it - 1)
    for this in (10, 53):
        if this in d[UNIT_CARDS + u]:
            then = max(0, it - 1)
            if why or d[AUDITOR]:
                modified(d, why, 61, 46, (u, a, b), it, then)
            it = then
    # modify courage_cost(u, _, _) if this in u.used = 0
    for this_ in (33,):
        if this_ in d[UNIT_USED + u]:
            then = 0
            if why or d[AUDITOR]:
                modified(d, why, 87, 46, (u, a, b), it, then)
            it = then
    return it


# d_day_dice_advance.scn:177: private value shortfall(u: unit, s: sector): int:
def shortfall(d, u, s, why=None):
    # return 0
    it = 0
    # modify shortfall(u, here) unless u.war_cry = it + max(0, n - count(held(u, type)))
    if s == 15 and not d[UNIT_WAR_CRY + u]:
        then = it + max(0, 2 - len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 1]))
        if why or d[AUDITOR]:
            modified(d, why, 140, 47, (u, s), it, then)
        it = then
    return it


# d_day_dice_cards.scn:225: private value used_in(s: sector, c: card): bool = any(u in units where u.a…
def used_in(d, s, c):
    return d[UNIT_AT] == s and not d[UNIT_THROUGH] and c in d[UNIT_USED] or d[UNIT_AT + 1] == s and not d[UNIT_THROUGH + 1] and c in d[UNIT_USED + 1] or d[UNIT_AT + 2] == s and not d[UNIT_THROUGH + 2] and c in d[UNIT_USED + 2] or d[UNIT_AT + 3] == s and not d[UNIT_THROUGH + 3] and c in d[UNIT_USED + 3]


# d_day_dice_advance.scn:213: value defense(u: unit, s: sector): int = s.defense
@cached(KEPT_DEFENSE)
def defense(d, u, s, why=None):
    it = SECTOR_DEFENSE[s]
    # modify defense(u, here) if stormed or (vanguard != none and u != vanguard) = later
    if s == 3 and (d[SECTOR_STORMED + s] or d[SECTOR_VANGUARD + s] is not None and u != d[SECTOR_VANGUARD + s]):
        then = 2
        if why or d[AUDITOR]:
            modified(d, why, 152, 48, (u, s), it, then)
        it = then
    if s == 8 and (d[SECTOR_STORMED + s] or d[SECTOR_VANGUARD + s] is not None and u != d[SECTOR_VANGUARD + s]):
        then = 4
        if why or d[AUDITOR]:
            modified(d, why, 152, 48, (u, s), it, then)
        it = then
    # modify defense(_, here) in cards if here.garrison > 0 = it - here.garrison: "Specialists left behind…
    if s == 16 and d[SECTOR_GARRISON + s] > 0:
        then = it - d[SECTOR_GARRISON + s]
        if why or d[AUDITOR]:
            modified(d, why, 48, 48, (u, s), it, then)
        it = then
    # modify defense(u, _) in cards if this in u.cards = it - 2
    for this in (17,):
        if this in d[UNIT_CARDS + u]:
            then = it - 2
            if why or d[AUDITOR]:
                modified(d, why, 67, 48, (u, s), it, then)
            it = then
    # modify defense(_, s) in cards if used_in(s, this) = 0
    for this_ in (23,):
        if used_in(d, s, this_):
            then = 0
            if why or d[AUDITOR]:
                modified(d, why, 75, 48, (u, s), it, then)
            it = then
    # modify defense(u, _) in cards if this in u.used = it - 10
    for this_2 in (28,):
        if this_2 in d[UNIT_USED + u]:
            then = it - 10
            if why or d[AUDITOR]:
                modified(d, why, 83, 48, (u, s), it, then)
            it = then
    # modify defense(u, _) in cards if this in u.used = it - 8
    for this_3 in (36,):
        if this_3 in d[UNIT_USED + u]:
            then = it - 8
            if why or d[AUDITOR]:
                modified(d, why, 89, 48, (u, s), it, then)
            it = then
    # modify defense(u, _) in cards if this in u.used = it - 5
    for this_4 in (39,):
        if this_4 in d[UNIT_USED + u]:
            then = it - 5
            if why or d[AUDITOR]:
                modified(d, why, 94, 48, (u, s), it, then)
            it = then
    # modify defense(u, _) in cards if this in u.used = it - 3
    for this_5 in (47,):
        if this_5 in d[UNIT_USED + u]:
            then = it - 3
            if why or d[AUDITOR]:
                modified(d, why, 102, 48, (u, s), it, then)
            it = then
    # modify defense(u, _) in cards if this in u.cards = it - 4
    for this_6 in (55,):
        if this_6 in d[UNIT_CARDS + u]:
            then = it - 4
            if why or d[AUDITOR]:
                modified(d, why, 110, 48, (u, s), it, then)
            it = then
    return it


# d_day_dice_advance.scn:216: value guns(u: unit, s: sector): int = s.guns
@cached(KEPT_GUNS)
def guns(d, u, s, why=None):
    it = SECTOR_GUNS[s]
    # modify guns(u, _) in cards if this in u.used = 0
    for this in (29,):
        if this in d[UNIT_USED + u]:
            then = 0
            if not (then < it and s == 16 and noted(d, 158)):
                if why or d[AUDITOR]:
                    modified(d, why, 85, 49, (u, s), it, then)
                it = then
    # modify guns(_, s) in cards if s == shelled = 0
    for this_ in (43,):
        if s == d[SHELLED]:
            then = 0
            if not (then < it and s == 16 and noted(d, 158)):
                if why or d[AUDITOR]:
                    modified(d, why, 100, 49, (u, s), it, then)
                it = then
    # modify guns(u, _) in cards if this in u.cards = it - 1
    for this_2 in (52,):
        if this_2 in d[UNIT_CARDS + u]:
            then = it - 1
            if not (then < it and s == 16 and noted(d, 158)):
                if why or d[AUDITOR]:
                    modified(d, why, 108, 49, (u, s), it, then)
                it = then
    return it


# d_day_dice_advance.scn:219: value gun_losses(u: unit, rolled: int): int = rolled
def gun_losses(d, u, rolled_, why=None):
    it = rolled_
    # modify gun_losses(u, _) if this in u.cards = max(0, it - 2)
    for this in (21,):
        if this in d[UNIT_CARDS + u]:
            then = max(0, it - 2)
            if why or d[AUDITOR]:
                modified(d, why, 72, 50, (u, rolled_), it, then)
            it = then
    # modify gun_losses(u, _) if this in u.used = 0
    for this_ in (38,):
        if this_ in d[UNIT_USED + u]:
            then = 0
            if why or d[AUDITOR]:
                modified(d, why, 92, 50, (u, rolled_), it, then)
            it = then
    return it


# d_day_dice_advance.scn:220: value casualties(u: unit, losses: int): int = losses
def casualties(d, u, losses, why=None):
    it = losses
    # modify casualties(u, _) if this in u.cards = max(0, it - 1)
    for this in (6,):
        if this in d[UNIT_CARDS + u]:
            then = max(0, it - 1)
            if why or d[AUDITOR]:
                modified(d, why, 57, 51, (u, losses), it, then)
            it = then
    # modify casualties(u, _) if this in u.cards = max(0, it - 2)
    for this_ in (51,):
        if this_ in d[UNIT_CARDS + u]:
            then = max(0, it - 2)
            if why or d[AUDITOR]:
                modified(d, why, 107, 51, (u, losses), it, then)
            it = then
    return it


# d_day_dice_advance.scn:221: private value feels_special_damage(u: unit): bool = true
def feels_special_damage(d, u, why=None):
    it = True
    # modify feels_special_damage(u) if this in u.cards = false
    for this in (1,):
        if this in d[UNIT_CARDS + u]:
            then = False
            if why or d[AUDITOR]:
                modified(d, why, 52, 52, (u,), it, then)
            it = then
    # modify feels_special_damage(u) if this in u.used = false
    for this_ in (38,):
        if this_ in d[UNIT_USED + u]:
            then = False
            if why or d[AUDITOR]:
                modified(d, why, 93, 52, (u,), it, then)
            it = then
    return it


# d_day_dice_advance.scn:249: value is_bunker(s: sector): bool = turns_to_take(s) > 0
def is_bunker(d, s, why=None):
    return turns_to_take(d, s, why=why) > 0


# d_day_dice_advance.scn:250: value bunkers: set of sector = {s in sectors where s has objective}
@cached(None, holds_sets=True)
def bunkers(d):
    return tuple([s for s in SECTORS if s == 16])


# d_day_dice_advance.scn:251: value bunkers_to_take: int = count(bunkers)
def bunkers_to_take(d):
    return len(bunkers(d))


# d_day_dice_advance.scn:252: private value bunkers_left: int = bunkers_to_take - count(s in bunkers w…
@cached(KEPT_BUNKERS_LEFT)
def bunkers_left(d):
    return len(bunkers(d)) - len([s for s in bunkers(d) if d[SECTOR_CONQUERED + s]])


# d_day_dice_cards.scn:335: private value climbing(u: unit): int = tally(u, skull)
def climbing(d, u, why=None):
    it = tally(d, u, 0, why=why)
    # modify climbing(u) if this in u.used = it + 2
    for this in (45,):
        if this in d[UNIT_USED + u]:
            then = it + 2
            if why or d[AUDITOR]:
                modified(d, why, 101, 59, (u,), it, then)
            it = then
    return it


# d_day_dice_attributes.scn:30: private value start_number(s: sector): int = 0
def start_number(d, s):
    it = 0
    return it


# d_day_dice_attributes.scn:31: private value starts_at_random: bool = any(s in starting_sectors where…
@cached(None)
def starts_at_random(d):
    return any(start_number(d, s) > 0 for s in starting_sectors(d))


# d_day_dice_attributes.scn:158: value missed: set of sector = {s in sectors where s has must_visit an…
@cached(KEPT_MISSED, holds_sets=True)
def missed(d):
    return tuple([s for s in SECTORS if s in (3, 5, 8, 12) and not (s in d[UNIT_VISITED] or s in d[UNIT_VISITED + 1] or s in d[UNIT_VISITED + 2] or s in d[UNIT_VISITED + 3])])


# d_day_dice_bots.scn:33: private value danger(u: unit, s: sector): int =
@cached(KEPT_DANGER)
def danger(d, u, s, why=None):
    return 100 * max(0, casualties(d, u, max(0, defense(d, u, s, why=why)), why=why)) + times(max(0, guns(d, u, s, why=why)), max(0, 50 + 100 * gun_losses(d, u, 3, why=why)))


# d_day_dice_bots.scn:31: private value threat(u: unit): int = if u.has_fought then 0 else danger(u, p…
def threat(d, u, why=None):
    return 0 if d[UNIT_HAS_FOUGHT + u] else danger(d, u, place(d, u), why=why)


# d_day_dice_bots.scn:146: private value hazard(u: unit, a: sector, b: sector): int:
def hazard(d, u, a, b):
    # let mines = if b in a.mines and minesweeper not in u.cards then 300 else 0
    mines = 300 if b in SECTOR_MINES[a] and 7 not in d[UNIT_CARDS + u] else 0
    # return mines + (if a has cliff and b in a.ahead then cliff_cost else 0)
    return mines


# d_day_dice_bots.scn:150: private value step_cost(u: unit, a: sector, b: sector): int?:
@cached(KEPT_STEP_COST)
def step_cost(d, u, a, b, why=None):
    # if b not in exits(a) or b in u.visited: return none
    if b not in union(SECTOR_BESIDE[a], SECTOR_AHEAD[a]) or b in d[UNIT_VISITED + u]:
        return None
    # return 20 + hazard(u, a, b) + 200 * shortfall(u, b) + max(0, net_loss(b))
    return 20 + hazard(d, u, a, b) + 200 * shortfall(d, u, b, why=why) + max(0, 100 * SECTOR_DEFENSE[b] + 350 * SECTOR_GUNS[b] - (550 if d[FEW_GOOD_MEN] else 800))


# d_day_dice_bots.scn:154: private value open_bunkers: set of sector =
@cached(KEPT_OPEN_BUNKERS, holds_sets=True)
def open_bunkers(d):
    return tuple([s for s in bunkers(d) if not d[SECTOR_CONQUERED + s]]) if (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) <= (d[KEPT_BUNKERS_LEFT][()] if d[KEPT_BUNKERS_LEFT] else bunkers_left(d)) else bunkers(d)


# d_day_dice_bots.scn:164: private value route(u: unit): set of sector:
@cached(KEPT_ROUTE, holds_sets=True)
def route(d, u):
    # var way: set of sector = {}
    way = ()
    # var origin: sector = place(u)
    origin = place(d, u)
    # for waypoint in missed:
    for waypoint in d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d):
        # for s in cheapest_path(origin, waypoint, cost = step_cost(u, from, to)):
        for s in BOARD.cheapest_path((origin,), (waypoint,), cost=lambda from_, to: step_cost(d, u, from_, to), cost_key=(unchanged(d, KEPT_STEP_COSTS), u)):
            # way += s
            way = with_member(way, s)
            # origin = s
            origin = s
    # for s in cheapest_path(origin, open_bunkers, cost = step_cost(u, from, to)): way += s
    for s_ in BOARD.cheapest_path((origin,), d[KEPT_OPEN_BUNKERS][()] if d[KEPT_OPEN_BUNKERS] else open_bunkers(d), cost=lambda from_2, to_: step_cost(d, u, from_2, to_), cost_key=(unchanged(d, KEPT_STEP_COSTS_), u)):
        way = with_member(way, s_)
    # return way - place(u)
    return without_member(way, place(d, u))


# d_day_dice_bots.scn:174: private value route_cost(u: unit): int:
@cached(KEPT_ROUTE_COST)
def route_cost(d, u, why=None):
    # let way = route(u)
    way = route(d, u)
    # var total: int = 8000 * count(missed - way) + (if any(s in bunkers where s in way or s == u.at) then…
    total = times(8000, len(difference(d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d), way))) + (0 if any(s in way or s == d[UNIT_AT + u] for s in bunkers(d)) else 8000)
    # for s in way:
    for s_ in way:
        # total += net_loss(s) + (min(hazard(u, t, s) for t in way + place(u) where s in exits(t)) otherwise 0…
        total = stored(total + (100 * SECTOR_DEFENSE[s_] + 350 * SECTOR_GUNS[s_] - (550 if d[FEW_GOOD_MEN] else 800) + (0 if (found := min([hazard(d, u, t, s_) for t in with_member(way, place(d, u)) if s_ in union(SECTOR_BESIDE[t], SECTOR_AHEAD[t])], default=None)) is None else found)))
        # total += (if distance(place(u), s) <= 2 then 700 else 250) * shortfall(u, s)
        total = stored(total + times(700 if BOARD.distance((place(d, u),), (s_,)) <= 2 else 250, shortfall(d, u, s_, why=why)))
    # return total
    return total


# d_day_dice_bots.scn:74: private value rolls_left(u: unit): int:
def rolls_left(d, u):
    # let this_one = if u.tallied then 0 else 1
    this_one = 0 if d[UNIT_TALLIED + u] else 1
    # match u.marker:
    subject = d[UNIT_MARKER + u]
    if subject == 0:
        # one_chevron: return 3 - this_one
        return 3 - this_one
    elif subject == 1:
        # two_chevrons: return 2 - this_one
        return 2 - this_one
    elif subject == 2 or subject == 5:
        # three_chevrons, shield: return 1 - this_one
        return 1 - this_one
    else:
        # else: return 0
        return 0


# d_day_dice_bots.scn:38: private value foothold(u: unit, s: sector): int:
@cached(KEPT_FOOTHOLD)
def foothold(d, u, s):
    # if not s has cliff: return 0
    return 0
    # if climb(s, u).succeeded: return cliff_cost
    if d[CLIMB_STATUS + s * 4 + u] == 2:
        return 2500
    # let along = reachable(s, cost = if to in from.beside and to has cliff and to not in u.visited then 1…
    along = without_member(BOARD.reachable((s,), cost=lambda from_, to: None), s)
    # return 150 * ((if climb(s, u).running then rolls_left(u) else 0) + 3 * count(along))
    return 150 * ((rolls_left(d, u) if d[CLIMB_STATUS + s * 4 + u] == 1 else 0) + 3 * len(along))


# d_day_dice_bots.scn:129: private value card_worth(c: card): int:
@cached(KEPT_CARD_WORTH)
def card_worth(d, c):
    # match c:
    if c == 17 or c == 55:
        # grenadier, tank: return 1300
        return 1300
    elif c == 51 or c == 52 or c == 5:
        # ambulance, bulldozer, hero: return 900
        return 900
    elif c == 23 or c == 28:
        # bangalore_torpedo, flamethrower: return 880
        return 880
    elif c == 6 or c == 8 or c == 12 or c == 36:
        # medic, paratrooper, veteran, bazooka: return 650
        return 650
    elif c == 53 or c == 7 or c == 10 or c == 11 or c == 21 or c == 39:
        # jeep, minesweeper, scout, sharpshooter, sniper, gammon_grenade: return 470
        return 470
    elif c == 38 or c == 29 or c == 47:
        # bulletproof_vest, grenade, telemetry: return 280
        return 280
    elif c == 40 or c == 41 or c == 45:
        # grapnel, leather_gloves, rope_ladder: return if any(s in sectors where s has cliff) then 700 else 0
        return 700 if any(False for s in SECTORS) else 0
    else:
        # let each = if c.timing == on_result then soldier_worth - 8 else 95
        each = (50 if d[FEW_GOOD_MEN] else 100) - 8 if CARD_TIMING[c] == 2 else 95
        # return each * c.soldiers + 50 * c.stars + 90 * c.courage + 30 * c.points
        return times(each, CARD_SOLDIERS[c]) + 50 * CARD_STARS[c] + 90 * CARD_COURAGE[c] + 30 * CARD_POINTS[c]


# d_day_dice_bots.scn:36: private value outlook(u: unit): int = sum(card_worth(c) for c in u.cards) + …
@cached(KEPT_OUTLOOK)
def outlook(d, u, why=None):
    return sum([card_worth(d, c) for c in d[UNIT_CARDS + u]]) + foothold(d, u, place(d, u)) - route_cost(d, u, why=why)


# d_day_dice_bots.scn:47: private value stars_wanted(u: unit): int =
@cached(KEPT_STARS_WANTED)
def stars_wanted(d, u):
    return min(4, sum([CARD_COST[c] for c in available(d, u, place(d, u)) if CARD_TYPE[c] == 0 and card_worth(d, c) > 300]))


# d_day_dice_bots.scn:45: private value stars_worth(u: unit, owned: int): int = 110 * min(owned, stars…
def stars_worth(d, u, owned):
    return 110 * min(owned, stars_wanted(d, u)) + 15 * owned


# d_day_dice_bots.scn:85: private value bonus_worth(f: face): int:
@cached(None)
def bonus_worth(d, f):
    # match f:
    if f == 0:
        # skull: return 950
        return 950
    elif f == 3:
        # two_soldiers: return 600
        return 600
    elif f == 2:
        # soldier: return 400
        return 400
    elif f == 4 or f == 1:
        # courage, star: return 330
        return 330
    elif f == 5:
        # tool: return 220
        return 220
    else:
        fail('This `match` has no case for ' + show('face', f) + '.')


# d_day_dice_bots.scn:93: private value lock_worth(f: face): int:
@cached(None)
def lock_worth(d, f):
    # match f:
    if f == 0:
        # skull: return -60
        return -60
    elif f == 3:
        # two_soldiers: return 70
        return 70
    elif f == 2 or f == 4:
        # soldier, courage: return 35
        return 35
    elif f == 1 or f == 5:
        # star, tool: return 10
        return 10
    else:
        fail('This `match` has no case for ' + show('face', f) + '.')


# d_day_dice_bots.scn:122: private value locks_worth(u: unit): int:
@cached(KEPT_LOCKS_WORTH)
def locks_worth(d, u):
    # let locked = {d in dice_of(u) where d.locked and d.face != none}
    locked = tuple([d_ for d_ in DIE_BY_OWNER.get(u, ()) if d[DIE_LOCKED + d_] and d[DIE_FACE + d_] is not None])
    # let is_pair = count({d.face for d in locked}) < count({d.colour for d in locked})
    is_pair = len(as_set([d[DIE_FACE + d_2] for d_2 in locked])) < len(as_set([d[DIE_COLOUR + d_3] for d_3 in locked]))
    # return sum(lock_worth(the d.face) for d in locked) + (if is_pair then 50 else 0)
    return sum([lock_worth(d, present(d[DIE_FACE + d_4], '`d.face` is none here.')) for d_4 in locked]) + (50 if is_pair else 0)


# d_day_dice_bots.scn:100: private value dice_worth(u: unit): int:
@cached(KEPT_DICE_WORTH)
def dice_worth(d, u, why=None):
    # let s = place(u)
    s = place(d, u)
    # let can_reroll = u.rolls <= rerolls(u)
    can_reroll = d[UNIT_ROLLS + u] <= rerolls(d, u, why=why)
    # var total: int = 0
    total = 0
    # var faces: int = 0
    faces_ = 0
    # for f in face:
    for f in (0, 1, 2, 3, 4, 5):
        # let showing_it = {d in dice_of(u) where d.face == f}
        showing_it = tuple([d_ for d_ in DIE_BY_OWNER.get(u, ()) if d[DIE_FACE + d_] == f])
        # let n = count(showing_it)
        n = len(showing_it)
        # if n > 0:
        if n > 0:
            # faces += 1
            faces_ = stored(faces_ + 1)
            # let colours = if n == 1 then 1 else count({d.colour for d in showing_it})
            colours = 1 if n == 1 else len(as_set([d[DIE_COLOUR + d_2] for d_2 in showing_it]))
            # if colours == 3: total += bonus_worth(f)
            if colours == 3:
                total = stored(total + bonus_worth(d, f))
            elif colours == 2 and can_reroll:
                # else if colours == 2 and can_reroll: total += bonus_worth(f) / 5 rounded down
                total = stored(total + bonus_worth(d, f) // 5)
            # if f == star: total += stars_worth(u, u.stars + n) - stars_worth(u, u.stars)
            if f == 1:
                total = stored(total + (stars_worth(d, u, d[UNIT_STARS + u] + n) - stars_worth(d, u, d[UNIT_STARS + u])))
            elif f == 5:
                # else if f == tool: total += 35 * object_points(n)
                total = stored(total + 35 * OBJECT_POINTS.cell(n, (), 0))
            elif f == 0:
                # total -= (if can_reroll then 70 else 90) * n
                total = stored(total - times(70 if can_reroll else 90, n))
    # if faces == 6: total += 450
    if faces_ == 6:
        total = stored(total + 450)
    # if u.rolls == 1: total += locks_worth(u)
    if d[UNIT_ROLLS + u] == 1:
        total = stored(total + locks_worth(d, u))
    # return total
    return total


# d_day_dice_bots.scn:157: private value next_step(u: unit): sector?:
@cached(KEPT_NEXT_STEP)
def next_step(d, u):
    # let origin = place(u)
    origin = place(d, u)
    # let waypoint = first(s in missed where can_trace(origin, s, cost = step_cost(u, from, to)))
    waypoint = next((s for s in (d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) if BOARD.can_trace((origin,), (s,), cost=lambda from_, to: step_cost(d, u, from_, to), cost_key=(unchanged(d, KEPT_STEP_COSTS_2), u))), None)
    # let goals = if waypoint != none then {waypoint} else open_bunkers
    goals = (waypoint,) if waypoint is not None else d[KEPT_OPEN_BUNKERS][()] if d[KEPT_OPEN_BUNKERS] else open_bunkers(d)
    # for s in cheapest_path(origin, goals, cost = step_cost(u, from, to)) where s != origin: return s
    for s_ in tuple([s_ for s_ in BOARD.cheapest_path((origin,), goals, cost=lambda from_2, to_: step_cost(d, u, from_2, to_), cost_key=(unchanged(d, KEPT_STEP_COSTS_3), u)) if s_ != origin]):
        return s_
    # return none
    return None


# d_day_dice_bots.scn:66: private value is_exposed(u: unit): bool = danger(u, place(u)) > income - 100
def is_exposed(d, u, why=None):
    return danger(d, u, place(d, u), why=why) > (550 if d[FEW_GOOD_MEN] else 800) - 100


# d_day_dice_bots.scn:68: private value courage_beyond(s: sector): int =
@cached(None)
def courage_beyond(d, s):
    return 0 if (found := BOARD.path_cost((s,), bunkers(d), free_steps=True, cost=lambda from_, to: SECTOR_COURAGE[from_] if to in SECTOR_AHEAD[from_] else 0 if to in SECTOR_BESIDE[from_] else None, cost_key=(STEP_COSTS,))) is None else found


# d_day_dice_bots.scn:52: private value courage_worth(u: unit, owned: int): int:
@cached(KEPT_COURAGE_WORTH)
def courage_worth(d, u, owned, why=None):
    # let s = place(u)
    s = place(d, u)
    # let step = next_step(u)
    step = next_step(d, u)
    # if step == none: return 0
    if step is None:
        return 0
    # let rolls = rolls_left(u)
    rolls = rolls_left(d, u)
    # let exposed = is_exposed(u)
    exposed = is_exposed(d, u, why=why)
    # let moves_now = not u.has_moved and (rolls == 0 or exposed)
    moves_now = not d[UNIT_HAS_MOVED + u] and (rolls == 0 or exposed)
    # let due = if u.war_cry and not moves_now and step in s.ahead then s.courage else courage_cost(u, s, …
    due = SECTOR_COURAGE[s] if d[UNIT_WAR_CRY + u] and not moves_now and step in SECTOR_AHEAD[s] else courage_cost(d, u, s, step, why=why)
    # let short = max(0, due - owned)
    short = max(0, due - owned)
    # let spare = owned - due - courage_beyond(step)
    spare = owned - due - courage_beyond(d, step)
    # let urgency = if rolls == 0 then 900 else if exposed then 350 else if rolls == 1 then 90 * short els…
    urgency = 900 if rolls == 0 else 350 if exposed else 90 * short if rolls == 1 else 40
    # let is_spared = step in s.mines and moves_now and (u.war_cry or mine_detector in u.used)
    is_spared = step in SECTOR_MINES[s] and moves_now and (d[UNIT_WAR_CRY + u] or 31 in d[UNIT_USED + u])
    # return (if spare < 0 then 110 * spare else 40 * spare) - urgency * short + (if is_spared then 300 el…
    return (110 * spare if spare < 0 else 40 * spare) - times(urgency, short) + (300 if is_spared else 0)


# d_day_dice_bots.scn:13: private value in_hand(u: unit): int:
@cached(KEPT_IN_HAND)
def in_hand(d, u, why=None):
    # var strength: int = 100 * u.soldiers - threat(u)
    strength = 100 * d[UNIT_SOLDIERS + u] - threat(d, u, why=why)
    # var nerve: int = u.courage
    nerve = d[UNIT_COURAGE + u]
    # var savings: int = stars_worth(u, u.stars) + 35 * u.points + outlook(u)
    savings = stars_worth(d, u, d[UNIT_STARS + u]) + 35 * d[UNIT_POINTS + u] + outlook(d, u, why=why)
    # if u.rolls > 0 and not u.tallied:
    if d[UNIT_ROLLS + u] > 0 and not d[UNIT_TALLIED + u]:
        # strength += soldier_worth * (showing(u, soldier) + 2 * showing(u, two_soldiers))
        strength = stored(strength + times(50 if d[FEW_GOOD_MEN] else 100, showing(d, u, 2) + 2 * showing(d, u, 3)))
        # nerve += tally(u, courage)
        nerve = stored(nerve + tally(d, u, 4, why=why))
        # savings += dice_worth(u)
        savings = stored(savings + dice_worth(d, u, why=why))
    # let peril = 2 * max(0, 700 - strength) + 4 * max(0, 200 - strength - specialists(u))
    peril = 2 * max(0, 700 - strength) + 4 * max(0, 200 - strength - 100 * len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0]))
    # return strength + specialists(u) - peril + savings + courage_worth(u, nerve)
    return strength + 100 * len([c_ for c_ in d[UNIT_CARDS + u] if CARD_TYPE[c_] == 0]) - peril + savings + courage_worth(d, u, nerve, why=why)


# d_day_dice_bots.scn:7: private value prospects(u: unit): int:
@cached(KEPT_PROSPECTS)
def prospects(d, u, why=None):
    # if u.through: return 100000 + 100 * men(u)
    if d[UNIT_THROUGH + u]:
        return 100000 + 100 * (d[UNIT_SOLDIERS + u] + len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0]))
    # let margin = in_hand(u)
    margin = in_hand(d, u, why=why)
    # return 4 * min(margin, plenty) + max(0, margin - plenty) - 400 * count(route(u))
    return 4 * min(margin, 2500) + max(0, margin - 2500) - 400 * len(route(d, u))


# d_day_dice_bots.scn:5: value advantage(s: side): int = sum(prospects(u) for u in units where u.at !=…
@cached(KEPT_ADVANTAGE)
def advantage(d, s, why=None):
    return (prospects(d, 0, why=why) if d[UNIT_AT] is not None else 0) + (prospects(d, 1, why=why) if d[UNIT_AT + 1] is not None else 0) + (prospects(d, 2, why=why) if d[UNIT_AT + 2] is not None else 0) + (prospects(d, 3, why=why) if d[UNIT_AT + 3] is not None else 0)


# d_day_dice_bots.scn:25: private value soldier_worth: int = if few_good_men then 50 else 100
def soldier_worth(d):
    return 50 if d[FEW_GOOD_MEN] else 100


# d_day_dice_bots.scn:26: private value plenty: int = 2500
def plenty(d):
    return 2500


# d_day_dice_bots.scn:27: private value income: int = if few_good_men then 550 else 800 # what a turn'…
def income(d):
    return 550 if d[FEW_GOOD_MEN] else 800


# d_day_dice_bots.scn:28: private value cliff_cost: int = 2500
def cliff_cost(d):
    return 2500


# d_day_dice_bots.scn:30: private value specialists(u: unit): int = 100 * count(held(u, specialist))
def specialists(d, u):
    return 100 * len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0])


# d_day_dice_bots.scn:71: private value printed_courage(a: sector, b: sector): int? =
def printed_courage(d, a, b):
    return SECTOR_COURAGE[a] if b in SECTOR_AHEAD[a] else 0 if b in SECTOR_BESIDE[a] else None


# d_day_dice_bots.scn:144: private value net_loss(s: sector): int = 100 * s.defense + 350 * s.guns - i…
def net_loss(d, s):
    return 100 * SECTOR_DEFENSE[s] + 350 * SECTOR_GUNS[s] - (550 if d[FEW_GOOD_MEN] else 800)


# d_day_dice.scn:52: private value fire(s: sector): text = if s.guns > 0 then "DEF {s.defense}+{s.guns…
def fire(d, s):
    return 'DEF ' + show('int', SECTOR_DEFENSE[s]) + '+' + show('int', SECTOR_GUNS[s]) + 'd6' if SECTOR_GUNS[s] > 0 else 'DEF ' + show('int', SECTOR_DEFENSE[s])


# d_day_dice.scn:59: private table sign(f: face): text
def sign(d, f):
    return SIGN.cell(f, (), 0)


# d_day_dice.scn:73: private value offered_anywhere: set of card = {on_offer(u, s) for u in units, s i…
@cached(KEPT_OFFERED_ANYWHERE, holds_sets=True)
def offered_anywhere(d):
    return as_set([part for u in (0, 1, 2, 3) for part in as_set([part for s in SECTORS if UNIT_NUMBER[u] <= d[PLAYERS] for part in on_offer(d, u, s)])])


# d_day_dice_pieces.scn:136: procedure take(u: unit, c: card):
def take(g, d, u, c):
    # u.cards += c
    new = with_member(d[UNIT_CARDS + u], c)
    if g.story:
        g.story.changed(d, 28, u, new, '')
    if d[UNIT_CARDS + u] != new:
        d[UNIT_CARDS + u] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # if c.type == specialist: u.enlisted += c
    if CARD_TYPE[c] == 0:
        new = with_member(d[UNIT_ENLISTED + u], c)
        if g.story:
            g.story.changed(d, 32, u, new, '')
        if d[UNIT_ENLISTED + u] != new:
            d[UNIT_ENLISTED + u] = new
            d[KEPT_AVAILABLE] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_WHY_NOT_FIND] = None
    # if c.type != specialist or not c.regular: claimed += c
    if CARD_TYPE[c] != 0 or not CARD_REGULAR[c]:
        new = with_member(d[CLAIMED], c)
        if g.story:
            g.story.changed(d, 59, 0, new, '')
        if d[CLAIMED] != new:
            d[CLAIMED] = new
            d[KEPT_AVAILABLE] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = None


# d_day_dice_pieces.scn:141: procedure decorate(u: unit):
def decorate(g, d, u=None, at=0, got=None):
    if not at:
        # draw c in cards where c.type == decoration and c not in claimed: take(u, c)
        options = tuple([c for c in SOME_CARD_3 if not has(d[CLAIMED], c)])
    if at or options:
        if not at:
            got = g.draw(C_AT_LINE_142, options, None)
            if got is WAIT:
                return g.wait(decorate, 1, u=u)
        at = 0
        c = got
        take(g, d, u, c)
    else:
        # else: say "No Decoration is left."
        if g.story:
            g.story.said('No Decoration is left.', None, '')


# d_day_dice_pieces.scn:145: procedure lose_cards(u: unit, n: int, type: card_type):
def lose_cards(g, d, u=None, n=None, type_=None, at=0, got=None, given_up=None, least=None, most=None, options=None):
    # if count(held(u, type)) <= n: u.cards -= held(u, type)
    if not at and len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == type_]) <= n:
        new = difference(d[UNIT_CARDS + u], tuple([c_ for c_ in d[UNIT_CARDS + u] if CARD_TYPE[c_] == type_]))
        if g.story:
            g.story.changed(d, 28, u, new, '')
        if d[UNIT_CARDS + u] != new:
            d[UNIT_CARDS + u] = new
            d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    else:
        if not at:
            # choose n of c in held(u, type) as given_up by u "Which card is lost?"
            options = tuple([c_2 for c_2 in d[UNIT_CARDS + u] if CARD_TYPE[c_2] == type_])
            least = n
            most = n
        if at or least <= min(len(options), most):
            if not at:
                given_up = ()
            while at or options and len(given_up) < most:
                if not at:
                    got = g.choose(C_AT_LINE_149, u + 1, (*options, None) if len(given_up) >= least else options, 'Which card is lost?')
                    if got is WAIT:
                        return g.wait(lose_cards, 1, given_up=given_up, least=least, most=most, options=options, u=u)
                at = 0
                c_3 = got
                if c_3 is None:
                    break
                given_up = with_member(given_up, c_3)
                options = without_member(options, c_3)
            if most > 0 and len(given_up) + len(options) > 0:
                if g.story:
                    g.story.picked(C_AT_LINE_149, u + 1, given_up, 'Which card is lost?')
        else:
            fail('There are too few to choose from here.')
        # u.cards -= given_up
        new = difference(d[UNIT_CARDS + u], given_up)
        if g.story:
            g.story.changed(d, 28, u, new, '')
        if d[UNIT_CARDS + u] != new:
            d[UNIT_CARDS + u] = new
            d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None


# d_day_dice_pieces.scn:152: procedure lose_soldiers(u: unit, n: int):
def lose_soldiers(g, d, u=None, n=None, at=0, got=None):
    if not at:
        # let unmet = n - u.soldiers
        unmet = n - d[UNIT_SOLDIERS + u]
        # u.soldiers = max(0, u.soldiers - n)
        new = stored(max(0, d[UNIT_SOLDIERS + u] - n))
        if g.story:
            g.story.changed(d, 24, u, new, '')
        if d[UNIT_SOLDIERS + u] != new:
            d[UNIT_SOLDIERS + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    # if unmet > 0: lose_cards(u, unmet, specialist)
    if at or unmet > 0:
        if not at:
            got = lose_cards(g, d, u, unmet, 0)
            if got is WAIT:
                return g.wait(lose_soldiers, 1, n=n, u=u)
        at = 0
    # if n > 0 and men(u) == 0: u.wiped_out = true
    if n > 0 and d[UNIT_SOLDIERS + u] + len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0]) == 0:
        if g.story:
            g.story.changed(d, 36, u, True, '')
        if d[UNIT_WIPED_OUT + u] != True:
            d[UNIT_WIPED_OUT + u] = True
            d[KEPT_VICTORY_AT_ONCE] = None


# d_day_dice_cards.scn:238: on die_cast(u) if this in u.cards:
def binoculars_on_die_cast(g, d, this=None, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(77)
        # may choose n in 1..6 where n != pips by u "Use the Binoculars to turn the {pips} to another number?"…
        options = tuple([n for n in (1, 2, 3, 4, 5, 6) if n != d[PIPS]])
    if at or options:
        if not at:
            got = g.choose(N_AT_LINE_239, u + 1, (*options, None), 'Use the Binoculars to turn the ' + show('int', d[PIPS]) + ' to another number?')
            if got is WAIT:
                return g.wait(binoculars_on_die_cast, 1, this=this, u=u)
        at = 0
        n = got
    else:
        n = None
    if n is not None:
        # u.cards -= this
        new = without_member(d[UNIT_CARDS + u], this)
        if g.story:
            g.story.changed(d, 28, u, new, 'binoculars')
        if d[UNIT_CARDS + u] != new:
            d[UNIT_CARDS + u] = new
            d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # pips = n
        new = stored(n)
        if g.story:
            g.story.changed(d, 60, 0, new, 'binoculars')
        d[PIPS] = new


# d_day_dice_pieces.scn:161: private event die_cast(u: unit)
def die_cast(g, d, u=None, at=0, got=None, this_count=None):
    if not at:
        # on die_cast(u) if this in u.cards:
        this_count = 0
    while at or this_count < 1:
        if not at:
            this = (24,)[this_count]
            this_count = this_count + 1
        if at or this in d[UNIT_CARDS + u]:
            if not at:
                got = binoculars_on_die_cast(g, d, this, u)
                if got is WAIT:
                    return g.wait(die_cast, 1, this_count=this_count, u=u)
            at = 0


# d_day_dice_pieces.scn:163: private procedure as_it_stands(u: unit, rolled: int): int
def as_it_stands(g, d, u=None, rolled_=None, at=0, got=None):
    if not at:
        # pips = rolled
        new = stored(rolled_)
        if g.story:
            g.story.changed(d, 60, 0, new, '')
        d[PIPS] = new
        # emit die_cast(u)
        got = die_cast(g, d, u)
        if got is WAIT:
            return g.wait(as_it_stands, 1)
    at = 0
    # return pips
    return d[PIPS]


# d_day_dice_roll.scn:46: private procedure throw(u: unit, handful: set of die):
def throw(g, d, u=None, handful=None, at=0, got=None, d_=None, d_count=None, each_d=None):
    if not at:
        # for d in handful: d.face = roll face
        d_count = 0
        each_d = handful
    while at or d_count < len(each_d):
        if not at:
            d_ = each_d[d_count]
            d_count = d_count + 1
            got = g.roll(FACE_AT_LINE_47, 1)
            if got is WAIT:
                return g.wait(throw, 1, d_=d_, d_count=d_count, each_d=each_d, u=u)
        at = 0
        rolled_ = got
        if g.story:
            g.story.changed(d, 11, d_, rolled_, '')
        if d[DIE_FACE + d_] != rolled_:
            d[DIE_FACE + d_] = rolled_
            d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # say "Red: {faces(u, red)}. White: {faces(u, white)}. Blue: {faces(u, blue)}."
    if g.story:
        g.story.said('Red: ' + faces(d, u, 0) + '. White: ' + faces(d, u, 1) + '. Blue: ' + faces(d, u, 2) + '.', None, '')


# d_day_dice_roll.scn:142: private procedure cancel_dice(u: unit):
def cancel_dice(g, d, u=None, at=0, got=None, least=None, most=None, options=None, picked=None):
    if not at:
        # let skulls = deadly_skulls(u)
        skulls = deadly_skulls(d, u, why=g.story)
        # var victims: set of die = {d in thrown(u) where d.face != skull}
        victims = tuple([d_ for d_ in thrown(d, u) if d[DIE_FACE + d_] != 0])
        # if skulls <= 0 or not any(victims): return
        if skulls <= 0 or not victims:
            return
    # if skulls < count(victims):
    if at or skulls < len(victims):
        if not at:
            # choose skulls of d in victims as picked by u "Which dice do the Skulls cancel?"
            options = victims
            least = skulls
            most = skulls
        if at or least <= min(len(options), most):
            if not at:
                picked = ()
            while at or options and len(picked) < most:
                if not at:
                    got = g.choose(D_AT_LINE_148, u + 1, (*options, None) if len(picked) >= least else options, 'Which dice do the Skulls cancel?')
                    if got is WAIT:
                        return g.wait(cancel_dice, 1, least=least, most=most, options=options, picked=picked, u=u)
                at = 0
                d_2 = got
                if d_2 is None:
                    break
                picked = with_member(picked, d_2)
                options = without_member(options, d_2)
            if most > 0 and len(picked) + len(options) > 0:
                if g.story:
                    g.story.picked(D_AT_LINE_148, u + 1, picked, 'Which dice do the Skulls cancel?')
        else:
            fail('There are too few to choose from here.')
        # victims = picked
        victims = picked
    else:
        # else: say "The Skulls cancel every other die."
        if g.story:
            g.story.said('The Skulls cancel every other die.', None, '')
    # for d in victims: d.face = none
    for d_3 in victims:
        if g.story:
            g.story.changed(d, 11, d_3, None, '')
        if d[DIE_FACE + d_3] != None:
            d[DIE_FACE + d_3] = None
            d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_roll.scn:162: on earned(u, s, f):
def on_earned(g, d, u=None, s=None, f=None, at=0, got=None, size=None, wanted=None):
    if not at:
        if g.story:
            g.story.fired(9)
        # let size = bonus(u, s, f)
        size = BONUS_SIZE.cell(f, (), 0)
    # match f:
    if not at and f == 0:
        # say "{u} earns Dead Man's Gift."
        if g.story:
            g.story.said(show('unit', u) + " earns Dead Man's Gift.", None, '')
        # u.points += size
        new = stored(d[UNIT_POINTS + u] + size)
        if g.story:
            g.story.changed(d, 27, u, new, '')
        if d[UNIT_POINTS + u] != new:
            d[UNIT_POINTS + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None
    elif (at <= 2) if at else f == 1:
        if at <= 1:
            if not at:
                # say "{u} earns Leadership."
                if g.story:
                    g.story.said(show('unit', u) + ' earns Leadership.', None, '')
                # may choose wanted in face by u "Add which result? With none, gain {size} Courage.":
                options = (0, 1, 2, 3, 4, 5)
            if at or options:
                if not at:
                    got = g.choose(WANTED_AT_LINE_171, u + 1, (*options, None), 'Add which result? With none, gain ' + show('int', size) + ' Courage.')
                    if got is WAIT:
                        return g.wait(on_earned, 1, size=size, u=u)
                at = 0
                wanted = got
            else:
                wanted = None
        if at or wanted is not None:
            if not at:
                # choose c in colour by u "In which colour?"
                options_ = (0, 1, 2)
            if at or options_:
                if not at:
                    got = g.choose(C_AT_LINE_172, u + 1, options_, 'In which colour?')
                    if got is WAIT:
                        return g.wait(on_earned, 2, u=u, wanted=wanted)
                at = 0
                c = got
            else:
                fail('There is nothing to choose here.')
            # added[u, wanted, c] += 1
            which = u * 18 + wanted * 3 + c
            new = stored(d[ADDED + u * 18 + wanted * 3 + c] + 1)
            if g.story:
                g.story.changed(d, 61, which, new, '')
            if d[ADDED + which] != new:
                d[ADDED + which] = new
                d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        else:
            # else: u.courage += size
            new = stored(d[UNIT_COURAGE + u] + size)
            if g.story:
                g.story.changed(d, 26, u, new, '')
            if d[UNIT_COURAGE + u] != new:
                d[UNIT_COURAGE + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    elif (at <= 3) if at else f == 2:
        if not at:
            # say "{u} earns Reinforcements."
            if g.story:
                g.story.said(show('unit', u) + ' earns Reinforcements.', None, '')
            # u.soldiers += size
            new = stored(d[UNIT_SOLDIERS + u] + size)
            if g.story:
                g.story.changed(d, 24, u, new, '')
            if d[UNIT_SOLDIERS + u] != new:
                d[UNIT_SOLDIERS + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
            # choose friend in in_action - u by u "Who else gains {size} Soldiers?": friend.soldiers += size
            options_2 = without_member(tuple([u_ for u_ in (0, 1, 2, 3) if UNIT_NUMBER[u_] <= d[PLAYERS] and not d[UNIT_THROUGH + u_]]), u)
        if at or options_2:
            if not at:
                got = g.choose(FRIEND_AT_LINE_178, u + 1, options_2, 'Who else gains ' + show('int', size) + ' Soldiers?')
                if got is WAIT:
                    return g.wait(on_earned, 3, size=size)
            at = 0
            friend = got
            new = stored(d[UNIT_SOLDIERS + friend] + size)
            if g.story:
                g.story.changed(d, 24, friend, new, '')
            if d[UNIT_SOLDIERS + friend] != new:
                d[UNIT_SOLDIERS + friend] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    elif not at and f == 3:
        # say "{u} earns Replacement Troops."
        if g.story:
            g.story.said(show('unit', u) + ' earns Replacement Troops.', None, '')
        # u.soldiers += size
        new = stored(d[UNIT_SOLDIERS + u] + size)
        if g.story:
            g.story.changed(d, 24, u, new, '')
        if d[UNIT_SOLDIERS + u] != new:
            d[UNIT_SOLDIERS + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    elif (at <= 4) if at else f == 4:
        if not at:
            # say "{u} earns War Cry."
            if g.story:
                g.story.said(show('unit', u) + ' earns War Cry.', None, '')
            # offer "Move free of Courage, mines and sacrifices this turn? If not, gain {size} Soldiers." to u:
            got = g.choose(STEP_AT_LINE_184, u + 1, (True, False), 'Move free of Courage, mines and sacrifices this turn? If not, gain ' + show('int', size) + ' Soldiers.')
            if got is WAIT:
                return g.wait(on_earned, 4, size=size, u=u)
        at = 0
        accepted = got
        if accepted:
            # u.war_cry = true
            if g.story:
                g.story.changed(d, 35, u, True, '')
            if d[UNIT_WAR_CRY + u] != True:
                d[UNIT_WAR_CRY + u] = True
                d[KEPT_COURAGE_COST] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        else:
            # else: u.soldiers += size
            new = stored(d[UNIT_SOLDIERS + u] + size)
            if g.story:
                g.story.changed(d, 24, u, new, '')
            if d[UNIT_SOLDIERS + u] != new:
                d[UNIT_SOLDIERS + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    elif at or f == 5:
        if not at:
            # say "{u} earns Special Find."
            if g.story:
                g.story.said(show('unit', u) + ' earns Special Find.', None, '')
            # offer "Gain {size} Stars? If not, gain {size} Soldiers." to u: u.stars += size
            got = g.choose(STEP_AT_LINE_189, u + 1, (True, False), 'Gain ' + show('int', size) + ' Stars? If not, gain ' + show('int', size) + ' Soldiers.')
            if got is WAIT:
                return g.wait(on_earned, 5, size=size, u=u)
        at = 0
        accepted_ = got
        if accepted_:
            new = stored(d[UNIT_STARS + u] + size)
            if g.story:
                g.story.changed(d, 25, u, new, '')
            if d[UNIT_STARS + u] != new:
                d[UNIT_STARS + u] = new
                d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None
        else:
            # else: u.soldiers += size
            new = stored(d[UNIT_SOLDIERS + u] + size)
            if g.story:
                g.story.changed(d, 24, u, new, '')
            if d[UNIT_SOLDIERS + u] != new:
                d[UNIT_SOLDIERS + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    else:
        fail('This `match` has no case for ' + show('face', f) + '.')


# d_day_dice_cards.scn:161: on earned(u, _, _) if this in u.cards: u.soldiers += 2
def veteran_on_earned(g, d, u):
    if g.story:
        g.story.fired(63)
    new = stored(d[UNIT_SOLDIERS + u] + 2)
    if g.story:
        g.story.changed(d, 24, u, new, 'veteran')
    if d[UNIT_SOLDIERS + u] != new:
        d[UNIT_SOLDIERS + u] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None


# d_day_dice_cards.scn:174: on earned(u, _, _) if this in u.cards: u.stars += 1
def combat_photographer_on_earned(g, d, u):
    if g.story:
        g.story.fired(65)
    new = stored(d[UNIT_STARS + u] + 1)
    if g.story:
        g.story.changed(d, 25, u, new, 'combat_photographer')
    if d[UNIT_STARS + u] != new:
        d[UNIT_STARS + u] = new
        d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None


# d_day_dice_roll.scn:113: event earned(u: unit, s: sector, f: face) # each RWB bonus
def earned(g, d, u=None, s=None, f=None, at=0, got=None):
    if not at:
        # on earned(u, s, f):
        got = on_earned(g, d, u, s, f)
        if got is WAIT:
            return g.wait(earned, 1, u=u)
    at = 0
    # on earned(u, _, _) if this in u.cards: u.soldiers += 2
    for this in (12,):
        if this in d[UNIT_CARDS + u]:
            veteran_on_earned(g, d, u)
    # on earned(u, _, _) if this in u.cards: u.stars += 1
    for this_ in (14,):
        if this_ in d[UNIT_CARDS + u]:
            combat_photographer_on_earned(g, d, u)


# d_day_dice_roll.scn:153: private procedure collect_bonuses(u: unit, s: sector):
def collect_bonuses(g, d, u=None, s=None, at=0, got=None, led=None, each_f=None, f=None, f_count=None, times_left=None):
    if at <= 1:
        if not at:
            # var led: int = 0
            led = 0
        # while led < bonuses(u, s, star):
        while at or led < bonuses(d, u, s, 1):
            if not at:
                g.step()
                # led += 1
                led = stored(led + 1)
                # emit earned(u, s, star)
                got = earned(g, d, u, s, 1)
                if got is WAIT:
                    return g.wait(collect_bonuses, 1, led=led, s=s, u=u)
            at = 0
    if not at:
        # for f in face where f != star:
        f_count = 0
        each_f = tuple([f for f in (0, 1, 2, 3, 4, 5) if f != 1])
    while at or f_count < len(each_f):
        if not at:
            f = each_f[f_count]
            f_count = f_count + 1
            # repeat bonuses(u, s, f) times: emit earned(u, s, f)
            times_left = bonuses(d, u, s, f)
        while at or times_left > 0:
            if not at:
                times_left = times_left - 1
                g.step()
                got = earned(g, d, u, s, f)
                if got is WAIT:
                    return g.wait(collect_bonuses, 2, each_f=each_f, f=f, f_count=f_count, s=s, times_left=times_left, u=u)
            at = 0


# d_day_dice_attributes.scn:116: on entered(u, here) once: decorate(u)
def first_in_decorated_on_entered(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(131)
        if g.story:
            g.story.credit('first_in_decorated')
        got = decorate(g, d, u)
        if got is WAIT:
            return g.wait(first_in_decorated_on_entered, 1)
    at = 0
    if g.story:
        g.story.credit()


# d_day_dice_attributes.scn:150: on entered(u, here) unless u.war_cry: lose_cards(u, n, type)
def toll_on_entered(g, d, n=None, type_=None, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(142)
        if g.story:
            g.story.credit('toll')
        got = lose_cards(g, d, u, n, type_)
        if got is WAIT:
            return g.wait(toll_on_entered, 1)
    at = 0
    if g.story:
        g.story.credit()


# d_day_dice_attributes.scn:154: on entered(_, here) once:
def must_visit_on_entered(g, d):
    if g.story:
        g.story.fired(143)
    # if any(missed): say "Still to be visited: {missed}."
    if (d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)):
        if g.story:
            g.story.said('Still to be visited: ' + show('set of sector', d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) + '.', None, 'must_visit')
    else:
        # else: say "That was the last sector that had to be visited."
        if g.story:
            g.story.said('That was the last sector that had to be visited.', None, 'must_visit')


# d_day_dice_advance.scn:14: event entered(u: unit, s: sector)
def entered(g, d, u=None, s=None, at=0, got=None):
    if at <= 1:
        # on entered(u, here) once: decorate(u)
        if at or s == 14 and s not in d[FIRST_IN_DECORATED_ONCE]:
            if not at:
                d[FIRST_IN_DECORATED_ONCE] = with_member(d[FIRST_IN_DECORATED_ONCE], s)
                got = first_in_decorated_on_entered(g, d, u)
                if got is WAIT:
                    return g.wait(entered, 1, s=s, u=u)
            at = 0
    # on entered(u, here) unless u.war_cry: lose_cards(u, n, type)
    if at or s == 15 and not d[UNIT_WAR_CRY + u]:
        if not at:
            got = toll_on_entered(g, d, 2, 1, u)
            if got is WAIT:
                return g.wait(entered, 2, s=s)
        at = 0
    # on entered(_, here) once:
    if s in (3, 5, 8, 12) and s not in d[MUST_VISIT_ONCE]:
        d[MUST_VISIT_ONCE] = with_member(d[MUST_VISIT_ONCE], s)
        must_visit_on_entered(g, d)


# d_day_dice_advance.scn:28: procedure enter(u: unit, s: sector):
def enter(g, d, u=None, s=None, at=0, got=None):
    if not at:
        # u.at = s
        if g.story:
            g.story.changed(d, 23, u, s, '')
        if d[UNIT_AT + u] != s:
            d[UNIT_AT + u] = s
            d[KEPT_LOOSE] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # u.visited += s
        new = with_member(d[UNIT_VISITED + u], s)
        if g.story:
            g.story.changed(d, 31, u, new, '')
        if d[UNIT_VISITED + u] != new:
            d[UNIT_VISITED + u] = new
            d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
        # u.marker = one_chevron
        if g.story:
            g.story.changed(d, 29, u, 0, '')
        if d[UNIT_MARKER + u] != 0:
            d[UNIT_MARKER + u] = 0
            d[KEPT_FOOTHOLD] = d[KEPT_OUTLOOK] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # u.combats = 0
        if g.story:
            g.story.changed(d, 34, u, 0, '')
        d[UNIT_COMBATS + u] = 0
        # emit entered(u, s)
        got = entered(g, d, u, s)
        if got is WAIT:
            return g.wait(enter, 1)
    at = 0


# d_day_dice_advance.scn:22: private procedure come_ashore(u: unit, s: sector):
def come_ashore(g, d, u=None, s=None, at=0, got=None):
    if not at:
        # u.home = s
        if g.story:
            g.story.changed(d, 30, u, s, '')
        d[UNIT_HOME + u] = s
        # u.soldiers = the s.start
        new = stored(present(SECTOR_START[s], '`s.start` is none here.'))
        if g.story:
            g.story.changed(d, 24, u, new, '')
        if d[UNIT_SOLDIERS + u] != new:
            d[UNIT_SOLDIERS + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
        # enter(u, s)
        got = enter(g, d, u, s)
        if got is WAIT:
            return g.wait(come_ashore, 1)
    at = 0


# d_day_dice_cards.scn:304: private procedure turn_to_skull(u: unit):
def turn_to_skull(g, d, u=None, at=0, got=None):
    if not at:
        # may choose d in thrown(u) where d.face != skull by u "Which die becomes a Skull?": d.face = skull
        options = tuple([d_ for d_ in thrown(d, u) if d[DIE_FACE + d_] != 0])
    if at or options:
        if not at:
            got = g.choose(D_AT_LINE_305, u + 1, (*options, None), 'Which die becomes a Skull?')
            if got is WAIT:
                return g.wait(turn_to_skull, 1)
        at = 0
        d_ = got
    else:
        d_ = None
    if d_ is not None:
        if g.story:
            g.story.changed(d, 11, d_, 0, '')
        if d[DIE_FACE + d_] != 0:
            d[DIE_FACE + d_] = 0
            d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_attributes.scn:40: private procedure roll_for_sector: sector
def roll_for_sector(g, d, at=0, got=None):
    if not at:
        # var found: sector? = none
        found = None
    # while found == none:
    while at or found is None:
        if not at:
            g.step()
            # let number = roll 1d6
            got = g.roll(NUMBER_AT_LINE_44, 1)
            if got is WAIT:
                return g.wait(roll_for_sector, 1)
        at = 0
        number = got
        # found = first(s in starting_sectors where start_number(s) == number and not any(occupants(s)))
        found = next((s for s in starting_sectors(d) if start_number(d, s) == number and not (1 <= d[PLAYERS] and not d[UNIT_THROUGH] and d[UNIT_AT] == s or 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] and d[UNIT_AT + 1] == s or 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] and d[UNIT_AT + 2] == s or 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] and d[UNIT_AT + 3] == s)), None)
    # return the found
    return present(found, '`found` is none here.')


# d_day_dice_attributes.scn:174: procedure climb_attempt(needed: int, tries: int): bool
def climb_attempt(g, d, needed=None, tries=None, at=0, got=None, times_left=None, times_left_=None, kept=None):
    if not at:
        # repeat tries times:
        times_left = tries
    while at or times_left > 0:
        if at <= 1:
            if not at:
                times_left = times_left - 1
                g.step()
                # var skulls: int = roll 6 of face counting {skull}
                got = g.roll(SKULLS_AT_LINE_177, 6)
                if got is WAIT:
                    return g.wait(climb_attempt, 1, needed=needed, times_left=times_left)
            at = 0
            hits = got
        if not at:
            skulls = hits
            # repeat 2 times:
            times_left_ = 2
        while at or times_left_ > 0:
            if at <= 2:
                if not at:
                    times_left_ = times_left_ - 1
                    g.step()
                    # if skulls >= needed: return true
                    if skulls >= needed:
                        return True
                    # choose kept in 0..skulls by team "How many Skulls do you keep?"
                    options = numbers(0, skulls)
                if at or options:
                    if not at:
                        got = g.choose(KEPT_AT_LINE_180, 0, options, 'How many Skulls do you keep?')
                        if got is WAIT:
                            return g.wait(climb_attempt, 2, needed=needed, times_left=times_left, times_left_=times_left_)
                    at = 0
                    kept = got
                else:
                    fail('There is nothing to choose here.')
            if not at:
                # let more = roll (6 - kept) of face counting {skull}
                got = g.roll(MORE_AT_LINE_181, 6 - kept)
                if got is WAIT:
                    return g.wait(climb_attempt, 3, kept=kept, needed=needed, times_left=times_left, times_left_=times_left_)
            at = 0
            hits_ = got
            more = hits_
            # skulls = kept + more
            skulls = stored(kept + more)
        # if skulls >= needed: return true
        if skulls >= needed:
            return True
    # return false
    return False


# d_day_dice_testing.scn:5: procedure begin_in(s: sector):
def begin_in(g, d, s):
    # for u in in_action:
    for u in in_action(d):
        # u.at = s
        if g.story:
            g.story.changed(d, 23, u, s, '')
        if d[UNIT_AT + u] != s:
            d[UNIT_AT + u] = s
            d[KEPT_LOOSE] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # u.home = s
        if g.story:
            g.story.changed(d, 30, u, s, '')
        d[UNIT_HOME + u] = s
        # u.visited = {s}
        new = (s,)
        if g.story:
            g.story.changed(d, 31, u, new, '')
        if d[UNIT_VISITED + u] != new:
            d[UNIT_VISITED + u] = new
            d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
        # u.marker = one_chevron
        if g.story:
            g.story.changed(d, 29, u, 0, '')
        if d[UNIT_MARKER + u] != 0:
            d[UNIT_MARKER + u] = 0
            d[KEPT_FOOTHOLD] = d[KEPT_OUTLOOK] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # u.combats = 0
        if g.story:
            g.story.changed(d, 34, u, 0, '')
        d[UNIT_COMBATS + u] = 0
        # u.soldiers = 30
        if g.story:
            g.story.changed(d, 24, u, 30, '')
        if d[UNIT_SOLDIERS + u] != 30:
            d[UNIT_SOLDIERS + u] = 30
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
        # u.courage = 10
        if g.story:
            g.story.changed(d, 26, u, 10, '')
        if d[UNIT_COURAGE + u] != 10:
            d[UNIT_COURAGE + u] = 10
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # skip to rolling
    g.skip_to(1, None)


# d_day_dice_testing.scn:17: procedure approach(s: sector):
def approach(g, d, s):
    # if any(u in in_action where u.at == none): begin_in(the first(starting_sectors))
    if any(d[UNIT_AT + u] is None for u in in_action(d)):
        begin_in(g, d, present((starting_sectors(d) or (None,))[0], '`first(starting_sectors)` is none here.'))
    # skip to movement
    g.skip_to(6, None)
    # let origin = the first(t in sectors where s in exits(t) - t.mines and not t has cliff and not t has …
    origin = present(next((t for t in SECTORS if s in difference(exits(d, t), SECTOR_MINES[t])), None), '`first(t in sectors where s in exits(t) - t.mines and not t has cliff and not t has holds_three_turns)` is none here.')
    # for u in in_action:
    for u_ in in_action(d):
        # u.at = origin
        if g.story:
            g.story.changed(d, 23, u_, origin, '')
        if d[UNIT_AT + u_] != origin:
            d[UNIT_AT + u_] = origin
            d[KEPT_LOOSE] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # u.visited = u.visited + origin - s
        new = without_member(with_member(d[UNIT_VISITED + u_], origin), s)
        if g.story:
            g.story.changed(d, 31, u_, new, '')
        if d[UNIT_VISITED + u_] != new:
            d[UNIT_VISITED + u_] = new
            d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
        # u.soldiers = 30
        if g.story:
            g.story.changed(d, 24, u_, 30, '')
        if d[UNIT_SOLDIERS + u_] != 30:
            d[UNIT_SOLDIERS + u_] = 30
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
        # u.courage = 10 + courage_cost(u, origin, s)
        new = stored(10 + courage_cost(d, u_, origin, s))
        if g.story:
            g.story.changed(d, 26, u_, new, '')
        if d[UNIT_COURAGE + u_] != new:
            d[UNIT_COURAGE + u_] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None


# d_day_dice_testing.scn:28: procedure rolled(r1: face, r2: face, w1: face, w2: face, b1: face, b2: fa…
def rolled(g, d, r1, r2, w1, w2, b1, b2):
    # skip to rolling
    g.skip_to(1, None)
    # for d in dice_of(player):
    for d_ in dice_of(d, player(d)):
        # match d.number:
        subject = DIE_NUMBER[d_]
        if subject == 1:
            # 1: d.face = r1
            if g.story:
                g.story.changed(d, 11, d_, r1, '')
            if d[DIE_FACE + d_] != r1:
                d[DIE_FACE + d_] = r1
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        elif subject == 2:
            # 2: d.face = r2
            if g.story:
                g.story.changed(d, 11, d_, r2, '')
            if d[DIE_FACE + d_] != r2:
                d[DIE_FACE + d_] = r2
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        elif subject == 3:
            # 3: d.face = w1
            if g.story:
                g.story.changed(d, 11, d_, w1, '')
            if d[DIE_FACE + d_] != w1:
                d[DIE_FACE + d_] = w1
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        elif subject == 4:
            # 4: d.face = w2
            if g.story:
                g.story.changed(d, 11, d_, w2, '')
            if d[DIE_FACE + d_] != w2:
                d[DIE_FACE + d_] = w2
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        elif subject == 5:
            # 5: d.face = b1
            if g.story:
                g.story.changed(d, 11, d_, b1, '')
            if d[DIE_FACE + d_] != b1:
                d[DIE_FACE + d_] = b1
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        else:
            # else: d.face = b2
            if g.story:
                g.story.changed(d, 11, d_, b2, '')
            if d[DIE_FACE + d_] != b2:
                d[DIE_FACE + d_] = b2
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # player.rolls = 1
    which = player(d)
    if g.story:
        g.story.changed(d, 48, which, 1, '')
    if d[UNIT_ROLLS + which] != 1:
        d[UNIT_ROLLS + which] = 1
        d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # do done
    g.do(2)


# d_day_dice_testing.scn:42: procedure rolled_plainly:
def rolled_plainly(g, d):
    # rolled(star, star, courage, courage, tool, tool)
    rolled(g, d, 1, 1, 4, 4, 5, 5)


# d_day_dice_testing.scn:46: procedure move_to(s: sector):
def move_to(g, d, s):
    # skip to movement
    g.skip_to(6, None)
    # do move(s)
    g.do(16, s)


# d_day_dice_testing.scn:50: procedure fight_here:
def fight_here(g, d):
    # skip to combat
    g.skip_to(7, None)
    # do fight
    g.do(18)


# d_day_dice_testing.scn:54: procedure next_turn:
def next_turn(g, d):
    # skip to combat
    g.skip_to(7, None)
    # skip to rolling
    g.skip_to(1, None)


def set_up(d):
    pass


# d_day_dice_pieces.scn:125: seats u in units where u.number <= players for team
def seats(d):
    return tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS]])


# d_day_dice.scn:47: text: if any(it.ahead) then "{fire(it)} ♥{it.courage}" else fire(it)
@cached(None)
def sector_text_shown(d, it):
    return ('DEF ' + show('int', SECTOR_DEFENSE[it]) + '+' + show('int', SECTOR_GUNS[it]) + 'd6' if SECTOR_GUNS[it] > 0 else 'DEF ' + show('int', SECTOR_DEFENSE[it])) + ' ♥' + show('int', SECTOR_COURAGE[it]) if SECTOR_AHEAD[it] else 'DEF ' + show('int', SECTOR_DEFENSE[it]) + '+' + show('int', SECTOR_GUNS[it]) + 'd6' if SECTOR_GUNS[it] > 0 else 'DEF ' + show('int', SECTOR_DEFENSE[it])


# d_day_dice.scn:48: colour: if is_bunker(it) then "grey" else if it has cliff then "brown" else "yell…
def sector_colour_shown(d, it, why=None):
    return 'grey' if turns_to_take(d, it, why=why) > 0 else 'yellow'


# d_day_dice.scn:49: start: it.start != none
def sector_start_shown(d, it):
    return SECTOR_START[it] is not None


# d_day_dice.scn:50: goal: it has objective
def sector_goal_shown(d, it):
    return it == 16


# d_day_dice.scn:55: colour: "{it.colour}"
def die_colour_shown(d, it):
    return show('colour', d[DIE_COLOUR + it])


# d_day_dice.scn:56: symbol: if it.face != none then sign(it.face) else ""
def die_symbol_shown(d, it):
    return SIGN.cell(d[DIE_FACE + it], (), 0) if d[DIE_FACE + it] is not None else ''


# d_day_dice.scn:57: hidden: it.owner not in in_action
def die_hidden_shown(d, it):
    return not (DIE_OWNER[it] in (0, 1, 2, 3) and UNIT_NUMBER[DIE_OWNER[it]] <= d[PLAYERS] and not d[UNIT_THROUGH + DIE_OWNER[it]])


# d_day_dice.scn:70: position: it.parked
def card_position_shown(d, it):
    return d[CARD_PARKED + it]


# d_day_dice.scn:71: hidden: it.type != decoration and it not in claimed + offered_anywhere
def card_hidden_shown(d, it):
    return CARD_TYPE[it] != 3 and not has(union(d[CLAIMED], d[KEPT_OFFERED_ANYWHERE][()] if d[KEPT_OFFERED_ANYWHERE] else offered_anywhere(d)), it)


# d_day_dice.scn:40: position: it.at
def unit_position_shown(d, it):
    return d[UNIT_AT + it]


# d_day_dice.scn:41: side: team
def unit_side_shown(d, it):
    return 0


# d_day_dice.scn:42: symbol: "infantry"
def unit_symbol_shown(d, it):
    return 'infantry'


# d_day_dice.scn:43: text: "{it.soldiers}"
def unit_text_shown(d, it):
    return show('int', d[UNIT_SOLDIERS + it])


# d_day_dice.scn:44: hidden: it.number > players
def unit_hidden_shown(d, it):
    return UNIT_NUMBER[it] > d[PLAYERS]


# d_day_dice.scn:34: team loses at once if not any(in_action) and any(missed): "Nobody has been to {mi…
def victory_reason(d):
    return 'Nobody has been to ' + show('set of sector', d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) + '.'


# d_day_dice_attributes.scn:34: assert start_number(s) in 1..6 for s in sectors where s has random_sta…
@cached(None, holds_sets=True)
def assertion(d):
    return tuple([(s, 'The die has faces 1 to 6.') for s in SECTORS if False])


# d_day_dice_attributes.scn:35: assert count(starting_sectors) >= players or not all(s has one_starts_…
def assertion_(d):
    return ((None, 'There are too few starting sectors for ' + show('int', d[PLAYERS]) + ' units.'),) if not (len(starting_sectors(d)) >= d[PLAYERS] or starting_sectors(d)) else ()


# d_day_dice_attributes.scn:37: assert count({start_number(s) for s in starting_sectors} - 0) >= (if p…
@cached(KEPT_ASSERTION, holds_sets=True)
def assertion_2(d):
    return ((None, 'Too few sectors have a `random_start` number of their own for ' + show('int', d[PLAYERS]) + ' units.'),) if not (len(without_member(as_set([start_number(d, s) for s in starting_sectors(d)]), 0)) >= (5 if d[PLAYERS] == 4 else d[PLAYERS]) or not starts_at_random(d)) else ()


# d_day_dice.scn:77: assert any(starting_sectors) or not any(sectors): "No sector has a number of Sold…
def assertion_3(d):
    return ((None, 'No sector has a number of Soldiers under `start`.'),) if not starting_sectors(d) else ()


# d_day_dice.scn:78: assert any(bunkers) or not any(sectors): "No sector has the attribute `objective`…
def assertion_4(d):
    return ((None, 'No sector has the attribute `objective`, such as `objective(1)`.'),) if not bunkers(d) else ()


# d_day_dice.scn:79: assert any(s.ahead + s.beside) for s in sectors where not s has objective at ahea…
@cached(None, holds_sets=True)
def assertion_5(d):
    return tuple([(s, 'There is no way out of ' + show('sector', s) + '.') for s in SECTORS if s != 16 and not union(SECTOR_AHEAD[s], SECTOR_BESIDE[s])])


# d_day_dice.scn:80: assert s not in t.ahead for s in sectors, t in s.ahead at ahead: "{s} and {t} are…
@cached(None, holds_sets=True)
def assertion_6(d):
    return tuple([part for s in SECTORS for part in tuple([(s, show('sector', s) + ' and ' + show('sector', t) + ' are each ahead of the other.') for t in SECTOR_AHEAD[s] if s in SECTOR_AHEAD[t]])])


# d_day_dice.scn:81: assert c.type == specialist and c.regular for c in regular_specialists: "{c} is n…
@cached(None, holds_sets=True)
def assertion_7(d):
    return tuple([(c, show('card', c) + ' is not a regular Specialist.') for c in SOME_CARD if not (CARD_TYPE[c] == 0 and CARD_REGULAR[c])])


# d_day_dice.scn:82: assert c.type == specialist and not c.regular for c in unique_specialists: "{c} i…
@cached(None, holds_sets=True)
def assertion_8(d):
    return tuple([(c, show('card', c) + ' is not a unique Specialist.') for c in (17, 18, 19, 20, 21) if not (CARD_TYPE[c] == 0 and not CARD_REGULAR[c])])


# d_day_dice.scn:83: assert c.type == object for c in special_objects: "{c} is not an Object."
@cached(None, holds_sets=True)
def assertion_9(d):
    return tuple([(c, show('card', c) + ' is not an Object.') for c in (34, 38, 40, 43, 46, 48) if CARD_TYPE[c] != 1])


# brecourt_manor.scn:38: test "Few Good Men turns 7 Soldiers into 3":
def test_few_good_men_turns_7_soldiers_into_3(g, d):
    # begin_in(2)
    begin_in(g, d, 1)
    # rolled(two_soldiers, two_soldiers, two_soldiers, soldier, star, star)
    rolled(g, d, 3, 3, 3, 2, 1, 1)
    # expect able.soldiers == 30 + 3
    if d[UNIT_SOLDIERS] != 33:
        fail('Expected `able.soldiers == 30 + 3`' + ', but `able.soldiers` is ' + show('int', d[UNIT_SOLDIERS]) + ' and `30 + 3` is ' + '33' + '.')


# brecourt_manor.scn:43: test "the game is won if each gun has been visited by some unit":
def test_the_game_is_won_if_each_gun_has_been_visite(g, d):
    # begin_in(bunker)
    begin_in(g, d, 16)
    # able.visited = {4, 6}
    if g.story:
        g.story.changed(d, 31, 0, (3, 5), '')
    if d[UNIT_VISITED] != (3, 5):
        d[UNIT_VISITED] = (3, 5)
        d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
    # baker.visited = {9, 13}
    if g.story:
        g.story.changed(d, 31, 1, (8, 12), '')
    if d[UNIT_VISITED + 1] != (8, 12):
        d[UNIT_VISITED + 1] = (8, 12)
        d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
    # dice 1, 1
    g.queue('1', '1')
    # repeat 2 times: fight_here()
    times_left = 2
    while times_left > 0:
        times_left = times_left - 1
        g.step()
        fight_here(g, d)
    # expect team wins
    g.expect_verdict('wins', 0, None)


# brecourt_manor.scn:52: test "taking the Bunker with a gun missed is a defeat":
def test_taking_the_bunker_with_a_gun_missed_is_a_de(g, d):
    # begin_in(bunker)
    begin_in(g, d, 16)
    # expect missed == {4, 6, 9, 13}
    if (d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) != (3, 5, 8, 12):
        fail('Expected `missed == {4, 6, 9, 13}`' + ', but `missed` is ' + show('set of sector', d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) + '.')
    # able.visited = {4, 6, 13}
    if g.story:
        g.story.changed(d, 31, 0, (3, 5, 12), '')
    if d[UNIT_VISITED] != (3, 5, 12):
        d[UNIT_VISITED] = (3, 5, 12)
        d[KEPT_MISSED] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = d[KEPT_VICTORY_AT_ONCE] = None
    # dice 1
    g.queue('1')
    # fight_here()
    fight_here(g, d)
    # expect team loses
    g.expect_verdict('loses', 0, None)


# brecourt_manor.scn:60: test "sectors 10 and 11 take from the Final Result, never from savings":
def test_sectors_10_and_11_take_from_the_final_resul(g, d):
    # begin_in(10)
    begin_in(g, d, 9)
    # rolled_plainly()
    rolled_plainly(g, d)
    # expect able.courage == 10 + 1 and able.stars == 2
    if d[UNIT_COURAGE] != 11:
        fail('Expected `able.courage == 10 + 1`' + ', but `able.courage` is ' + show('int', d[UNIT_COURAGE]) + ' and `10 + 1` is ' + '11' + '.')
    if d[UNIT_STARS] != 2:
        fail('Expected `able.stars == 2`' + ', but `able.stars` is ' + show('int', d[UNIT_STARS]) + '.')
    # able.at = 11
    if g.story:
        g.story.changed(d, 23, 0, 10, '')
    if d[UNIT_AT] != 10:
        d[UNIT_AT] = 10
        d[KEPT_LOOSE] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_STARS_WANTED] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # rolled_plainly()
    rolled_plainly(g, d)
    # expect able.stars == 2 + 1
    if d[UNIT_STARS] != 3:
        fail('Expected `able.stars == 2 + 1`' + ', but `able.stars` is ' + show('int', d[UNIT_STARS]) + ' and `2 + 1` is ' + '3' + '.')
    # rolled(soldier, soldier, courage, courage, tool, tool)
    rolled(g, d, 2, 2, 4, 4, 5, 5)
    # expect able.stars == 3
    if d[UNIT_STARS] != 3:
        fail('Expected `able.stars == 3`' + ', but `able.stars` is ' + show('int', d[UNIT_STARS]) + '.')


# brecourt_manor.scn:70: test "a 6 in sector 12 or 15 kills a Specialist as well, if there is one":
def test_a_6_in_sector_12_or_15_kills_a_specialist_a(g, d):
    # for s in {sector.12, sector.15}:
    for s in (11, 14):
        # begin_in(s)
        begin_in(g, d, s)
        # able.cards = {hero}
        if g.story:
            g.story.changed(d, 28, 0, (5,), '')
        if d[UNIT_CARDS] != (5,):
            d[UNIT_CARDS] = (5,)
            d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # dice 6, 6
        g.queue('6', '6')
        # fight_here()
        fight_here(g, d)
        # expect able.soldiers == 30 - s.defense - 6 and not any(able.cards)
        if d[UNIT_SOLDIERS] != 30 - SECTOR_DEFENSE[s] - 6:
            fail('Expected `able.soldiers == 30 - s.defense - 6`' + ', but `able.soldiers` is ' + show('int', d[UNIT_SOLDIERS]) + ' and `30 - s.defense - 6` is ' + show('int', 30 - SECTOR_DEFENSE[s] - 6) + '.')
        if d[UNIT_CARDS]:
            fail('Expected `not any(able.cards)`.')
        # fight_here()
        fight_here(g, d)
        # expect able.soldiers == 30 - 2 * (s.defense + 6)
        if d[UNIT_SOLDIERS] != 30 - 2 * (SECTOR_DEFENSE[s] + 6):
            fail('Expected `able.soldiers == 30 - 2 * (s.defense + 6)`' + ', but `able.soldiers` is ' + show('int', d[UNIT_SOLDIERS]) + ' and `30 - 2 * (s.defense + 6)` is ' + show('int', 30 - 2 * (SECTOR_DEFENSE[s] + 6)) + '.')


# brecourt_manor.scn:80: test "only the first unit into sector 15 is decorated":
def test_only_the_first_unit_into_sector_15_is_decor(g, d):
    # approach(15)
    approach(g, d, 14)
    # draws silver_star
    g.queue('silver_star')
    # move_to(15)
    move_to(g, d, 14)
    # move_to(15)
    move_to(g, d, 14)
    # expect able.cards == {silver_star} and not any(baker.cards)
    if d[UNIT_CARDS] != (66,):
        fail('Expected `able.cards == {silver_star}`' + ', but `able.cards` is ' + show('set of card', d[UNIT_CARDS]) + '.')
    if d[UNIT_CARDS + 1]:
        fail('Expected `not any(baker.cards)`.')


# brecourt_manor.scn:88: test "sector 16 costs two Objects":
def test_sector_16_costs_two_objects(g, d):
    # approach(16)
    approach(g, d, 15)
    # able.cards = {whistle, medic}
    if g.story:
        g.story.changed(d, 28, 0, (6, 33), '')
    if d[UNIT_CARDS] != (6, 33):
        d[UNIT_CARDS] = (6, 33)
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # expect illegal move(16)
    g.expect_action(False, 16, 15)
    # able.cards += mortar
    new = with_member(d[UNIT_CARDS], 43)
    if g.story:
        g.story.changed(d, 28, 0, new, '')
    if d[UNIT_CARDS] != new:
        d[UNIT_CARDS] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # do move(16)
    g.do(16, 15)
    # expect able.cards == {medic}
    if d[UNIT_CARDS] != (6,):
        fail('Expected `able.cards == {medic}`' + ', but `able.cards` is ' + show('set of card', d[UNIT_CARDS]) + '.')


# brecourt_manor.scn:96: test "a War Cry enters sector 16 with no sacrifice":
def test_a_war_cry_enters_sector_16_with_no_sacrific(g, d):
    # begin_in(2)
    begin_in(g, d, 1)
    # able.cards = {whistle}
    if g.story:
        g.story.changed(d, 28, 0, (33,), '')
    if d[UNIT_CARDS] != (33,):
        d[UNIT_CARDS] = (33,)
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # rolled(courage, star, courage, star, courage, tool)
    rolled(g, d, 4, 1, 4, 1, 4, 5)
    # pick yes
    g.pick('yes')
    # approach(16)
    approach(g, d, 15)
    # do move(16)
    g.do(16, 15)
    # expect able.cards == {whistle}
    if d[UNIT_CARDS] != (33,):
        fail('Expected `able.cards == {whistle}`' + ', but `able.cards` is ' + show('set of card', d[UNIT_CARDS]) + '.')


# brecourt_manor.scn:105: test "the Bunker's gun fires in spite of a Grenade, but a Bulletproof Vest s…
def test_the_bunker_s_gun_fires_in_spite_of_a_grenad(g, d):
    # begin_in(bunker)
    begin_in(g, d, 16)
    # able.cards = {grenade, bulletproof_vest}
    if g.story:
        g.story.changed(d, 28, 0, (29, 38), '')
    if d[UNIT_CARDS] != (29, 38):
        d[UNIT_CARDS] = (29, 38)
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # skip to combat
    g.skip_to(7, None)
    # do use(grenade)
    g.do(15, 29)
    # expect guns(able, bunker) == bunker.guns
    if guns(d, 0, 16) != 1:
        fail('Expected `guns(able, bunker) == bunker.guns`' + ', but `guns(able, bunker)` is ' + show('int', guns(d, 0, 16)) + ' and `bunker.guns` is ' + '1' + '.')
    # do use(bulletproof_vest)
    g.do(15, 38)
    # dice 6
    g.queue('6')
    # do fight
    g.do(18)
    # expect able.soldiers == 30 - bunker.defense
    if d[UNIT_SOLDIERS] != 18:
        fail('Expected `able.soldiers == 30 - bunker.defense`' + ', but `able.soldiers` is ' + show('int', d[UNIT_SOLDIERS]) + ' and `30 - bunker.defense` is ' + '18' + '.')


# d_day_dice_attributes.scn:48: on start of game if players == 4 and starts_at_random: left_empty = ro…
def on_start_of_game(g, d, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(118)
        got = roll_for_sector(g, d)
        if got is WAIT:
            return g.wait(on_start_of_game, 1)
    at = 0
    roll_for_sector_ = got
    if g.story:
        g.story.changed(d, 64, 0, roll_for_sector_, '')
    d[LEFT_EMPTY] = roll_for_sector_


# d_day_dice_attributes.scn:160: on start of game if any(missed): say "To be visited on the way to the…
def on_start_of_game_(g, d):
    if g.story:
        g.story.fired(144)
    if g.story:
        g.story.said('To be visited on the way to the Bunker: ' + show('set of sector', d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)) + '.', None, '')


# d_day_dice_advance.scn:17: action land(s in starting_sectors) in landing:
def do_land(g, d, s=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(10)
        # come_ashore(player, s)
        got = come_ashore(g, d, d[ACTIVE_SEAT], s)
        if got is WAIT:
            return g.wait(do_land, 1)
    at = 0
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice_attributes.scn:50: action jump in landing:
def do_jump(g, d, at=0, got=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(119)
            # come_ashore(player, roll_for_sector())
            got = roll_for_sector(g, d)
            if got is WAIT:
                return g.wait(do_jump, 1)
        at = 0
        roll_for_sector_ = got
    if not at:
        got = come_ashore(g, d, d[ACTIVE_SEAT], roll_for_sector_)
        if got is WAIT:
            return g.wait(do_jump, 2)
    at = 0
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice.scn:31: team loses at once if any(u in units where u.wiped_out): "A unit has been wiped o…
@cached(KEPT_VICTORY_AT_ONCE, holds_sets=True)
def victory_at_once(d):
    if d[UNIT_WIPED_OUT] or d[UNIT_WIPED_OUT + 1] or d[UNIT_WIPED_OUT + 2] or d[UNIT_WIPED_OUT + 3]:
        return ((0, 0),)
    # team loses at once if any(u in units where u.trapped): "A unit had to move, and could not."
    if d[UNIT_TRAPPED] or d[UNIT_TRAPPED + 1] or d[UNIT_TRAPPED + 2] or d[UNIT_TRAPPED + 3]:
        return ((1, 0),)
    # team loses at once if count(in_action) < bunkers_left: "Too few units are left to take every Bunker.…
    if (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) < (d[KEPT_BUNKERS_LEFT][()] if d[KEPT_BUNKERS_LEFT] else bunkers_left(d)):
        return ((2, 0),)
    # team loses at once if not any(in_action) and any(missed): "Nobody has been to {missed}."
    if not (1 <= d[PLAYERS] and not d[UNIT_THROUGH] or 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] or 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] or 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3]) and (d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)):
        return ((3, 0),)
    # team wins at once if not any(in_action): "Every unit has fought its way through a Bunker."
    if not (1 <= d[PLAYERS] and not d[UNIT_THROUGH] or 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] or 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] or 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3]):
        return ((4, 0),)
    return ()


# d_day_dice.scn:17: else: phase landing by u
def phase_landing(g, d, actor=None, at=0, got=None, outer_active=None, outer_active_seat=None, outer_current_phase=None, outer_phase_ended=None):
    if not at:
        outer_current_phase = d[CURRENT_PHASE]
        outer_active = d[ACTIVE]
        outer_active_seat = d[ACTIVE_SEAT]
        outer_phase_ended = d[PHASE_ENDED]
        if d[CURRENT_PHASE] != 0:
            d[CURRENT_PHASE] = 0
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(0, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(0, actor)
                if got is WAIT:
                    return g.wait(phase_landing, 1, actor=actor, outer_active=outer_active, outer_active_seat=outer_active_seat, outer_current_phase=outer_current_phase, outer_phase_ended=outer_phase_ended)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if (at <= 2) if at else answer[0] == 3:
            if not at:
                got = do_land(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_landing, 2, actor=actor, outer_active=outer_active, outer_active_seat=outer_active_seat, outer_current_phase=outer_current_phase, outer_phase_ended=outer_phase_ended)
            at = 0
        else:
            if not at:
                got = do_jump(g, d)
                if got is WAIT:
                    return g.wait(phase_landing, 3, actor=actor, outer_active=outer_active, outer_active_seat=outer_active_seat, outer_current_phase=outer_current_phase, outer_phase_ended=outer_phase_ended)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
    if outer_current_phase is not None:
        if d[CURRENT_PHASE] != outer_current_phase:
            d[CURRENT_PHASE] = outer_current_phase
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[ACTIVE] = outer_active
        if d[ACTIVE_SEAT] != outer_active_seat:
            d[ACTIVE_SEAT] = outer_active_seat
            d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        d[PHASE_ENDED] = outer_phase_ended


# d_day_dice.scn:14: on start of game:
def on_start_of_game_2(g, d, at=0, got=None, each_u=None, u_count=None):
    if not at:
        if g.story:
            g.story.fired(157)
        # for u in in_action:
        u_count = 0
        each_u = tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u]])
    while at or u_count < len(each_u):
        if not at:
            u_ = each_u[u_count]
            u_count = u_count + 1
        # if count(starting_sectors) == 1: come_ashore(u, the first(starting_sectors))
        if (at <= 1) if at else len(starting_sectors(d)) == 1:
            if not at:
                got = come_ashore(g, d, u_, present((starting_sectors(d) or (None,))[0], '`first(starting_sectors)` is none here.'))
                if got is WAIT:
                    return g.wait(on_start_of_game_2, 1, each_u=each_u, u_count=u_count)
            at = 0
        else:
            if not at:
                # else: phase landing by u
                got = phase_landing(g, d, u_ + 1)
                if got is WAIT:
                    return g.wait(on_start_of_game_2, 2, each_u=each_u, u_count=u_count)
            at = 0


def start_of_game(g, d, at=0, got=None):
    if at <= 1:
        # on start of game if players == 4 and starts_at_random: left_empty = roll_for_sector()
        if at or d[PLAYERS] == 4 and starts_at_random(d):
            if not at:
                got = on_start_of_game(g, d)
                if got is WAIT:
                    return g.wait(start_of_game, 1)
            at = 0
    if not at:
        # on start of game if any(missed): say "To be visited on the way to the Bunker: {missed}."
        if (d[KEPT_MISSED][()] if d[KEPT_MISSED] else missed(d)):
            on_start_of_game_(g, d)
        # on start of game:
        got = on_start_of_game_2(g, d)
        if got is WAIT:
            return g.wait(start_of_game, 2)
    at = 0


def start_of_turn(g, d):
    # var colour: colour = it.painted, quiet, reset each turn
    for it in DICE:
        if d[DIE_COLOUR + it] != DIE_PAINTED[it]:
            new = DIE_PAINTED[it]
            if g.story:
                g.story.changed(d, 10, it, new, '')
            if d[DIE_COLOUR + it] != new:
                d[DIE_COLOUR + it] = new
                d[KEPT_FACES] = d[KEPT_RWBS] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var face: face?, quiet, reset each turn # none when it is not rolled, or is cancelled
    for it_ in DICE:
        if d[DIE_FACE + it_] is not None:
            if g.story:
                g.story.changed(d, 11, it_, None, '')
            if d[DIE_FACE + it_] != None:
                d[DIE_FACE + it_] = None
                d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var locked: bool = false, quiet, reset each turn
    for it_2 in DICE:
        if d[DIE_LOCKED + it_2] != False:
            if g.story:
                g.story.changed(d, 12, it_2, False, '')
            if d[DIE_LOCKED + it_2] != False:
                d[DIE_LOCKED + it_2] = False
                d[KEPT_LOOSE] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var used: set of card = {}, quiet, reset each turn
    for it_3 in (0, 1, 2, 3):
        if d[UNIT_USED + it_3] != ():
            if g.story:
                g.story.changed(d, 33, it_3, (), '')
            if d[UNIT_USED + it_3] != ():
                d[UNIT_USED + it_3] = ()
                d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_DICE_WORTH] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # var war_cry: bool = false, quiet, reset each turn
    for it_4 in (0, 1, 2, 3):
        if d[UNIT_WAR_CRY + it_4] != False:
            if g.story:
                g.story.changed(d, 35, it_4, False, '')
            if d[UNIT_WAR_CRY + it_4] != False:
                d[UNIT_WAR_CRY + it_4] = False
                d[KEPT_COURAGE_COST] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # var rolls: int = 0, quiet, reset each turn
    for it_5 in (0, 1, 2, 3):
        if d[UNIT_ROLLS + it_5] != 0:
            if g.story:
                g.story.changed(d, 48, it_5, 0, '')
            if d[UNIT_ROLLS + it_5] != 0:
                d[UNIT_ROLLS + it_5] = 0
                d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var tallied: bool = false, quiet, reset each turn
    for it_6 in (0, 1, 2, 3):
        if d[UNIT_TALLIED + it_6] != False:
            if g.story:
                g.story.changed(d, 49, it_6, False, '')
            if d[UNIT_TALLIED + it_6] != False:
                d[UNIT_TALLIED + it_6] = False
                d[KEPT_FOOTHOLD] = d[KEPT_OUTLOOK] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var has_recruited: bool = false, quiet, reset each turn
    for it_7 in (0, 1, 2, 3):
        if d[UNIT_HAS_RECRUITED + it_7] != False:
            if g.story:
                g.story.changed(d, 50, it_7, False, '')
            if d[UNIT_HAS_RECRUITED + it_7] != False:
                d[UNIT_HAS_RECRUITED + it_7] = False
                d[KEPT_WHY_NOT_RECRUIT] = None
    # var has_found: bool = false, quiet, reset each turn
    for it_8 in (0, 1, 2, 3):
        if d[UNIT_HAS_FOUND + it_8] != False:
            if g.story:
                g.story.changed(d, 51, it_8, False, '')
            if d[UNIT_HAS_FOUND + it_8] != False:
                d[UNIT_HAS_FOUND + it_8] = False
                d[KEPT_WHY_NOT_FIND] = None
    # var has_swapped: bool = false, quiet, reset each turn
    for it_9 in (0, 1, 2, 3):
        if d[UNIT_HAS_SWAPPED + it_9] != False:
            if g.story:
                g.story.changed(d, 52, it_9, False, '')
            if d[UNIT_HAS_SWAPPED + it_9] != False:
                d[UNIT_HAS_SWAPPED + it_9] = False
                d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = None
    # var has_moved: bool = false, quiet, reset each turn
    for it_10 in (0, 1, 2, 3):
        if d[UNIT_HAS_MOVED + it_10] != False:
            if g.story:
                g.story.changed(d, 53, it_10, False, '')
            if d[UNIT_HAS_MOVED + it_10] != False:
                d[UNIT_HAS_MOVED + it_10] = False
                d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # var has_fought: bool = false, quiet, reset each turn
    for it_11 in (0, 1, 2, 3):
        if d[UNIT_HAS_FOUGHT + it_11] != False:
            if g.story:
                g.story.changed(d, 54, it_11, False, '')
            if d[UNIT_HAS_FOUGHT + it_11] != False:
                d[UNIT_HAS_FOUGHT + it_11] = False
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # private var added[unit, face, colour]: int = 0, quiet, reset each turn # results that have a colour …
    for it_12 in (0, 1, 2, 3):
        for face in (0, 1, 2, 3, 4, 5):
            for colour in (0, 1, 2):
                if d[ADDED + it_12 * 18 + face * 3 + colour] != 0:
                    which = it_12 * 18 + face * 3 + colour
                    if g.story:
                        g.story.changed(d, 61, which, 0, '')
                    if d[ADDED + which] != 0:
                        d[ADDED + which] = 0
                        d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # private var granted[unit, face]: int = 0, quiet, reset each turn # RWB bonuses that come from cards
    for it_13 in (0, 1, 2, 3):
        for face_ in (0, 1, 2, 3, 4, 5):
            if d[GRANTED + it_13 * 6 + face_] != 0:
                which = it_13 * 6 + face_
                if g.story:
                    g.story.changed(d, 62, which, 0, '')
                if d[GRANTED + which] != 0:
                    d[GRANTED + which] = 0
                    d[KEPT_PLAIN_DEADLY_SKULLS] = None
    # private var shelled: sector?, quiet, reset each turn
    if d[SHELLED] is not None:
        if g.story:
            g.story.changed(d, 63, 0, None, '')
        if d[SHELLED] != None:
            d[SHELLED] = None
            d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # escalation climb(u in units):
    for sector in SECTORS:
        for unit in (0, 1, 2, 3):
            if d[CLIMB_STATUS + sector * 4 + unit] != 0:
                d[CLIMB_TURNS + sector * 4 + unit] = d[CLIMB_TURNS + sector * 4 + unit] + 1


# d_day_dice_roll.scn:52: action roll_dice in rolling:
def do_roll_dice(g, d, at=0, got=None, handful=None, least=None, left_out=None, most=None, options=None, u=None, kept=None, least_=None, most_=None, options_=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(0)
            # let u = player
            u = d[ACTIVE_SEAT]
            # var handful: set of die = dice_of(u)
            handful = DIE_BY_OWNER.get(u, ())
            # let missing = 6 - max(0, dice_to_roll(u, place(u)))
            missing = 6 - max(0, dice_to_roll(d, u, place(d, u)))
        # if missing > 0:
        if at or missing > 0:
            if not at:
                # choose missing of d in handful as left_out by u "Which die is left out?"
                options = handful
                least = missing
                most = missing
            if at or least <= min(len(options), most):
                if not at:
                    left_out = ()
                while at or options and len(left_out) < most:
                    if not at:
                        got = g.choose(D_AT_LINE_59, u + 1, (*options, None) if len(left_out) >= least else options, 'Which die is left out?')
                        if got is WAIT:
                            return g.wait(do_roll_dice, 1, handful=handful, least=least, left_out=left_out, most=most, options=options, u=u)
                    at = 0
                    d_ = got
                    if d_ is None:
                        break
                    left_out = with_member(left_out, d_)
                    options = without_member(options, d_)
                if most > 0 and len(left_out) + len(options) > 0:
                    if g.story:
                        g.story.picked(D_AT_LINE_59, u + 1, left_out, 'Which die is left out?')
            else:
                fail('There are too few to choose from here.')
            # handful -= left_out
            handful = difference(handful, left_out)
    if at <= 2:
        if not at:
            # u.rolls = 1
            if g.story:
                g.story.changed(d, 48, u, 1, '')
            if d[UNIT_ROLLS + u] != 1:
                d[UNIT_ROLLS + u] = 1
                d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
            # throw(u, handful)
            got = throw(g, d, u, handful)
            if got is WAIT:
                return g.wait(do_roll_dice, 2, handful=handful, u=u)
        at = 0
    if not at:
        # let locks = min(dice_to_lock(u, place(u)), count(handful))
        locks = min(dice_to_lock(d, u, place(d, u), why=g.story), len(handful))
    # if locks > 0:
    if at or locks > 0:
        if not at:
            # choose locks of d in handful as kept by u "Which dice do you lock?"
            options_ = handful
            least_ = locks
            most_ = locks
        if at or least_ <= min(len(options_), most_):
            if not at:
                kept = ()
            while at or options_ and len(kept) < most_:
                if not at:
                    got = g.choose(D_AT_LINE_65, u + 1, (*options_, None) if len(kept) >= least_ else options_, 'Which dice do you lock?')
                    if got is WAIT:
                        return g.wait(do_roll_dice, 3, kept=kept, least_=least_, most_=most_, options_=options_, u=u)
                at = 0
                d_2 = got
                if d_2 is None:
                    break
                kept = with_member(kept, d_2)
                options_ = without_member(options_, d_2)
            if most_ > 0 and len(kept) + len(options_) > 0:
                if g.story:
                    g.story.picked(D_AT_LINE_65, u + 1, kept, 'Which dice do you lock?')
        else:
            fail('There are too few to choose from here.')
        # for d in kept: d.locked = true
        for d_3 in kept:
            if g.story:
                g.story.changed(d, 12, d_3, True, '')
            if d[DIE_LOCKED + d_3] != True:
                d[DIE_LOCKED + d_3] = True
                d[KEPT_LOOSE] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_roll.scn:68: action reroll in rolling:
def do_reroll(g, d, at=0, got=None, again=None, least=None, most=None, options=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(2)
            # choose 1..6 of d in loose(player) as again by player "Which dice do you roll again?"
            options = loose(d, d[ACTIVE_SEAT])
            least = 1
            most = 6
        if at or least <= min(len(options), most):
            if not at:
                again = ()
            while at or options and len(again) < most:
                if not at:
                    got = g.choose(D_AT_LINE_72, d[ACTIVE_SEAT] + 1, (*options, None) if len(again) >= least else options, 'Which dice do you roll again?')
                    if got is WAIT:
                        return g.wait(do_reroll, 1, again=again, least=least, most=most, options=options)
                at = 0
                d_ = got
                if d_ is None:
                    break
                again = with_member(again, d_)
                options = without_member(options, d_)
            if most > 0 and len(again) + len(options) > 0:
                if g.story:
                    g.story.picked(D_AT_LINE_72, d[ACTIVE_SEAT] + 1, again, 'Which dice do you roll again?')
        else:
            fail('There are too few to choose from here.')
    if not at:
        # player.rolls += 1
        which = d[ACTIVE_SEAT]
        new = stored(d[UNIT_ROLLS + d[ACTIVE_SEAT]] + 1)
        if g.story:
            g.story.changed(d, 48, which, new, '')
        if d[UNIT_ROLLS + which] != new:
            d[UNIT_ROLLS + which] = new
            d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # throw(player, again)
        got = throw(g, d, d[ACTIVE_SEAT], again)
        if got is WAIT:
            return g.wait(do_reroll, 2)
    at = 0


# d_day_dice_roll.scn:76: action done in rolling, final_result, trading, supply:
def do_done(g, d):
    if g.story:
        g.story.fired(5)
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice_cards.scn:111: on used(u, this):
def corporal_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(53)
        # choose d in rerollable(u, place(u)) by u "Which die do you roll again?": throw(u, {d})
        options = rerollable(d, u, place(d, u))
    if at or options:
        if at <= 1:
            if not at:
                got = g.choose(D_AT_LINE_112, u + 1, options, 'Which die do you roll again?')
                if got is WAIT:
                    return g.wait(corporal_on_used, 1, u=u)
            at = 0
            d_ = got
        if not at:
            if g.story:
                g.story.credit('corporal')
            got = throw(g, d, u, (d_,))
            if got is WAIT:
                return g.wait(corporal_on_used, 2)
        at = 0
        if g.story:
            g.story.credit()


# d_day_dice_cards.scn:166: on used(u, this):
def captain_on_used(g, d, u=None, at=0, got=None, d_=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(64)
            # choose d in thrown(u) by u "Which die changes colour?"
            options = thrown(d, u)
        if at or options:
            if not at:
                got = g.choose(D_AT_LINE_167, u + 1, options, 'Which die changes colour?')
                if got is WAIT:
                    return g.wait(captain_on_used, 1, u=u)
            at = 0
            d_ = got
        else:
            fail('There is nothing to choose here.')
    if not at:
        # choose c in colour where c != d.colour by u "To which colour?"
        options_ = tuple([c for c in (0, 1, 2) if c != d[DIE_COLOUR + d_]])
    if at or options_:
        if not at:
            got = g.choose(C_AT_LINE_168, u + 1, options_, 'To which colour?')
            if got is WAIT:
                return g.wait(captain_on_used, 2, d_=d_)
        at = 0
        c = got
    else:
        fail('There is nothing to choose here.')
    # d.colour = c
    if g.story:
        g.story.changed(d, 10, d_, c, 'captain')
    if d[DIE_COLOUR + d_] != c:
        d[DIE_COLOUR + d_] = c
        d[KEPT_FACES] = d[KEPT_RWBS] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_cards.scn:193: on used(u, this):
def lieutenant_on_used(g, d, u=None, at=0, got=None, mine=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(69)
            # choose mine in thrown(u) by u "Which die do you give?"
            options = thrown(d, u)
        if at or options:
            if not at:
                got = g.choose(MINE_AT_LINE_194, u + 1, options, 'Which die do you give?')
                if got is WAIT:
                    return g.wait(lieutenant_on_used, 1, u=u)
            at = 0
            mine = got
        else:
            fail('There is nothing to choose here.')
    if not at:
        # choose theirs in {thrown(other) for other in in_action - u} by u "Which die do you take?"
        options_ = as_set([part for other in without_member(tuple([u_ for u_ in (0, 1, 2, 3) if UNIT_NUMBER[u_] <= d[PLAYERS] and not d[UNIT_THROUGH + u_]]), u) for part in thrown(d, other)])
    if at or options_:
        if not at:
            got = g.choose(THEIRS_AT_LINE_195, u + 1, options_, 'Which die do you take?')
            if got is WAIT:
                return g.wait(lieutenant_on_used, 2, mine=mine)
        at = 0
        theirs = got
    else:
        fail('There is nothing to choose here.')
    # let given_face = mine.face
    given_face = d[DIE_FACE + mine]
    # let given_colour = mine.colour
    given_colour = d[DIE_COLOUR + mine]
    # mine.face = theirs.face
    new = d[DIE_FACE + theirs]
    if g.story:
        g.story.changed(d, 11, mine, new, 'lieutenant')
    if d[DIE_FACE + mine] != new:
        d[DIE_FACE + mine] = new
        d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # mine.colour = theirs.colour
    new = d[DIE_COLOUR + theirs]
    if g.story:
        g.story.changed(d, 10, mine, new, 'lieutenant')
    if d[DIE_COLOUR + mine] != new:
        d[DIE_COLOUR + mine] = new
        d[KEPT_FACES] = d[KEPT_RWBS] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # theirs.face = given_face
    if g.story:
        g.story.changed(d, 11, theirs, given_face, 'lieutenant')
    if d[DIE_FACE + theirs] != given_face:
        d[DIE_FACE + theirs] = given_face
        d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # theirs.colour = given_colour
    if g.story:
        g.story.changed(d, 10, theirs, given_colour, 'lieutenant')
    if d[DIE_COLOUR + theirs] != given_colour:
        d[DIE_COLOUR + theirs] = given_colour
        d[KEPT_FACES] = d[KEPT_RWBS] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_cards.scn:234: on used(u, this):
def binoculars_on_used(g, d, u=None, at=0, got=None, d_=None):
    if at <= 1:
        if not at:
            if g.story:
                g.story.fired(76)
            # choose d in thrown(u) by u "Which die do you turn?"
            options = thrown(d, u)
        if at or options:
            if not at:
                got = g.choose(D_AT_LINE_235, u + 1, options, 'Which die do you turn?')
                if got is WAIT:
                    return g.wait(binoculars_on_used, 1, u=u)
            at = 0
            d_ = got
        else:
            fail('There is nothing to choose here.')
    if not at:
        # choose f in face where f != d.face by u "To which face?"
        options_ = tuple([f for f in (0, 1, 2, 3, 4, 5) if f != d[DIE_FACE + d_]])
    if at or options_:
        if not at:
            got = g.choose(F_AT_LINE_236, u + 1, options_, 'To which face?')
            if got is WAIT:
                return g.wait(binoculars_on_used, 2, d_=d_)
        at = 0
        f = got
    else:
        fail('There is nothing to choose here.')
    # d.face = f
    if g.story:
        g.story.changed(d, 11, d_, f, 'binoculars')
    if d[DIE_FACE + d_] != f:
        d[DIE_FACE + d_] = f
        d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_cards.scn:251: on used(u, this): granted[u, star] += 1
def command_jacket_on_used(g, d, u):
    if g.story:
        g.story.fired(81)
    which = u * 6 + 1
    new = stored(d[GRANTED + u * 6 + 1] + 1)
    if g.story:
        g.story.changed(d, 62, which, new, 'command_jacket')
    if d[GRANTED + which] != new:
        d[GRANTED + which] = new
        d[KEPT_PLAIN_DEADLY_SKULLS] = None


# d_day_dice_cards.scn:288: on used(u, this):
def briefcase_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(91)
        # choose other in in_action - u by u "Whose dice do you copy?"
        options = without_member(tuple([u_ for u_ in (0, 1, 2, 3) if UNIT_NUMBER[u_] <= d[PLAYERS] and not d[UNIT_THROUGH + u_]]), u)
    if at or options:
        if not at:
            got = g.choose(OTHER_AT_LINE_289, u + 1, options, 'Whose dice do you copy?')
            if got is WAIT:
                return g.wait(briefcase_on_used, 1, u=u)
        at = 0
        other = got
    else:
        fail('There is nothing to choose here.')
    # for mine in dice_of(u), theirs in dice_of(other) where theirs.number == mine.number:
    for members in tuple([part for mine in DIE_BY_OWNER.get(u, ()) for part in tuple([(mine, theirs) for theirs in DIE_BY_OWNER.get(other, ()) if DIE_NUMBER[theirs] == DIE_NUMBER[mine]])]):
        mine = members[0]
        theirs = members[1]
        # mine.face = theirs.face
        new = d[DIE_FACE + theirs]
        if g.story:
            g.story.changed(d, 11, mine, new, 'briefcase')
        if d[DIE_FACE + mine] != new:
            d[DIE_FACE + mine] = new
            d[KEPT_THROWN] = d[KEPT_LOOSE] = d[KEPT_FACES] = d[KEPT_SHOWING] = d[KEPT_RESULTS] = d[KEPT_RWBS] = d[KEPT_HAS_STRAIGHT] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_RECRUITS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # mine.colour = theirs.colour
        new = d[DIE_COLOUR + theirs]
        if g.story:
            g.story.changed(d, 10, mine, new, 'briefcase')
        if d[DIE_COLOUR + mine] != new:
            d[DIE_COLOUR + mine] = new
            d[KEPT_FACES] = d[KEPT_RWBS] = d[KEPT_PLAIN_DEADLY_SKULLS] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_cards.scn:310: on used(u, this):
def grapnel_on_used(g, d, u=None, at=0, got=None, times_left=None):
    if not at:
        if g.story:
            g.story.fired(95)
        # repeat 2 times: turn_to_skull(u)
        times_left = 2
    while at or times_left > 0:
        if not at:
            times_left = times_left - 1
            g.step()
            if g.story:
                g.story.credit('grapnel')
            got = turn_to_skull(g, d, u)
            if got is WAIT:
                return g.wait(grapnel_on_used, 1, times_left=times_left, u=u)
        at = 0
        if g.story:
            g.story.credit()


# d_day_dice_cards.scn:316: on used(u, this): turn_to_skull(u)
def leather_gloves_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(96)
        if g.story:
            g.story.credit('leather_gloves')
        got = turn_to_skull(g, d, u)
        if got is WAIT:
            return g.wait(leather_gloves_on_used, 1)
    at = 0
    if g.story:
        g.story.credit()


# d_day_dice_cards.scn:322: on used(u, this):
def lucky_charm_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(98)
        # choose f in face by u "The bonus of which face?"
        options = (0, 1, 2, 3, 4, 5)
    if at or options:
        if not at:
            got = g.choose(F_AT_LINE_323, u + 1, options, 'The bonus of which face?')
            if got is WAIT:
                return g.wait(lucky_charm_on_used, 1, u=u)
        at = 0
        f = got
    else:
        fail('There is nothing to choose here.')
    # granted[u, f] += 1
    which = u * 6 + f
    new = stored(d[GRANTED + u * 6 + f] + 1)
    if g.story:
        g.story.changed(d, 62, which, new, 'lucky_charm')
    if d[GRANTED + which] != new:
        d[GRANTED + which] = new
        d[KEPT_PLAIN_DEADLY_SKULLS] = None


# d_day_dice_cards.scn:329: on used(u, this):
def mortar_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(99)
        # choose s in sectors where s in exits(place(u)) or u.at in s.ahead by u "Which sector?": shelled = s
        options = tuple([s for s in SECTORS if s in exits(d, place(d, u)) or d[UNIT_AT + u] in SECTOR_AHEAD[s]])
    if at or options:
        if not at:
            got = g.choose(S_AT_LINE_330, u + 1, options, 'Which sector?')
            if got is WAIT:
                return g.wait(mortar_on_used, 1)
        at = 0
        s = got
        if g.story:
            g.story.changed(d, 63, 0, s, 'mortar')
        if d[SHELLED] != s:
            d[SHELLED] = s
            d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_cards.scn:355: on used(u, this): decorate(u)
def top_secret_documents_on_used(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(104)
        if g.story:
            g.story.credit('top_secret_documents')
        got = decorate(g, d, u)
        if got is WAIT:
            return g.wait(top_secret_documents_on_used, 1)
    at = 0
    if g.story:
        g.story.credit()


# d_day_dice_cards.scn:360: on used(u, this):
def wire_cutters_on_used(g, d, u):
    if g.story:
        g.story.fired(105)
    # for d in dice_of(u): d.locked = false
    for d_ in DIE_BY_OWNER.get(u, ()):
        if g.story:
            g.story.changed(d, 12, d_, False, 'wire_cutters')
        if d[DIE_LOCKED + d_] != False:
            d[DIE_LOCKED + d_] = False
            d[KEPT_LOOSE] = d[KEPT_LOCKS_WORTH] = d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_advance.scn:139: event used(u: unit, c: card)
def used(g, d, u=None, c=None, at=0, got=None):
    if at <= 1:
        # on used(u, this):
        if at or c == 2:
            if not at:
                got = corporal_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 1, c=c, u=u)
            at = 0
    if at <= 2:
        # on used(u, this):
        if at or c == 13:
            if not at:
                got = captain_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 2, c=c, u=u)
            at = 0
    if at <= 3:
        # on used(u, this):
        if at or c == 18:
            if not at:
                got = lieutenant_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 3, c=c, u=u)
            at = 0
    if at <= 4:
        # on used(u, this):
        if at or c == 24:
            if not at:
                got = binoculars_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 4, c=c, u=u)
            at = 0
    if at <= 5:
        if not at:
            # on used(u, this): granted[u, star] += 1
            if c == 26:
                command_jacket_on_used(g, d, u)
        # on used(u, this):
        if at or c == 37:
            if not at:
                got = briefcase_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 5, c=c, u=u)
            at = 0
    if at <= 6:
        # on used(u, this):
        if at or c == 40:
            if not at:
                got = grapnel_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 6, c=c, u=u)
            at = 0
    if at <= 7:
        # on used(u, this): turn_to_skull(u)
        if at or c == 41:
            if not at:
                got = leather_gloves_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 7, c=c, u=u)
            at = 0
    if at <= 8:
        # on used(u, this):
        if at or c == 42:
            if not at:
                got = lucky_charm_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 8, c=c, u=u)
            at = 0
    if at <= 9:
        # on used(u, this):
        if at or c == 43:
            if not at:
                got = mortar_on_used(g, d, u)
                if got is WAIT:
                    return g.wait(used, 9, c=c, u=u)
            at = 0
    # on used(u, this): decorate(u)
    if at or c == 49:
        if not at:
            got = top_secret_documents_on_used(g, d, u)
            if got is WAIT:
                return g.wait(used, 10, c=c, u=u)
        at = 0
    # on used(u, this):
    if c == 50:
        wire_cutters_on_used(g, d, u)


# d_day_dice_advance.scn:151: action use(c in player.cards) in rolling, final_result, trading, supply,…
def do_use(g, d, c=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(32)
        # let u = player
        u = d[ACTIVE_SEAT]
        # u.used += c
        new = with_member(d[UNIT_USED + u], c)
        if g.story:
            g.story.changed(d, 33, u, new, '')
        if d[UNIT_USED + u] != new:
            d[UNIT_USED + u] = new
            d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_DICE_WORTH] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # if c.type != specialist: u.cards -= c
        if CARD_TYPE[c] != 0:
            new = without_member(d[UNIT_CARDS + u], c)
            if g.story:
                g.story.changed(d, 28, u, new, '')
            if d[UNIT_CARDS + u] != new:
                d[UNIT_CARDS + u] = new
                d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # if u.tallied: u.soldiers += c.soldiers # before that, they come with the Final Result
        if d[UNIT_TALLIED + u]:
            new = stored(d[UNIT_SOLDIERS + u] + CARD_SOLDIERS[c])
            if g.story:
                g.story.changed(d, 24, u, new, '')
            if d[UNIT_SOLDIERS + u] != new:
                d[UNIT_SOLDIERS + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
        # u.stars += c.stars
        new = stored(d[UNIT_STARS + u] + CARD_STARS[c])
        if g.story:
            g.story.changed(d, 25, u, new, '')
        if d[UNIT_STARS + u] != new:
            d[UNIT_STARS + u] = new
            d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None
        # u.courage += c.courage
        new = stored(d[UNIT_COURAGE + u] + CARD_COURAGE[c])
        if g.story:
            g.story.changed(d, 26, u, new, '')
        if d[UNIT_COURAGE + u] != new:
            d[UNIT_COURAGE + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # u.points += c.points
        new = stored(d[UNIT_POINTS + u] + CARD_POINTS[c])
        if g.story:
            g.story.changed(d, 27, u, new, '')
        if d[UNIT_POINTS + u] != new:
            d[UNIT_POINTS + u] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None
        # emit used(u, c)
        got = used(g, d, u, c)
        if got is WAIT:
            return g.wait(do_use, 1)
    at = 0


# d_day_dice.scn:20: for u in in_action: phase rolling by u
def phase_rolling(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 1:
            d[CURRENT_PHASE] = 1
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(1, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(1, actor)
                if got is WAIT:
                    return g.wait(phase_rolling, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if (at <= 2) if at else answer[0] == 0:
            if not at:
                got = do_roll_dice(g, d)
                if got is WAIT:
                    return g.wait(phase_rolling, 2, actor=actor)
            at = 0
        elif (at <= 3) if at else answer[0] == 1:
            if not at:
                got = do_reroll(g, d)
                if got is WAIT:
                    return g.wait(phase_rolling, 3, actor=actor)
            at = 0
        elif not at and answer[0] == 2:
            do_done(g, d)
        else:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_rolling, 4, actor=actor)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice.scn:21: for u in in_action where any(c in u.cards where c.timing == on_result): phase fin…
def phase_final_result(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 2:
            d[CURRENT_PHASE] = 2
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(2, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(2, actor)
                if got is WAIT:
                    return g.wait(phase_final_result, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if not at and answer[0] == 2:
            do_done(g, d)
        else:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_final_result, 2, actor=actor)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice_roll.scn:124: on start of upkeep:
def on_start_of_upkeep(g, d, at=0, got=None, each_u=None, s=None, u_=None, u_count=None):
    if not at:
        if g.story:
            g.story.fired(8)
        # for u in in_action:
        u_count = 0
        each_u = tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u]])
    while at or u_count < len(each_u):
        if at <= 1:
            if not at:
                u_ = each_u[u_count]
                u_count = u_count + 1
                # let s = place(u)
                s = place(d, u_)
            # if has_straight(u):
            if at or has_straight(d, u_):
                if not at:
                    # say "{u} has a straight."
                    if g.story:
                        g.story.said(show('unit', u_) + ' has a straight.', None, '')
                    # decorate(u)
                    got = decorate(g, d, u_)
                    if got is WAIT:
                        return g.wait(on_start_of_upkeep, 1, each_u=each_u, s=s, u_=u_, u_count=u_count)
                at = 0
        if at <= 2:
            if not at:
                # cancel_dice(u)
                got = cancel_dice(g, d, u_)
                if got is WAIT:
                    return g.wait(on_start_of_upkeep, 2, each_u=each_u, s=s, u_=u_, u_count=u_count)
            at = 0
        if not at:
            # collect_bonuses(u, s)
            got = collect_bonuses(g, d, u_, s)
            if got is WAIT:
                return g.wait(on_start_of_upkeep, 3, each_u=each_u, s=s, u_=u_, u_count=u_count)
        at = 0
        # u.soldiers += recruits(u)
        new = stored(d[UNIT_SOLDIERS + u_] + recruits(d, u_, why=g.story))
        if g.story:
            g.story.changed(d, 24, u_, new, '')
        if d[UNIT_SOLDIERS + u_] != new:
            d[UNIT_SOLDIERS + u_] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
        # u.stars += tally(u, star)
        new = stored(d[UNIT_STARS + u_] + tally(d, u_, 1, why=g.story))
        if g.story:
            g.story.changed(d, 25, u_, new, '')
        if d[UNIT_STARS + u_] != new:
            d[UNIT_STARS + u_] = new
            d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None
        # u.courage += tally(u, courage)
        new = stored(d[UNIT_COURAGE + u_] + tally(d, u_, 4, why=g.story))
        if g.story:
            g.story.changed(d, 26, u_, new, '')
        if d[UNIT_COURAGE + u_] != new:
            d[UNIT_COURAGE + u_] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # u.points += object_points(tally(u, tool))
        new = stored(d[UNIT_POINTS + u_] + object_points(d, tally(d, u_, 5, why=g.story)))
        if g.story:
            g.story.changed(d, 27, u_, new, '')
        if d[UNIT_POINTS + u_] != new:
            d[UNIT_POINTS + u_] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None
        # u.tallied = true
        if g.story:
            g.story.changed(d, 49, u_, True, '')
        if d[UNIT_TALLIED + u_] != True:
            d[UNIT_TALLIED + u_] = True
            d[KEPT_FOOTHOLD] = d[KEPT_OUTLOOK] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # u.marker = next_marker(u, s)
        new = next_marker(d, u_, s)
        if g.story:
            g.story.changed(d, 29, u_, new, '')
        if d[UNIT_MARKER + u_] != new:
            d[UNIT_MARKER + u_] = new
            d[KEPT_FOOTHOLD] = d[KEPT_OUTLOOK] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


def start_of_upkeep(g, d, at=0, got=None):
    if not at:
        # on start of upkeep:
        got = on_start_of_upkeep(g, d)
        if got is WAIT:
            return g.wait(start_of_upkeep, 1)
    at = 0


# d_day_dice.scn:22: phase upkeep
def phase_upkeep(g, d, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 3:
            d[CURRENT_PHASE] = 3
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if g.story:
            g.story.began_phase(3, None)
        got = start_of_upkeep(g, d)
        if got is WAIT:
            return g.wait(phase_upkeep, 1)
    at = 0
    verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict and d[RESULT] is None:
        g.finish(verdict)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice_advance.scn:86: action give_soldiers(other in partners(player), n in 1..player.soldiers) …
def do_give_soldiers(g, d, other, n):
    if g.story:
        g.story.fired(21)
    # player.soldiers -= n
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_SOLDIERS + d[ACTIVE_SEAT]] - n)
    if g.story:
        g.story.changed(d, 24, which, new, '')
    if d[UNIT_SOLDIERS + which] != new:
        d[UNIT_SOLDIERS + which] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None
    # other.soldiers += n
    new = stored(d[UNIT_SOLDIERS + other] + n)
    if g.story:
        g.story.changed(d, 24, other, new, '')
    if d[UNIT_SOLDIERS + other] != new:
        d[UNIT_SOLDIERS + other] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = None


# d_day_dice_advance.scn:91: action give_stars(other in partners(player), n in 1..player.stars) in tra…
def do_give_stars(g, d, other, n):
    if g.story:
        g.story.fired(22)
    # player.stars -= n
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_STARS + d[ACTIVE_SEAT]] - n)
    if g.story:
        g.story.changed(d, 25, which, new, '')
    if d[UNIT_STARS + which] != new:
        d[UNIT_STARS + which] = new
        d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None
    # other.stars += n
    new = stored(d[UNIT_STARS + other] + n)
    if g.story:
        g.story.changed(d, 25, other, new, '')
    if d[UNIT_STARS + other] != new:
        d[UNIT_STARS + other] = new
        d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None


# d_day_dice_advance.scn:96: action give_courage(other in partners(player), n in 1..player.courage) in…
def do_give_courage(g, d, other, n):
    if g.story:
        g.story.fired(23)
    # player.courage -= n
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_COURAGE + d[ACTIVE_SEAT]] - n)
    if g.story:
        g.story.changed(d, 26, which, new, '')
    if d[UNIT_COURAGE + which] != new:
        d[UNIT_COURAGE + which] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # other.courage += n
    new = stored(d[UNIT_COURAGE + other] + n)
    if g.story:
        g.story.changed(d, 26, other, new, '')
    if d[UNIT_COURAGE + other] != new:
        d[UNIT_COURAGE + other] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None


# d_day_dice_advance.scn:101: action give_points(other in partners(player), n in 1..player.points) in …
def do_give_points(g, d, other, n):
    if g.story:
        g.story.fired(24)
    # player.points -= n
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_POINTS + d[ACTIVE_SEAT]] - n)
    if g.story:
        g.story.changed(d, 27, which, new, '')
    if d[UNIT_POINTS + which] != new:
        d[UNIT_POINTS + which] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None
    # other.points += n
    new = stored(d[UNIT_POINTS + other] + n)
    if g.story:
        g.story.changed(d, 27, other, new, '')
    if d[UNIT_POINTS + other] != new:
        d[UNIT_POINTS + other] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None


# d_day_dice_advance.scn:106: action give_object(other in partners(player), c in held(player, object))…
def do_give_object(g, d, other, c):
    if g.story:
        g.story.fired(25)
    # player.cards -= c
    which = d[ACTIVE_SEAT]
    new = without_member(d[UNIT_CARDS + d[ACTIVE_SEAT]], c)
    if g.story:
        g.story.changed(d, 28, which, new, '')
    if d[UNIT_CARDS + which] != new:
        d[UNIT_CARDS + which] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # other.cards += c
    new = with_member(d[UNIT_CARDS + other], c)
    if g.story:
        g.story.changed(d, 28, other, new, '')
    if d[UNIT_CARDS + other] != new:
        d[UNIT_CARDS + other] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None


# d_day_dice_advance.scn:115: action exchange_vehicles(other in occupants(place(player)) - player) in …
def do_exchange_vehicles(g, d, other):
    if g.story:
        g.story.fired(26)
    # let mine = held(player, vehicle)
    mine = tuple([c for c in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c] == 2])
    # let theirs = held(other, vehicle)
    theirs = tuple([c_ for c_ in d[UNIT_CARDS + other] if CARD_TYPE[c_] == 2])
    # player.cards = player.cards - mine + theirs
    which = d[ACTIVE_SEAT]
    new = union(difference(d[UNIT_CARDS + d[ACTIVE_SEAT]], mine), theirs)
    if g.story:
        g.story.changed(d, 28, which, new, '')
    if d[UNIT_CARDS + which] != new:
        d[UNIT_CARDS + which] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # other.cards = other.cards - theirs + mine
    new = union(difference(d[UNIT_CARDS + other], theirs), mine)
    if g.story:
        g.story.changed(d, 28, other, new, '')
    if d[UNIT_CARDS + other] != new:
        d[UNIT_CARDS + other] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # player.has_swapped = true
    which = d[ACTIVE_SEAT]
    if g.story:
        g.story.changed(d, 52, which, True, '')
    if d[UNIT_HAS_SWAPPED + which] != True:
        d[UNIT_HAS_SWAPPED + which] = True
        d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = None


# d_day_dice.scn:24: if might_trade(u): phase trading by u
def phase_trading(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 4:
            d[CURRENT_PHASE] = 4
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(4, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(4, actor)
                if got is WAIT:
                    return g.wait(phase_trading, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if not at and answer[0] == 2:
            do_done(g, d)
        elif not at and answer[0] == 7:
            do_give_soldiers(g, d, answer[1], answer[2])
        elif not at and answer[0] == 8:
            do_give_stars(g, d, answer[1], answer[2])
        elif not at and answer[0] == 9:
            do_give_courage(g, d, answer[1], answer[2])
        elif not at and answer[0] == 10:
            do_give_points(g, d, answer[1], answer[2])
        elif not at and answer[0] == 11:
            do_give_object(g, d, answer[1], answer[2])
        elif not at and answer[0] == 12:
            do_exchange_vehicles(g, d, answer[1])
        else:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_trading, 2, actor=actor)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice_advance.scn:55: action recruit(c in available(player, place(player)) where c.type == spec…
def do_recruit(g, d, c):
    if g.story:
        g.story.fired(11)
    # player.stars -= price(player, place(player), c)
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_STARS + d[ACTIVE_SEAT]] - price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c, why=g.story))
    if g.story:
        g.story.changed(d, 25, which, new, '')
    if d[UNIT_STARS + which] != new:
        d[UNIT_STARS + which] = new
        d[KEPT_DICE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_WHY_NOT_GIVE_STARS] = None
    # player.has_recruited = true
    which = d[ACTIVE_SEAT]
    if g.story:
        g.story.changed(d, 50, which, True, '')
    if d[UNIT_HAS_RECRUITED + which] != True:
        d[UNIT_HAS_RECRUITED + which] = True
        d[KEPT_WHY_NOT_RECRUIT] = None
    # take(player, c)
    take(g, d, d[ACTIVE_SEAT], c)


# d_day_dice_advance.scn:63: action find(c in available(player, place(player)) where c.type != special…
def do_find(g, d, c):
    if g.story:
        g.story.fired(14)
    # player.points -= price(player, place(player), c)
    which = d[ACTIVE_SEAT]
    new = stored(d[UNIT_POINTS + d[ACTIVE_SEAT]] - price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c, why=g.story))
    if g.story:
        g.story.changed(d, 27, which, new, '')
    if d[UNIT_POINTS + which] != new:
        d[UNIT_POINTS + which] = new
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_GIVE_POINTS] = None
    # player.has_found = true
    which = d[ACTIVE_SEAT]
    if g.story:
        g.story.changed(d, 51, which, True, '')
    if d[UNIT_HAS_FOUND + which] != True:
        d[UNIT_HAS_FOUND + which] = True
        d[KEPT_WHY_NOT_FIND] = None
    # take(player, c)
    take(g, d, d[ACTIVE_SEAT], c)


# d_day_dice_advance.scn:72: action buy_decoration in supply:
def do_buy_decoration(g, d, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(18)
        # player.courage -= decoration_price(player)
        which = d[ACTIVE_SEAT]
        new = stored(d[UNIT_COURAGE + d[ACTIVE_SEAT]] - decoration_price(d, d[ACTIVE_SEAT], why=g.story))
        if g.story:
            g.story.changed(d, 26, which, new, '')
        if d[UNIT_COURAGE + which] != new:
            d[UNIT_COURAGE + which] = new
            d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        # decorate(player)
        got = decorate(g, d, d[ACTIVE_SEAT])
        if got is WAIT:
            return g.wait(do_buy_decoration, 1)
    at = 0


# d_day_dice_advance.scn:131: action board(c in cards where c.parked == place(player)) in supply:
def do_board(g, d, c):
    if g.story:
        g.story.fired(30)
    # c.parked = none
    if g.story:
        g.story.changed(d, 21, c, None, '')
    if d[CARD_PARKED + c] != None:
        refile(d[CARD_BY_PARKED], c, d[CARD_PARKED + c], None)
        d[CARD_PARKED + c] = None
    # player.cards += c
    which = d[ACTIVE_SEAT]
    new = with_member(d[UNIT_CARDS + d[ACTIVE_SEAT]], c)
    if g.story:
        g.story.changed(d, 28, which, new, '')
    if d[UNIT_CARDS + which] != new:
        d[UNIT_CARDS + which] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None


# d_day_dice.scn:25: for u in in_action: phase supply by u
def phase_supply(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 5:
            d[CURRENT_PHASE] = 5
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(5, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(5, actor)
                if got is WAIT:
                    return g.wait(phase_supply, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if not at and answer[0] == 2:
            do_done(g, d)
        elif not at and answer[0] == 4:
            do_recruit(g, d, answer[1])
        elif not at and answer[0] == 5:
            do_find(g, d, answer[1])
        elif (at <= 2) if at else answer[0] == 6:
            if not at:
                got = do_buy_decoration(g, d)
                if got is WAIT:
                    return g.wait(phase_supply, 2, actor=actor)
            at = 0
        elif not at and answer[0] == 7:
            do_give_soldiers(g, d, answer[1], answer[2])
        elif not at and answer[0] == 8:
            do_give_stars(g, d, answer[1], answer[2])
        elif not at and answer[0] == 9:
            do_give_courage(g, d, answer[1], answer[2])
        elif not at and answer[0] == 10:
            do_give_points(g, d, answer[1], answer[2])
        elif not at and answer[0] == 11:
            do_give_object(g, d, answer[1], answer[2])
        elif not at and answer[0] == 12:
            do_exchange_vehicles(g, d, answer[1])
        elif not at and answer[0] == 14:
            do_board(g, d, answer[1])
        else:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_supply, 3, actor=actor)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice_advance.scn:204: on start of movement if must_move(player): say "{player} must leave sect…
def on_start_of_movement(g, d):
    if g.story:
        g.story.fired(43)
    if g.story:
        g.story.said(show('unit', d[ACTIVE_SEAT]) + ' must leave sector ' + show('sector?', d[UNIT_AT + d[ACTIVE_SEAT]]) + '.', None, '')


def start_of_movement(g, d):
    # on start of movement if must_move(player): say "{player} must leave sector {player.at}."
    if must_move(d, d[ACTIVE_SEAT]):
        on_start_of_movement(g, d)


# d_day_dice_advance.scn:125: action leave_vehicle(c in held(player, vehicle)) in movement:
def do_leave_vehicle(g, d, c):
    if g.story:
        g.story.fired(29)
    # player.cards -= c
    which = d[ACTIVE_SEAT]
    new = without_member(d[UNIT_CARDS + d[ACTIVE_SEAT]], c)
    if g.story:
        g.story.changed(d, 28, which, new, '')
    if d[UNIT_CARDS + which] != new:
        d[UNIT_CARDS + which] = new
        d[KEPT_DICE_TO_LOCK] = d[KEPT_RESULTS] = d[KEPT_RECRUITS] = d[KEPT_PARTNERS] = d[KEPT_COURAGE_COST] = d[KEPT_DEFENSE] = d[KEPT_GUNS] = d[KEPT_DANGER] = d[KEPT_STEP_COST] = d[KEPT_ROUTE] = d[KEPT_STEP_COSTS] = d[KEPT_STEP_COSTS_] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_DICE_WORTH] = d[KEPT_NEXT_STEP] = d[KEPT_STEP_COSTS_2] = d[KEPT_STEP_COSTS_3] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
    # c.parked = player.at
    new = d[UNIT_AT + d[ACTIVE_SEAT]]
    if g.story:
        g.story.changed(d, 21, c, new, '')
    if d[CARD_PARKED + c] != new:
        refile(d[CARD_BY_PARKED], c, d[CARD_PARKED + c], new)
        d[CARD_PARKED + c] = new


# d_day_dice_advance.scn:181: action move(to in exits(place(player))) in movement:
def do_move(g, d, to=None, at=0, got=None, u=None):
    if at <= 2:
        if not at:
            if g.story:
                g.story.fired(36)
            # let u = player
            u = d[ACTIVE_SEAT]
            # let origin = place(u)
            origin = place(d, u)
            # u.courage -= courage_cost(u, origin, to)
            new = stored(d[UNIT_COURAGE + u] - courage_cost(d, u, origin, to, why=g.story))
            if g.story:
                g.story.changed(d, 26, u, new, '')
            if d[UNIT_COURAGE + u] != new:
                d[UNIT_COURAGE + u] = new
                d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
            # u.has_moved = true
            if g.story:
                g.story.changed(d, 53, u, True, '')
            if d[UNIT_HAS_MOVED + u] != True:
                d[UNIT_HAS_MOVED + u] = True
                d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
        # if to in origin.mines and fears_mines(u):
        if at or to in SECTOR_MINES[origin] and fears_mines(d, u, why=g.story):
            if at <= 1:
                if not at:
                    # let mines = roll 1d6
                    got = g.roll(MINES_AT_LINE_194, 1)
                    if got is WAIT:
                        return g.wait(do_move, 1, to=to, u=u)
                at = 0
                mines = got
            if not at:
                # lose_soldiers(u, mines)
                got = lose_soldiers(g, d, u, mines)
                if got is WAIT:
                    return g.wait(do_move, 2, to=to, u=u)
            at = 0
    # if not u.wiped_out: enter(u, to)
    if at or not d[UNIT_WIPED_OUT + u]:
        if not at:
            got = enter(g, d, u, to)
            if got is WAIT:
                return g.wait(do_move, 3)
        at = 0
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice_advance.scn:199: action stay in movement:
def do_stay(g, d):
    if g.story:
        g.story.fired(41)
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice_advance.scn:205: on end of movement if must_move(player) and not player.has_moved: player…
def on_end_of_movement(g, d):
    if g.story:
        g.story.fired(44)
    which = d[ACTIVE_SEAT]
    if g.story:
        g.story.changed(d, 37, which, True, '')
    if d[UNIT_TRAPPED + which] != True:
        d[UNIT_TRAPPED + which] = True
        d[KEPT_VICTORY_AT_ONCE] = None


def end_of_movement(g, d):
    # on end of movement if must_move(player) and not player.has_moved: player.trapped = true
    if must_move(d, d[ACTIVE_SEAT]) and not d[UNIT_HAS_MOVED + d[ACTIVE_SEAT]]:
        on_end_of_movement(g, d)


# d_day_dice.scn:26: for u in in_action sorted by move_order(place(u)): phase movement by u
def phase_movement(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 6:
            d[CURRENT_PHASE] = 6
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(6, actor)
        start_of_movement(g, d)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(6, actor)
                if got is WAIT:
                    return g.wait(phase_movement, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if not at and answer[0] == 13:
            do_leave_vehicle(g, d, answer[1])
        elif (at <= 2) if at else answer[0] == 15:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_movement, 2, actor=actor)
            at = 0
        elif at or answer[0] == 16:
            if not at:
                got = do_move(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_movement, 3, actor=actor)
            at = 0
        else:
            do_stay(g, d)
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    end_of_movement(g, d)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice_attributes.scn:192: on moves_made if not stormed and count(occupants(here)) > 1:
def fight_once_on_moves_made(g, d, here=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(151)
        # let spokesman = the first(occupants(here))
        spokesman = present(next((u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u] and d[UNIT_AT + u] == here), None), '`first(occupants(here))` is none here.')
        # choose u in occupants(here) by spokesman "Which unit fights first?": vanguard = u
        options = tuple([u_ for u_ in (0, 1, 2, 3) if UNIT_NUMBER[u_] <= d[PLAYERS] and not d[UNIT_THROUGH + u_] and d[UNIT_AT + u_] == here])
    if at or options:
        if not at:
            got = g.choose(U_AT_LINE_194, spokesman + 1, options, 'Which unit fights first?')
            if got is WAIT:
                return g.wait(fight_once_on_moves_made, 1, here=here)
        at = 0
        u_2 = got
        if g.story:
            g.story.changed(d, 68, here, u_2, 'fight_once')
        if d[SECTOR_VANGUARD + here] != u_2:
            d[SECTOR_VANGUARD + here] = u_2
            d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_advance.scn:168: private event moves_made
def moves_made(g, d, at=0, got=None, here_count=None, here_count_=None):
    if at <= 1:
        if not at:
            # on moves_made if not stormed and count(occupants(here)) > 1:
            here_count = 0
        while at or here_count < 1:
            if not at:
                here = (3,)[here_count]
                here_count = here_count + 1
            if at or not d[SECTOR_STORMED + here] and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] and d[UNIT_AT] == here else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] and d[UNIT_AT + 1] == here else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] and d[UNIT_AT + 2] == here else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] and d[UNIT_AT + 3] == here else 0) > 1:
                if not at:
                    got = fight_once_on_moves_made(g, d, here)
                    if got is WAIT:
                        return g.wait(moves_made, 1, here_count=here_count)
                at = 0
    if not at:
        here_count_ = 0
    while at or here_count_ < 1:
        if not at:
            here = (8,)[here_count_]
            here_count_ = here_count_ + 1
        if at or not d[SECTOR_STORMED + here] and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] and d[UNIT_AT] == here else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] and d[UNIT_AT + 1] == here else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] and d[UNIT_AT + 2] == here else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] and d[UNIT_AT + 3] == here else 0) > 1:
            if not at:
                got = fight_once_on_moves_made(g, d, here)
                if got is WAIT:
                    return g.wait(moves_made, 2, here_count_=here_count_)
            at = 0


# d_day_dice_attributes.scn:200: on special_damage(u, here): lose_cards(u, 1, specialist)
def fire_kills_specialist_on_special_damage(g, d, u=None, at=0, got=None):
    if not at:
        if g.story:
            g.story.fired(154)
        if g.story:
            g.story.credit('fire_kills_specialist')
        got = lose_cards(g, d, u, 1, 0)
        if got is WAIT:
            return g.wait(fire_kills_specialist_on_special_damage, 1)
    at = 0
    if g.story:
        g.story.credit()


# d_day_dice_advance.scn:209: event special_damage(u: unit, s: sector) # a machine gun has rolled a 6
def special_damage(g, d, u=None, s=None, at=0, got=None):
    # on special_damage(u, here): lose_cards(u, 1, specialist)
    if at or s in (11, 14):
        if not at:
            got = fire_kills_specialist_on_special_damage(g, d, u)
            if got is WAIT:
                return g.wait(special_damage, 1)
        at = 0


# d_day_dice_attributes.scn:196: on fought(u, here) if vanguard == none or u == vanguard: stormed = tr…
def fight_once_on_fought(g, d, here):
    if g.story:
        g.story.fired(153)
    if g.story:
        g.story.changed(d, 67, here, True, 'fight_once')
    if d[SECTOR_STORMED + here] != True:
        d[SECTOR_STORMED + here] = True
        d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None


# d_day_dice_advance.scn:244: on fought(u, _) in outcome if men(u) == 0: u.wiped_out = true
def on_fought(g, d, u):
    if g.story:
        g.story.fired(46)
    if g.story:
        g.story.changed(d, 36, u, True, '')
    if d[UNIT_WIPED_OUT + u] != True:
        d[UNIT_WIPED_OUT + u] = True
        d[KEPT_VICTORY_AT_ONCE] = None


# d_day_dice_advance.scn:260: on fought(u, s) in outcome if u.combats == turns_to_take(s) and not u.wi…
def on_fought_(g, d, u, s):
    if g.story:
        g.story.fired(49)
    # say "{u} has taken the Bunker."
    if g.story:
        g.story.said(show('unit', u) + ' has taken the Bunker.', None, '')
    # s.conquered = true
    if g.story:
        g.story.changed(d, 47, s, True, '')
    if d[SECTOR_CONQUERED + s] != True:
        d[SECTOR_CONQUERED + s] = True
        d[KEPT_BUNKERS_LEFT] = d[KEPT_OPEN_BUNKERS] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_VICTORY_AT_ONCE] = None
    # s.garrison += count(held(u, specialist))
    new = stored(d[SECTOR_GARRISON + s] + len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0]))
    if g.story:
        g.story.changed(d, 46, s, new, '')
    if d[SECTOR_GARRISON + s] != new:
        d[SECTOR_GARRISON + s] = new
        d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # u.through = true
    if g.story:
        g.story.changed(d, 38, u, True, '')
    if d[UNIT_THROUGH + u] != True:
        d[UNIT_THROUGH + u] = True
        d[KEPT_DICE_TO_LOCK] = d[KEPT_PARTNERS] = d[KEPT_DEFENSE] = d[KEPT_DANGER] = d[KEPT_OPEN_BUNKERS] = d[KEPT_ROUTE] = d[KEPT_ROUTE_COST] = d[KEPT_OUTLOOK] = d[KEPT_NEXT_STEP] = d[KEPT_COURAGE_WORTH] = d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_VICTORY_AT_ONCE] = None


# d_day_dice_advance.scn:210: event fought(u: unit, s: sector)
def fought(g, d, u, s):
    # on fought(u, here) if vanguard == none or u == vanguard: stormed = true
    if s == 3 and (d[SECTOR_VANGUARD + s] is None or u == d[SECTOR_VANGUARD + s]):
        fight_once_on_fought(g, d, s)
    if s == 8 and (d[SECTOR_VANGUARD + s] is None or u == d[SECTOR_VANGUARD + s]):
        fight_once_on_fought(g, d, s)
    # on fought(u, _) in outcome if men(u) == 0: u.wiped_out = true
    if d[UNIT_SOLDIERS + u] + len([c for c in d[UNIT_CARDS + u] if CARD_TYPE[c] == 0]) == 0:
        on_fought(g, d, u)
    # on fought(u, s) in outcome if u.combats == turns_to_take(s) and not u.wiped_out:
    if d[UNIT_COMBATS + u] == turns_to_take(d, s) and not d[UNIT_WIPED_OUT + u]:
        on_fought_(g, d, u, s)


# d_day_dice_advance.scn:223: action fight in combat:
def do_fight(g, d, at=0, got=None, losses=None, s=None, sixes=None, times_left=None, u=None, times_left_=None):
    if at <= 2:
        if not at:
            if g.story:
                g.story.fired(45)
            # let u = player
            u = d[ACTIVE_SEAT]
            # let s = place(u)
            s = place(d, u)
            # var losses: int = max(0, defense(u, s))
            losses = max(0, defense(d, u, s, why=g.story))
            # say "{u} meets DEF {losses}."
            if g.story:
                g.story.said(show('unit', u) + ' meets DEF ' + show('int', losses) + '.', None, '')
            # var sixes: int = 0
            sixes = 0
            # repeat max(0, guns(u, s)) times:
            times_left = max(0, guns(d, u, s, why=g.story))
        while at or times_left > 0:
            if at <= 1:
                if not at:
                    times_left = times_left - 1
                    g.step()
                    # let machine_gun = roll 1d6
                    got = g.roll(MACHINE_GUN_AT_LINE_232, 1)
                    if got is WAIT:
                        return g.wait(do_fight, 1, losses=losses, s=s, sixes=sixes, times_left=times_left, u=u)
                at = 0
                machine_gun = got
            if not at:
                # let rolled = as_it_stands(u, machine_gun)
                got = as_it_stands(g, d, u, machine_gun)
                if got is WAIT:
                    return g.wait(do_fight, 2, losses=losses, s=s, sixes=sixes, times_left=times_left, u=u)
            at = 0
            rolled_ = got
            # losses += max(0, gun_losses(u, rolled))
            losses = stored(losses + max(0, gun_losses(d, u, rolled_, why=g.story)))
            # if rolled == 6: sixes += 1
            if rolled_ == 6:
                sixes = stored(sixes + 1)
    if at <= 3:
        if not at:
            # lose_soldiers(u, max(0, casualties(u, losses)))
            got = lose_soldiers(g, d, u, max(0, casualties(d, u, losses, why=g.story)))
            if got is WAIT:
                return g.wait(do_fight, 3, s=s, sixes=sixes, u=u)
        at = 0
    # if sixes > 0 and feels_special_damage(u):
    if at or sixes > 0 and feels_special_damage(d, u, why=g.story):
        if not at:
            # repeat sixes times: emit special_damage(u, s)
            times_left_ = sixes
        while at or times_left_ > 0:
            if not at:
                times_left_ = times_left_ - 1
                g.step()
                got = special_damage(g, d, u, s)
                if got is WAIT:
                    return g.wait(do_fight, 4, s=s, times_left_=times_left_, u=u)
            at = 0
    # u.combats += 1
    new = stored(d[UNIT_COMBATS + u] + 1)
    if g.story:
        g.story.changed(d, 34, u, new, '')
    d[UNIT_COMBATS + u] = new
    # u.has_fought = true
    if g.story:
        g.story.changed(d, 54, u, True, '')
    if d[UNIT_HAS_FOUGHT + u] != True:
        d[UNIT_HAS_FOUGHT + u] = True
        d[KEPT_IN_HAND] = d[KEPT_PROSPECTS] = d[KEPT_ADVANTAGE] = None
    # emit fought(u, s)
    fought(g, d, u, s)
    # end phase
    d[PHASE_ENDED] = True


# d_day_dice.scn:28: for u in in_action: phase combat by u
def phase_combat(g, d, actor=None, at=0, got=None):
    if not at:
        if d[CURRENT_PHASE] != 7:
            d[CURRENT_PHASE] = 7
            d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None
        d[PHASE_ENDED] = False
        if actor < 1:
            d[ACTIVE] = actor
        else:
            d[ACTIVE] = 0
            new = actor - 1
            if d[ACTIVE_SEAT] != new:
                d[ACTIVE_SEAT] = new
                d[KEPT_RECRUIT_OFFERS_C] = d[KEPT_RECRUIT_ALLOWS_C] = d[KEPT_WHY_NOT_RECRUIT] = d[KEPT_FIND_OFFERS_C] = d[KEPT_FIND_ALLOWS_C] = d[KEPT_WHY_NOT_FIND] = d[KEPT_WHY_NOT_BUY_DECORATION] = d[KEPT_MAY_BUY_DECORATION] = d[KEPT_WHY_NOT_GIVE_SOLDIERS] = d[KEPT_WHY_NOT_GIVE_STARS] = d[KEPT_WHY_NOT_GIVE_COURAGE] = d[KEPT_WHY_NOT_GIVE_POINTS] = d[KEPT_WHY_NOT_GIVE_OBJECT] = d[KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER] = d[KEPT_WHY_NOT_EXCHANGE_VEHICLES] = d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = d[KEPT_MOVE_ALLOWS_TO] = d[KEPT_WHY_NOT_MOVE] = None
        if g.story:
            g.story.began_phase(7, actor)
    while at or not d[PHASE_ENDED]:
        if at <= 1:
            if not at:
                got = g.act(7, actor)
                if got is WAIT:
                    return g.wait(phase_combat, 1, actor=actor)
            at = 0
            answer = got
        if not at:
            if answer is None:
                break
        if (at <= 2) if at else answer[0] == 15:
            if not at:
                got = do_use(g, d, answer[1])
                if got is WAIT:
                    return g.wait(phase_combat, 2, actor=actor)
            at = 0
        else:
            if not at:
                got = do_fight(g, d)
                if got is WAIT:
                    return g.wait(phase_combat, 3, actor=actor)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
    verdict_ = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
    if verdict_ and d[RESULT] is None:
        g.finish(verdict_)
    if d[CURRENT_PHASE] != None:
        d[CURRENT_PHASE] = None
        d[KEPT_USE_ALLOWS_C] = d[KEPT_WHY_NOT_USE] = None


# d_day_dice.scn:19: turn:
def play(g, d, at=0, got=None, each_u=None, u_count=None, each_u_=None, u_count_=None, each_u_2=None, u_count_2=None, each_u_3=None, u_count_3=None, each_u_4=None, u_count_4=None, each_u_5=None, u_count_5=None):
    if at <= 1:
        if not at:
            got = start_of_game(g, d)
            if got is WAIT:
                return g.wait(play, 1)
        at = 0
    if not at:
        turn = d[CURRENT_TURN]
    while True:
        if at <= 2:
            if not at:
                g.begin_turn(turn)
                start_of_turn(g, d)
                # for u in in_action: phase rolling by u
                u_count = 0
                each_u = tuple([u for u in (0, 1, 2, 3) if UNIT_NUMBER[u] <= d[PLAYERS] and not d[UNIT_THROUGH + u]])
            while at or u_count < len(each_u):
                if not at:
                    u_ = each_u[u_count]
                    u_count = u_count + 1
                    got = phase_rolling(g, d, u_ + 1)
                    if got is WAIT:
                        return g.wait(play, 2, each_u=each_u, u_count=u_count)
                at = 0
        if at <= 3:
            if not at:
                # for u in in_action where any(c in u.cards where c.timing == on_result): phase final_result by u
                u_count_ = 0
                each_u_ = tuple([u_2 for u_2 in (0, 1, 2, 3) if UNIT_NUMBER[u_2] <= d[PLAYERS] and not d[UNIT_THROUGH + u_2] and any(CARD_TIMING[c] == 2 for c in d[UNIT_CARDS + u_2])])
            while at or u_count_ < len(each_u_):
                if not at:
                    u_2 = each_u_[u_count_]
                    u_count_ = u_count_ + 1
                    got = phase_final_result(g, d, u_2 + 1)
                    if got is WAIT:
                        return g.wait(play, 3, each_u_=each_u_, u_count_=u_count_)
                at = 0
        if at <= 4:
            if not at:
                # phase upkeep
                got = phase_upkeep(g, d)
                if got is WAIT:
                    return g.wait(play, 4)
            at = 0
        if at <= 5:
            if not at:
                # for u in in_action:
                u_count_2 = 0
                each_u_2 = tuple([u_3 for u_3 in (0, 1, 2, 3) if UNIT_NUMBER[u_3] <= d[PLAYERS] and not d[UNIT_THROUGH + u_3]])
            while at or u_count_2 < len(each_u_2):
                if not at:
                    u_4 = each_u_2[u_count_2]
                    u_count_2 = u_count_2 + 1
                # if might_trade(u): phase trading by u
                if at or might_trade(d, u_4):
                    if not at:
                        got = phase_trading(g, d, u_4 + 1)
                        if got is WAIT:
                            return g.wait(play, 5, each_u_2=each_u_2, u_count_2=u_count_2)
                    at = 0
        if at <= 6:
            if not at:
                # for u in in_action: phase supply by u
                u_count_3 = 0
                each_u_3 = tuple([u_5 for u_5 in (0, 1, 2, 3) if UNIT_NUMBER[u_5] <= d[PLAYERS] and not d[UNIT_THROUGH + u_5]])
            while at or u_count_3 < len(each_u_3):
                if not at:
                    u_6 = each_u_3[u_count_3]
                    u_count_3 = u_count_3 + 1
                    got = phase_supply(g, d, u_6 + 1)
                    if got is WAIT:
                        return g.wait(play, 6, each_u_3=each_u_3, u_count_3=u_count_3)
                at = 0
        if at <= 7:
            if not at:
                # for u in in_action sorted by move_order(place(u)): phase movement by u
                u_count_4 = 0
                each_u_4 = by_rank([(move_order(d, place(d, u_7)), u_7) for u_7 in (0, 1, 2, 3) if UNIT_NUMBER[u_7] <= d[PLAYERS] and not d[UNIT_THROUGH + u_7]])
            while at or u_count_4 < len(each_u_4):
                if not at:
                    u_7 = each_u_4[u_count_4]
                    u_count_4 = u_count_4 + 1
                    got = phase_movement(g, d, u_7 + 1)
                    if got is WAIT:
                        return g.wait(play, 7, each_u_4=each_u_4, u_count_4=u_count_4)
                at = 0
        if at <= 8:
            if not at:
                # emit moves_made
                got = moves_made(g, d)
                if got is WAIT:
                    return g.wait(play, 8)
            at = 0
        if not at:
            # for u in in_action: phase combat by u
            u_count_5 = 0
            each_u_5 = tuple([u_8 for u_8 in (0, 1, 2, 3) if UNIT_NUMBER[u_8] <= d[PLAYERS] and not d[UNIT_THROUGH + u_8]])
        while at or u_count_5 < len(each_u_5):
            if not at:
                u_9 = each_u_5[u_count_5]
                u_count_5 = u_count_5 + 1
                got = phase_combat(g, d, u_9 + 1)
                if got is WAIT:
                    return g.wait(play, 9, each_u_5=each_u_5, u_count_5=u_count_5)
            at = 0
        verdict = d[KEPT_VICTORY_AT_ONCE][()] if d[KEPT_VICTORY_AT_ONCE] else victory_at_once(d)
        if verdict and d[RESULT] is None:
            g.finish(verdict)
        turn = d[CURRENT_TURN] + 1
    g.finish(())


# d_day_dice_roll.scn:54: require player.rolls == 0: "The dice have been rolled."
def may_roll_dice(d):
    return d[UNIT_ROLLS + d[ACTIVE_SEAT]] == 0


# d_day_dice_roll.scn:52: action roll_dice in rolling:
def why_not_roll_dice(d, why=None):
    # require player.rolls == 0: "The dice have been rolled."
    if d[UNIT_ROLLS + d[ACTIVE_SEAT]] != 0:
        return (1, 'The dice have been rolled.')
    return None


# d_day_dice_roll.scn:70: require player.rolls <= rerolls(player): "No reroll is left."
def may_reroll(d):
    if d[UNIT_ROLLS + d[ACTIVE_SEAT]] > rerolls(d, d[ACTIVE_SEAT]):
        return False
    # require any(loose(player)): "No unlocked die is on the table."
    return loose(d, d[ACTIVE_SEAT]) != ()


# d_day_dice_roll.scn:68: action reroll in rolling:
def why_not_reroll(d, why=None):
    # require player.rolls <= rerolls(player): "No reroll is left."
    if d[UNIT_ROLLS + d[ACTIVE_SEAT]] > rerolls(d, d[ACTIVE_SEAT]):
        return (3, 'No reroll is left.')
    # require any(loose(player)): "No unlocked die is on the table."
    if not loose(d, d[ACTIVE_SEAT]):
        return (4, 'No unlocked die is on the table.')
    return None


# d_day_dice_roll.scn:78: require current_phase != rolling or player.rolls > 0: "Roll the dice first."
def may_done(d):
    return d[CURRENT_PHASE] != 1 or d[UNIT_ROLLS + d[ACTIVE_SEAT]] > 0


# d_day_dice_roll.scn:76: action done in rolling, final_result, trading, supply:
def why_not_done(d, why=None):
    # require current_phase != rolling or player.rolls > 0: "Roll the dice first."
    if not (d[CURRENT_PHASE] != 1 or d[UNIT_ROLLS + d[ACTIVE_SEAT]] > 0):
        return (6, 'Roll the dice first.')
    return None


# d_day_dice_advance.scn:17: action land(s in starting_sectors) in landing:
@cached(None)
def why_not_land(d, s, why=None):
    if s not in starting_sectors(d):
        return (None, show('sector', s) + ' does not fit `s in starting_sectors`.')
    return None


# d_day_dice_advance.scn:17: action land(s in starting_sectors) in landing:
def land_offers_s(d):
    return starting_sectors(d)


# d_day_dice_attributes.scn:21: forbid land(here) if any(occupants(here)): "Another unit starts there.…
def land_allows_s(d, s):
    return True


# d_day_dice_advance.scn:57: require not player.has_recruited: "A unit recruits one Specialist a turn.…
def may_recruit(d):
    return not d[UNIT_HAS_RECRUITED + d[ACTIVE_SEAT]]


# d_day_dice_advance.scn:55: action recruit(c in available(player, place(player)) where c.type == spec…
@cached(KEPT_WHY_NOT_RECRUIT)
def why_not_recruit(d, c, why=None):
    # require not player.has_recruited: "A unit recruits one Specialist a turn."
    if d[UNIT_HAS_RECRUITED + d[ACTIVE_SEAT]]:
        return (12, 'A unit recruits one Specialist a turn.')
    if not has(available(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT])), c):
        return (None, show('card', c) + ' does not fit `c in available(player, place(player)) where c.type == specialist`.')
    if CARD_TYPE[c] != 0:
        return (None, show('card', c) + ' does not fit `c in available(player, place(player)) where c.type == specialist`.')
    # require player.stars >= price(player, place(player), c): "It has too few Stars."
    if d[UNIT_STARS + d[ACTIVE_SEAT]] < price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c):
        return (13, 'It has too few Stars.')
    return None


# d_day_dice_advance.scn:55: action recruit(c in available(player, place(player)) where c.type == spec…
@cached(KEPT_RECRUIT_OFFERS_C, holds_sets=True)
def recruit_offers_c(d):
    return tuple([c for c in available(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT])) if CARD_TYPE[c] == 0])


# d_day_dice_advance.scn:58: require player.stars >= price(player, place(player), c): "It has too few …
@cached(KEPT_RECRUIT_ALLOWS_C)
def recruit_allows_c(d, c, why=None):
    return d[UNIT_STARS + d[ACTIVE_SEAT]] >= price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c, why=why)


# d_day_dice_advance.scn:65: require not player.has_found: "A unit finds one Object or vehicle a turn.…
def may_find(d):
    return not d[UNIT_HAS_FOUND + d[ACTIVE_SEAT]]


# d_day_dice_advance.scn:63: action find(c in available(player, place(player)) where c.type != special…
@cached(KEPT_WHY_NOT_FIND)
def why_not_find(d, c, why=None):
    # require not player.has_found: "A unit finds one Object or vehicle a turn."
    if d[UNIT_HAS_FOUND + d[ACTIVE_SEAT]]:
        return (15, 'A unit finds one Object or vehicle a turn.')
    if not has(available(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT])), c):
        return (None, show('card', c) + ' does not fit `c in available(player, place(player)) where c.type != specialist`.')
    if CARD_TYPE[c] == 0:
        return (None, show('card', c) + ' does not fit `c in available(player, place(player)) where c.type != specialist`.')
    # require player.points >= price(player, place(player), c): "It has too few Object Points."
    if d[UNIT_POINTS + d[ACTIVE_SEAT]] < price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c):
        return (16, 'It has too few Object Points.')
    # require c.type != vehicle or not drives(player): "A unit has one vehicle at most."
    if not (CARD_TYPE[c] != 2 or not any(CARD_TYPE[c_] == 2 for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]])):
        return (17, 'A unit has one vehicle at most.')
    return None


# d_day_dice_advance.scn:63: action find(c in available(player, place(player)) where c.type != special…
@cached(KEPT_FIND_OFFERS_C, holds_sets=True)
def find_offers_c(d):
    return tuple([c for c in available(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT])) if CARD_TYPE[c] != 0])


# d_day_dice_advance.scn:66: require player.points >= price(player, place(player), c): "It has too few…
@cached(KEPT_FIND_ALLOWS_C)
def find_allows_c(d, c):
    if d[UNIT_POINTS + d[ACTIVE_SEAT]] < price(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), c):
        return False
    # require c.type != vehicle or not drives(player): "A unit has one vehicle at most."
    return CARD_TYPE[c] != 2 or not any(CARD_TYPE[c_] == 2 for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:74: require player.courage >= decoration_price(player): "It has too little Co…
@cached(KEPT_MAY_BUY_DECORATION)
def may_buy_decoration(d):
    if d[UNIT_COURAGE + d[ACTIVE_SEAT]] < decoration_price(d, d[ACTIVE_SEAT]):
        return False
    # require any(c in cards where c.type == decoration and c not in claimed): "No Decoration is left."
    return any(not has(d[CLAIMED], c) for c in SOME_CARD_3)


# d_day_dice_advance.scn:72: action buy_decoration in supply:
@cached(KEPT_WHY_NOT_BUY_DECORATION)
def why_not_buy_decoration(d, why=None):
    # require player.courage >= decoration_price(player): "It has too little Courage."
    if d[UNIT_COURAGE + d[ACTIVE_SEAT]] < decoration_price(d, d[ACTIVE_SEAT]):
        return (19, 'It has too little Courage.')
    # require any(c in cards where c.type == decoration and c not in claimed): "No Decoration is left."
    if not any(not has(d[CLAIMED], c) for c in SOME_CARD_3):
        return (20, 'No Decoration is left.')
    return None


# d_day_dice_advance.scn:86: action give_soldiers(other in partners(player), n in 1..player.soldiers) …
@cached(KEPT_WHY_NOT_GIVE_SOLDIERS)
def why_not_give_soldiers(d, other, n, why=None):
    if other not in partners(d, d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in partners(player)`.')
    if n not in numbers(1, d[UNIT_SOLDIERS + d[ACTIVE_SEAT]]):
        return (None, show('int', n) + ' does not fit `n in 1..player.soldiers`.')
    return None


# d_day_dice_advance.scn:86: action give_soldiers(other in partners(player), n in 1..player.soldiers) …
def give_soldiers_offers_other(d):
    return partners(d, d[ACTIVE_SEAT])


# d_day_dice_advance.scn:86: action give_soldiers(other in partners(player), n in 1..player.soldiers) …
def give_soldiers_offers_n(d, other):
    return numbers(1, d[UNIT_SOLDIERS + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:91: action give_stars(other in partners(player), n in 1..player.stars) in tra…
@cached(KEPT_WHY_NOT_GIVE_STARS)
def why_not_give_stars(d, other, n, why=None):
    if other not in partners(d, d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in partners(player)`.')
    if n not in numbers(1, d[UNIT_STARS + d[ACTIVE_SEAT]]):
        return (None, show('int', n) + ' does not fit `n in 1..player.stars`.')
    return None


# d_day_dice_advance.scn:91: action give_stars(other in partners(player), n in 1..player.stars) in tra…
def give_stars_offers_other(d):
    return partners(d, d[ACTIVE_SEAT])


# d_day_dice_advance.scn:91: action give_stars(other in partners(player), n in 1..player.stars) in tra…
def give_stars_offers_n(d, other):
    return numbers(1, d[UNIT_STARS + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:96: action give_courage(other in partners(player), n in 1..player.courage) in…
@cached(KEPT_WHY_NOT_GIVE_COURAGE)
def why_not_give_courage(d, other, n, why=None):
    if other not in partners(d, d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in partners(player)`.')
    if n not in numbers(1, d[UNIT_COURAGE + d[ACTIVE_SEAT]]):
        return (None, show('int', n) + ' does not fit `n in 1..player.courage`.')
    return None


# d_day_dice_advance.scn:96: action give_courage(other in partners(player), n in 1..player.courage) in…
def give_courage_offers_other(d):
    return partners(d, d[ACTIVE_SEAT])


# d_day_dice_advance.scn:96: action give_courage(other in partners(player), n in 1..player.courage) in…
def give_courage_offers_n(d, other):
    return numbers(1, d[UNIT_COURAGE + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:101: action give_points(other in partners(player), n in 1..player.points) in …
@cached(KEPT_WHY_NOT_GIVE_POINTS)
def why_not_give_points(d, other, n, why=None):
    if other not in partners(d, d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in partners(player)`.')
    if n not in numbers(1, d[UNIT_POINTS + d[ACTIVE_SEAT]]):
        return (None, show('int', n) + ' does not fit `n in 1..player.points`.')
    return None


# d_day_dice_advance.scn:101: action give_points(other in partners(player), n in 1..player.points) in …
def give_points_offers_other(d):
    return partners(d, d[ACTIVE_SEAT])


# d_day_dice_advance.scn:101: action give_points(other in partners(player), n in 1..player.points) in …
def give_points_offers_n(d, other):
    return numbers(1, d[UNIT_POINTS + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:106: action give_object(other in partners(player), c in held(player, object))…
@cached(KEPT_WHY_NOT_GIVE_OBJECT)
def why_not_give_object(d, other, c, why=None):
    if other not in partners(d, d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in partners(player)`.')
    if not has(tuple([c_ for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c_] == 1]), c):
        return (None, show('card', c) + ' does not fit `c in held(player, object)`.')
    return None


# d_day_dice_advance.scn:106: action give_object(other in partners(player), c in held(player, object))…
def give_object_offers_other(d):
    return partners(d, d[ACTIVE_SEAT])


# d_day_dice_advance.scn:106: action give_object(other in partners(player), c in held(player, object))…
def give_object_offers_c(d, other):
    return tuple([c for c in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c] == 1])


# d_day_dice_advance.scn:117: require not player.has_swapped: "It has exchanged vehicles this turn."
def may_exchange_vehicles(d):
    return not d[UNIT_HAS_SWAPPED + d[ACTIVE_SEAT]]


# d_day_dice_advance.scn:115: action exchange_vehicles(other in occupants(place(player)) - player) in …
@cached(KEPT_WHY_NOT_EXCHANGE_VEHICLES)
def why_not_exchange_vehicles(d, other, why=None):
    # require not player.has_swapped: "It has exchanged vehicles this turn."
    if d[UNIT_HAS_SWAPPED + d[ACTIVE_SEAT]]:
        return (27, 'It has exchanged vehicles this turn.')
    if other not in without_member(occupants(d, place(d, d[ACTIVE_SEAT])), d[ACTIVE_SEAT]):
        return (None, show('unit', other) + ' does not fit `other in occupants(place(player)) - player`.')
    # require drives(player) or drives(other): "Neither has a vehicle."
    if not (any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + d[ACTIVE_SEAT]]) or any(CARD_TYPE[c_] == 2 for c_ in d[UNIT_CARDS + other])):
        return (28, 'Neither has a vehicle.')
    return None


# d_day_dice_advance.scn:115: action exchange_vehicles(other in occupants(place(player)) - player) in …
@cached(KEPT_EXCHANGE_VEHICLES_OFFERS_OTHER, holds_sets=True)
def exchange_vehicles_offers_other(d):
    return without_member(occupants(d, place(d, d[ACTIVE_SEAT])), d[ACTIVE_SEAT])


# d_day_dice_advance.scn:118: require drives(player) or drives(other): "Neither has a vehicle."
def exchange_vehicles_allows_other(d, other):
    return any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + d[ACTIVE_SEAT]]) or any(CARD_TYPE[c_] == 2 for c_ in d[UNIT_CARDS + other])


# d_day_dice_advance.scn:125: action leave_vehicle(c in held(player, vehicle)) in movement:
def why_not_leave_vehicle(d, c, why=None):
    if not has(tuple([c_ for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c_] == 2]), c):
        return (None, show('card', c) + ' does not fit `c in held(player, vehicle)`.')
    return None


# d_day_dice_advance.scn:125: action leave_vehicle(c in held(player, vehicle)) in movement:
def leave_vehicle_offers_c(d):
    return tuple([c for c in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c] == 2])


# d_day_dice_advance.scn:133: require not drives(player): "A unit has one vehicle at most."
def may_board(d):
    return not any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + d[ACTIVE_SEAT]])


# d_day_dice_advance.scn:131: action board(c in cards where c.parked == place(player)) in supply:
def why_not_board(d, c, why=None):
    # require not drives(player): "A unit has one vehicle at most."
    if any(CARD_TYPE[c_] == 2 for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]]):
        return (31, 'A unit has one vehicle at most.')
    if d[CARD_PARKED + c] != place(d, d[ACTIVE_SEAT]):
        return (None, show('card', c) + ' does not fit `c in cards where c.parked == place(player)`.')
    return None


# d_day_dice_advance.scn:131: action board(c in cards where c.parked == place(player)) in supply:
def board_offers_c(d):
    return d[CARD_BY_PARKED].get(place(d, d[ACTIVE_SEAT]), ())


# d_day_dice_advance.scn:151: action use(c in player.cards) in rolling, final_result, trading, supply,…
@cached(KEPT_WHY_NOT_USE)
def why_not_use(d, c, why=None):
    if c not in d[UNIT_CARDS + d[ACTIVE_SEAT]]:
        return (None, show('card', c) + ' does not fit `c in player.cards`.')
    # require is_time_for(c): "It cannot be used now."
    if not is_time_for(d, c):
        return (33, 'It cannot be used now.')
    # require c not in player.used: "It has been used this turn."
    if c in d[UNIT_USED + d[ACTIVE_SEAT]]:
        return (34, 'It has been used this turn.')
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    if c == 18 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1:
        return (68, 'There is no other unit.')
    # forbid use(this) if is_bunker(place(player)): "It is no use against a Bunker."
    if c == 23 and is_bunker(d, place(d, d[ACTIVE_SEAT])):
        return (74, 'It is no use against a Bunker.')
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    if c == 25 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1:
        return (78, 'There is no other unit.')
    # forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."
    if c == 28 and not is_bunker(d, place(d, d[ACTIVE_SEAT])):
        return (82, 'It is for a Bunker.')
    # forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."
    if c == 29 and not is_bunker(d, place(d, d[ACTIVE_SEAT])):
        return (84, 'It is for a Bunker.')
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    if c == 37 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1:
        return (90, 'There is no other unit.')
    return None


# d_day_dice_advance.scn:151: action use(c in player.cards) in rolling, final_result, trading, supply,…
def use_offers_c(d):
    return d[UNIT_CARDS + d[ACTIVE_SEAT]]


# d_day_dice_advance.scn:154: require is_time_for(c): "It cannot be used now."
@cached(KEPT_USE_ALLOWS_C)
def use_allows_c(d, c):
    if not is_time_for(d, c):
        return False
    # require c not in player.used: "It has been used this turn."
    if c in d[UNIT_USED + d[ACTIVE_SEAT]]:
        return False
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    if c == 18 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1 and noted(d, 68):
        return False
    # forbid use(this) if is_bunker(place(player)): "It is no use against a Bunker."
    if c == 23 and is_bunker(d, place(d, d[ACTIVE_SEAT])) and noted(d, 74):
        return False
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    if c == 25 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1 and noted(d, 78):
        return False
    # forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."
    if c == 28 and not is_bunker(d, place(d, d[ACTIVE_SEAT])) and noted(d, 82):
        return False
    # forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."
    if c == 29 and not is_bunker(d, place(d, d[ACTIVE_SEAT])) and noted(d, 84):
        return False
    # forbid use(this) if count(in_action) == 1: "There is no other unit."
    return not (c == 37 and (1 if 1 <= d[PLAYERS] and not d[UNIT_THROUGH] else 0) + (1 if 2 <= d[PLAYERS] and not d[UNIT_THROUGH + 1] else 0) + (1 if 3 <= d[PLAYERS] and not d[UNIT_THROUGH + 2] else 0) + (1 if 4 <= d[PLAYERS] and not d[UNIT_THROUGH + 3] else 0) == 1 and noted(d, 90))


# d_day_dice_advance.scn:183: require turns_to_take(place(player)) == 0: "There is no leaving a Bunker…
def may_move(d, why=None):
    return turns_to_take(d, place(d, d[ACTIVE_SEAT]), why=why) == 0


# d_day_dice_advance.scn:181: action move(to in exits(place(player))) in movement:
@cached(KEPT_WHY_NOT_MOVE)
def why_not_move(d, to, why=None):
    # require turns_to_take(place(player)) == 0: "There is no leaving a Bunker."
    if turns_to_take(d, place(d, d[ACTIVE_SEAT])) != 0:
        return (37, 'There is no leaving a Bunker.')
    if to not in exits(d, place(d, d[ACTIVE_SEAT])):
        return (None, show('sector', to) + ' does not fit `to in exits(place(player))`.')
    # require to not in player.visited: "A unit never goes back."
    if to in d[UNIT_VISITED + d[ACTIVE_SEAT]]:
        return (38, 'A unit never goes back.')
    # require player.courage >= courage_cost(player, place(player), to): "It has too little Courage."
    if d[UNIT_COURAGE + d[ACTIVE_SEAT]] < courage_cost(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), to):
        return (39, 'It has too little Courage.')
    # require not (drives(player) and to in place(player).mines): "Vehicles cannot cross minefields."
    if any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + d[ACTIVE_SEAT]]) and to in SECTOR_MINES[place(d, d[ACTIVE_SEAT])]:
        return (40, 'Vehicles cannot cross minefields.')
    # forbid move(here) unless player.war_cry or count(held(player, type)) >= n: "It has too few cards to …
    if to == 15 and not (d[UNIT_WAR_CRY + d[ACTIVE_SEAT]] or len([c_ for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c_] == 1]) >= 2):
        return (141, 'It has too few cards to give up.')
    return None


# d_day_dice_advance.scn:181: action move(to in exits(place(player))) in movement:
def move_offers_to(d):
    return exits(d, place(d, d[ACTIVE_SEAT]))


# d_day_dice_advance.scn:184: require to not in player.visited: "A unit never goes back."
@cached(KEPT_MOVE_ALLOWS_TO)
def move_allows_to(d, to):
    if to in d[UNIT_VISITED + d[ACTIVE_SEAT]]:
        return False
    # require player.courage >= courage_cost(player, place(player), to): "It has too little Courage."
    if d[UNIT_COURAGE + d[ACTIVE_SEAT]] < courage_cost(d, d[ACTIVE_SEAT], place(d, d[ACTIVE_SEAT]), to):
        return False
    # require not (drives(player) and to in place(player).mines): "Vehicles cannot cross minefields."
    if any(CARD_TYPE[c] == 2 for c in d[UNIT_CARDS + d[ACTIVE_SEAT]]) and to in SECTOR_MINES[place(d, d[ACTIVE_SEAT])]:
        return False
    # forbid move(here) unless player.war_cry or count(held(player, type)) >= n: "It has too few cards to …
    return not (to == 15 and not (d[UNIT_WAR_CRY + d[ACTIVE_SEAT]] or len([c_ for c_ in d[UNIT_CARDS + d[ACTIVE_SEAT]] if CARD_TYPE[c_] == 1]) >= 2) and noted(d, 141))


# d_day_dice_advance.scn:201: require not must_move(player): "Its time here is up."
def may_stay(d, why=None):
    return not must_move(d, d[ACTIVE_SEAT], why=why)


# d_day_dice_advance.scn:199: action stay in movement:
def why_not_stay(d, why=None):
    # require not must_move(player): "Its time here is up."
    if must_move(d, d[ACTIVE_SEAT]):
        return (42, 'Its time here is up.')
    return None


# d_day_dice_advance.scn:223: action fight in combat:
def why_not_fight(d, why=None):
    return None


# d_day_dice_attributes.scn:52: require players < 4 and starts_at_random: "The unit chooses where it s…
def may_jump(d):
    if d[PLAYERS] >= 4:
        return False
    return starts_at_random(d)


# d_day_dice_attributes.scn:50: action jump in landing:
def why_not_jump(d, why=None):
    # require players < 4 and starts_at_random: "The unit chooses where it starts."
    if d[PLAYERS] >= 4:
        return (120, 'The unit chooses where it starts.')
    if not starts_at_random(d):
        return (120, 'The unit chooses where it starts.')
    return None


BOARD = Board((), 17, {
    0: (1, 3), 1: (0, 2, 3, 4, 5), 2: (1, 5), 3: (4, 6), 4: (3, 5, 7), 5: (4, 8), 6: (7, 9),
    7: (6, 8, 10), 8: (7, 10, 11), 9: (10, 12), 10: (9, 11, 12, 13), 11: (10, 14), 12: (13, 15),
    13: (12, 14, 15), 14: (13, 15), 15: (16,),
})
SOME_CARD = (2, 5, 6, 7, 8, 11, 12)
SECTORS = tuple(range(17))
SECTOR_START = (4, 5, 4, None, None, None, None, None, None, None, None, None, None, None, None, None, None)
SECTOR_BESIDE = (
    (1,), (0, 2), (1,), (4,), (3, 5), (4,), (7,), (6, 8), (7,), (10,), (9, 11), (10,), (13,), (12, 14),
    (13,), (), (),
)
SECTOR_AHEAD = (
    (3,), (3, 4, 5), (5,), (6,), (7,), (8,), (9,), (10,), (10, 11), (12,), (12, 13), (14,), (15,), (15,),
    (15,), (16,), (),
)
DIE_BY_OWNER = {
    0: (0, 1, 2, 3, 4, 5), 1: (6, 7, 8, 9, 10, 11), 2: (12, 13, 14, 15, 16, 17),
    3: (18, 19, 20, 21, 22, 23),
}
UNIT_NUMBER = (1, 2, 3, 4)
CARD_TYPE = (
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
    3, 3, 3, 3,
)
FILE = 'bundled:d_day_dice/d_day_dice_roll.scn'
OBJECT_POINTS = Table('object_points', '', Place(FILE, 6, 15), 'int', (
    Band(label='0', low=0, high=0), Band(label='1', low=1, high=1), Band(label='2', low=2, high=2),
    Band(label='3', low=3, high=3), Band(label='4', low=4, high=4), Band(label='5', low=5, high=5),
    Band(label='6+', low=6, high=None),
), (Band(label='points', low=None, high=None),), ((0,), (1,), (3,), (6,), (12,), (24,), (48,)), 'single', None, 1, row_title='tools')
BONUS_SIZE = Table('bonus_size', 'What each RWB brings: Object Points for Skulls, Courage for Stars, and otherwise Soldiers.', Place(FILE, 18, 15), 'int', (
    Band(label='skull', low=0, high=0), Band(label='star', low=1, high=1),
    Band(label='soldier', low=2, high=2), Band(label='two_soldiers', low=3, high=3),
    Band(label='courage', low=4, high=4), Band(label='tool', low=5, high=5),
), (Band(label='size', low=None, high=None),), ((20,), (2,), (4,), (6,), (3,), (2,)), 'single', None, 1, assumed=((0, 0), (1, 0), (2, 0), (5, 0)), row_title='f')
CARD_SOLDIERS = spread(72, 0, {27: 5, 32: 2, 34: 2, 46: 3, 61: 10, 63: 4, 64: 5, 65: 7, 69: 4, 71: 3})
SOME_CARD_ = (
    23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    48, 49, 50,
)
CARD_REGULAR = (
    True, True, True, True, True, True, True, True, True, True, True, True, True, False, False, False,
    False, False, False, False, False, False, False, True, True, True, True, True, True, True, True,
    True, True, True, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False, False, False, False, False, False, False, False, False, False,
)
SOME_CARD_2 = (2, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, 21)
CARD_COST = (
    3, 2, 2, 3, 2, 4, 2, 4, 2, 3, 2, 2, 3, 3, 2, 4, 6, 4, 4, 1, 3, 3, 2, 20, 10, 3, 10, 12, 20, 15, 6, 7,
    5, 8, 9, 5, 15, 12, 7, 10, 8, 8, 15, 8, 10, 8, 8, 7, 4, 12, 5, 12, 15, 10, 10, 25, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
)
CARD_TIMING = (
    0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 5, 2, 3, 2, 6, 5, 5, 6, 4, 6, 4,
    6, 1, 5, 2, 5, 5, 2, 2, 2, 4, 6, 2, 6, 5, 2, 6, 1, 0, 0, 0, 0, 0, 6, 6, 6, 6, 6, 2, 6, 2, 2, 2, 6, 6,
    6, 2, 6, 2,
)
SECTOR_COURAGE = (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 0)
SECTOR_DEFENSE = (2, 3, 2, 6, 3, 4, 4, 5, 8, 6, 6, 4, 8, 8, 6, 10, 12)
SECTOR_GUNS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1)
SECTOR_MINES = ((), (), (), (), (7,), (), (), (4,), (), (), (12,), (), (10,), (), (), (), ())
CARD_STARS = spread(72, 0, {30: 2, 56: 3, 58: 2, 59: 2, 66: 5, 69: 2, 70: 1})
CARD_COURAGE = spread(72, 0, {34: 1, 44: 2, 58: 2, 62: 4, 63: 1, 67: 6, 68: 2, 70: 1})
CARD_POINTS = spread(72, 0, {57: 12, 59: 8, 60: 20, 68: 8, 70: 5, 71: 8})
STEP_COSTS = object()
FILE_ = 'bundled:d_day_dice/d_day_dice.scn'
SIGN = Table('sign', '', Place(FILE_, 59, 15), 'text', (
    Band(label='skull', low=0, high=0), Band(label='star', low=1, high=1),
    Band(label='soldier', low=2, high=2), Band(label='two_soldiers', low=3, high=3),
    Band(label='courage', low=4, high=4), Band(label='tool', low=5, high=5),
), (Band(label='sign', low=None, high=None),), (('☠',), ('★',), ('♟',), ('♟♟',), ('♥',), ('⚒',)), 'single', None, 1, row_title='f')
SOME_CARD_3 = (56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71)
FILE_2 = 'bundled:d_day_dice/d_day_dice_pieces.scn'
C_AT_LINE_142 = Site(Place(FILE_2, 142, 3), 'card', name='c')
C_AT_LINE_149 = Site(Place(FILE_2, 149, 5), 'card', name='c', quiet=True, nothing='done')
FILE_3 = 'bundled:d_day_dice/d_day_dice_cards.scn'
N_AT_LINE_239 = Site(Place(FILE_3, 239, 5), 'int', name='n', owner='binoculars')
FACE = Die('face', (0, 1, 2, 3, 4, 5), 'face')
FACE_AT_LINE_47 = Site(Place(FILE, 47, 30), 'face', name='face', quiet=True, die=FACE)
D_AT_LINE_148 = Site(Place(FILE, 148, 5), 'die', name='d', quiet=True, nothing='done')
WANTED_AT_LINE_171 = Site(Place(FILE, 171, 7), 'face', name='wanted')
C_AT_LINE_172 = Site(Place(FILE, 172, 9), 'colour', name='c')
FRIEND_AT_LINE_178 = Site(Place(FILE, 178, 7), 'unit', name='friend')
STEP_AT_LINE_184 = Site(Place(FILE, 184, 7), 'bool')
STEP_AT_LINE_189 = Site(Place(FILE, 189, 7), 'bool')
D_AT_LINE_305 = Site(Place(FILE_3, 305, 3), 'die', name='d')
FILE_4 = 'bundled:d_day_dice/d_day_dice_attributes.scn'
D6 = Die('d6', (1, 2, 3, 4, 5, 6), 'int')
NUMBER_AT_LINE_44 = Site(Place(FILE_4, 44, 18), 'int', name='number', die=D6)
SKULLS_AT_LINE_177 = Site(Place(FILE_4, 177, 23), 'int', name='skulls', die=FACE, counting=frozenset((0,)))
KEPT_AT_LINE_180 = Site(Place(FILE_4, 180, 7), 'int', name='kept')
MORE_AT_LINE_181 = Site(Place(FILE_4, 181, 18), 'int', name='more', die=FACE, counting=frozenset((0,)))
DIE_NUMBER = (1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6)
DIE_OWNER = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3)
DICE = tuple(range(24))
DIE_PAINTED = (0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2)
D_AT_LINE_59 = Site(Place(FILE, 59, 5), 'die', name='d', quiet=True, nothing='done')
D_AT_LINE_65 = Site(Place(FILE, 65, 5), 'die', name='d', quiet=True, nothing='done')
D_AT_LINE_72 = Site(Place(FILE, 72, 3), 'die', name='d', quiet=True, nothing='done')
D_AT_LINE_112 = Site(Place(FILE_3, 112, 5), 'die', name='d', owner='corporal')
D_AT_LINE_167 = Site(Place(FILE_3, 167, 5), 'die', name='d', owner='captain')
C_AT_LINE_168 = Site(Place(FILE_3, 168, 5), 'colour', name='c', owner='captain')
MINE_AT_LINE_194 = Site(Place(FILE_3, 194, 5), 'die', name='mine', owner='lieutenant')
THEIRS_AT_LINE_195 = Site(Place(FILE_3, 195, 5), 'die', name='theirs', owner='lieutenant')
D_AT_LINE_235 = Site(Place(FILE_3, 235, 5), 'die', name='d', owner='binoculars')
F_AT_LINE_236 = Site(Place(FILE_3, 236, 5), 'face', name='f', owner='binoculars')
OTHER_AT_LINE_289 = Site(Place(FILE_3, 289, 5), 'unit', name='other', owner='briefcase')
F_AT_LINE_323 = Site(Place(FILE_3, 323, 5), 'face', name='f', owner='lucky_charm')
S_AT_LINE_330 = Site(Place(FILE_3, 330, 5), 'sector', name='s', owner='mortar')
FILE_5 = 'bundled:d_day_dice/d_day_dice_advance.scn'
MINES_AT_LINE_194 = Site(Place(FILE_5, 194, 17), 'int', name='mines', die=D6)
U_AT_LINE_194 = Site(Place(FILE_4, 194, 5), 'unit', name='u', owner='fight_once')
MACHINE_GUN_AT_LINE_232 = Site(Place(FILE_5, 232, 23), 'int', name='machine_gun', die=D6)
ACTION_ROLL_DICE = Action('roll_dice', 'Roll the six dice, and lock two of them for the turn.', Place(FILE, 52, 8), 0, may_roll_dice, (), why_not_roll_dice)
ACTION_REROLL = Action('reroll', 'Roll any of the unlocked dice again, up to twice.', Place(FILE, 68, 8), 1, may_reroll, (), why_not_reroll)
ACTION_DONE = Action('done', 'Go on to the next phase.', Place(FILE, 76, 8), 2, may_done, (), why_not_done, ends_phase=True)
ACTION_LAND = Action('land', 'Start the game in this sector.', Place(FILE_5, 17, 8), 3, None, (Step('s', 'sector', land_offers_s, land_allows_s),), why_not_land, ends_phase=True)
ACTION_RECRUIT = Action('recruit', 'Pay Stars for a Specialist.', Place(FILE_5, 55, 8), 4, may_recruit, (Step('c', 'card', recruit_offers_c, recruit_allows_c),), why_not_recruit)
ACTION_FIND = Action('find', 'Pay Object Points for an Object or a vehicle.', Place(FILE_5, 63, 8), 5, may_find, (Step('c', 'card', find_offers_c, find_allows_c),), why_not_find)
ACTION_BUY_DECORATION = Action('buy_decoration', 'Pay Courage for a Decoration, drawn at random.', Place(FILE_5, 72, 8), 6, may_buy_decoration, (), why_not_buy_decoration)
ACTION_GIVE_SOLDIERS = Action('give_soldiers', 'Give Soldiers to another unit.', Place(FILE_5, 86, 8), 7, None, (Step('other', 'unit', give_soldiers_offers_other, None), Step('n', 'int', give_soldiers_offers_n, None)), why_not_give_soldiers)
ACTION_GIVE_STARS = Action('give_stars', 'Give Stars to another unit.', Place(FILE_5, 91, 8), 8, None, (Step('other', 'unit', give_stars_offers_other, None), Step('n', 'int', give_stars_offers_n, None)), why_not_give_stars)
ACTION_GIVE_COURAGE = Action('give_courage', 'Give Courage to another unit.', Place(FILE_5, 96, 8), 9, None, (Step('other', 'unit', give_courage_offers_other, None), Step('n', 'int', give_courage_offers_n, None)), why_not_give_courage)
ACTION_GIVE_POINTS = Action('give_points', 'Give Object Points to another unit.', Place(FILE_5, 101, 8), 10, None, (Step('other', 'unit', give_points_offers_other, None), Step('n', 'int', give_points_offers_n, None)), why_not_give_points)
ACTION_GIVE_OBJECT = Action('give_object', 'Give an Object to another unit.', Place(FILE_5, 106, 8), 11, None, (Step('other', 'unit', give_object_offers_other, None), Step('c', 'card', give_object_offers_c, None)), why_not_give_object)
ACTION_EXCHANGE_VEHICLES = Action('exchange_vehicles', 'Exchange vehicles with another unit in the sector.', Place(FILE_5, 115, 8), 12, may_exchange_vehicles, (Step('other', 'unit', exchange_vehicles_offers_other, exchange_vehicles_allows_other),), why_not_exchange_vehicles)
ACTION_LEAVE_VEHICLE = Action('leave_vehicle', 'Leave the vehicle in this sector, for any unit to take over.', Place(FILE_5, 125, 8), 13, None, (Step('c', 'card', leave_vehicle_offers_c, None),), why_not_leave_vehicle)
ACTION_BOARD = Action('board', 'Take over a vehicle that was left here.', Place(FILE_5, 131, 8), 14, may_board, (Step('c', 'card', board_offers_c, None),), why_not_board)
ACTION_USE = Action('use', 'A Specialist can be used once a turn. An Object or a Decoration is used up.', Place(FILE_5, 151, 8), 15, None, (Step('c', 'card', use_offers_c, use_allows_c),), why_not_use)
ACTION_MOVE = Action('move', 'Move sideways for nothing, or forward for Courage.', Place(FILE_5, 181, 8), 16, may_move, (Step('to', 'sector', move_offers_to, move_allows_to),), why_not_move, ends_phase=True)
ACTION_STAY = Action('stay', 'Stay in this sector for the combat.', Place(FILE_5, 199, 8), 17, may_stay, (), why_not_stay, ends_phase=True)
ACTION_FIGHT = Action('fight', "Lose Soldiers equal to the sector's DEF, and 1d6 more for each machine gun.", Place(FILE_5, 223, 8), 18, None, (), why_not_fight, ends_phase=True)
ACTION_JUMP = Action('jump', 'Roll for the starting sector.', Place(FILE_4, 50, 8), 19, may_jump, (), why_not_jump, ends_phase=True)
FILE_6 = 'bundled:d_day_dice/brecourt_manor.scn'
SECTOR_LINKS = ((), (), (), (), (), (), (), (), (), (), (), (), (), (), (), (), ())
THE_SECTOR_LINKS = Variable('links', 'set of sector', None, ('sector',), SECTOR_LINKS, joins='links')
SECTOR_ATTRIBUTES = ((), (), (), (0, 1), (), (0,), (2,), (), (0, 3), (4,), (5,), (6,), (0,), (), (6, 7), (8,), (9, 10))
THE_SECTOR_ATTRIBUTES = Variable('attributes', 'set of attribute', None, ('sector',), SECTOR_ATTRIBUTES, assumed=(3, 6, 8, 9, 10))
THE_SECTOR_DEFENSE = Variable('defense', 'int', Place(FILE_2, 17, 3), ('sector',), SECTOR_DEFENSE, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_GUNS = Variable('guns', 'int', Place(FILE_2, 18, 3), ('sector',), SECTOR_GUNS, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_BESIDE = Variable('beside', 'set of sector', Place(FILE_2, 19, 3), ('sector',), SECTOR_BESIDE, joins='links', assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_AHEAD = Variable('ahead', 'set of sector', Place(FILE_2, 20, 3), ('sector',), SECTOR_AHEAD, joins='one_way', assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_COURAGE = Variable('courage', 'int', Place(FILE_2, 21, 3), ('sector',), SECTOR_COURAGE, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_MINES = Variable('mines', 'set of sector', Place(FILE_2, 22, 3), ('sector',), SECTOR_MINES, joins='borders', assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
THE_SECTOR_START = Variable('start', 'int?', Place(FILE_2, 23, 3), ('sector',), SECTOR_START, assumed=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
FIRST_SECTOR_GARRISON = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
THE_SECTOR_GARRISON = Variable('garrison', 'int', Place(FILE_2, 24, 15), ('sector',), FIRST_SECTOR_GARRISON, slot=SECTOR_GARRISON, quiet=True)
FIRST_SECTOR_CONQUERED = (
    False, False, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False,
)
THE_SECTOR_CONQUERED = Variable('conquered', 'bool', Place(FILE_2, 25, 15), ('sector',), FIRST_SECTOR_CONQUERED, slot=SECTOR_CONQUERED, quiet=True)
SECTOR_MAP = (None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None)
THE_SECTOR_MAP = Variable('map', 'map?', None, ('sector',), SECTOR_MAP)
FIRST_SECTOR_STORMED = (
    False, False, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False,
)
THE_SECTOR_STORMED = Variable('stormed', 'bool', Place(FILE_4, 190, 7), ('sector',), FIRST_SECTOR_STORMED, slot=SECTOR_STORMED, quiet=True)
FIRST_SECTOR_VANGUARD = (None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None)
THE_SECTOR_VANGUARD = Variable('vanguard', 'unit?', Place(FILE_4, 191, 7), ('sector',), FIRST_SECTOR_VANGUARD, slot=SECTOR_VANGUARD, quiet=True)
FIRST_SECTOR_ESTABLISHED = (
    False, False, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False,
)
THE_SECTOR_ESTABLISHED = Variable('established', 'bool', Place(FILE_4, 210, 7), ('sector',), FIRST_SECTOR_ESTABLISHED, slot=SECTOR_ESTABLISHED)
THE_LINK_FROM = Variable('from', 'sector', None, ('link',), ())
THE_LINK_TO = Variable('to', 'sector', None, ('link',), ())
THE_LINK_ONE_WAY = Variable('one_way', 'bool', None, ('link',), ())
THE_MAP_SECTORS = Variable('sectors', 'set of sector', None, ('map',), ())
THE_CORNER_SQUARES = Variable('squares', 'set of sector', None, ('corner',), ())
THE_DIE_OWNER = Variable('owner', 'unit', Place(FILE_2, 41, 3), ('die',), DIE_OWNER)
THE_DIE_NUMBER = Variable('number', 'int', Place(FILE_2, 42, 3), ('die',), DIE_NUMBER)
THE_DIE_PAINTED = Variable('painted', 'colour', Place(FILE_2, 43, 3), ('die',), DIE_PAINTED)
FIRST_DIE_COLOUR = (0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2)
THE_DIE_COLOUR = Variable('colour', 'colour', Place(FILE_2, 44, 7), ('die',), FIRST_DIE_COLOUR, slot=DIE_COLOUR, quiet=True)
FIRST_DIE_FACE = (
    None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
    None, None, None, None, None, None, None,
)
THE_DIE_FACE = Variable('face', 'face?', Place(FILE_2, 45, 7), ('die',), FIRST_DIE_FACE, slot=DIE_FACE, quiet=True)
FIRST_DIE_LOCKED = (
    False, False, False, False, False, False, False, False, False, False, False, False, False, False,
    False, False, False, False, False, False, False, False, False, False,
)
THE_DIE_LOCKED = Variable('locked', 'bool', Place(FILE_2, 46, 7), ('die',), FIRST_DIE_LOCKED, slot=DIE_LOCKED, quiet=True)
THE_CARD_TYPE = Variable('type', 'card_type', Place(FILE_2, 84, 3), ('card',), CARD_TYPE)
THE_CARD_REGULAR = Variable('regular', 'bool', Place(FILE_2, 85, 3), ('card',), CARD_REGULAR, assumed=(
    23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    48, 49, 50, 51, 52, 53, 54, 55,
))
THE_CARD_COST = Variable('cost', 'int', Place(FILE_2, 86, 3), ('card',), CARD_COST, assumed=(
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 28, 29, 30, 31, 32,
    33, 34, 35, 36, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55,
))
THE_CARD_TIMING = Variable('timing', 'timing', Place(FILE_2, 87, 3), ('card',), CARD_TIMING, assumed=(
    23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    48, 49, 50, 51, 52, 53, 54, 55,
))
THE_CARD_SOLDIERS = Variable('soldiers', 'int', Place(FILE_2, 88, 3), ('card',), CARD_SOLDIERS, assumed=(32, 34, 46))
THE_CARD_STARS = Variable('stars', 'int', Place(FILE_2, 89, 3), ('card',), CARD_STARS, assumed=(30,))
THE_CARD_COURAGE = Variable('courage', 'int', Place(FILE_2, 90, 3), ('card',), CARD_COURAGE, assumed=(34, 44))
THE_CARD_POINTS = Variable('points', 'int', Place(FILE_2, 91, 3), ('card',), CARD_POINTS)
FIRST_CARD_PARKED = spread(72, None, {})
THE_CARD_PARKED = Variable('parked', 'sector?', Place(FILE_2, 92, 7), ('card',), FIRST_CARD_PARKED, slot=CARD_PARKED, index_slot=CARD_BY_PARKED)
THE_UNIT_NUMBER = Variable('number', 'int', Place(FILE_2, 99, 3), ('unit',), UNIT_NUMBER)
FIRST_UNIT_AT = (None, None, None, None)
THE_UNIT_AT = Variable('at', 'sector?', Place(FILE_2, 100, 7), ('unit',), FIRST_UNIT_AT, slot=UNIT_AT)
FIRST_UNIT_SOLDIERS = (0, 0, 0, 0)
THE_UNIT_SOLDIERS = Variable('soldiers', 'int', Place(FILE_2, 101, 7), ('unit',), FIRST_UNIT_SOLDIERS, slot=UNIT_SOLDIERS)
FIRST_UNIT_STARS = (0, 0, 0, 0)
THE_UNIT_STARS = Variable('stars', 'int', Place(FILE_2, 102, 7), ('unit',), FIRST_UNIT_STARS, slot=UNIT_STARS)
FIRST_UNIT_COURAGE = (0, 0, 0, 0)
THE_UNIT_COURAGE = Variable('courage', 'int', Place(FILE_2, 103, 7), ('unit',), FIRST_UNIT_COURAGE, slot=UNIT_COURAGE)
FIRST_UNIT_POINTS = (0, 0, 0, 0)
THE_UNIT_POINTS = Variable('points', 'int', Place(FILE_2, 104, 7), ('unit',), FIRST_UNIT_POINTS, slot=UNIT_POINTS)
FIRST_UNIT_CARDS = ((), (), (), ())
THE_UNIT_CARDS = Variable('cards', 'set of card', Place(FILE_2, 105, 7), ('unit',), FIRST_UNIT_CARDS, slot=UNIT_CARDS)
FIRST_UNIT_MARKER = (0, 0, 0, 0)
THE_UNIT_MARKER = Variable('marker', 'marker', Place(FILE_2, 106, 7), ('unit',), FIRST_UNIT_MARKER, slot=UNIT_MARKER)
FIRST_UNIT_HOME = (None, None, None, None)
THE_UNIT_HOME = Variable('home', 'sector?', Place(FILE_2, 107, 7), ('unit',), FIRST_UNIT_HOME, slot=UNIT_HOME, quiet=True)
FIRST_UNIT_VISITED = ((), (), (), ())
THE_UNIT_VISITED = Variable('visited', 'set of sector', Place(FILE_2, 108, 7), ('unit',), FIRST_UNIT_VISITED, slot=UNIT_VISITED, quiet=True)
FIRST_UNIT_ENLISTED = ((), (), (), ())
THE_UNIT_ENLISTED = Variable('enlisted', 'set of card', Place(FILE_2, 109, 15), ('unit',), FIRST_UNIT_ENLISTED, slot=UNIT_ENLISTED, quiet=True)
FIRST_UNIT_USED = ((), (), (), ())
THE_UNIT_USED = Variable('used', 'set of card', Place(FILE_2, 110, 7), ('unit',), FIRST_UNIT_USED, slot=UNIT_USED, quiet=True)
FIRST_UNIT_COMBATS = (0, 0, 0, 0)
THE_UNIT_COMBATS = Variable('combats', 'int', Place(FILE_2, 111, 7), ('unit',), FIRST_UNIT_COMBATS, slot=UNIT_COMBATS, quiet=True)
FIRST_UNIT_WAR_CRY = (False, False, False, False)
THE_UNIT_WAR_CRY = Variable('war_cry', 'bool', Place(FILE_2, 112, 7), ('unit',), FIRST_UNIT_WAR_CRY, slot=UNIT_WAR_CRY, quiet=True)
FIRST_UNIT_WIPED_OUT = (False, False, False, False)
THE_UNIT_WIPED_OUT = Variable('wiped_out', 'bool', Place(FILE_2, 113, 15), ('unit',), FIRST_UNIT_WIPED_OUT, slot=UNIT_WIPED_OUT, quiet=True)
FIRST_UNIT_TRAPPED = (False, False, False, False)
THE_UNIT_TRAPPED = Variable('trapped', 'bool', Place(FILE_2, 114, 15), ('unit',), FIRST_UNIT_TRAPPED, slot=UNIT_TRAPPED, quiet=True)
FIRST_UNIT_THROUGH = (False, False, False, False)
THE_UNIT_THROUGH = Variable('through', 'bool', Place(FILE_2, 115, 7), ('unit',), FIRST_UNIT_THROUGH, slot=UNIT_THROUGH, quiet=True)
FIRST_UNIT_ROLLS = (0, 0, 0, 0)
THE_UNIT_ROLLS = Variable('rolls', 'int', Place(FILE, 33, 7), ('unit',), FIRST_UNIT_ROLLS, slot=UNIT_ROLLS, quiet=True)
FIRST_UNIT_TALLIED = (False, False, False, False)
THE_UNIT_TALLIED = Variable('tallied', 'bool', Place(FILE, 34, 7), ('unit',), FIRST_UNIT_TALLIED, slot=UNIT_TALLIED, quiet=True)
FIRST_UNIT_HAS_RECRUITED = (False, False, False, False)
THE_UNIT_HAS_RECRUITED = Variable('has_recruited', 'bool', Place(FILE_5, 5, 7), ('unit',), FIRST_UNIT_HAS_RECRUITED, slot=UNIT_HAS_RECRUITED, quiet=True)
FIRST_UNIT_HAS_FOUND = (False, False, False, False)
THE_UNIT_HAS_FOUND = Variable('has_found', 'bool', Place(FILE_5, 6, 7), ('unit',), FIRST_UNIT_HAS_FOUND, slot=UNIT_HAS_FOUND, quiet=True)
FIRST_UNIT_HAS_SWAPPED = (False, False, False, False)
THE_UNIT_HAS_SWAPPED = Variable('has_swapped', 'bool', Place(FILE_5, 7, 7), ('unit',), FIRST_UNIT_HAS_SWAPPED, slot=UNIT_HAS_SWAPPED, quiet=True)
FIRST_UNIT_HAS_MOVED = (False, False, False, False)
THE_UNIT_HAS_MOVED = Variable('has_moved', 'bool', Place(FILE_5, 8, 7), ('unit',), FIRST_UNIT_HAS_MOVED, slot=UNIT_HAS_MOVED, quiet=True)
FIRST_UNIT_HAS_FOUGHT = (False, False, False, False)
THE_UNIT_HAS_FOUGHT = Variable('has_fought', 'bool', Place(FILE_5, 9, 7), ('unit',), FIRST_UNIT_HAS_FOUGHT, slot=UNIT_HAS_FOUGHT, quiet=True)
THE_PLAYERS = Variable('players', 'int', Place(FILE_2, 5, 8), (), (1,), slot=PLAYERS, role='option', text='How many units there are, each with its own player.', bounds=(1, 4))
THE_FEW_GOOD_MEN = Variable('few_good_men', 'bool', Place(FILE_2, 8, 8), (), (True,), slot=FEW_GOOD_MEN, role='option', text='The Soldiers of each Final Result are halved, rounded down, before the RWB bonuses are added.')
THE_LEATHER_GLOVES_FOR_GRAPNEL = Variable('leather_gloves_for_grapnel', 'bool', Place(FILE_2, 11, 8), (), (False,), slot=LEATHER_GLOVES_FOR_GRAPNEL, role='option', text="The Leather Gloves take the Grapnel's place.")
THE_CLAIMED = Variable('claimed', 'set of card', Place(FILE_2, 94, 13), (), ((),), slot=CLAIMED, role='var', quiet=True)
THE_PIPS = Variable('pips', 'int', Place(FILE_2, 160, 13), (), (0,), slot=PIPS, role='var', quiet=True)
FIRST_ADDED = spread(72, 0, {})
THE_ADDED = Variable('added', 'int', Place(FILE, 36, 13), ('unit', 'face', 'colour'), FIRST_ADDED, slot=ADDED, role='var', quiet=True)
FIRST_GRANTED = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
THE_GRANTED = Variable('granted', 'int', Place(FILE, 37, 13), ('unit', 'face'), FIRST_GRANTED, slot=GRANTED, role='var', quiet=True)
THE_SHELLED = Variable('shelled', 'sector?', Place(FILE_3, 333, 13), (), (None,), slot=SHELLED, role='var', quiet=True)
THE_LEFT_EMPTY = Variable('left_empty', 'sector?', Place(FILE_4, 32, 13), (), (None,), slot=LEFT_EMPTY, role='var')
FIRST_CLIMB_STATUS = spread(68, 0, {})
THE_CLIMB_STATUS = Variable('climb.status', 'int', Place(FILE_4, 169, 14), ('sector', 'unit'), FIRST_CLIMB_STATUS, slot=CLIMB_STATUS, role='internal', quiet=True)
FIRST_CLIMB_TURNS = spread(68, 0, {})
THE_CLIMB_TURNS = Variable('climb.turns', 'int', Place(FILE_4, 169, 14), ('sector', 'unit'), FIRST_CLIMB_TURNS, slot=CLIMB_TURNS, role='internal', quiet=True)
THE_FIRST_IN_DECORATED_ONCE = Variable('first_in_decorated once', 'set of sector', None, (), ((),), slot=FIRST_IN_DECORATED_ONCE, role='internal', quiet=True)
THE_MUST_VISIT_ONCE = Variable('must_visit once', 'set of sector', None, (), ((),), slot=MUST_VISIT_ONCE, role='internal', quiet=True)
OBJECTIVE = Attribute('objective', 'A unit that survives combats combat(s) here has taken the Bunker and leaves play. Its Specialists stay.', Place(FILE_5, 254, 11), 'sector', (Parameter('combats', 'int'),))
START_STARS = Attribute('start_stars', 'A unit that starts here has n Star(s).', Place(FILE_4, 7, 11), 'sector', (Parameter('n', 'int'),))
START_COURAGE = Attribute('start_courage', 'A unit that starts here has n Courage.', Place(FILE_4, 11, 11), 'sector', (Parameter('n', 'int'),))
START_POINTS = Attribute('start_points', 'A unit that starts here has n Object Points.', Place(FILE_4, 15, 11), 'sector', (Parameter('n', 'int'),))
ONE_STARTS_HERE = Attribute('one_starts_here', 'Only one unit may start here.', Place(FILE_4, 19, 11), 'sector', ())
RANDOM_START = Attribute('random_start', 'A unit starts here on a roll of number, unless another does. Of four units, none starts in the sector rolled.', Place(FILE_4, 23, 11), 'sector', (Parameter('number', 'int'),))
PARACHUTE_DROP = Attribute('parachute_drop', 'A unit that starts or arrives here rolls its marker: a Soldier for each chevron, or a Star for each arrow.', Place(FILE_4, 56, 11), 'sector', ())
EACH_TURN = Attribute('each_turn', 'Each Final Result here is changed by n f.', Place(FILE_4, 70, 11), 'sector', (Parameter('n', 'int'), Parameter('f', 'face')))
ADDED_SKULL = Attribute('added_skull', "Each Final Result here gains a Skull, in the colour of the player's choice.", Place(FILE_4, 74, 11), 'sector', ())
NO_LOCKS = Attribute('no_locks', 'No dice are locked here.', Place(FILE_4, 80, 11), 'sector', ())
ONE_DIE_FEWER = Attribute('one_die_fewer', 'A unit here rolls one die fewer.', Place(FILE_4, 84, 11), 'sector', ())
NO_BONUS = Attribute('no_bonus', 'The RWB bonus of f cannot be gained here by any means. The dice still count.', Place(FILE_4, 88, 11), 'sector', (Parameter('f', 'face'),))
JOINS = Attribute('joins', 'The c joins a unit that arrives here, at no cost.', Place(FILE_4, 96, 11), 'sector', (Parameter('c', 'card'),))
VEHICLE_HERE = Attribute('vehicle_here', 'The c can be found here, at its cost.', Place(FILE_4, 102, 11), 'sector', (Parameter('c', 'card'),))
HALF_PRICE = Attribute('half_price', 'Each type costs half here, rounded down, before any other reduction.', Place(FILE_4, 106, 11), 'sector', (Parameter('type', 'card_type'),))
NO_FINDING = Attribute('no_finding', 'No Object can be found here. Those already found may be used.', Place(FILE_4, 110, 11), 'sector', ())
FIRST_IN_DECORATED = Attribute('first_in_decorated', 'The first unit to enter gains a Decoration at random.', Place(FILE_4, 114, 11), 'sector', ())
STRAGGLERS = Attribute('stragglers', 'A unit that arrives here gains 1d6 Soldiers.', Place(FILE_4, 118, 11), 'sector', ())
ONE_TURN = Attribute('one_turn', 'A black shield: a unit must leave after one turn.', Place(FILE_4, 124, 11), 'sector', ())
HOLDS_THREE_TURNS = Attribute('holds_three_turns', 'A unit cannot leave until its marker shows three chevrons.', Place(FILE_4, 128, 11), 'sector', ())
UNLIMITED_STAY = Attribute('unlimited_stay', 'A unit may stay as long as it likes. Its marker does not turn.', Place(FILE_4, 132, 11), 'sector', ())
ROOM_FOR = Attribute('room_for', 'There can never be more than n unit(s) here. Those that are here move before the others.', Place(FILE_4, 136, 11), 'sector', (Parameter('n', 'int'),))
NEEDS = Attribute('needs', 'Only a unit with the c may enter.', Place(FILE_4, 141, 11), 'sector', (Parameter('c', 'card'),))
TOLL = Attribute('toll', 'A unit must give up n type card(s) to enter, unless it comes with a War Cry.', Place(FILE_4, 146, 11), 'sector', (Parameter('n', 'int'), Parameter('type', 'card_type')))
MUST_VISIT = Attribute('must_visit', 'Some unit must pass through here, or the game is lost.', Place(FILE_4, 152, 11), 'sector', ())
CLIFF = Attribute('cliff', 'To advance, a unit must have needed Skulls in one Final Result within tries turns, or else move sideways.', Place(FILE_4, 162, 11), 'sector', (Parameter('needed', 'int'), Parameter('tries', 'int')))
FIGHT_ONCE = Attribute('fight_once', 'Only the first combat here meets the printed DEF. After it the DEF is later.', Place(FILE_4, 188, 11), 'sector', (Parameter('later', 'int'),))
FIRE_KILLS_SPECIALIST = Attribute('fire_kills_specialist', "A machine gun's 6 also kills a Specialist, if the unit has one.", Place(FILE_4, 198, 11), 'sector', ())
HARDENED = Attribute('hardened', 'No Object, Specialist or vehicle can lower the DEF here.', Place(FILE_4, 202, 11), 'sector', ())
COMMAND_POST = Attribute('command_post', 'The first unit to enter sets up a Command Post, which gives all units effect for the rest of the game.', Place(FILE_4, 208, 11), 'sector', (Parameter('effect', 'attribute'),))
UNLESS_GENERAL = Attribute('unless_general', 'While the General is in play, units ignore usual here.', Place(FILE_4, 214, 11), 'sector', (Parameter('usual', 'attribute'),))
GUNS_ALWAYS_FIRE = Attribute('guns_always_fire', 'Nothing stops the machine guns here from firing, though cards may lessen the losses.', Place(FILE_6, 34, 11), 'sector', ())
MARKER = Die('marker', (0, 1, 2, 3, 4, 5), 'marker')
FILE_7 = 'bundled:d_day_dice/d_day_dice_bots.scn'

RULES = Rules(
    format=1,
    title='Brecourt Manor',
    text='',
    is_ruleset=False,
    board=BOARD,
    kinds={
        'side': Kind('side', 'sides', None, (Instance('team', Place(FILE_2, 3, 7)),)),
        'sector': Kind('sector', 'sectors', None, (
            Sector('1', Place(FILE_6, 12, 5), links=('2', '4')),
            Sector('2', Place(FILE_6, 13, 5), links=('1', '3', '4', '5', '6')),
            Sector('3', Place(FILE_6, 14, 5), links=('2', '6')),
            Sector('4', Place(FILE_6, 15, 5), links=('5', '7'), attributes=('must_visit', 'fight_once(2)')),
            Sector('5', Place(FILE_6, 16, 5), links=('4', '6', '8')),
            Sector('6', Place(FILE_6, 17, 5), links=('5', '9'), attributes=('must_visit',)),
            Sector('7', Place(FILE_6, 18, 5), links=('8', '10'), attributes=('each_turn(1, tool)',)),
            Sector('8', Place(FILE_6, 19, 5), links=('7', '9', '11')),
            Sector('9', Place(FILE_6, 20, 5), links=('8', '11', '12'), attributes=('must_visit', 'fight_once(4)')),
            Sector('10', Place(FILE_6, 21, 5), links=('11', '13'), attributes=('each_turn(-1, courage)',)),
            Sector('11', Place(FILE_6, 22, 5), links=('10', '12', '13', '14'), attributes=('each_turn(-1, star)',)),
            Sector('12', Place(FILE_6, 23, 5), links=('11', '15'), attributes=('fire_kills_specialist',)),
            Sector('13', Place(FILE_6, 24, 5), links=('14', '16'), attributes=('must_visit',)),
            Sector('14', Place(FILE_6, 25, 5), links=('13', '15', '16')),
            Sector('15', Place(FILE_6, 26, 5), links=('14', '16'), attributes=('fire_kills_specialist', 'first_in_decorated')),
            Sector('16', Place(FILE_6, 27, 5), links=('bunker',), attributes=('toll(2, object)',)),
            Sector('bunker', Place(FILE_6, 28, 5), attributes=('objective(1)', 'guns_always_fire')),
        ), fields=(THE_SECTOR_LINKS, THE_SECTOR_ATTRIBUTES, THE_SECTOR_DEFENSE, THE_SECTOR_GUNS, THE_SECTOR_BESIDE, THE_SECTOR_AHEAD, THE_SECTOR_COURAGE, THE_SECTOR_MINES, THE_SECTOR_START, THE_SECTOR_GARRISON, THE_SECTOR_CONQUERED, THE_SECTOR_MAP, THE_SECTOR_STORMED, THE_SECTOR_VANGUARD, THE_SECTOR_ESTABLISHED), roles={'text': sector_text_shown, 'colour': sector_colour_shown, 'start': sector_start_shown, 'goal': sector_goal_shown}),
        'link': Kind('link', 'links', None, (), fields=(THE_LINK_FROM, THE_LINK_TO, THE_LINK_ONE_WAY)),
        'map': Kind('map', 'maps', None, (), fields=(THE_MAP_SECTORS,)),
        'corner': Kind('corner', 'corners', None, (), fields=(THE_CORNER_SQUARES,)),
        'attribute': Kind('attribute', '', None, (
            Instance('must_visit', Place(FILE_4, 152, 11)), Instance('fight_once(2)', Place(FILE_4, 188, 11)),
            Instance('each_turn(1, tool)', Place(FILE_4, 70, 11)),
            Instance('fight_once(4)', Place(FILE_4, 188, 11)),
            Instance('each_turn(-1, courage)', Place(FILE_4, 70, 11)),
            Instance('each_turn(-1, star)', Place(FILE_4, 70, 11)),
            Instance('fire_kills_specialist', Place(FILE_4, 198, 11)),
            Instance('first_in_decorated', Place(FILE_4, 114, 11)),
            Instance('toll(2, object)', Place(FILE_4, 146, 11)),
            Instance('objective(1)', Place(FILE_5, 254, 11)),
            Instance('guns_always_fire', Place(FILE_6, 34, 11)),
            Instance('one_starts_here', Place(FILE_4, 19, 11)), Instance('no_locks', Place(FILE_4, 80, 11)),
        ), is_enum=True),
        'phase': Kind('phase', '', None, (
            Instance('landing', Place(FILE_, 17, 17)), Instance('rolling', Place(FILE_, 20, 29)),
            Instance('final_result', Place(FILE_, 21, 81)), Instance('upkeep', Place(FILE_, 22, 9)),
            Instance('trading', Place(FILE_, 24, 30)), Instance('supply', Place(FILE_, 25, 29)),
            Instance('movement', Place(FILE_, 26, 60)), Instance('combat', Place(FILE_, 28, 29)),
        ), is_enum=True),
        'die': Kind('die', 'dice', Place(FILE_2, 40, 6), (
            Instance('able_red_1', Place(FILE_2, 51, 5)), Instance('able_red_2', Place(FILE_2, 52, 5)),
            Instance('able_white_1', Place(FILE_2, 53, 5)), Instance('able_white_2', Place(FILE_2, 54, 5)),
            Instance('able_blue_1', Place(FILE_2, 55, 5)), Instance('able_blue_2', Place(FILE_2, 56, 5)),
            Instance('baker_red_1', Place(FILE_2, 57, 5)), Instance('baker_red_2', Place(FILE_2, 58, 5)),
            Instance('baker_white_1', Place(FILE_2, 59, 5)), Instance('baker_white_2', Place(FILE_2, 60, 5)),
            Instance('baker_blue_1', Place(FILE_2, 61, 5)), Instance('baker_blue_2', Place(FILE_2, 62, 5)),
            Instance('charlie_red_1', Place(FILE_2, 63, 5)), Instance('charlie_red_2', Place(FILE_2, 64, 5)),
            Instance('charlie_white_1', Place(FILE_2, 65, 5)), Instance('charlie_white_2', Place(FILE_2, 66, 5)),
            Instance('charlie_blue_1', Place(FILE_2, 67, 5)), Instance('charlie_blue_2', Place(FILE_2, 68, 5)),
            Instance('dog_red_1', Place(FILE_2, 69, 5)), Instance('dog_red_2', Place(FILE_2, 70, 5)),
            Instance('dog_white_1', Place(FILE_2, 71, 5)), Instance('dog_white_2', Place(FILE_2, 72, 5)),
            Instance('dog_blue_1', Place(FILE_2, 73, 5)), Instance('dog_blue_2', Place(FILE_2, 74, 5)),
        ), fields=(THE_DIE_OWNER, THE_DIE_NUMBER, THE_DIE_PAINTED, THE_DIE_COLOUR, THE_DIE_FACE, THE_DIE_LOCKED), roles={'colour': die_colour_shown, 'symbol': die_symbol_shown, 'hidden': die_hidden_shown}),
        'card': Kind('card', 'cards', Place(FILE_2, 83, 6), (
            Instance('beach_master', Place(FILE_3, 10, 5), text='Adds a Tool to each Final Result.'),
            Instance('chaplain', Place(FILE_3, 11, 5), text='The unit ignores the special damage of machine guns.'),
            Instance('corporal', Place(FILE_3, 12, 5), text='Roll one die of the Final Result again.'),
            Instance('executive_officer', Place(FILE_3, 13, 5), text='The unit locks one die fewer.'),
            Instance('explorer', Place(FILE_3, 14, 5), text='The unit has one more reroll.'),
            Instance('hero', Place(FILE_3, 15, 5), text='Adds a Courage to each Final Result.'),
            Instance('medic', Place(FILE_3, 16, 5), text='The unit loses one Soldier fewer in each combat.'),
            Instance('minesweeper', Place(FILE_3, 17, 5), text='Mines do the unit no harm.'),
            Instance('paratrooper', Place(FILE_3, 18, 5), text='Adds a Soldier to each Final Result.'),
            Instance('platoon_leader', Place(FILE_3, 19, 5), text='Adds a Star to each Final Result.'),
            Instance('scout', Place(FILE_3, 20, 5), text='Advancing costs 1 Courage less.'),
            Instance('sharpshooter', Place(FILE_3, 21, 5), text='One Skull cancels nothing.'),
            Instance('veteran', Place(FILE_3, 22, 5), text='Each RWB bonus brings 2 more Soldiers.'),
            Instance('captain', Place(FILE_3, 23, 5), text='Change the colour of one die.'),
            Instance('combat_photographer', Place(FILE_3, 24, 5), text='Each RWB bonus brings a Star.'),
            Instance('engineer', Place(FILE_3, 25, 5), text='The Flamethrower costs 10 less.'),
            Instance('general', Place(FILE_3, 26, 5), text='While he is in play, all units ignore the attributes that a map marks with `unless_general`.'),
            Instance('grenadier', Place(FILE_3, 27, 5), text='The DEF is 2 lower.'),
            Instance('lieutenant', Place(FILE_3, 28, 5), text='Exchange one die with any other unit, wherever it is. A result that is not a die cannot be exchanged.'),
            Instance('messenger', Place(FILE_3, 29, 5), text='The unit may give things to a unit in any sector.'),
            Instance('quartermaster', Place(FILE_3, 30, 5), text='Objects cost 2 less, after any other reduction.'),
            Instance('sniper', Place(FILE_3, 31, 5), text='Each machine gun costs 2 Soldiers fewer.'),
            Instance('war_correspondent', Place(FILE_3, 32, 5), text='Decorations cost 2 Courage less.'),
            Instance('bangalore_torpedo', Place(FILE_3, 38, 5), text="The sector's DEF is 0 this turn. Its machine guns still fire. Not in a Bunker."),
            Instance('binoculars', Place(FILE_3, 39, 5), text='Turn one die to any face: a locked die too, or the die of a machine gun or a random sector.'),
            Instance('carrier_pigeon', Place(FILE_3, 40, 5), text='This turn the unit may trade with any other, wherever it is.'),
            Instance('command_jacket', Place(FILE_3, 41, 5), text='Gain the Leadership bonus.'),
            Instance('field_radio', Place(FILE_3, 42, 5)),
            Instance('flamethrower', Place(FILE_3, 43, 5), text="The Bunker's DEF is 10 lower this turn."),
            Instance('grenade', Place(FILE_3, 44, 5), text="The Bunker's machine guns do not fire at the unit this turn."),
            Instance('message_book', Place(FILE_3, 45, 5)),
            Instance('mine_detector', Place(FILE_3, 46, 5), text='Mines do the unit no harm this turn.'),
            Instance('walkie_talkie', Place(FILE_3, 47, 5)),
            Instance('whistle', Place(FILE_3, 48, 5), text='Advancing costs no Courage this turn.'),
            Instance('ammunition_crate', Place(FILE_3, 49, 5)),
            Instance('amphetamines', Place(FILE_3, 50, 5), text='Two more rerolls this turn.'),
            Instance('bazooka', Place(FILE_3, 51, 5), text='The DEF is 8 lower this turn.'),
            Instance('briefcase', Place(FILE_3, 52, 5), text="Replace your dice with a copy of another unit's."),
            Instance('bulletproof_vest', Place(FILE_3, 53, 5), text='Machine guns do the unit no harm this turn.'),
            Instance('gammon_grenade', Place(FILE_3, 54, 5), text='The DEF is 5 lower this turn.'),
            Instance('grapnel', Place(FILE_3, 55, 5), text='Turn up to two dice to Skulls.'),
            Instance('leather_gloves', Place(FILE_3, 56, 5), text='Turn up to one die to a Skull. No Skull cancels anything this turn.'),
            Instance('lucky_charm', Place(FILE_3, 57, 5), text='Gain the RWB bonus of your choice.'),
            Instance('mortar', Place(FILE_3, 58, 5), text='The machine guns of an adjacent sector do not fire this turn.'),
            Instance('pocket_bible', Place(FILE_3, 59, 5)),
            Instance('rope_ladder', Place(FILE_3, 60, 5), text="Counts as two Skulls in this turn's climb."),
            Instance('signal_lamp', Place(FILE_3, 61, 5)),
            Instance('telemetry', Place(FILE_3, 62, 5), text='The DEF is 3 lower this turn.'),
            Instance('tool_kit', Place(FILE_3, 63, 5), text='Adds two Tools to this Final Result.'),
            Instance('top_secret_documents', Place(FILE_3, 64, 5), text='Gain a Decoration.'),
            Instance('wire_cutters', Place(FILE_3, 65, 5), text='No dice are locked this turn.'),
            Instance('ambulance', Place(FILE_3, 66, 5), text='The unit loses two Soldiers fewer in each combat.'),
            Instance('bulldozer', Place(FILE_3, 67, 5), text='One machine gun fewer fires at the unit.'),
            Instance('jeep', Place(FILE_3, 68, 5), text='Advancing costs 1 Courage less.'),
            Instance('scout_car', Place(FILE_3, 69, 5), text='All units lock one die fewer.'),
            Instance('tank', Place(FILE_3, 70, 5), text='The DEF is 4 lower.'),
            Instance('bronze_star', Place(FILE_3, 76, 5)), Instance('campaign_medal', Place(FILE_3, 77, 5)),
            Instance('croix_de_guerre', Place(FILE_3, 78, 5)),
            Instance('good_conduct_medal', Place(FILE_3, 79, 5)),
            Instance('legion_of_merit', Place(FILE_3, 80, 5)), Instance('medal_of_honor', Place(FILE_3, 81, 5)),
            Instance('military_cross', Place(FILE_3, 82, 5)), Instance('military_medal', Place(FILE_3, 83, 5)),
            Instance('purple_heart', Place(FILE_3, 84, 5)), Instance('service_cross', Place(FILE_3, 85, 5)),
            Instance('silver_star', Place(FILE_3, 86, 5)), Instance('victoria_cross', Place(FILE_3, 87, 5)),
            Instance('george_medal', Place(FILE_3, 88, 5)), Instance('legion_of_honour', Place(FILE_3, 89, 5)),
            Instance('mention_in_dispatches', Place(FILE_3, 90, 5)),
            Instance('unit_citation', Place(FILE_3, 91, 5)),
        ), fields=(THE_CARD_TYPE, THE_CARD_REGULAR, THE_CARD_COST, THE_CARD_TIMING, THE_CARD_SOLDIERS, THE_CARD_STARS, THE_CARD_COURAGE, THE_CARD_POINTS, THE_CARD_PARKED), roles={'position': card_position_shown, 'hidden': card_hidden_shown}, position=THE_CARD_PARKED),
        'unit': Kind('unit', 'units', Place(FILE_2, 98, 6), (
            Instance('able', Place(FILE_2, 120, 5)), Instance('baker', Place(FILE_2, 121, 5)),
            Instance('charlie', Place(FILE_2, 122, 5)), Instance('dog', Place(FILE_2, 123, 5)),
        ), fields=(THE_UNIT_NUMBER, THE_UNIT_AT, THE_UNIT_SOLDIERS, THE_UNIT_STARS, THE_UNIT_COURAGE, THE_UNIT_POINTS, THE_UNIT_CARDS, THE_UNIT_MARKER, THE_UNIT_HOME, THE_UNIT_VISITED, THE_UNIT_ENLISTED, THE_UNIT_USED, THE_UNIT_COMBATS, THE_UNIT_WAR_CRY, THE_UNIT_WIPED_OUT, THE_UNIT_TRAPPED, THE_UNIT_THROUGH, THE_UNIT_ROLLS, THE_UNIT_TALLIED, THE_UNIT_HAS_RECRUITED, THE_UNIT_HAS_FOUND, THE_UNIT_HAS_SWAPPED, THE_UNIT_HAS_MOVED, THE_UNIT_HAS_FOUGHT), roles={'position': unit_position_shown, 'side': unit_side_shown, 'symbol': unit_symbol_shown, 'text': unit_text_shown, 'hidden': unit_hidden_shown}, position=THE_UNIT_AT),
        'colour': Kind('colour', '', Place(FILE_2, 38, 6), (
            Instance('red', Place(FILE_2, 38, 14)), Instance('white', Place(FILE_2, 38, 19)),
            Instance('blue', Place(FILE_2, 38, 26)),
        ), is_enum=True),
        'card_type': Kind('card_type', '', Place(FILE_2, 80, 6), (
            Instance('specialist', Place(FILE_2, 80, 17)), Instance('object', Place(FILE_2, 80, 29)),
            Instance('vehicle', Place(FILE_2, 80, 37)), Instance('decoration', Place(FILE_2, 80, 46)),
        ), is_enum=True),
        'timing': Kind('timing', '', Place(FILE_2, 81, 6), (
            Instance('always', Place(FILE_2, 81, 14)), Instance('on_roll', Place(FILE_2, 81, 22)),
            Instance('on_result', Place(FILE_2, 81, 31)), Instance('on_trade', Place(FILE_2, 81, 42)),
            Instance('on_move', Place(FILE_2, 81, 52)), Instance('in_combat', Place(FILE_2, 81, 61)),
            Instance('after_upkeep', Place(FILE_2, 81, 72)),
        ), is_enum=True),
        'face': Kind('face', '', Place(FILE_2, 36, 5), (
            Instance('skull', Place(FILE_2, 36, 11)), Instance('star', Place(FILE_2, 36, 18)),
            Instance('soldier', Place(FILE_2, 36, 24)), Instance('two_soldiers', Place(FILE_2, 36, 33)),
            Instance('courage', Place(FILE_2, 36, 47)), Instance('tool', Place(FILE_2, 36, 56)),
        ), is_enum=True),
        'marker': Kind('marker', '', Place(FILE_2, 37, 5), (
            Instance('one_chevron', Place(FILE_2, 37, 13)), Instance('two_chevrons', Place(FILE_2, 37, 26)),
            Instance('three_chevrons', Place(FILE_2, 37, 40)), Instance('one_arrow', Place(FILE_2, 37, 56)),
            Instance('two_arrows', Place(FILE_2, 37, 67)), Instance('shield', Place(FILE_2, 37, 79)),
        ), is_enum=True),
    },
    variables=(
        THE_SECTOR_LINKS,
        THE_LINK_FROM,
        THE_LINK_TO,
        THE_LINK_ONE_WAY,
        THE_MAP_SECTORS,
        THE_CORNER_SQUARES,
        THE_SECTOR_ATTRIBUTES,
        THE_DIE_OWNER,
        THE_DIE_NUMBER,
        THE_DIE_PAINTED,
        THE_DIE_COLOUR,
        THE_DIE_FACE,
        THE_DIE_LOCKED,
        THE_CARD_TYPE,
        THE_CARD_REGULAR,
        THE_CARD_COST,
        THE_CARD_TIMING,
        THE_CARD_SOLDIERS,
        THE_CARD_STARS,
        THE_CARD_COURAGE,
        THE_CARD_POINTS,
        THE_CARD_PARKED,
        THE_UNIT_NUMBER,
        THE_UNIT_AT,
        THE_UNIT_SOLDIERS,
        THE_UNIT_STARS,
        THE_UNIT_COURAGE,
        THE_UNIT_POINTS,
        THE_UNIT_CARDS,
        THE_UNIT_MARKER,
        THE_UNIT_HOME,
        THE_UNIT_VISITED,
        THE_UNIT_ENLISTED,
        THE_UNIT_USED,
        THE_UNIT_COMBATS,
        THE_UNIT_WAR_CRY,
        THE_UNIT_WIPED_OUT,
        THE_UNIT_TRAPPED,
        THE_UNIT_THROUGH,
        THE_SECTOR_DEFENSE,
        THE_SECTOR_GUNS,
        THE_SECTOR_BESIDE,
        THE_SECTOR_AHEAD,
        THE_SECTOR_COURAGE,
        THE_SECTOR_MINES,
        THE_SECTOR_START,
        THE_SECTOR_GARRISON,
        THE_SECTOR_CONQUERED,
        THE_UNIT_ROLLS,
        THE_UNIT_TALLIED,
        THE_UNIT_HAS_RECRUITED,
        THE_UNIT_HAS_FOUND,
        THE_UNIT_HAS_SWAPPED,
        THE_UNIT_HAS_MOVED,
        THE_UNIT_HAS_FOUGHT,
        THE_SECTOR_MAP,
        THE_PLAYERS,
        THE_FEW_GOOD_MEN,
        THE_LEATHER_GLOVES_FOR_GRAPNEL,
        THE_CLAIMED,
        THE_PIPS,
        THE_ADDED,
        THE_GRANTED,
        THE_SHELLED,
        THE_LEFT_EMPTY,
        THE_CLIMB_STATUS,
        THE_CLIMB_TURNS,
        THE_SECTOR_STORMED,
        THE_SECTOR_VANGUARD,
        THE_SECTOR_ESTABLISHED,
        THE_FIRST_IN_DECORATED_ONCE,
        THE_MUST_VISIT_ONCE,
    ),
    slot_count=571,
    cache_count=60,
    set_up=set_up,
    turns=None,
    play=play,
    random_play=None,
    ending=None,
    scorecard=None,
    attributes=(
        OBJECTIVE,
        START_STARS,
        START_COURAGE,
        START_POINTS,
        ONE_STARTS_HERE,
        RANDOM_START,
        PARACHUTE_DROP,
        EACH_TURN,
        ADDED_SKULL,
        NO_LOCKS,
        ONE_DIE_FEWER,
        NO_BONUS,
        JOINS,
        VEHICLE_HERE,
        HALF_PRICE,
        NO_FINDING,
        FIRST_IN_DECORATED,
        STRAGGLERS,
        ONE_TURN,
        HOLDS_THREE_TURNS,
        UNLIMITED_STAY,
        ROOM_FOR,
        NEEDS,
        TOLL,
        MUST_VISIT,
        CLIFF,
        FIGHT_ONCE,
        FIRE_KILLS_SPECIALIST,
        HARDENED,
        COMMAND_POST,
        UNLESS_GENERAL,
        GUNS_ALWAYS_FIRE,
    ),
    applications=(
        Application('must_visit', MUST_VISIT, 'Some unit must pass through here, or the game is lost.'),
        Application('fight_once(2)', FIGHT_ONCE, 'Only the first combat here meets the printed DEF. After it the DEF is 2.'),
        Application('each_turn(1, tool)', EACH_TURN, 'Each Final Result here is changed by 1 tool.'),
        Application('fight_once(4)', FIGHT_ONCE, 'Only the first combat here meets the printed DEF. After it the DEF is 4.'),
        Application('each_turn(-1, courage)', EACH_TURN, 'Each Final Result here is changed by -1 courage.'),
        Application('each_turn(-1, star)', EACH_TURN, 'Each Final Result here is changed by -1 star.'),
        Application('fire_kills_specialist', FIRE_KILLS_SPECIALIST, "A machine gun's 6 also kills a Specialist, if the unit has one."),
        Application('first_in_decorated', FIRST_IN_DECORATED, 'The first unit to enter gains a Decoration at random.'),
        Application('toll(2, object)', TOLL, 'A unit must give up 2 object card(s) to enter, unless it comes with a War Cry.'),
        Application('objective(1)', OBJECTIVE, 'A unit that survives 1 combat(s) here has taken the Bunker and leaves play. Its Specialists stay.'),
        Application('guns_always_fire', GUNS_ALWAYS_FIRE, 'Nothing stops the machine guns here from firing, though cards may lessen the losses.'),
        Application('one_starts_here', ONE_STARTS_HERE, 'Only one unit may start here.'),
        Application('no_locks', NO_LOCKS, 'No dice are locked here.'),
    ),
    named_rules=(),
    escalations=(
        Escalation('climb', '', Place(FILE_4, 169, 14), THE_CLIMB_STATUS),
    ),
    dice=(
        FACE,
        MARKER,
    ),
    tables=(
        OBJECT_POINTS,
        BONUS_SIZE,
        SIGN,
    ),
    values=(
        Value('regular_specialists', '', Place(FILE_2, 27, 9), (), 'set of card', regular_specialists),
        Value('unique_specialists', '', Place(FILE_2, 28, 9), (), 'set of card', unique_specialists),
        Value('special_objects', '', Place(FILE_2, 29, 9), (), 'set of card', special_objects),
        Value('starting_sectors', '', Place(FILE_2, 31, 7), (), 'set of sector', starting_sectors),
        Value('exits', '', Place(FILE_2, 32, 7), (Parameter('s', 'sector'),), 'set of sector', exits),
        Value('dice_of', '', Place(FILE_2, 76, 15), (Parameter('u', 'unit'),), 'set of die', dice_of),
        Value('player', '', Place(FILE_2, 127, 7), (), 'unit', player),
        Value('in_action', '', Place(FILE_2, 128, 7), (), 'set of unit', in_action),
        Value('place', '', Place(FILE_2, 129, 7), (Parameter('u', 'unit'),), 'sector', place),
        Value('occupants', '', Place(FILE_2, 130, 7), (Parameter('s', 'sector'),), 'set of unit', occupants),
        Value('was_visited', '', Place(FILE_2, 131, 15), (Parameter('s', 'sector'),), 'bool', was_visited),
        Value('held', '', Place(FILE_2, 132, 7), (Parameter('u', 'unit'), Parameter('type', 'card_type')), 'set of card', held),
        Value('in_play', '', Place(FILE_2, 133, 7), (Parameter('c', 'card'),), 'bool', in_play),
        Value('men', '', Place(FILE_2, 134, 7), (Parameter('u', 'unit'),), 'int', men),
        Value('object_points', '', Place(FILE, 6, 15), (Parameter('tools', 'int'),), 'int', object_points),
        Value('bonus_size', 'What each RWB brings: Object Points for Skulls, Courage for Stars, and otherwise Soldiers.', Place(FILE, 18, 15), (Parameter('f', 'face'),), 'int', bonus_size),
        Value('dice_to_roll', '', Place(FILE, 39, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', dice_to_roll),
        Value('dice_to_lock', '', Place(FILE, 40, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', dice_to_lock, tells=True),
        Value('rerolls', '', Place(FILE, 41, 7), (Parameter('u', 'unit'),), 'int', rerolls, tells=True),
        Value('thrown', '', Place(FILE, 42, 15), (Parameter('u', 'unit'),), 'set of die', thrown),
        Value('rerollable', '', Place(FILE, 43, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'set of die', rerollable),
        Value('loose', '', Place(FILE, 44, 15), (Parameter('u', 'unit'),), 'set of die', loose),
        Value('faces', '', Place(FILE, 50, 15), (Parameter('u', 'unit'), Parameter('c', 'colour')), 'text', faces),
        Value('showing', '', Place(FILE, 83, 15), (Parameter('u', 'unit'), Parameter('f', 'face')), 'int', showing),
        Value('results', '', Place(FILE, 86, 7), (Parameter('u', 'unit'), Parameter('s', 'sector'), Parameter('f', 'face')), 'int', results, tells=True),
        Value('tally', 'A penalty comes off the Final Result, and never off what the unit has saved.', Place(FILE, 88, 7), (Parameter('u', 'unit'), Parameter('f', 'face')), 'int', tally, tells=True),
        Value('rwbs', 'An RWB is one face in red, white and blue.', Place(FILE, 92, 15), (Parameter('u', 'unit'), Parameter('f', 'face')), 'int', rwbs),
        Value('bonuses', '', Place(FILE, 96, 7), (Parameter('u', 'unit'), Parameter('s', 'sector'), Parameter('f', 'face')), 'int', bonuses),
        Value('bonus', '', Place(FILE, 97, 7), (Parameter('u', 'unit'), Parameter('s', 'sector'), Parameter('f', 'face')), 'int', bonus),
        Value('has_straight', '', Place(FILE, 98, 15), (Parameter('u', 'unit'),), 'bool', has_straight),
        Value('deadly_skulls', 'Each Skull cancels another die.', Place(FILE, 100, 15), (Parameter('u', 'unit'),), 'int', deadly_skulls, tells=True),
        Value('recruits', '', Place(FILE, 106, 7), (Parameter('u', 'unit'),), 'int', recruits, tells=True),
        Value('next_marker', 'A unit has three turns in a sector. On the arrow it must move.', Place(FILE, 116, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'marker', next_marker),
        Value('regular_objects', '', Place(FILE_5, 37, 15), (), 'set of card', regular_objects),
        Value('reserve', '', Place(FILE_5, 39, 7), (Parameter('u', 'unit'),), 'set of card', reserve, tells=True),
        Value('on_offer', '', Place(FILE_5, 42, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'set of card', on_offer),
        Value('available', '', Place(FILE_5, 44, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'set of card', available),
        Value('price', '', Place(FILE_5, 48, 7), (Parameter('u', 'unit'), Parameter('s', 'sector'), Parameter('c', 'card')), 'int', price, tells=True),
        Value('decoration_price', '', Place(FILE_5, 51, 15), (Parameter('u', 'unit'),), 'int', decoration_price, tells=True),
        Value('partners', '', Place(FILE_5, 79, 15), (Parameter('u', 'unit'),), 'set of unit', partners, tells=True),
        Value('might_trade', '', Place(FILE_5, 83, 15), (Parameter('u', 'unit'),), 'bool', might_trade),
        Value('drives', '', Place(FILE_5, 113, 7), (Parameter('u', 'unit'),), 'bool', drives),
        Value('is_time_for', '', Place(FILE_5, 141, 15), (Parameter('c', 'card'),), 'bool', is_time_for),
        Value('move_order', '', Place(FILE_5, 170, 15), (Parameter('s', 'sector'),), 'int', move_order),
        Value('must_move', '', Place(FILE_5, 171, 15), (Parameter('u', 'unit'),), 'bool', must_move, tells=True),
        Value('fears_mines', '', Place(FILE_5, 172, 7), (Parameter('u', 'unit'),), 'bool', fears_mines, tells=True),
        Value('courage_cost', '', Place(FILE_5, 173, 7), (Parameter('u', 'unit'), Parameter('a', 'sector'), Parameter('b', 'sector')), 'int', courage_cost, tells=True),
        Value('shortfall', 'For bots: how many cards the unit lacks to enter the sector.', Place(FILE_5, 177, 15), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', shortfall, tells=True),
        Value('defense', '', Place(FILE_5, 213, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', defense, tells=True),
        Value('guns', '', Place(FILE_5, 216, 7), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', guns, tells=True),
        Value('gun_losses', '', Place(FILE_5, 219, 7), (Parameter('u', 'unit'), Parameter('rolled', 'int')), 'int', gun_losses, tells=True),
        Value('casualties', '', Place(FILE_5, 220, 7), (Parameter('u', 'unit'), Parameter('losses', 'int')), 'int', casualties, tells=True),
        Value('feels_special_damage', '', Place(FILE_5, 221, 15), (Parameter('u', 'unit'),), 'bool', feels_special_damage, tells=True),
        Value('turns_to_take', '', Place(FILE_5, 248, 7), (Parameter('s', 'sector'),), 'int', turns_to_take, tells=True),
        Value('is_bunker', '', Place(FILE_5, 249, 7), (Parameter('s', 'sector'),), 'bool', is_bunker, tells=True),
        Value('bunkers', '', Place(FILE_5, 250, 7), (), 'set of sector', bunkers),
        Value('bunkers_to_take', '', Place(FILE_5, 251, 7), (), 'int', bunkers_to_take),
        Value('bunkers_left', '', Place(FILE_5, 252, 15), (), 'int', bunkers_left),
        Value('used_in', '', Place(FILE_3, 225, 15), (Parameter('s', 'sector'), Parameter('c', 'card')), 'bool', used_in),
        Value('climbing', '', Place(FILE_3, 335, 15), (Parameter('u', 'unit'),), 'int', climbing, tells=True),
        Value('start_number', '', Place(FILE_4, 30, 15), (Parameter('s', 'sector'),), 'int', start_number),
        Value('starts_at_random', '', Place(FILE_4, 31, 15), (), 'bool', starts_at_random),
        Value('missed', '', Place(FILE_4, 158, 7), (), 'set of sector', missed),
        Value('advantage', '', Place(FILE_7, 5, 7), (Parameter('s', 'side'),), 'int', advantage, tells=True),
        Value('prospects', 'Once a unit has plenty in hand, more counts for little, and it presses on.', Place(FILE_7, 7, 15), (Parameter('u', 'unit'),), 'int', prospects, tells=True),
        Value('in_hand', 'What the unit has, beyond what the way ahead will cost.', Place(FILE_7, 13, 15), (Parameter('u', 'unit'),), 'int', in_hand, tells=True),
        Value('soldier_worth', '', Place(FILE_7, 25, 15), (), 'int', soldier_worth),
        Value('plenty', '', Place(FILE_7, 26, 15), (), 'int', plenty),
        Value('income', '', Place(FILE_7, 27, 15), (), 'int', income),
        Value('cliff_cost', '', Place(FILE_7, 28, 15), (), 'int', cliff_cost),
        Value('specialists', '', Place(FILE_7, 30, 15), (Parameter('u', 'unit'),), 'int', specialists),
        Value('threat', '', Place(FILE_7, 31, 15), (Parameter('u', 'unit'),), 'int', threat, tells=True),
        Value('danger', '', Place(FILE_7, 33, 15), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', danger, tells=True),
        Value('outlook', '', Place(FILE_7, 36, 15), (Parameter('u', 'unit'),), 'int', outlook, tells=True),
        Value('foothold', 'On a cliff, each try that is left here or along its face is worth keeping.', Place(FILE_7, 38, 15), (Parameter('u', 'unit'), Parameter('s', 'sector')), 'int', foothold),
        Value('stars_worth', '', Place(FILE_7, 45, 15), (Parameter('u', 'unit'), Parameter('owned', 'int')), 'int', stars_worth),
        Value('stars_wanted', '', Place(FILE_7, 47, 15), (Parameter('u', 'unit'),), 'int', stars_wanted),
        Value('courage_worth', '', Place(FILE_7, 52, 15), (Parameter('u', 'unit'), Parameter('owned', 'int')), 'int', courage_worth, tells=True),
        Value('is_exposed', '', Place(FILE_7, 66, 15), (Parameter('u', 'unit'),), 'bool', is_exposed, tells=True),
        Value('courage_beyond', '', Place(FILE_7, 68, 15), (Parameter('s', 'sector'),), 'int', courage_beyond),
        Value('printed_courage', '', Place(FILE_7, 71, 15), (Parameter('a', 'sector'), Parameter('b', 'sector')), 'int?', printed_courage),
        Value('rolls_left', 'How many more Final Results the unit can have here, after the one in hand.', Place(FILE_7, 74, 15), (Parameter('u', 'unit'),), 'int', rolls_left),
        Value('bonus_worth', '', Place(FILE_7, 85, 15), (Parameter('f', 'face'),), 'int', bonus_worth),
        Value('lock_worth', '', Place(FILE_7, 93, 15), (Parameter('f', 'face'),), 'int', lock_worth),
        Value('dice_worth', '', Place(FILE_7, 100, 15), (Parameter('u', 'unit'),), 'int', dice_worth, tells=True),
        Value('locks_worth', '', Place(FILE_7, 122, 15), (Parameter('u', 'unit'),), 'int', locks_worth),
        Value('card_worth', '', Place(FILE_7, 129, 15), (Parameter('c', 'card'),), 'int', card_worth),
        Value('net_loss', '', Place(FILE_7, 144, 15), (Parameter('s', 'sector'),), 'int', net_loss),
        Value('hazard', '', Place(FILE_7, 146, 15), (Parameter('u', 'unit'), Parameter('a', 'sector'), Parameter('b', 'sector')), 'int', hazard),
        Value('step_cost', '', Place(FILE_7, 150, 15), (Parameter('u', 'unit'), Parameter('a', 'sector'), Parameter('b', 'sector')), 'int?', step_cost, tells=True),
        Value('open_bunkers', '', Place(FILE_7, 154, 15), (), 'set of sector', open_bunkers),
        Value('next_step', '', Place(FILE_7, 157, 15), (Parameter('u', 'unit'),), 'sector?', next_step),
        Value('route', '', Place(FILE_7, 164, 15), (Parameter('u', 'unit'),), 'set of sector', route),
        Value('route_cost', '', Place(FILE_7, 174, 15), (Parameter('u', 'unit'),), 'int', route_cost, tells=True),
        Value('fire', '', Place(FILE_, 52, 15), (Parameter('s', 'sector'),), 'text', fire),
        Value('sign', '', Place(FILE_, 59, 15), (Parameter('f', 'face'),), 'text', sign),
        Value('offered_anywhere', '', Place(FILE_, 73, 15), (), 'set of card', offered_anywhere),
    ),
    procedures=(
        Procedure('take', '', Place(FILE_2, 136, 11), (Parameter('u', 'unit'), Parameter('c', 'card')), None, take),
        Procedure('decorate', '', Place(FILE_2, 141, 11), (Parameter('u', 'unit'),), None, decorate),
        Procedure('lose_cards', 'The player picks which. A unit with too few loses what it has.', Place(FILE_2, 145, 11), (Parameter('u', 'unit'), Parameter('n', 'int'), Parameter('type', 'card_type')), None, lose_cards),
        Procedure('lose_soldiers', 'Each Specialist counts as a Soldier. A unit with nobody left is wiped out.', Place(FILE_2, 152, 11), (Parameter('u', 'unit'), Parameter('n', 'int')), None, lose_soldiers),
        Procedure('as_it_stands', 'The roll of a machine gun or a random sector, once cards have had the chance to change it.', Place(FILE_2, 163, 19), (Parameter('u', 'unit'), Parameter('rolled', 'int')), 'int', as_it_stands),
        Procedure('throw', '', Place(FILE, 46, 19), (Parameter('u', 'unit'), Parameter('handful', 'set of die')), None, throw),
        Procedure('cancel_dice', '', Place(FILE, 142, 19), (Parameter('u', 'unit'),), None, cancel_dice),
        Procedure('collect_bonuses', 'Leadership comes first, as the result that it adds can complete another RWB.', Place(FILE, 153, 19), (Parameter('u', 'unit'), Parameter('s', 'sector')), None, collect_bonuses),
        Procedure('come_ashore', '', Place(FILE_5, 22, 19), (Parameter('u', 'unit'), Parameter('s', 'sector')), None, come_ashore),
        Procedure('enter', '', Place(FILE_5, 28, 11), (Parameter('u', 'unit'), Parameter('s', 'sector')), None, enter),
        Procedure('turn_to_skull', '', Place(FILE_3, 304, 19), (Parameter('u', 'unit'),), None, turn_to_skull),
        Procedure('roll_for_sector', 'A number that names no sector, or a taken one, is rolled again.', Place(FILE_4, 40, 19), (), 'sector', roll_for_sector),
        Procedure('climb_attempt', "A cliff's dice alone, for `scn odds`: each turn, six dice and three rolls, with no locks and no cards.", Place(FILE_4, 174, 11), (Parameter('needed', 'int'), Parameter('tries', 'int')), 'bool', climb_attempt),
    ),
    actions=(
        ACTION_ROLL_DICE,
        ACTION_REROLL,
        ACTION_DONE,
        ACTION_LAND,
        ACTION_RECRUIT,
        ACTION_FIND,
        ACTION_BUY_DECORATION,
        ACTION_GIVE_SOLDIERS,
        ACTION_GIVE_STARS,
        ACTION_GIVE_COURAGE,
        ACTION_GIVE_POINTS,
        ACTION_GIVE_OBJECT,
        ACTION_EXCHANGE_VEHICLES,
        ACTION_LEAVE_VEHICLE,
        ACTION_BOARD,
        ACTION_USE,
        ACTION_MOVE,
        ACTION_STAY,
        ACTION_FIGHT,
        ACTION_JUMP,
    ),
    phases=(
        Phase('landing', Place(FILE_, 17, 17), (ACTION_LAND, ACTION_JUMP)),
        Phase('rolling', Place(FILE_, 20, 29), (ACTION_ROLL_DICE, ACTION_REROLL, ACTION_DONE, ACTION_USE)),
        Phase('final_result', Place(FILE_, 21, 81), (ACTION_DONE, ACTION_USE)),
        Phase('upkeep', Place(FILE_, 22, 9), ()),
        Phase('trading', Place(FILE_, 24, 30), (ACTION_DONE, ACTION_GIVE_SOLDIERS, ACTION_GIVE_STARS, ACTION_GIVE_COURAGE, ACTION_GIVE_POINTS, ACTION_GIVE_OBJECT, ACTION_EXCHANGE_VEHICLES, ACTION_USE)),
        Phase('supply', Place(FILE_, 25, 29), (ACTION_DONE, ACTION_RECRUIT, ACTION_FIND, ACTION_BUY_DECORATION, ACTION_GIVE_SOLDIERS, ACTION_GIVE_STARS, ACTION_GIVE_COURAGE, ACTION_GIVE_POINTS, ACTION_GIVE_OBJECT, ACTION_EXCHANGE_VEHICLES, ACTION_BOARD, ACTION_USE)),
        Phase('movement', Place(FILE_, 26, 60), (ACTION_LEAVE_VEHICLE, ACTION_USE, ACTION_MOVE, ACTION_STAY)),
        Phase('combat', Place(FILE_, 28, 29), (ACTION_USE, ACTION_FIGHT)),
    ),
    clauses=(
        Clause('action', 'roll_dice', 'Roll the six dice, and lock two of them for the turn.', Place(FILE, 52, 1)),
        Clause('require', 'require player.rolls == 0', 'The dice have been rolled.', Place(FILE, 54, 3)),
        Clause('action', 'reroll', 'Roll any of the unlocked dice again, up to twice.', Place(FILE, 68, 1)),
        Clause('require', 'require player.rolls <= rerolls(player)', 'No reroll is left.', Place(FILE, 70, 3)),
        Clause('require', 'require any(loose(player))', 'No unlocked die is on the table.', Place(FILE, 71, 3)),
        Clause('action', 'done', 'Go on to the next phase.', Place(FILE, 76, 1)),
        Clause('require', 'require current_phase != rolling or player.rolls > 0', 'Roll the dice first.', Place(FILE, 78, 3)),
        Clause('modify', 'modify recruits(_) if few_good_men as halving = it / 2 rounded down', 'Few Good Men', Place(FILE, 108, 1)),
        Clause('on', 'on start of upkeep', '', Place(FILE, 124, 1)),
        Clause('on', 'on earned(u, s, f)', '', Place(FILE, 162, 1)),
        Clause('action', 'land', 'Start the game in this sector.', Place(FILE_5, 17, 1)),
        Clause('action', 'recruit', 'Pay Stars for a Specialist.', Place(FILE_5, 55, 1)),
        Clause('require', 'require not player.has_recruited', 'A unit recruits one Specialist a turn.', Place(FILE_5, 57, 3)),
        Clause('require', 'require player.stars >= price(player, place(player), c)', 'It has too few Stars.', Place(FILE_5, 58, 3)),
        Clause('action', 'find', 'Pay Object Points for an Object or a vehicle.', Place(FILE_5, 63, 1)),
        Clause('require', 'require not player.has_found', 'A unit finds one Object or vehicle a turn.', Place(FILE_5, 65, 3)),
        Clause('require', 'require player.points >= price(player, place(player), c)', 'It has too few Object Points.', Place(FILE_5, 66, 3)),
        Clause('require', 'require c.type != vehicle or not drives(player)', 'A unit has one vehicle at most.', Place(FILE_5, 67, 3)),
        Clause('action', 'buy_decoration', 'Pay Courage for a Decoration, drawn at random.', Place(FILE_5, 72, 1)),
        Clause('require', 'require player.courage >= decoration_price(player)', 'It has too little Courage.', Place(FILE_5, 74, 3)),
        Clause('require', 'require any(c in cards where c.type == decoration and c not in claimed)', 'No Decoration is left.', Place(FILE_5, 75, 3)),
        Clause('action', 'give_soldiers', 'Give Soldiers to another unit.', Place(FILE_5, 86, 1)),
        Clause('action', 'give_stars', 'Give Stars to another unit.', Place(FILE_5, 91, 1)),
        Clause('action', 'give_courage', 'Give Courage to another unit.', Place(FILE_5, 96, 1)),
        Clause('action', 'give_points', 'Give Object Points to another unit.', Place(FILE_5, 101, 1)),
        Clause('action', 'give_object', 'Give an Object to another unit.', Place(FILE_5, 106, 1)),
        Clause('action', 'exchange_vehicles', 'Exchange vehicles with another unit in the sector.', Place(FILE_5, 115, 1)),
        Clause('require', 'require not player.has_swapped', 'It has exchanged vehicles this turn.', Place(FILE_5, 117, 3)),
        Clause('require', 'require drives(player) or drives(other)', 'Neither has a vehicle.', Place(FILE_5, 118, 3)),
        Clause('action', 'leave_vehicle', 'Leave the vehicle in this sector, for any unit to take over.', Place(FILE_5, 125, 1)),
        Clause('action', 'board', 'Take over a vehicle that was left here.', Place(FILE_5, 131, 1)),
        Clause('require', 'require not drives(player)', 'A unit has one vehicle at most.', Place(FILE_5, 133, 3)),
        Clause('action', 'use', 'A Specialist can be used once a turn. An Object or a Decoration is used up.', Place(FILE_5, 151, 1)),
        Clause('require', 'require is_time_for(c)', 'It cannot be used now.', Place(FILE_5, 154, 3)),
        Clause('require', 'require c not in player.used', 'It has been used this turn.', Place(FILE_5, 155, 3)),
        Clause('modify', 'modify courage_cost(u, _, _) if u.war_cry = 0', 'War Cry', Place(FILE_5, 175, 1)),
        Clause('action', 'move', 'Move sideways for nothing, or forward for Courage.', Place(FILE_5, 181, 1)),
        Clause('require', 'require turns_to_take(place(player)) == 0', 'There is no leaving a Bunker.', Place(FILE_5, 183, 3)),
        Clause('require', 'require to not in player.visited', 'A unit never goes back.', Place(FILE_5, 184, 3)),
        Clause('require', 'require player.courage >= courage_cost(player, place(player), to)', 'It has too little Courage.', Place(FILE_5, 185, 3)),
        Clause('require', 'require not (drives(player) and to in place(player).mines)', 'Vehicles cannot cross minefields.', Place(FILE_5, 186, 3)),
        Clause('action', 'stay', 'Stay in this sector for the combat.', Place(FILE_5, 199, 1)),
        Clause('require', 'require not must_move(player)', 'Its time here is up.', Place(FILE_5, 201, 3)),
        Clause('on', '', '', Place(FILE_5, 204, 1)),
        Clause('on', 'on end of movement if must_move(player) and not player.has_moved', '', Place(FILE_5, 205, 1)),
        Clause('action', 'fight', "Lose Soldiers equal to the sector's DEF, and 1d6 more for each machine gun.", Place(FILE_5, 223, 1)),
        Clause('on', 'on fought(u, _) in outcome if men(u) == 0', '', Place(FILE_5, 244, 1)),
        Clause('modify', 'modify turns_to_take(here) = combats', '', Place(FILE_5, 257, 3), owner='objective'),
        Clause('modify', 'modify defense(_, here) in cards if here.garrison > 0 = it - here.garrison', 'Specialists left behind', Place(FILE_5, 258, 3), owner='objective'),
        Clause('on', 'on fought(u, s) in outcome if u.combats == turns_to_take(s) and not u.wiped_out', '', Place(FILE_5, 260, 1)),
        Clause('modify', 'modify reserve(_) in options if leather_gloves_for_grapnel and grapnel in it and leather_gloves not in it = it - grapne…', '', Place(FILE_3, 93, 1)),
        Clause('modify', 'modify results(u, _, f) if f == tool and this in u.cards = it + 1', '', Place(FILE_3, 101, 3), owner='beach_master'),
        Clause('modify', 'modify feels_special_damage(u) if this in u.cards = false', '', Place(FILE_3, 106, 3), owner='chaplain'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 111, 3), owner='corporal'),
        Clause('modify', 'modify dice_to_lock(u, _) if this in u.cards = it - 1', '', Place(FILE_3, 117, 3), owner='executive_officer'),
        Clause('modify', 'modify rerolls(u) if this in u.cards = it + 1', '', Place(FILE_3, 122, 3), owner='explorer'),
        Clause('modify', 'modify results(u, _, f) if f == courage and this in u.cards = it + 1', '', Place(FILE_3, 127, 3), owner='hero'),
        Clause('modify', 'modify casualties(u, _) if this in u.cards = max(0, it - 1)', '', Place(FILE_3, 132, 3), owner='medic'),
        Clause('modify', 'modify fears_mines(u) if this in u.cards = false', '', Place(FILE_3, 136, 3), owner='minesweeper'),
        Clause('modify', 'modify results(u, _, f) if f == soldier and this in u.cards = it + 1', '', Place(FILE_3, 141, 3), owner='paratrooper'),
        Clause('modify', 'modify results(u, _, f) if f == star and this in u.cards = it + 1', '', Place(FILE_3, 146, 3), owner='platoon_leader'),
        Clause('modify', 'modify courage_cost(u, _, _) if this in u.cards = max(0, it - 1)', '', Place(FILE_3, 151, 3), owner='scout, jeep'),
        Clause('modify', 'modify deadly_skulls(u) if this in u.cards = max(0, it - 1)', '', Place(FILE_3, 156, 3), owner='sharpshooter'),
        Clause('on', 'on earned(u, _, _) if this in u.cards', '', Place(FILE_3, 161, 3), owner='veteran'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 166, 3), owner='captain'),
        Clause('on', 'on earned(u, _, _) if this in u.cards', '', Place(FILE_3, 174, 3), owner='combat_photographer'),
        Clause('modify', 'modify price(u, _, c) in cards if c == flamethrower and this in u.cards = max(0, it - 10)', '', Place(FILE_3, 179, 3), owner='engineer'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.cards = it - 2', '', Place(FILE_3, 187, 3), owner='grenadier'),
        Clause('forbid', 'forbid use(this) if count(in_action) == 1', 'There is no other unit.', Place(FILE_3, 192, 3), owner='lieutenant'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 193, 3), owner='lieutenant'),
        Clause('modify', 'modify partners(u) if this in u.cards = in_action - u', '', Place(FILE_3, 206, 3), owner='messenger'),
        Clause('modify', 'modify price(u, _, c) in cards if c.type == object and this in u.cards = max(0, it - 2)', '', Place(FILE_3, 211, 3), owner='quartermaster'),
        Clause('modify', 'modify gun_losses(u, _) if this in u.cards = max(0, it - 2)', '', Place(FILE_3, 216, 3), owner='sniper'),
        Clause('modify', 'modify decoration_price(u) if this in u.cards = it - 2', '', Place(FILE_3, 221, 3), owner='war_correspondent'),
        Clause('forbid', 'forbid use(this) if is_bunker(place(player))', 'It is no use against a Bunker.', Place(FILE_3, 229, 3), owner='bangalore_torpedo'),
        Clause('modify', 'modify defense(_, s) in cards if used_in(s, this) = 0', '', Place(FILE_3, 230, 3), owner='bangalore_torpedo'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 234, 3), owner='binoculars'),
        Clause('on', 'on die_cast(u) if this in u.cards', '', Place(FILE_3, 238, 3), owner='binoculars'),
        Clause('forbid', 'forbid use(this) if count(in_action) == 1', 'There is no other unit.', Place(FILE_3, 245, 3), owner='carrier_pigeon'),
        Clause('modify', 'modify partners(u) if this in u.used = in_action - u', '', Place(FILE_3, 246, 3), owner='carrier_pigeon'),
        Clause('modify', 'modify partners(u) = it + {other in in_action - u where this in other.used}', '', Place(FILE_3, 247, 3), owner='carrier_pigeon'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 251, 3), owner='command_jacket'),
        Clause('forbid', 'forbid use(this) unless is_bunker(place(player))', 'It is for a Bunker.', Place(FILE_3, 256, 3), owner='flamethrower'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.used = it - 10', '', Place(FILE_3, 257, 3), owner='flamethrower'),
        Clause('forbid', 'forbid use(this) unless is_bunker(place(player))', 'It is for a Bunker.', Place(FILE_3, 262, 3), owner='grenade'),
        Clause('modify', 'modify guns(u, _) in cards if this in u.used = 0', '', Place(FILE_3, 263, 3), owner='grenade'),
        Clause('modify', 'modify fears_mines(u) if this in u.used = false', '', Place(FILE_3, 268, 3), owner='mine_detector'),
        Clause('modify', 'modify courage_cost(u, _, _) if this in u.used = 0', '', Place(FILE_3, 273, 3), owner='whistle'),
        Clause('modify', 'modify rerolls(u) if this in u.used = it + 2', '', Place(FILE_3, 278, 3), owner='amphetamines'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.used = it - 8', '', Place(FILE_3, 283, 3), owner='bazooka'),
        Clause('forbid', 'forbid use(this) if count(in_action) == 1', 'There is no other unit.', Place(FILE_3, 287, 3), owner='briefcase'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 288, 3), owner='briefcase'),
        Clause('modify', 'modify gun_losses(u, _) if this in u.used = 0', '', Place(FILE_3, 296, 3), owner='bulletproof_vest'),
        Clause('modify', 'modify feels_special_damage(u) if this in u.used = false', '', Place(FILE_3, 297, 3), owner='bulletproof_vest'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.used = it - 5', '', Place(FILE_3, 302, 3), owner='gammon_grenade'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 310, 3), owner='grapnel'),
        Clause('on', '', '', Place(FILE_3, 316, 3), owner='leather_gloves'),
        Clause('modify', 'modify deadly_skulls(u) if this in u.used = 0', '', Place(FILE_3, 317, 3), owner='leather_gloves'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 322, 3), owner='lucky_charm'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 329, 3), owner='mortar'),
        Clause('modify', 'modify guns(_, s) in cards if s == shelled = 0', '', Place(FILE_3, 331, 3), owner='mortar'),
        Clause('modify', 'modify climbing(u) if this in u.used = it + 2', '', Place(FILE_3, 340, 3), owner='rope_ladder'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.used = it - 3', '', Place(FILE_3, 345, 3), owner='telemetry'),
        Clause('modify', 'modify results(u, _, f) if f == tool and this in u.used = it + 2', '', Place(FILE_3, 350, 3), owner='tool_kit'),
        Clause('on', '', '', Place(FILE_3, 355, 3), owner='top_secret_documents'),
        Clause('on', 'on used(u, this)', '', Place(FILE_3, 360, 3), owner='wire_cutters'),
        Clause('modify', 'modify dice_to_lock(u, _) if this in u.used = 0', '', Place(FILE_3, 362, 3), owner='wire_cutters'),
        Clause('modify', 'modify casualties(u, _) if this in u.cards = max(0, it - 2)', '', Place(FILE_3, 369, 3), owner='ambulance'),
        Clause('modify', 'modify guns(u, _) in cards if this in u.cards = it - 1', '', Place(FILE_3, 374, 3), owner='bulldozer'),
        Clause('modify', 'modify dice_to_lock(_, _) if in_play(this) = it - 1', '', Place(FILE_3, 379, 3), owner='scout_car'),
        Clause('modify', 'modify defense(u, _) in cards if this in u.cards = it - 4', '', Place(FILE_3, 384, 3), owner='tank'),
        Clause('on', 'on landed(u, here)', '', Place(FILE_4, 9, 3), owner='start_stars'),
        Clause('on', 'on landed(u, here)', '', Place(FILE_4, 13, 3), owner='start_courage'),
        Clause('on', 'on landed(u, here)', '', Place(FILE_4, 17, 3), owner='start_points'),
        Clause('forbid', 'forbid land(here) if any(occupants(here))', 'Another unit starts there.', Place(FILE_4, 21, 3), owner='one_starts_here'),
        Clause('modify', 'modify start_number(here) = number', '', Place(FILE_4, 26, 3), owner='random_start'),
        Clause('forbid', 'forbid land(here) if players < 4', 'The die decides where a unit starts.', Place(FILE_4, 27, 3), owner='random_start'),
        Clause('forbid', 'forbid land(here) if here == left_empty', 'The die has ruled that nobody starts there.', Place(FILE_4, 28, 3), owner='random_start'),
        Clause('on', 'on start of game if players == 4 and starts_at_random', '', Place(FILE_4, 48, 1)),
        Clause('action', 'jump', 'Roll for the starting sector.', Place(FILE_4, 50, 1)),
        Clause('require', 'require players < 4 and starts_at_random', 'The unit chooses where it starts.', Place(FILE_4, 52, 3)),
        Clause('on', 'on entered(u, here) unless u.home == here and here.start != 1', '', Place(FILE_4, 59, 3), owner='parachute_drop'),
        Clause('modify', 'modify results(_, here, f) = it + n', '', Place(FILE_4, 72, 3), owner='each_turn'),
        Clause('on', 'on result_set(u, here)', '', Place(FILE_4, 76, 3), owner='added_skull'),
        Clause('modify', 'modify dice_to_lock(_, here) = 0', '', Place(FILE_4, 82, 3), owner='no_locks'),
        Clause('modify', 'modify dice_to_roll(_, here) = it - 1', '', Place(FILE_4, 86, 3), owner='one_die_fewer'),
        Clause('modify', 'modify bonuses(_, here, f) = 0', '', Place(FILE_4, 90, 3), owner='no_bonus'),
        Clause('on', 'on entered(u, here)', '', Place(FILE_4, 98, 3), owner='joins'),
        Clause('modify', 'modify on_offer(_, here) = it + c', '', Place(FILE_4, 104, 3), owner='vehicle_here'),
        Clause('modify', 'modify price(_, here, c) if c.type == type = it / 2 rounded down', '', Place(FILE_4, 108, 3), owner='half_price'),
        Clause('forbid', 'forbid find(c) if player.at == here and c.type == object', 'No Object can be found here.', Place(FILE_4, 112, 3), owner='no_finding'),
        Clause('on', '', '', Place(FILE_4, 116, 3), owner='first_in_decorated'),
        Clause('on', 'on entered(u, here)', '', Place(FILE_4, 120, 3), owner='stragglers'),
        Clause('on', 'on entered(u, here)', '', Place(FILE_4, 126, 3), owner='one_turn'),
        Clause('forbid', 'forbid move if player.at == here and player.marker < three_chevrons', 'It is held until its third turn here.', Place(FILE_4, 130, 3), owner='holds_three_turns'),
        Clause('modify', 'modify next_marker(u, here) = u.marker', '', Place(FILE_4, 134, 3), owner='unlimited_stay'),
        Clause('modify', 'modify move_order(here) = 0', '', Place(FILE_4, 138, 3), owner='room_for'),
        Clause('forbid', 'forbid move(here) if count(occupants(here)) >= n', 'There is no room.', Place(FILE_4, 139, 3), owner='room_for'),
        Clause('modify', 'modify shortfall(u, here) if c not in u.cards = it + 1', '', Place(FILE_4, 143, 3), owner='needs'),
        Clause('forbid', 'forbid move(here) if c not in player.cards', 'It needs the c.', Place(FILE_4, 144, 3), owner='needs'),
        Clause('modify', 'modify shortfall(u, here) unless u.war_cry = it + max(0, n - count(held(u, type)))', '', Place(FILE_4, 148, 3), owner='toll', is_advice=True),
        Clause('forbid', 'forbid move(here) unless player.war_cry or count(held(player, type)) >= n', 'It has too few cards to give up.', Place(FILE_4, 149, 3), owner='toll'),
        Clause('on', '', '', Place(FILE_4, 150, 3), owner='toll'),
        Clause('on', 'on entered(_, here) once', '', Place(FILE_4, 154, 3), owner='must_visit'),
        Clause('on', '', '', Place(FILE_4, 160, 1)),
        Clause('forbid', 'forbid move(here) if drives(player)', 'A vehicle cannot enter a cliff sector.', Place(FILE_4, 165, 3), owner='cliff'),
        Clause('forbid', 'forbid move(to) if player.at == here and to in here.ahead and not climb(player).succeeded', 'It has not scaled the cliff.', Place(FILE_4, 166, 3), owner='cliff'),
        Clause('modify', 'modify next_marker(u, here) if climb(u).running = if it == one_arrow then three_chevrons else it', '', Place(FILE_4, 168, 3), owner='cliff'),
        Clause('escalation', 'starts on entered(u, here)', '', Place(FILE_4, 170, 5), owner='climb'),
        Clause('escalation', 'succeeds on tallied(u, here) if climbing(u) >= needed', '', Place(FILE_4, 171, 5), owner='climb'),
        Clause('escalation', 'fails after tries times on tallied(u, here)', '', Place(FILE_4, 172, 5), owner='climb'),
        Clause('on', 'on moves_made if not stormed and count(occupants(here)) > 1', '', Place(FILE_4, 192, 3), owner='fight_once'),
        Clause('modify', 'modify defense(u, here) if stormed or (vanguard != none and u != vanguard) = later', '', Place(FILE_4, 195, 3), owner='fight_once'),
        Clause('on', 'on fought(u, here) if vanguard == none or u == vanguard', '', Place(FILE_4, 196, 3), owner='fight_once'),
        Clause('on', '', '', Place(FILE_4, 200, 3), owner='fire_kills_specialist'),
        Clause('waive', 'waive cards for defense(_, here)', '', Place(FILE_4, 204, 3), owner='hardened'),
        Clause('on', 'on entered(_, here) in discovery once', '', Place(FILE_4, 211, 3), owner='command_post'),
        Clause('on', 'on start of game', '', Place(FILE_, 14, 1)),
        Clause('waive', 'waive lowering for guns(_, here)', '', Place(FILE_6, 36, 3), owner='guns_always_fire'),
        Clause('victory', 'team loses at once if any(u in units where u.wiped_out)', 'A unit has been wiped out.', Place(FILE_, 31, 3)),
        Clause('victory', 'team loses at once if any(u in units where u.trapped)', 'A unit had to move, and could not.', Place(FILE_, 32, 3)),
        Clause('victory', 'team loses at once if count(in_action) < bunkers_left', 'Too few units are left to take every Bunker.', Place(FILE_, 33, 3)),
        Clause('victory', 'team loses at once if not any(in_action) and any(missed)', 'Nobody has been to missed.', Place(FILE_, 34, 3)),
        Clause('victory', 'team wins at once if not any(in_action)', 'Every unit has fought its way through a Bunker.', Place(FILE_, 35, 3)),
    ),
    victory=(
        VictoryLine('team loses at once if any(u in units where u.wiped_out)', 'A unit has been wiped out.', Place(FILE_, 31, 3), 'loses', None, 159),
        VictoryLine('team loses at once if any(u in units where u.trapped)', 'A unit had to move, and could not.', Place(FILE_, 32, 3), 'loses', None, 160),
        VictoryLine('team loses at once if count(in_action) < bunkers_left', 'Too few units are left to take every Bunker.', Place(FILE_, 33, 3), 'loses', None, 161),
        VictoryLine('team loses at once if not any(in_action) and any(missed)', 'Nobody has been to missed.', Place(FILE_, 34, 3), 'loses', None, 162, reason=victory_reason),
        VictoryLine('team wins at once if not any(in_action)', 'Every unit has fought its way through a Bunker.', Place(FILE_, 35, 3), 'wins', None, 163),
    ),
    grades=(),
    seats=Seats('unit', 0, seats),
    regions={},
    assertions=(
        Assertion(Place(FILE_4, 34, 1), assertion),
        Assertion(Place(FILE_4, 35, 1), assertion_),
        Assertion(Place(FILE_4, 37, 1), assertion_2),
        Assertion(Place(FILE_, 77, 1), assertion_3),
        Assertion(Place(FILE_, 78, 1), assertion_4),
        Assertion(Place(FILE_, 79, 1), assertion_5),
        Assertion(Place(FILE_, 80, 1), assertion_6),
        Assertion(Place(FILE_, 81, 1), assertion_7),
        Assertion(Place(FILE_, 82, 1), assertion_8),
        Assertion(Place(FILE_, 83, 1), assertion_9),
    ),
    provenance=(
        Provenance('assumed', 'lose_soldiers', 'Not confirmed. Specialists fall only when no Soldier is left.', Place(FILE_2, 154, 3)),
        Provenance('assumed', 'object_points', 'The reference sheet says only that the points depend on the number of Tools.', Place(FILE, 7, 3)),
        Provenance('assumed', 'bonus_size', 'Only the sizes of Replacement Troops and War Cry are confirmed.', Place(FILE, 20, 3)),
        Provenance('assumed', 'bonus_size, row skull', 'Only the sizes of Replacement Troops and War Cry are confirmed.', Place(FILE, 23, 20)),
        Provenance('assumed', 'bonus_size, row star', 'Only the sizes of Replacement Troops and War Cry are confirmed.', Place(FILE, 24, 20)),
        Provenance('assumed', 'bonus_size, row soldier', 'Only the sizes of Replacement Troops and War Cry are confirmed.', Place(FILE, 25, 20)),
        Provenance('assumed', 'bonus_size, row tool', 'Only the sizes of Replacement Troops and War Cry are confirmed.', Place(FILE, 28, 20)),
        Provenance('assumed', 'deadly_skulls', "The Skulls of a Dead Man's Gift cancel nothing, nor does the Skull of a straight.", Place(FILE, 102, 3)),
        Provenance('assumed', 'next_marker', "The order of the marker's faces is not confirmed.", Place(FILE, 118, 3)),
        Provenance('assumed', 'on start of upkeep', 'A straight, one of each face, earns a Decoration.', Place(FILE, 129, 7)),
        Provenance('assumed', 'cancel_dice', 'The player picks the dice, which must not be Skulls. They bring nothing, and complete no RWB.', Place(FILE, 143, 3)),
        Provenance('assumed', 'on earned(u, s, f)', 'Only Replacement Troops and War Cry are confirmed.', Place(FILE, 163, 3)),
        Provenance('assumed', 'available', 'A card that has been lost or used does not come back.', Place(FILE_5, 45, 3)),
        Provenance('assumed', 'decoration_price', 'No source confirms that a Decoration can be bought, or its price.', Place(FILE_5, 52, 3)),
        Provenance('assumed', 'partners', 'Units in one sector may trade everything but Specialists and Decorations.', Place(FILE_5, 80, 3)),
        Provenance('assumed', 'leave_vehicle', 'No source says what becomes of a vehicle that cannot follow.', Place(FILE_5, 127, 3)),
        Provenance('assumed', 'use', 'Not confirmed.', Place(FILE_5, 153, 3)),
        Provenance('assumed', 'move', 'A minefield costs 1d6 Soldiers.', Place(FILE_5, 193, 5)),
        Provenance('assumed', 'fight', 'The die of a machine gun is not confirmed.', Place(FILE_5, 225, 3)),
        Provenance('assumed', 'objective', 'Each Specialist left behind lowers the DEF by 1.', Place(FILE_5, 256, 3)),
        Provenance('assumed', 'cards: cost', "No source gives a Specialist's cost.", Place(FILE_3, 7, 3)),
        Provenance('assumed', 'cards: regular, timing', 'An Object that no map lists is taken to be a regular one, and is used when it has effect.', Place(FILE_3, 35, 3)),
        Provenance('assumed', 'cost of flamethrower', '', Place(FILE_3, 43, 48)),
        Provenance('assumed', 'cost of grenade', '', Place(FILE_3, 44, 48)),
        Provenance('assumed', 'cost of message_book', '', Place(FILE_3, 45, 48)),
        Provenance('assumed', 'stars of message_book', '', Place(FILE_3, 45, 81)),
        Provenance('assumed', 'cost of mine_detector', '', Place(FILE_3, 46, 48)),
        Provenance('assumed', 'cost of walkie_talkie', '', Place(FILE_3, 47, 48)),
        Provenance('assumed', 'soldiers of walkie_talkie', '', Place(FILE_3, 47, 70)),
        Provenance('assumed', 'cost of whistle', '', Place(FILE_3, 48, 48)),
        Provenance('assumed', 'cost of ammunition_crate', '', Place(FILE_3, 49, 48)),
        Provenance('assumed', 'soldiers of ammunition_crate', '', Place(FILE_3, 49, 70)),
        Provenance('assumed', 'courage of ammunition_crate', '', Place(FILE_3, 49, 89)),
        Provenance('assumed', 'cost of amphetamines', '', Place(FILE_3, 50, 48)),
        Provenance('assumed', 'cost of bazooka', '', Place(FILE_3, 51, 48)),
        Provenance('assumed', 'cost of gammon_grenade', '', Place(FILE_3, 54, 48)),
        Provenance('assumed', 'cost of grapnel', '', Place(FILE_3, 55, 48)),
        Provenance('assumed', 'cost of leather_gloves', '', Place(FILE_3, 56, 48)),
        Provenance('assumed', 'cost of lucky_charm', '', Place(FILE_3, 57, 48)),
        Provenance('assumed', 'cost of mortar', '', Place(FILE_3, 58, 48)),
        Provenance('assumed', 'cost of pocket_bible', '', Place(FILE_3, 59, 48)),
        Provenance('assumed', 'courage of pocket_bible', '', Place(FILE_3, 59, 89)),
        Provenance('assumed', 'cost of rope_ladder', '', Place(FILE_3, 60, 48)),
        Provenance('assumed', 'cost of signal_lamp', '', Place(FILE_3, 61, 48)),
        Provenance('assumed', 'soldiers of signal_lamp', '', Place(FILE_3, 61, 70)),
        Provenance('assumed', 'cost of telemetry', '', Place(FILE_3, 62, 48)),
        Provenance('assumed', 'cost of tool_kit', '', Place(FILE_3, 63, 48)),
        Provenance('assumed', 'cost of top_secret_documents', '', Place(FILE_3, 64, 48)),
        Provenance('assumed', 'cost of wire_cutters', '', Place(FILE_3, 65, 48)),
        Provenance('assumed', 'cost of ambulance', '', Place(FILE_3, 66, 48)),
        Provenance('assumed', 'cost of bulldozer', '', Place(FILE_3, 67, 48)),
        Provenance('assumed', 'cost of jeep', '', Place(FILE_3, 68, 48)),
        Provenance('assumed', 'cost of scout_car', '', Place(FILE_3, 69, 48)),
        Provenance('assumed', 'cost of tank', '', Place(FILE_3, 70, 48)),
        Provenance('assumed', 'cards', 'The base game has twelve Decorations and the expansion four. Their names and effects here are ours.', Place(FILE_3, 73, 3)),
        Provenance('assumed', 'rule for beach_master', 'No source gives the effect.', Place(FILE_3, 100, 3)),
        Provenance('assumed', 'rule for chaplain', 'No source gives the effect.', Place(FILE_3, 105, 3)),
        Provenance('assumed', 'rule for corporal', 'Not confirmed.', Place(FILE_3, 110, 3)),
        Provenance('assumed', 'rule for executive_officer', 'No source gives the effect.', Place(FILE_3, 116, 3)),
        Provenance('assumed', 'rule for explorer', 'No source gives the effect.', Place(FILE_3, 121, 3)),
        Provenance('assumed', 'rule for hero', 'No source gives the effect.', Place(FILE_3, 126, 3)),
        Provenance('assumed', 'rule for medic', 'Not confirmed.', Place(FILE_3, 131, 3)),
        Provenance('assumed', 'rule for paratrooper', 'No source gives the effect.', Place(FILE_3, 140, 3)),
        Provenance('assumed', 'rule for platoon_leader', 'No source gives the effect.', Place(FILE_3, 145, 3)),
        Provenance('assumed', 'rule for scout, jeep', "Not confirmed for the Scout. No source gives the Jeep's effect.", Place(FILE_3, 150, 3)),
        Provenance('assumed', 'rule for sharpshooter', 'Not confirmed.', Place(FILE_3, 155, 3)),
        Provenance('assumed', 'rule for veteran', 'The number is not confirmed.', Place(FILE_3, 160, 3)),
        Provenance('assumed', 'rule for captain', 'Not confirmed.', Place(FILE_3, 165, 3)),
        Provenance('assumed', 'rule for combat_photographer', 'No source gives the effect.', Place(FILE_3, 173, 3)),
        Provenance('assumed', 'rule for engineer', 'The source says only that he acts on the Bunker.', Place(FILE_3, 178, 3)),
        Provenance('assumed', 'rule for grenadier', 'No source gives the effect.', Place(FILE_3, 186, 3)),
        Provenance('assumed', 'rule for lieutenant', 'One die a turn.', Place(FILE_3, 191, 3)),
        Provenance('assumed', 'rule for messenger', 'Not confirmed.', Place(FILE_3, 205, 3)),
        Provenance('assumed', 'rule for quartermaster', 'The amount is ours.', Place(FILE_3, 210, 3)),
        Provenance('assumed', 'rule for sniper', 'No source gives the effect.', Place(FILE_3, 215, 3)),
        Provenance('assumed', 'rule for war_correspondent', 'No source gives the effect.', Place(FILE_3, 220, 3)),
        Provenance('assumed', 'rule for flamethrower', 'Not confirmed.', Place(FILE_3, 255, 3)),
        Provenance('assumed', 'rule for grenade', 'Not confirmed.', Place(FILE_3, 261, 3)),
        Provenance('assumed', 'rule for mine_detector', 'Not confirmed.', Place(FILE_3, 267, 3)),
        Provenance('assumed', 'rule for whistle', 'Not confirmed.', Place(FILE_3, 272, 3)),
        Provenance('assumed', 'rule for amphetamines', 'No source gives the effect.', Place(FILE_3, 277, 3)),
        Provenance('assumed', 'rule for bazooka', 'The amount is ours.', Place(FILE_3, 282, 3)),
        Provenance('assumed', 'rule for gammon_grenade', 'The amount is ours.', Place(FILE_3, 301, 3)),
        Provenance('assumed', 'rule for grapnel', 'No source gives the effect.', Place(FILE_3, 309, 3)),
        Provenance('assumed', 'rule for leather_gloves', 'No source gives the effect.', Place(FILE_3, 315, 3)),
        Provenance('assumed', 'rule for lucky_charm', 'Not confirmed.', Place(FILE_3, 321, 3)),
        Provenance('assumed', 'rule for mortar', 'The source says only that it acts on an adjacent sector.', Place(FILE_3, 328, 3)),
        Provenance('assumed', 'rule for rope_ladder', 'No source gives the effect.', Place(FILE_3, 339, 3)),
        Provenance('assumed', 'rule for telemetry', 'No source gives the effect.', Place(FILE_3, 344, 3)),
        Provenance('assumed', 'rule for tool_kit', 'No source gives the effect.', Place(FILE_3, 349, 3)),
        Provenance('assumed', 'rule for top_secret_documents', 'No source gives the effect.', Place(FILE_3, 354, 3)),
        Provenance('assumed', 'rule for wire_cutters', 'Not confirmed.', Place(FILE_3, 359, 3)),
        Provenance('assumed', 'rule for ambulance', 'No source gives the effect.', Place(FILE_3, 368, 3)),
        Provenance('assumed', 'rule for bulldozer', 'No source gives the effect.', Place(FILE_3, 373, 3)),
        Provenance('assumed', 'rule for scout_car', 'The source says only that it affects all units.', Place(FILE_3, 378, 3)),
        Provenance('assumed', 'rule for tank', 'The amount is ours.', Place(FILE_3, 383, 3)),
        Provenance('assumed', 'parachute_drop', 'A unit that starts here with a printed force, not the usual 1 Soldier, does not roll.', Place(FILE_4, 58, 3)),
        Provenance('source', 'D-Day Dice', 'D-Day Dice (Valley Games, 2012) and D-Day Dice: Operation Neptune', Place(FILE_, 4, 1)),
        Provenance('source', 'Brecourt Manor', 'Operation Neptune, Battle Map N-14', Place(FILE_6, 3, 1)),
        Provenance('assumed', 'sectors: defense, guns, beside, ahead, courage, mines, start', 'The rulebook does not show the board.', Place(FILE_6, 9, 3)),
        Provenance('assumed', 'attributes of 4', '', Place(FILE_6, 15, 76)),
        Provenance('assumed', 'attributes of 7', '', Place(FILE_6, 18, 76)),
        Provenance('assumed', 'attributes of 9', '', Place(FILE_6, 20, 76)),
        Provenance('assumed', 'attributes of 10', '', Place(FILE_6, 21, 76)),
        Provenance('assumed', 'attributes of 11', '', Place(FILE_6, 22, 76)),
    ),
    tests=(
        Test('Few Good Men turns 7 Soldiers into 3', Place(FILE_6, 38, 1), test_few_good_men_turns_7_soldiers_into_3),
        Test('the game is won if each gun has been visited by some unit', Place(FILE_6, 43, 1), test_the_game_is_won_if_each_gun_has_been_visite, options=(('players', 2),)),
        Test('taking the Bunker with a gun missed is a defeat', Place(FILE_6, 52, 1), test_taking_the_bunker_with_a_gun_missed_is_a_de),
        Test('sectors 10 and 11 take from the Final Result, never from savings', Place(FILE_6, 60, 1), test_sectors_10_and_11_take_from_the_final_resul),
        Test('a 6 in sector 12 or 15 kills a Specialist as well, if there is one', Place(FILE_6, 70, 1), test_a_6_in_sector_12_or_15_kills_a_specialist_a),
        Test('only the first unit into sector 15 is decorated', Place(FILE_6, 80, 1), test_only_the_first_unit_into_sector_15_is_decor, options=(('players', 2),)),
        Test('sector 16 costs two Objects', Place(FILE_6, 88, 1), test_sector_16_costs_two_objects),
        Test('a War Cry enters sector 16 with no sacrifice', Place(FILE_6, 96, 1), test_a_war_cry_enters_sector_16_with_no_sacrific),
        Test("the Bunker's gun fires in spite of a Grenade, but a Bulletproof Vest stops the losses", Place(FILE_6, 105, 1), test_the_bunker_s_gun_fires_in_spite_of_a_grenad),
    ),
    files=(
        SourceFile('bundled:d_day_dice/d_day_dice_pieces.scn', 'bundled:d_day_dice/d_day_dice_pieces.scn', (), (
            'ruleset "D-Day Dice: the pieces"\n'
            '\n'
            'sides team\n'
            '\n'
            'option players: int in 1..4 = 1\n'
            '  "How many units there are, each with its own player."\n'
            '\n'
            'option few_good_men: bool = false\n'
            '  "The Soldiers of each Final Result are halved, rounded down, before the RWB bonuses are added."\n'
            '\n'
            'option leather_gloves_for_grapnel: bool = false\n'
            '  "The Leather Gloves take the Grapnel\'s place."\n'
            '\n'
            '# What a map fills in\n'
            '\n'
            'extend sector:\n'
            '  defense: int = 0  # Soldiers lost in each combat\n'
            '  guns: int = 0  # machine guns, each of which costs 1d6 more\n'
            '  beside: links  # sideways moves, which are free\n'
            '  ahead: one_way links  # forward moves\n'
            '  courage: int = 0  # the price of a forward move from here\n'
            '  mines: borders  # the neighbours that lie across a minefield\n'
            '  start: int?  # in a starting sector, the Soldiers that a unit starts with\n'
            '  private var garrison: int = 0, quiet\n'
            '  private var conquered: bool = false, quiet\n'
            '\n'
            'setting regular_specialists: set of card = {}\n'
            'setting unique_specialists: set of card = {}\n'
            'setting special_objects: set of card = {}\n'
            '\n'
            'value starting_sectors: set of sector = {s in sectors where s.start != none}\n'
            'value exits(s: sector): set of sector = s.beside + s.ahead\n'
            '\n'
            '# Dice\n'
            '\n'
            'die face: skull, star, soldier, two_soldiers, courage, tool\n'
            'die marker: one_chevron, two_chevrons, three_chevrons, one_arrow, two_arrows, shield\n'
            'enum colour: red, white, blue\n'
            '\n'
            'kind die (dice):\n'
            '  owner: unit\n'
            '  number: int\n'
            '  painted: colour\n'
            '  var colour: colour = it.painted, quiet, reset each turn\n'
            '  var face: face?, quiet, reset each turn  # none when it is not rolled, or is cancelled\n'
            '  var locked: bool = false, quiet, reset each turn\n'
            '\n'
            'dice:\n'
            '  | die             | owner   | number | painted |\n'
            '  |-----------------|---------|--------|---------|\n'
            '  | able_red_1      | able    | 1      | red     |\n'
            '  | able_red_2      | able    | 2      | red     |\n'
            '  | able_white_1    | able    | 3      | white   |\n'
            '  | able_white_2    | able    | 4      | white   |\n'
            '  | able_blue_1     | able    | 5      | blue    |\n'
            '  | able_blue_2     | able    | 6      | blue    |\n'
            '  | baker_red_1     | baker   | 1      | red     |\n'
            '  | baker_red_2     | baker   | 2      | red     |\n'
            '  | baker_white_1   | baker   | 3      | white   |\n'
            '  | baker_white_2   | baker   | 4      | white   |\n'
            '  | baker_blue_1    | baker   | 5      | blue    |\n'
            '  | baker_blue_2    | baker   | 6      | blue    |\n'
            '  | charlie_red_1   | charlie | 1      | red     |\n'
            '  | charlie_red_2   | charlie | 2      | red     |\n'
            '  | charlie_white_1 | charlie | 3      | white   |\n'
            '  | charlie_white_2 | charlie | 4      | white   |\n'
            '  | charlie_blue_1  | charlie | 5      | blue    |\n'
            '  | charlie_blue_2  | charlie | 6      | blue    |\n'
            '  | dog_red_1       | dog     | 1      | red     |\n'
            '  | dog_red_2       | dog     | 2      | red     |\n'
            '  | dog_white_1     | dog     | 3      | white   |\n'
            '  | dog_white_2     | dog     | 4      | white   |\n'
            '  | dog_blue_1      | dog     | 5      | blue    |\n'
            '  | dog_blue_2      | dog     | 6      | blue    |\n'
            '\n'
            'private value dice_of(u: unit): set of die = {d in dice where d.owner == u}\n'
            '\n'
            '# Cards\n'
            '\n'
            'enum card_type: specialist, object, vehicle, decoration\n'
            'enum timing: always, on_roll, on_result, on_trade, on_move, in_combat, after_upkeep\n'
            '\n'
            'kind card (cards):\n'
            '  type: card_type\n'
            '  regular: bool = false  # each unit has its own copy of such a Specialist, and every map has such an Object\n'
            '  cost: int = 0  # Stars for a Specialist, and Object Points for an Object or a vehicle\n'
            '  timing: timing = always  # when it can be used\n'
            '  soldiers: int = 0  # what using it brings\n'
            '  stars: int = 0\n'
            '  courage: int = 0\n'
            '  points: int = 0\n'
            '  var parked: sector?\n'
            '\n'
            'private var claimed: set of card = {}, quiet  # shared cards that have left the reserve\n'
            '\n'
            '# Units\n'
            '\n'
            'kind unit (units):\n'
            '  number: int\n'
            '  var at: sector?\n'
            '  var soldiers: int = 0\n'
            '  var stars: int = 0\n'
            '  var courage: int = 0\n'
            '  var points: int = 0\n'
            '  var cards: set of card = {}\n'
            '  var marker: marker = one_chevron\n'
            '  var home: sector?, quiet\n'
            '  var visited: set of sector = {}, quiet\n'
            '  private var enlisted: set of card = {}, quiet  # every Specialist that it has ever had\n'
            '  var used: set of card = {}, quiet, reset each turn\n'
            '  var combats: int = 0, quiet  # in this sector\n'
            '  var war_cry: bool = false, quiet, reset each turn\n'
            '  private var wiped_out: bool = false, quiet\n'
            '  private var trapped: bool = false, quiet\n'
            '  var through: bool = false, quiet  # it has taken a Bunker and left play\n'
            '\n'
            'units:\n'
            '  | unit    | number |\n'
            '  |---------|--------|\n'
            '  | able    | 1      |\n'
            '  | baker   | 2      |\n'
            '  | charlie | 3      |\n'
            '  | dog     | 4      |\n'
            '\n'
            'seats u in units where u.number <= players for team\n'
            '\n'
            'value player: unit = the active_seat\n'
            'value in_action: set of unit = {u in units where u.number <= players and not u.through}\n'
            'value place(u: unit): sector = the u.at\n'
            'value occupants(s: sector): set of unit = {u in in_action where u.at == s}\n'
            'private value was_visited(s: sector): bool = any(u in units where s in u.visited)\n'
            'value held(u: unit, type: card_type): set of card = {c in u.cards where c.type == type}\n'
            'value in_play(c: card): bool = any(u in in_action where c in u.cards)\n'
            'value men(u: unit): int = u.soldiers + count(held(u, specialist))\n'
            '\n'
            'procedure take(u: unit, c: card):\n'
            '  u.cards += c\n'
            '  if c.type == specialist: u.enlisted += c\n'
            '  if c.type != specialist or not c.regular: claimed += c\n'
            '\n'
            'procedure decorate(u: unit):\n'
            '  draw c in cards where c.type == decoration and c not in claimed: take(u, c)\n'
            '  else: say "No Decoration is left."\n'
            '\n'
            'procedure lose_cards(u: unit, n: int, type: card_type):\n'
            '  "The player picks which. A unit with too few loses what it has."\n'
            '  if count(held(u, type)) <= n: u.cards -= held(u, type)\n'
            '  else:\n'
            '    choose n of c in held(u, type) as given_up by u "Which card is lost?"\n'
            '    u.cards -= given_up\n'
            '\n'
            'procedure lose_soldiers(u: unit, n: int):\n'
            '  "Each Specialist counts as a Soldier. A unit with nobody left is wiped out."\n'
            '  assumed "Not confirmed. Specialists fall only when no Soldier is left."\n'
            '  let unmet = n - u.soldiers\n'
            '  u.soldiers = max(0, u.soldiers - n)\n'
            '  if unmet > 0: lose_cards(u, unmet, specialist)\n'
            '  if n > 0 and men(u) == 0: u.wiped_out = true\n'
            '\n'
            'private var pips: int = 0, quiet\n'
            'private event die_cast(u: unit)\n'
            '\n'
            'private procedure as_it_stands(u: unit, rolled: int): int\n'
            '  "The roll of a machine gun or a random sector, once cards have had the chance to change it."\n'
            '  pips = rolled\n'
            '  emit die_cast(u)\n'
            '  return pips\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_roll.scn', 'bundled:d_day_dice/d_day_dice_roll.scn', (('d_day_dice_pieces', 'bundled:d_day_dice/d_day_dice_pieces.scn'),), (
            'ruleset "D-Day Dice: the dice"\n'
            'use d_day_dice_pieces\n'
            '\n'
            '# The numbers that only an owner of the game can confirm\n'
            '\n'
            'private table object_points(tools: int): int\n'
            '  assumed "The reference sheet says only that the points depend on the number of Tools."\n'
            '  | tools | points |\n'
            '  |-------|--------|\n'
            '  | 0     | 0      |\n'
            '  | 1     | 1      |\n'
            '  | 2     | 3      |\n'
            '  | 3     | 6      |\n'
            '  | 4     | 12     |\n'
            '  | 5     | 24     |\n'
            '  | 6+    | 48     |\n'
            '\n'
            'private table bonus_size(f: face): int\n'
            '  "What each RWB brings: Object Points for Skulls, Courage for Stars, and otherwise Soldiers."\n'
            '  assumed "Only the sizes of Replacement Troops and War Cry are confirmed."\n'
            '  | f            | size |\n'
            '  |--------------|------|\n'
            '  | skull        | ~20  |\n'
            '  | star         | ~2   |\n'
            '  | soldier      | ~4   |\n'
            '  | two_soldiers | 6    |\n'
            '  | courage      | 3    |\n'
            '  | tool         | ~2   |\n'
            '\n'
            '# Phase 1: roll\n'
            '\n'
            'private extend unit:\n'
            '  var rolls: int = 0, quiet, reset each turn\n'
            '  var tallied: bool = false, quiet, reset each turn\n'
            '\n'
            'private var added[unit, face, colour]: int = 0, quiet, reset each turn  # results that have a colour but no die\n'
            'private var granted[unit, face]: int = 0, quiet, reset each turn  # RWB bonuses that come from cards\n'
            '\n'
            'value dice_to_roll(u: unit, s: sector): int = 6\n'
            'value dice_to_lock(u: unit, s: sector): int = 2\n'
            'value rerolls(u: unit): int = 2\n'
            'private value thrown(u: unit): set of die = {d in dice_of(u) where d.face != none}\n'
            'value rerollable(u: unit, s: sector): set of die = thrown(u)\n'
            'private value loose(u: unit): set of die = {d in rerollable(u, place(u)) where not d.locked}\n'
            '\n'
            'private procedure throw(u: unit, handful: set of die):\n'
            '  for d in handful: d.face = roll face\n'
            '  say "Red: {faces(u, red)}. White: {faces(u, white)}. Blue: {faces(u, blue)}."\n'
            '\n'
            'private value faces(u: unit, c: colour): text = listed("{d.face}" for d in thrown(u) where d.colour == c)\n'
            '\n'
            'action roll_dice in rolling:\n'
            '  "Roll the six dice, and lock two of them for the turn."\n'
            '  require player.rolls == 0: "The dice have been rolled."\n'
            '  let u = player\n'
            '  var handful: set of die = dice_of(u)\n'
            '  let missing = 6 - max(0, dice_to_roll(u, place(u)))\n'
            '  if missing > 0:\n'
            '    choose missing of d in handful as left_out by u "Which die is left out?"\n'
            '    handful -= left_out\n'
            '  u.rolls = 1\n'
            '  throw(u, handful)\n'
            '  let locks = min(dice_to_lock(u, place(u)), count(handful))\n'
            '  if locks > 0:\n'
            '    choose locks of d in handful as kept by u "Which dice do you lock?"\n'
            '    for d in kept: d.locked = true\n'
            '\n'
            'action reroll in rolling:\n'
            '  "Roll any of the unlocked dice again, up to twice."\n'
            '  require player.rolls <= rerolls(player): "No reroll is left."\n'
            '  require any(loose(player)): "No unlocked die is on the table."\n'
            '  choose 1..6 of d in loose(player) as again by player "Which dice do you roll again?"\n'
            '  player.rolls += 1\n'
            '  throw(player, again)\n'
            '\n'
            'action done in rolling, final_result, trading, supply:\n'
            '  "Go on to the next phase."\n'
            '  require current_phase != rolling or player.rolls > 0: "Roll the dice first."\n'
            '  end phase\n'
            '\n'
            '# The Final Result\n'
            '\n'
            'private value showing(u: unit, f: face): int =\n'
            '  count(d in dice_of(u) where d.face == f) + added[u, f, red] + added[u, f, white] + added[u, f, blue]\n'
            '\n'
            'value results(u: unit, s: sector, f: face): int = showing(u, f)\n'
            '\n'
            'value tally(u: unit, f: face): int:\n'
            '  "A penalty comes off the Final Result, and never off what the unit has saved."\n'
            '  return max(0, results(u, place(u), f))\n'
            '\n'
            'private value rwbs(u: unit, f: face): int:\n'
            '  "An RWB is one face in red, white and blue."\n'
            '  return min(count(d in dice_of(u) where d.face == f and d.colour == c) + added[u, f, c] for c in colour)\n'
            '\n'
            'value bonuses(u: unit, s: sector, f: face): int = rwbs(u, f) + granted[u, f]\n'
            'value bonus(u: unit, s: sector, f: face): int = bonus_size(f)\n'
            'private value has_straight(u: unit): bool = all(showing(u, f) > 0 for f in face)\n'
            '\n'
            'private value deadly_skulls(u: unit): int:\n'
            '  "Each Skull cancels another die."\n'
            '  assumed "The Skulls of a Dead Man\'s Gift cancel nothing, nor does the Skull of a straight."\n'
            '  let gifts = min(rwbs(u, skull), bonuses(u, place(u), skull))\n'
            '  return showing(u, skull) - 3 * gifts - (if has_straight(u) then 1 else 0)\n'
            '\n'
            'value recruits(u: unit): int = tally(u, soldier) + 2 * tally(u, two_soldiers) + sum(c.soldiers for c in u.used)\n'
            '\n'
            'modify recruits(_) if few_good_men as halving = it / 2 rounded down: "Few Good Men"\n'
            '\n'
            '# Phase 2: upkeep\n'
            '\n'
            'event result_set(u: unit, s: sector)  # before Skulls cancel\n'
            'event earned(u: unit, s: sector, f: face)  # each RWB bonus\n'
            'event tallied(u: unit, s: sector)  # after the gains, and before the marker turns\n'
            '\n'
            'value next_marker(u: unit, s: sector): marker:\n'
            '  "A unit has three turns in a sector. On the arrow it must move."\n'
            '  assumed "The order of the marker\'s faces is not confirmed."\n'
            '  match u.marker:\n'
            '    one_chevron: return two_chevrons\n'
            '    two_chevrons: return three_chevrons\n'
            '    else: return one_arrow\n'
            '\n'
            'on start of upkeep:\n'
            '  for u in in_action:\n'
            '    let s = place(u)\n'
            '    emit result_set(u, s)\n'
            '    if has_straight(u):\n'
            '      assumed "A straight, one of each face, earns a Decoration."\n'
            '      say "{u} has a straight."\n'
            '      decorate(u)\n'
            '    cancel_dice(u)\n'
            '    collect_bonuses(u, s)\n'
            '    u.soldiers += recruits(u)\n'
            '    u.stars += tally(u, star)\n'
            '    u.courage += tally(u, courage)\n'
            '    u.points += object_points(tally(u, tool))\n'
            '    u.tallied = true\n'
            '    emit tallied(u, s)\n'
            '    u.marker = next_marker(u, s)\n'
            '\n'
            'private procedure cancel_dice(u: unit):\n'
            '  assumed "The player picks the dice, which must not be Skulls. They bring nothing, and complete no RWB."\n'
            '  let skulls = deadly_skulls(u)\n'
            '  var victims: set of die = {d in thrown(u) where d.face != skull}\n'
            '  if skulls <= 0 or not any(victims): return\n'
            '  if skulls < count(victims):\n'
            '    choose skulls of d in victims as picked by u "Which dice do the Skulls cancel?"\n'
            '    victims = picked\n'
            '  else: say "The Skulls cancel every other die."\n'
            '  for d in victims: d.face = none\n'
            '\n'
            'private procedure collect_bonuses(u: unit, s: sector):\n'
            '  "Leadership comes first, as the result that it adds can complete another RWB."\n'
            '  var led: int = 0\n'
            '  while led < bonuses(u, s, star):\n'
            '    led += 1\n'
            '    emit earned(u, s, star)\n'
            '  for f in face where f != star:\n'
            '    repeat bonuses(u, s, f) times: emit earned(u, s, f)\n'
            '\n'
            'on earned(u, s, f):\n'
            '  assumed "Only Replacement Troops and War Cry are confirmed."\n'
            '  let size = bonus(u, s, f)\n'
            '  match f:\n'
            '    skull:\n'
            '      say "{u} earns Dead Man\'s Gift."\n'
            '      u.points += size\n'
            '    star:\n'
            '      say "{u} earns Leadership."\n'
            '      may choose wanted in face by u "Add which result? With none, gain {size} Courage.":\n'
            '        choose c in colour by u "In which colour?"\n'
            '        added[u, wanted, c] += 1\n'
            '      else: u.courage += size\n'
            '    soldier:\n'
            '      say "{u} earns Reinforcements."\n'
            '      u.soldiers += size\n'
            '      choose friend in in_action - u by u "Who else gains {size} Soldiers?": friend.soldiers += size\n'
            '    two_soldiers:\n'
            '      say "{u} earns Replacement Troops."\n'
            '      u.soldiers += size\n'
            '    courage:\n'
            '      say "{u} earns War Cry."\n'
            '      offer "Move free of Courage, mines and sacrifices this turn? If not, gain {size} Soldiers." to u:\n'
            '        u.war_cry = true\n'
            '      else: u.soldiers += size\n'
            '    tool:\n'
            '      say "{u} earns Special Find."\n'
            '      offer "Gain {size} Stars? If not, gain {size} Soldiers." to u: u.stars += size\n'
            '      else: u.soldiers += size\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_advance.scn', 'bundled:d_day_dice/d_day_dice_advance.scn', (('d_day_dice_roll', 'bundled:d_day_dice/d_day_dice_roll.scn'),), (
            'ruleset "D-Day Dice: supplies, movement and combat"\n'
            'use d_day_dice_roll\n'
            '\n'
            'private extend unit:\n'
            '  var has_recruited: bool = false, quiet, reset each turn\n'
            '  var has_found: bool = false, quiet, reset each turn\n'
            '  var has_swapped: bool = false, quiet, reset each turn\n'
            '  var has_moved: bool = false, quiet, reset each turn\n'
            '  var has_fought: bool = false, quiet, reset each turn\n'
            '\n'
            '# Landing\n'
            '\n'
            'event landed(u: unit, s: sector)\n'
            'event entered(u: unit, s: sector)\n'
            '  stages discovery, effects default\n'
            '\n'
            'action land(s in starting_sectors) in landing:\n'
            '  "Start the game in this sector."\n'
            '  come_ashore(player, s)\n'
            '  end phase\n'
            '\n'
            'private procedure come_ashore(u: unit, s: sector):\n'
            '  u.home = s\n'
            '  u.soldiers = the s.start\n'
            '  emit landed(u, s)\n'
            '  enter(u, s)\n'
            '\n'
            'procedure enter(u: unit, s: sector):\n'
            '  u.at = s\n'
            '  u.visited += s\n'
            '  u.marker = one_chevron\n'
            '  u.combats = 0\n'
            '  emit entered(u, s)\n'
            '\n'
            '# Phase 3: recruit, find and trade\n'
            '\n'
            'private value regular_objects: set of card = {c in cards where c.type == object and c.regular}\n'
            '\n'
            'value reserve(u: unit): set of card = regular_specialists + unique_specialists + regular_objects + special_objects\n'
            '  stages map_lists, options\n'
            '\n'
            'value on_offer(u: unit, s: sector): set of card = reserve(u)\n'
            '\n'
            'value available(u: unit, s: sector): set of card:\n'
            '  assumed "A card that has been lost or used does not come back."\n'
            '  return on_offer(u, s) - claimed - u.enlisted\n'
            '\n'
            'value price(u: unit, s: sector, c: card): int = c.cost\n'
            '  stages ground, cards\n'
            '\n'
            'private value decoration_price(u: unit): int:\n'
            '  assumed "No source confirms that a Decoration can be bought, or its price."\n'
            '  return 6\n'
            '\n'
            'action recruit(c in available(player, place(player)) where c.type == specialist) in supply:\n'
            '  "Pay Stars for a Specialist."\n'
            '  require not player.has_recruited: "A unit recruits one Specialist a turn."\n'
            '  require player.stars >= price(player, place(player), c): "It has too few Stars."\n'
            '  player.stars -= price(player, place(player), c)\n'
            '  player.has_recruited = true\n'
            '  take(player, c)\n'
            '\n'
            'action find(c in available(player, place(player)) where c.type != specialist) in supply:\n'
            '  "Pay Object Points for an Object or a vehicle."\n'
            '  require not player.has_found: "A unit finds one Object or vehicle a turn."\n'
            '  require player.points >= price(player, place(player), c): "It has too few Object Points."\n'
            '  require c.type != vehicle or not drives(player): "A unit has one vehicle at most."\n'
            '  player.points -= price(player, place(player), c)\n'
            '  player.has_found = true\n'
            '  take(player, c)\n'
            '\n'
            'action buy_decoration in supply:\n'
            '  "Pay Courage for a Decoration, drawn at random."\n'
            '  require player.courage >= decoration_price(player): "It has too little Courage."\n'
            '  require any(c in cards where c.type == decoration and c not in claimed): "No Decoration is left."\n'
            '  player.courage -= decoration_price(player)\n'
            '  decorate(player)\n'
            '\n'
            'private value partners(u: unit): set of unit:\n'
            '  assumed "Units in one sector may trade everything but Specialists and Decorations."\n'
            '  return occupants(place(u)) - u\n'
            '\n'
            'private value might_trade(u: unit): bool =\n'
            '  players > 1 and (any(partners(u)) or any(c in u.cards where c.timing == on_trade))\n'
            '\n'
            'action give_soldiers(other in partners(player), n in 1..player.soldiers) in trading, supply:\n'
            '  "Give Soldiers to another unit."\n'
            '  player.soldiers -= n\n'
            '  other.soldiers += n\n'
            '\n'
            'action give_stars(other in partners(player), n in 1..player.stars) in trading, supply:\n'
            '  "Give Stars to another unit."\n'
            '  player.stars -= n\n'
            '  other.stars += n\n'
            '\n'
            'action give_courage(other in partners(player), n in 1..player.courage) in trading, supply:\n'
            '  "Give Courage to another unit."\n'
            '  player.courage -= n\n'
            '  other.courage += n\n'
            '\n'
            'action give_points(other in partners(player), n in 1..player.points) in trading, supply:\n'
            '  "Give Object Points to another unit."\n'
            '  player.points -= n\n'
            '  other.points += n\n'
            '\n'
            'action give_object(other in partners(player), c in held(player, object)) in trading, supply:\n'
            '  "Give an Object to another unit."\n'
            '  player.cards -= c\n'
            '  other.cards += c\n'
            '\n'
            '# Vehicles\n'
            '\n'
            'value drives(u: unit): bool = any(c in u.cards where c.type == vehicle)\n'
            '\n'
            'action exchange_vehicles(other in occupants(place(player)) - player) in trading, supply:\n'
            '  "Exchange vehicles with another unit in the sector."\n'
            '  require not player.has_swapped: "It has exchanged vehicles this turn."\n'
            '  require drives(player) or drives(other): "Neither has a vehicle."\n'
            '  let mine = held(player, vehicle)\n'
            '  let theirs = held(other, vehicle)\n'
            '  player.cards = player.cards - mine + theirs\n'
            '  other.cards = other.cards - theirs + mine\n'
            '  player.has_swapped = true\n'
            '\n'
            'action leave_vehicle(c in held(player, vehicle)) in movement:\n'
            '  "Leave the vehicle in this sector, for any unit to take over."\n'
            '  assumed "No source says what becomes of a vehicle that cannot follow."\n'
            '  player.cards -= c\n'
            '  c.parked = player.at\n'
            '\n'
            'action board(c in cards where c.parked == place(player)) in supply:\n'
            '  "Take over a vehicle that was left here."\n'
            '  require not drives(player): "A unit has one vehicle at most."\n'
            '  c.parked = none\n'
            '  player.cards += c\n'
            '\n'
            '# Using cards\n'
            '\n'
            'event used(u: unit, c: card)\n'
            '\n'
            'private value is_time_for(c: card): bool:\n'
            '  match c.timing:\n'
            '    always: return false\n'
            '    on_roll: return current_phase == rolling\n'
            '    on_result: return current_phase == final_result\n'
            '    on_trade: return current_phase == trading or current_phase == supply\n'
            '    on_move: return current_phase == movement\n'
            '    in_combat: return current_phase == combat\n'
            '    after_upkeep: return current_phase != rolling and current_phase != final_result\n'
            '\n'
            'action use(c in player.cards) in rolling, final_result, trading, supply, movement, combat:\n'
            '  "A Specialist can be used once a turn. An Object or a Decoration is used up."\n'
            '  assumed "Not confirmed."\n'
            '  require is_time_for(c): "It cannot be used now."\n'
            '  require c not in player.used: "It has been used this turn."\n'
            '  let u = player\n'
            '  u.used += c\n'
            '  if c.type != specialist: u.cards -= c\n'
            '  if u.tallied: u.soldiers += c.soldiers  # before that, they come with the Final Result\n'
            '  u.stars += c.stars\n'
            '  u.courage += c.courage\n'
            '  u.points += c.points\n'
            '  emit used(u, c)\n'
            '\n'
            '# Phase 4: move\n'
            '\n'
            'event leaving(u: unit, s: sector)\n'
            'private event moves_made\n'
            '\n'
            'private value move_order(s: sector): int = 1\n'
            'private value must_move(u: unit): bool = u.marker == one_arrow and turns_to_take(place(u)) == 0\n'
            'value fears_mines(u: unit): bool = not u.war_cry\n'
            'value courage_cost(u: unit, a: sector, b: sector): int = if b in a.ahead then a.courage else 0\n'
            '\n'
            'modify courage_cost(u, _, _) if u.war_cry = 0: "War Cry"\n'
            '\n'
            'private value shortfall(u: unit, s: sector): int:\n'
            '  "For bots: how many cards the unit lacks to enter the sector."\n'
            '  return 0\n'
            '\n'
            'action move(to in exits(place(player))) in movement:\n'
            '  "Move sideways for nothing, or forward for Courage."\n'
            '  require turns_to_take(place(player)) == 0: "There is no leaving a Bunker."\n'
            '  require to not in player.visited: "A unit never goes back."\n'
            '  require player.courage >= courage_cost(player, place(player), to): "It has too little Courage."\n'
            '  require not (drives(player) and to in place(player).mines): "Vehicles cannot cross minefields."\n'
            '  let u = player\n'
            '  let origin = place(u)\n'
            '  u.courage -= courage_cost(u, origin, to)\n'
            '  u.has_moved = true\n'
            '  emit leaving(u, origin)\n'
            '  if to in origin.mines and fears_mines(u):\n'
            '    assumed "A minefield costs 1d6 Soldiers."\n'
            '    let mines = roll 1d6\n'
            '    lose_soldiers(u, mines)\n'
            '  if not u.wiped_out: enter(u, to)\n'
            '  end phase\n'
            '\n'
            'action stay in movement:\n'
            '  "Stay in this sector for the combat."\n'
            '  require not must_move(player): "Its time here is up."\n'
            '  end phase\n'
            '\n'
            'on start of movement if must_move(player): say "{player} must leave sector {player.at}."\n'
            'on end of movement if must_move(player) and not player.has_moved: player.trapped = true\n'
            '\n'
            '# Phase 5: combat\n'
            '\n'
            'event special_damage(u: unit, s: sector)  # a machine gun has rolled a 6\n'
            'event fought(u: unit, s: sector)\n'
            '  stages losses, outcome\n'
            '\n'
            'value defense(u: unit, s: sector): int = s.defense\n'
            '  stages ground, cards\n'
            '\n'
            'value guns(u: unit, s: sector): int = s.guns\n'
            '  stages ground, cards\n'
            '\n'
            'value gun_losses(u: unit, rolled: int): int = rolled\n'
            'value casualties(u: unit, losses: int): int = losses\n'
            'private value feels_special_damage(u: unit): bool = true\n'
            '\n'
            'action fight in combat:\n'
            '  "Lose Soldiers equal to the sector\'s DEF, and 1d6 more for each machine gun."\n'
            '  assumed "The die of a machine gun is not confirmed."\n'
            '  let u = player\n'
            '  let s = place(u)\n'
            '  var losses: int = max(0, defense(u, s))\n'
            '  say "{u} meets DEF {losses}."\n'
            '  var sixes: int = 0\n'
            '  repeat max(0, guns(u, s)) times:\n'
            '    let machine_gun = roll 1d6\n'
            '    let rolled = as_it_stands(u, machine_gun)\n'
            '    losses += max(0, gun_losses(u, rolled))\n'
            '    if rolled == 6: sixes += 1\n'
            '  lose_soldiers(u, max(0, casualties(u, losses)))\n'
            '  if sixes > 0 and feels_special_damage(u):\n'
            '    repeat sixes times: emit special_damage(u, s)\n'
            '  u.combats += 1\n'
            '  u.has_fought = true\n'
            '  emit fought(u, s)\n'
            '  end phase\n'
            '\n'
            'on fought(u, _) in outcome if men(u) == 0: u.wiped_out = true\n'
            '\n'
            '# Bunkers\n'
            '\n'
            'value turns_to_take(s: sector): int = 0\n'
            'value is_bunker(s: sector): bool = turns_to_take(s) > 0\n'
            'value bunkers: set of sector = {s in sectors where s has objective}\n'
            'value bunkers_to_take: int = count(bunkers)\n'
            'private value bunkers_left: int = bunkers_to_take - count(s in bunkers where s.conquered)\n'
            '\n'
            'attribute objective(combats: int):\n'
            '  "A unit that survives {combats} combat(s) here has taken the Bunker and leaves play. Its Specialists stay."\n'
            '  assumed "Each Specialist left behind lowers the DEF by 1."\n'
            '  modify turns_to_take(here) = combats\n'
            '  modify defense(_, here) in cards if here.garrison > 0 = it - here.garrison: "Specialists left behind"\n'
            '\n'
            'on fought(u, s) in outcome if u.combats == turns_to_take(s) and not u.wiped_out:\n'
            '  say "{u} has taken the Bunker."\n'
            '  s.conquered = true\n'
            '  s.garrison += count(held(u, specialist))\n'
            '  u.through = true\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_cards.scn', 'bundled:d_day_dice/d_day_dice_cards.scn', (('d_day_dice_advance', 'bundled:d_day_dice/d_day_dice_advance.scn'),), (
            '# Every card of the base game and of Operation Neptune that a map can offer.\n'
            '# `~` and `assumed` mark what no source gives. If you own the game, correct it here.\n'
            'ruleset "D-Day Dice: the cards"\n'
            'use d_day_dice_advance\n'
            '\n'
            'cards:\n'
            '  assumed cost: "No source gives a Specialist\'s cost."\n'
            '  | card                | type       | regular | cost | timing    |\n'
            '  |---------------------|------------|---------|------|-----------|\n'
            '  | beach_master        | specialist | yes     | 3    |           |\n'
            '  | chaplain            | specialist | yes     | 2    |           |\n'
            '  | corporal            | specialist | yes     | 2    | on_result |\n'
            '  | executive_officer   | specialist | yes     | 3    |           |\n'
            '  | explorer            | specialist | yes     | 2    |           |\n'
            '  | hero                | specialist | yes     | 4    |           |\n'
            '  | medic               | specialist | yes     | 2    |           |\n'
            '  | minesweeper         | specialist | yes     | 4    |           |\n'
            '  | paratrooper         | specialist | yes     | 2    |           |\n'
            '  | platoon_leader      | specialist | yes     | 3    |           |\n'
            '  | scout               | specialist | yes     | 2    |           |\n'
            '  | sharpshooter        | specialist | yes     | 2    |           |\n'
            '  | veteran             | specialist | yes     | 3    |           |\n'
            '  | captain             | specialist |         | 3    | on_result |\n'
            '  | combat_photographer | specialist |         | 2    |           |\n'
            '  | engineer            | specialist |         | 4    |           |\n'
            '  | general             | specialist |         | 6    |           |\n'
            '  | grenadier           | specialist |         | 4    |           |\n'
            '  | lieutenant          | specialist |         | 4    | on_result |\n'
            '  | messenger           | specialist |         | 1    |           |\n'
            '  | quartermaster       | specialist |         | 3    |           |\n'
            '  | sniper              | specialist |         | 3    |           |\n'
            '  | war_correspondent   | specialist |         | 2    |           |\n'
            '\n'
            'cards:\n'
            '  assumed regular, timing: "An Object that no map lists is taken to be a regular one, and is used when it has effect."\n'
            '  | card                 | type    | regular | cost | timing       | soldiers | stars | courage |\n'
            '  |----------------------|---------|---------|------|--------------|----------|-------|---------|\n'
            '  | bangalore_torpedo    | object  | yes     | 20   | in_combat    |          |       |         |\n'
            '  | binoculars           | object  | yes     | 10   | on_result    |          |       |         |\n'
            '  | carrier_pigeon       | object  | yes     | 3    | on_trade     |          |       |         |\n'
            '  | command_jacket       | object  | yes     | 10   | on_result    |          |       |         |\n'
            '  | field_radio          | object  | yes     | 12   | after_upkeep | 5        |       |         |\n'
            '  | flamethrower         | object  | yes     | ~20  | in_combat    |          |       |         |\n'
            '  | grenade              | object  | yes     | ~15  | in_combat    |          |       |         |\n'
            '  | message_book         | object  | yes     | ~6   | after_upkeep |          | ~2    |         |\n'
            '  | mine_detector        | object  | yes     | ~7   | on_move      |          |       |         |\n'
            '  | walkie_talkie        | object  | yes     | ~5   | after_upkeep | ~2       |       |         |\n'
            '  | whistle              | object  | yes     | ~8   | on_move      |          |       |         |\n'
            '  | ammunition_crate     | object  |         | ~9   | after_upkeep | ~2       |       | ~1      |\n'
            '  | amphetamines         | object  |         | ~5   | on_roll      |          |       |         |\n'
            '  | bazooka              | object  |         | ~15  | in_combat    |          |       |         |\n'
            '  | briefcase            | object  |         | 12   | on_result    |          |       |         |\n'
            '  | bulletproof_vest     | object  |         | 7    | in_combat    |          |       |         |\n'
            '  | gammon_grenade       | object  |         | ~10  | in_combat    |          |       |         |\n'
            '  | grapnel              | object  |         | ~8   | on_result    |          |       |         |\n'
            '  | leather_gloves       | object  |         | ~8   | on_result    |          |       |         |\n'
            '  | lucky_charm          | object  |         | ~15  | on_result    |          |       |         |\n'
            '  | mortar               | object  |         | ~8   | on_move      |          |       |         |\n'
            '  | pocket_bible         | object  |         | ~10  | after_upkeep |          |       | ~2      |\n'
            '  | rope_ladder          | object  |         | ~8   | on_result    |          |       |         |\n'
            '  | signal_lamp          | object  |         | ~8   | after_upkeep | ~3       |       |         |\n'
            '  | telemetry            | object  |         | ~7   | in_combat    |          |       |         |\n'
            '  | tool_kit             | object  |         | ~4   | on_result    |          |       |         |\n'
            '  | top_secret_documents | object  |         | ~12  | after_upkeep |          |       |         |\n'
            '  | wire_cutters         | object  |         | ~5   | on_roll      |          |       |         |\n'
            '  | ambulance            | vehicle |         | ~12  |              |          |       |         |\n'
            '  | bulldozer            | vehicle |         | ~15  |              |          |       |         |\n'
            '  | jeep                 | vehicle |         | ~10  |              |          |       |         |\n'
            '  | scout_car            | vehicle |         | ~10  |              |          |       |         |\n'
            '  | tank                 | vehicle |         | ~25  |              |          |       |         |\n'
            '\n'
            'cards:\n'
            '  assumed "The base game has twelve Decorations and the expansion four. Their names and effects here are ours."\n'
            '  | card                  | type       | timing       | soldiers | stars | courage | points |\n'
            '  |-----------------------|------------|--------------|----------|-------|---------|--------|\n'
            '  | bronze_star           | decoration | after_upkeep |          | 3     |         |        |\n'
            '  | campaign_medal        | decoration | after_upkeep |          |       |         | 12     |\n'
            '  | croix_de_guerre       | decoration | after_upkeep |          | 2     | 2       |        |\n'
            '  | good_conduct_medal    | decoration | after_upkeep |          | 2     |         | 8      |\n'
            '  | legion_of_merit       | decoration | after_upkeep |          |       |         | 20     |\n'
            '  | medal_of_honor        | decoration | on_result    | 10       |       |         |        |\n'
            '  | military_cross        | decoration | after_upkeep |          |       | 4       |        |\n'
            '  | military_medal        | decoration | on_result    | 4        |       | 1       |        |\n'
            '  | purple_heart          | decoration | on_result    | 5        |       |         |        |\n'
            '  | service_cross         | decoration | on_result    | 7        |       |         |        |\n'
            '  | silver_star           | decoration | after_upkeep |          | 5     |         |        |\n'
            '  | victoria_cross        | decoration | after_upkeep |          |       | 6       |        |\n'
            '  | george_medal          | decoration | after_upkeep |          |       | 2       | 8      |\n'
            '  | legion_of_honour      | decoration | on_result    | 4        | 2     |         |        |\n'
            '  | mention_in_dispatches | decoration | after_upkeep |          | 1     | 1       | 5      |\n'
            '  | unit_citation         | decoration | on_result    | 3        |       |         | 8      |\n'
            '\n'
            'modify reserve(_) in options if leather_gloves_for_grapnel and grapnel in it and leather_gloves not in it =\n'
            '  it - grapnel + leather_gloves\n'
            '\n'
            '# Specialists\n'
            '\n'
            'rule for beach_master:\n'
            '  "Adds a Tool to each Final Result."\n'
            '  assumed "No source gives the effect."\n'
            '  modify results(u, _, f) if f == tool and this in u.cards = it + 1\n'
            '\n'
            'rule for chaplain:\n'
            '  "The unit ignores the special damage of machine guns."\n'
            '  assumed "No source gives the effect."\n'
            '  modify feels_special_damage(u) if this in u.cards = false\n'
            '\n'
            'rule for corporal:\n'
            '  "Roll one die of the Final Result again."\n'
            '  assumed "Not confirmed."\n'
            '  on used(u, this):\n'
            '    choose d in rerollable(u, place(u)) by u "Which die do you roll again?": throw(u, {d})\n'
            '\n'
            'rule for executive_officer:\n'
            '  "The unit locks one die fewer."\n'
            '  assumed "No source gives the effect."\n'
            '  modify dice_to_lock(u, _) if this in u.cards = it - 1\n'
            '\n'
            'rule for explorer:\n'
            '  "The unit has one more reroll."\n'
            '  assumed "No source gives the effect."\n'
            '  modify rerolls(u) if this in u.cards = it + 1\n'
            '\n'
            'rule for hero:\n'
            '  "Adds a Courage to each Final Result."\n'
            '  assumed "No source gives the effect."\n'
            '  modify results(u, _, f) if f == courage and this in u.cards = it + 1\n'
            '\n'
            'rule for medic:\n'
            '  "The unit loses one Soldier fewer in each combat."\n'
            '  assumed "Not confirmed."\n'
            '  modify casualties(u, _) if this in u.cards = max(0, it - 1)\n'
            '\n'
            'rule for minesweeper:\n'
            '  "Mines do the unit no harm."\n'
            '  modify fears_mines(u) if this in u.cards = false\n'
            '\n'
            'rule for paratrooper:\n'
            '  "Adds a Soldier to each Final Result."\n'
            '  assumed "No source gives the effect."\n'
            '  modify results(u, _, f) if f == soldier and this in u.cards = it + 1\n'
            '\n'
            'rule for platoon_leader:\n'
            '  "Adds a Star to each Final Result."\n'
            '  assumed "No source gives the effect."\n'
            '  modify results(u, _, f) if f == star and this in u.cards = it + 1\n'
            '\n'
            'rule for scout, jeep:\n'
            '  "Advancing costs 1 Courage less."\n'
            '  assumed "Not confirmed for the Scout. No source gives the Jeep\'s effect."\n'
            '  modify courage_cost(u, _, _) if this in u.cards = max(0, it - 1)\n'
            '\n'
            'rule for sharpshooter:\n'
            '  "One Skull cancels nothing."\n'
            '  assumed "Not confirmed."\n'
            '  modify deadly_skulls(u) if this in u.cards = max(0, it - 1)\n'
            '\n'
            'rule for veteran:\n'
            '  "Each RWB bonus brings 2 more Soldiers."\n'
            '  assumed "The number is not confirmed."\n'
            '  on earned(u, _, _) if this in u.cards: u.soldiers += 2\n'
            '\n'
            'rule for captain:\n'
            '  "Change the colour of one die."\n'
            '  assumed "Not confirmed."\n'
            '  on used(u, this):\n'
            '    choose d in thrown(u) by u "Which die changes colour?"\n'
            '    choose c in colour where c != d.colour by u "To which colour?"\n'
            '    d.colour = c\n'
            '\n'
            'rule for combat_photographer:\n'
            '  "Each RWB bonus brings a Star."\n'
            '  assumed "No source gives the effect."\n'
            '  on earned(u, _, _) if this in u.cards: u.stars += 1\n'
            '\n'
            'rule for engineer:\n'
            '  "The Flamethrower costs 10 less."\n'
            '  assumed "The source says only that he acts on the Bunker."\n'
            '  modify price(u, _, c) in cards if c == flamethrower and this in u.cards = max(0, it - 10)\n'
            '\n'
            'rule for general:\n'
            '  "While he is in play, all units ignore the attributes that a map marks with `unless_general`."\n'
            '\n'
            'rule for grenadier:\n'
            '  "The DEF is 2 lower."\n'
            '  assumed "No source gives the effect."\n'
            '  modify defense(u, _) in cards if this in u.cards = it - 2\n'
            '\n'
            'rule for lieutenant:\n'
            '  "Exchange one die with any other unit, wherever it is. A result that is not a die cannot be exchanged."\n'
            '  assumed "One die a turn."\n'
            '  forbid use(this) if count(in_action) == 1: "There is no other unit."\n'
            '  on used(u, this):\n'
            '    choose mine in thrown(u) by u "Which die do you give?"\n'
            '    choose theirs in {thrown(other) for other in in_action - u} by u "Which die do you take?"\n'
            '    let given_face = mine.face\n'
            '    let given_colour = mine.colour\n'
            '    mine.face = theirs.face\n'
            '    mine.colour = theirs.colour\n'
            '    theirs.face = given_face\n'
            '    theirs.colour = given_colour\n'
            '\n'
            'rule for messenger:\n'
            '  "The unit may give things to a unit in any sector."\n'
            '  assumed "Not confirmed."\n'
            '  modify partners(u) if this in u.cards = in_action - u\n'
            '\n'
            'rule for quartermaster:\n'
            '  "Objects cost 2 less, after any other reduction."\n'
            '  assumed "The amount is ours."\n'
            '  modify price(u, _, c) in cards if c.type == object and this in u.cards = max(0, it - 2)\n'
            '\n'
            'rule for sniper:\n'
            '  "Each machine gun costs 2 Soldiers fewer."\n'
            '  assumed "No source gives the effect."\n'
            '  modify gun_losses(u, _) if this in u.cards = max(0, it - 2)\n'
            '\n'
            'rule for war_correspondent:\n'
            '  "Decorations cost 2 Courage less."\n'
            '  assumed "No source gives the effect."\n'
            '  modify decoration_price(u) if this in u.cards = it - 2\n'
            '\n'
            '# Objects. Those that only bring Soldiers, Stars or Courage need no rule.\n'
            '\n'
            'private value used_in(s: sector, c: card): bool = any(u in units where u.at == s and not u.through and c in u.used)\n'
            '\n'
            'rule for bangalore_torpedo:\n'
            '  "The sector\'s DEF is 0 this turn. Its machine guns still fire. Not in a Bunker."\n'
            '  forbid use(this) if is_bunker(place(player)): "It is no use against a Bunker."\n'
            '  modify defense(_, s) in cards if used_in(s, this) = 0\n'
            '\n'
            'rule for binoculars:\n'
            '  "Turn one die to any face: a locked die too, or the die of a machine gun or a random sector."\n'
            '  on used(u, this):\n'
            '    choose d in thrown(u) by u "Which die do you turn?"\n'
            '    choose f in face where f != d.face by u "To which face?"\n'
            '    d.face = f\n'
            '  on die_cast(u) if this in u.cards:\n'
            '    may choose n in 1..6 where n != pips by u "Use the Binoculars to turn the {pips} to another number?":\n'
            '      u.cards -= this\n'
            '      pips = n\n'
            '\n'
            'rule for carrier_pigeon:\n'
            '  "This turn the unit may trade with any other, wherever it is."\n'
            '  forbid use(this) if count(in_action) == 1: "There is no other unit."\n'
            '  modify partners(u) if this in u.used = in_action - u\n'
            '  modify partners(u) = it + {other in in_action - u where this in other.used}\n'
            '\n'
            'rule for command_jacket:\n'
            '  "Gain the Leadership bonus."\n'
            '  on used(u, this): granted[u, star] += 1\n'
            '\n'
            'rule for flamethrower:\n'
            '  "The Bunker\'s DEF is 10 lower this turn."\n'
            '  assumed "Not confirmed."\n'
            '  forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."\n'
            '  modify defense(u, _) in cards if this in u.used = it - 10\n'
            '\n'
            'rule for grenade:\n'
            '  "The Bunker\'s machine guns do not fire at the unit this turn."\n'
            '  assumed "Not confirmed."\n'
            '  forbid use(this) unless is_bunker(place(player)): "It is for a Bunker."\n'
            '  modify guns(u, _) in cards if this in u.used = 0\n'
            '\n'
            'rule for mine_detector:\n'
            '  "Mines do the unit no harm this turn."\n'
            '  assumed "Not confirmed."\n'
            '  modify fears_mines(u) if this in u.used = false\n'
            '\n'
            'rule for whistle:\n'
            '  "Advancing costs no Courage this turn."\n'
            '  assumed "Not confirmed."\n'
            '  modify courage_cost(u, _, _) if this in u.used = 0\n'
            '\n'
            'rule for amphetamines:\n'
            '  "Two more rerolls this turn."\n'
            '  assumed "No source gives the effect."\n'
            '  modify rerolls(u) if this in u.used = it + 2\n'
            '\n'
            'rule for bazooka:\n'
            '  "The DEF is 8 lower this turn."\n'
            '  assumed "The amount is ours."\n'
            '  modify defense(u, _) in cards if this in u.used = it - 8\n'
            '\n'
            'rule for briefcase:\n'
            '  "Replace your dice with a copy of another unit\'s."\n'
            '  forbid use(this) if count(in_action) == 1: "There is no other unit."\n'
            '  on used(u, this):\n'
            '    choose other in in_action - u by u "Whose dice do you copy?"\n'
            '    for mine in dice_of(u), theirs in dice_of(other) where theirs.number == mine.number:\n'
            '      mine.face = theirs.face\n'
            '      mine.colour = theirs.colour\n'
            '\n'
            'rule for bulletproof_vest:\n'
            '  "Machine guns do the unit no harm this turn."\n'
            '  modify gun_losses(u, _) if this in u.used = 0\n'
            '  modify feels_special_damage(u) if this in u.used = false\n'
            '\n'
            'rule for gammon_grenade:\n'
            '  "The DEF is 5 lower this turn."\n'
            '  assumed "The amount is ours."\n'
            '  modify defense(u, _) in cards if this in u.used = it - 5\n'
            '\n'
            'private procedure turn_to_skull(u: unit):\n'
            '  may choose d in thrown(u) where d.face != skull by u "Which die becomes a Skull?": d.face = skull\n'
            '\n'
            'rule for grapnel:\n'
            '  "Turn up to two dice to Skulls."\n'
            '  assumed "No source gives the effect."\n'
            '  on used(u, this):\n'
            '    repeat 2 times: turn_to_skull(u)\n'
            '\n'
            'rule for leather_gloves:\n'
            '  "Turn up to one die to a Skull. No Skull cancels anything this turn."\n'
            '  assumed "No source gives the effect."\n'
            '  on used(u, this): turn_to_skull(u)\n'
            '  modify deadly_skulls(u) if this in u.used = 0\n'
            '\n'
            'rule for lucky_charm:\n'
            '  "Gain the RWB bonus of your choice."\n'
            '  assumed "Not confirmed."\n'
            '  on used(u, this):\n'
            '    choose f in face by u "The bonus of which face?"\n'
            '    granted[u, f] += 1\n'
            '\n'
            'rule for mortar:\n'
            '  "The machine guns of an adjacent sector do not fire this turn."\n'
            '  assumed "The source says only that it acts on an adjacent sector."\n'
            '  on used(u, this):\n'
            '    choose s in sectors where s in exits(place(u)) or u.at in s.ahead by u "Which sector?": shelled = s\n'
            '  modify guns(_, s) in cards if s == shelled = 0\n'
            '\n'
            'private var shelled: sector?, quiet, reset each turn\n'
            '\n'
            'private value climbing(u: unit): int = tally(u, skull)\n'
            '\n'
            'rule for rope_ladder:\n'
            '  "Counts as two Skulls in this turn\'s climb."\n'
            '  assumed "No source gives the effect."\n'
            '  modify climbing(u) if this in u.used = it + 2\n'
            '\n'
            'rule for telemetry:\n'
            '  "The DEF is 3 lower this turn."\n'
            '  assumed "No source gives the effect."\n'
            '  modify defense(u, _) in cards if this in u.used = it - 3\n'
            '\n'
            'rule for tool_kit:\n'
            '  "Adds two Tools to this Final Result."\n'
            '  assumed "No source gives the effect."\n'
            '  modify results(u, _, f) if f == tool and this in u.used = it + 2\n'
            '\n'
            'rule for top_secret_documents:\n'
            '  "Gain a Decoration."\n'
            '  assumed "No source gives the effect."\n'
            '  on used(u, this): decorate(u)\n'
            '\n'
            'rule for wire_cutters:\n'
            '  "No dice are locked this turn."\n'
            '  assumed "Not confirmed."\n'
            '  on used(u, this):\n'
            '    for d in dice_of(u): d.locked = false\n'
            '  modify dice_to_lock(u, _) if this in u.used = 0\n'
            '\n'
            '# Vehicles. The Jeep is with the Scout.\n'
            '\n'
            'rule for ambulance:\n'
            '  "The unit loses two Soldiers fewer in each combat."\n'
            '  assumed "No source gives the effect."\n'
            '  modify casualties(u, _) if this in u.cards = max(0, it - 2)\n'
            '\n'
            'rule for bulldozer:\n'
            '  "One machine gun fewer fires at the unit."\n'
            '  assumed "No source gives the effect."\n'
            '  modify guns(u, _) in cards if this in u.cards = it - 1\n'
            '\n'
            'rule for scout_car:\n'
            '  "All units lock one die fewer."\n'
            '  assumed "The source says only that it affects all units."\n'
            '  modify dice_to_lock(_, _) if in_play(this) = it - 1\n'
            '\n'
            'rule for tank:\n'
            '  "The DEF is 4 lower."\n'
            '  assumed "The amount is ours."\n'
            '  modify defense(u, _) in cards if this in u.cards = it - 4\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_attributes.scn', 'bundled:d_day_dice/d_day_dice_attributes.scn', (('d_day_dice_cards', 'bundled:d_day_dice/d_day_dice_cards.scn'),), (
            '# The attributes that maps share. `objective` is with the rules of combat.\n'
            'ruleset "D-Day Dice: sector attributes"\n'
            'use d_day_dice_cards\n'
            '\n'
            '# Starting sectors\n'
            '\n'
            'attribute start_stars(n: int):\n'
            '  "A unit that starts here has {n} Star(s)."\n'
            '  on landed(u, here): u.stars += n\n'
            '\n'
            'attribute start_courage(n: int):\n'
            '  "A unit that starts here has {n} Courage."\n'
            '  on landed(u, here): u.courage += n\n'
            '\n'
            'attribute start_points(n: int):\n'
            '  "A unit that starts here has {n} Object Points."\n'
            '  on landed(u, here): u.points += n\n'
            '\n'
            'attribute one_starts_here:\n'
            '  "Only one unit may start here."\n'
            '  forbid land(here) if any(occupants(here)): "Another unit starts there."\n'
            '\n'
            'attribute random_start(number: int):\n'
            '  "A unit starts here on a roll of {number}, unless another does. Of four units, none starts in the sector rolled."\n'
            '  include one_starts_here\n'
            '  modify start_number(here) = number\n'
            '  forbid land(here) if players < 4: "The die decides where a unit starts."\n'
            '  forbid land(here) if here == left_empty: "The die has ruled that nobody starts there."\n'
            '\n'
            'private value start_number(s: sector): int = 0\n'
            'private value starts_at_random: bool = any(s in starting_sectors where start_number(s) > 0)\n'
            'private var left_empty: sector?\n'
            '\n'
            'assert start_number(s) in 1..6 for s in sectors where s has random_start at attributes: "The die has faces 1 to 6."\n'
            'assert count(starting_sectors) >= players or not all(s has one_starts_here for s in starting_sectors) or not any(sectors):\n'
            '  "There are too few starting sectors for {players} units."\n'
            'assert count({start_number(s) for s in starting_sectors} - 0) >= (if players == 4 then 5 else players) or\n'
            '  not starts_at_random: "Too few sectors have a `random_start` number of their own for {players} units."\n'
            '\n'
            'private procedure roll_for_sector: sector\n'
            '  "A number that names no sector, or a taken one, is rolled again."\n'
            '  var found: sector? = none\n'
            '  while found == none:\n'
            '    let number = roll 1d6\n'
            '    found = first(s in starting_sectors where start_number(s) == number and not any(occupants(s)))\n'
            '  return the found\n'
            '\n'
            'on start of game if players == 4 and starts_at_random: left_empty = roll_for_sector()\n'
            '\n'
            'action jump in landing:\n'
            '  "Roll for the starting sector."\n'
            '  require players < 4 and starts_at_random: "The unit chooses where it starts."\n'
            '  come_ashore(player, roll_for_sector())\n'
            '  end phase\n'
            '\n'
            'attribute parachute_drop:\n'
            '  "A unit that starts or arrives here rolls its marker: a Soldier for each chevron, or a Star for each arrow."\n'
            '  assumed "A unit that starts here with a printed force, not the usual 1 Soldier, does not roll."\n'
            '  on entered(u, here) unless u.home == here and here.start != 1:\n'
            '    match roll marker:\n'
            '      one_chevron: u.soldiers += 1\n'
            '      two_chevrons: u.soldiers += 2\n'
            '      three_chevrons: u.soldiers += 3\n'
            '      one_arrow: u.stars += 1\n'
            '      two_arrows: u.stars += 2\n'
            '      shield: pass\n'
            '\n'
            '# The dice\n'
            '\n'
            'attribute each_turn(n: int, f: face):\n'
            '  "Each Final Result here is changed by {n} {f}."\n'
            '  modify results(_, here, f) = it + n\n'
            '\n'
            'attribute added_skull:\n'
            '  "Each Final Result here gains a Skull, in the colour of the player\'s choice."\n'
            '  on result_set(u, here):\n'
            '    choose c in colour by u "Which colour is the added Skull?"\n'
            '    added[u, skull, c] += 1\n'
            '\n'
            'attribute no_locks:\n'
            '  "No dice are locked here."\n'
            '  modify dice_to_lock(_, here) = 0\n'
            '\n'
            'attribute one_die_fewer:\n'
            '  "A unit here rolls one die fewer."\n'
            '  modify dice_to_roll(_, here) = it - 1\n'
            '\n'
            'attribute no_bonus(f: face):\n'
            '  "The RWB bonus of {f} cannot be gained here by any means. The dice still count."\n'
            '  modify bonuses(_, here, f) = 0\n'
            '\n'
            '# Supplies\n'
            '\n'
            'event unavailable(u: unit, c: card)\n'
            '\n'
            'attribute joins(c: card):\n'
            '  "The {c} joins a unit that arrives here, at no cost."\n'
            '  on entered(u, here):\n'
            '    if c in available(u, here): take(u, c)\n'
            '    else: emit unavailable(u, c)\n'
            '\n'
            'attribute vehicle_here(c: card):\n'
            '  "The {c} can be found here, at its cost."\n'
            '  modify on_offer(_, here) = it + c\n'
            '\n'
            'attribute half_price(type: card_type):\n'
            '  "Each {type} costs half here, rounded down, before any other reduction."\n'
            '  modify price(_, here, c) if c.type == type = it / 2 rounded down\n'
            '\n'
            'attribute no_finding:\n'
            '  "No Object can be found here. Those already found may be used."\n'
            '  forbid find(c) if player.at == here and c.type == object: "No Object can be found here."\n'
            '\n'
            'attribute first_in_decorated:\n'
            '  "The first unit to enter gains a Decoration at random."\n'
            '  on entered(u, here) once: decorate(u)\n'
            '\n'
            'attribute stragglers:\n'
            '  "A unit that arrives here gains 1d6 Soldiers."\n'
            '  on entered(u, here): u.soldiers += roll 1d6\n'
            '\n'
            '# Coming and going\n'
            '\n'
            'attribute one_turn:\n'
            '  "A black shield: a unit must leave after one turn."\n'
            '  on entered(u, here): u.marker = shield\n'
            '\n'
            'attribute holds_three_turns:\n'
            '  "A unit cannot leave until its marker shows three chevrons."\n'
            '  forbid move if player.at == here and player.marker < three_chevrons: "It is held until its third turn here."\n'
            '\n'
            'attribute unlimited_stay:\n'
            '  "A unit may stay as long as it likes. Its marker does not turn."\n'
            '  modify next_marker(u, here) = u.marker\n'
            '\n'
            'attribute room_for(n: int):\n'
            '  "There can never be more than {n} unit(s) here. Those that are here move before the others."\n'
            '  modify move_order(here) = 0\n'
            '  forbid move(here) if count(occupants(here)) >= n: "There is no room."\n'
            '\n'
            'attribute needs(c: card):\n'
            '  "Only a unit with the {c} may enter."\n'
            '  modify shortfall(u, here) if c not in u.cards = it + 1\n'
            '  forbid move(here) if c not in player.cards: "It needs the {c}."\n'
            '\n'
            'attribute toll(n: int, type: card_type):\n'
            '  "A unit must give up {n} {type} card(s) to enter, unless it comes with a War Cry."\n'
            '  modify shortfall(u, here) unless u.war_cry = it + max(0, n - count(held(u, type)))\n'
            '  forbid move(here) unless player.war_cry or count(held(player, type)) >= n: "It has too few cards to give up."\n'
            '  on entered(u, here) unless u.war_cry: lose_cards(u, n, type)\n'
            '\n'
            'attribute must_visit:\n'
            '  "Some unit must pass through here, or the game is lost."\n'
            '  on entered(_, here) once:\n'
            '    if any(missed): say "Still to be visited: {missed}."\n'
            '    else: say "That was the last sector that had to be visited."\n'
            '\n'
            'value missed: set of sector = {s in sectors where s has must_visit and not was_visited(s)}\n'
            '\n'
            'on start of game if any(missed): say "To be visited on the way to the Bunker: {missed}."\n'
            '\n'
            'attribute cliff(needed: int, tries: int):\n'
            '  "To advance, a unit must have {needed} Skulls in one Final Result within {tries} turns, or else move sideways."\n'
            '  include no_locks\n'
            '  forbid move(here) if drives(player): "A vehicle cannot enter a cliff sector."\n'
            '  forbid move(to) if player.at == here and to in here.ahead and not climb(player).succeeded:\n'
            '    "It has not scaled the cliff."\n'
            '  modify next_marker(u, here) if climb(u).running = if it == one_arrow then three_chevrons else it\n'
            '  escalation climb(u in units):\n'
            '    starts on entered(u, here)\n'
            '    succeeds on tallied(u, here) if climbing(u) >= needed\n'
            '    fails after tries times on tallied(u, here): u.marker = one_arrow\n'
            '\n'
            'procedure climb_attempt(needed: int, tries: int): bool\n'
            '  "A cliff\'s dice alone, for `scn odds`: each turn, six dice and three rolls, with no locks and no cards."\n'
            '  repeat tries times:\n'
            '    var skulls: int = roll 6 of face counting {skull}\n'
            '    repeat 2 times:\n'
            '      if skulls >= needed: return true\n'
            '      choose kept in 0..skulls by team "How many Skulls do you keep?"\n'
            '      let more = roll (6 - kept) of face counting {skull}\n'
            '      skulls = kept + more\n'
            '    if skulls >= needed: return true\n'
            '  return false\n'
            '\n'
            '# Combat\n'
            '\n'
            'attribute fight_once(later: int):\n'
            '  "Only the first combat here meets the printed DEF. After it the DEF is {later}."\n'
            '  var stormed: bool = false, quiet\n'
            '  var vanguard: unit?, quiet\n'
            '  on moves_made if not stormed and count(occupants(here)) > 1:\n'
            '    let spokesman = the first(occupants(here))\n'
            '    choose u in occupants(here) by spokesman "Which unit fights first?": vanguard = u\n'
            '  modify defense(u, here) if stormed or (vanguard != none and u != vanguard) = later\n'
            '  on fought(u, here) if vanguard == none or u == vanguard: stormed = true\n'
            '\n'
            'attribute fire_kills_specialist:\n'
            '  "A machine gun\'s 6 also kills a Specialist, if the unit has one."\n'
            '  on special_damage(u, here): lose_cards(u, 1, specialist)\n'
            '\n'
            'attribute hardened:\n'
            '  "No Object, Specialist or vehicle can lower the DEF here."\n'
            '  waive cards for defense(_, here)\n'
            '\n'
            '# Attributes that switch others on and off\n'
            '\n'
            'attribute command_post(effect: attribute):\n'
            '  "The first unit to enter sets up a Command Post, which gives all units {effect} for the rest of the game."\n'
            '  var established: bool = false\n'
            '  on entered(_, here) in discovery once: established = true\n'
            '  include effect if established\n'
            '\n'
            'attribute unless_general(usual: attribute):\n'
            '  "While the General is in play, units ignore {usual} here."\n'
            '  include usual unless in_play(general)\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_bots.scn', 'bundled:d_day_dice/d_day_dice_bots.scn', (('d_day_dice_attributes', 'bundled:d_day_dice/d_day_dice_attributes.scn'),), (
            '# How a bot judges a position, in hundredths of a Soldier. Nothing here is a rule of the game.\n'
            'ruleset "D-Day Dice: advice for bots"\n'
            'use d_day_dice_attributes\n'
            '\n'
            'value advantage(s: side): int = sum(prospects(u) for u in units where u.at != none)\n'
            '\n'
            'private value prospects(u: unit): int:\n'
            '  "Once a unit has plenty in hand, more counts for little, and it presses on."\n'
            '  if u.through: return 100000 + 100 * men(u)\n'
            '  let margin = in_hand(u)\n'
            '  return 4 * min(margin, plenty) + max(0, margin - plenty) - 400 * count(route(u))\n'
            '\n'
            'private value in_hand(u: unit): int:\n'
            '  "What the unit has, beyond what the way ahead will cost."\n'
            '  var strength: int = 100 * u.soldiers - threat(u)\n'
            '  var nerve: int = u.courage\n'
            '  var savings: int = stars_worth(u, u.stars) + 35 * u.points + outlook(u)\n'
            '  if u.rolls > 0 and not u.tallied:\n'
            '    strength += soldier_worth * (showing(u, soldier) + 2 * showing(u, two_soldiers))\n'
            '    nerve += tally(u, courage)\n'
            '    savings += dice_worth(u)\n'
            '  let peril = 2 * max(0, 700 - strength) + 4 * max(0, 200 - strength - specialists(u))\n'
            '  return strength + specialists(u) - peril + savings + courage_worth(u, nerve)\n'
            '\n'
            'private value soldier_worth: int = if few_good_men then 50 else 100\n'
            'private value plenty: int = 2500\n'
            "private value income: int = if few_good_men then 550 else 800  # what a turn's dice bring\n"
            'private value cliff_cost: int = 2500\n'
            '\n'
            'private value specialists(u: unit): int = 100 * count(held(u, specialist))\n'
            'private value threat(u: unit): int = if u.has_fought then 0 else danger(u, place(u))\n'
            '\n'
            'private value danger(u: unit, s: sector): int =\n'
            '  100 * max(0, casualties(u, max(0, defense(u, s)))) + max(0, guns(u, s)) * max(0, 50 + 100 * gun_losses(u, 3))\n'
            '\n'
            'private value outlook(u: unit): int = sum(card_worth(c) for c in u.cards) + foothold(u, place(u)) - route_cost(u)\n'
            '\n'
            'private value foothold(u: unit, s: sector): int:\n'
            '  "On a cliff, each try that is left here or along its face is worth keeping."\n'
            '  if not s has cliff: return 0\n'
            '  if climb(s, u).succeeded: return cliff_cost\n'
            '  let along = reachable(s, cost = if to in from.beside and to has cliff and to not in u.visited then 1 else none) - s\n'
            '  return 150 * ((if climb(s, u).running then rolls_left(u) else 0) + 3 * count(along))\n'
            '\n'
            'private value stars_worth(u: unit, owned: int): int = 110 * min(owned, stars_wanted(u)) + 15 * owned\n'
            '\n'
            'private value stars_wanted(u: unit): int =\n'
            '  min(4, sum(c.cost for c in available(u, place(u)) where c.type == specialist and card_worth(c) > 300))\n'
            '\n'
            '# Courage is worth most when a move is due and the unit cannot pay for it.\n'
            '\n'
            'private value courage_worth(u: unit, owned: int): int:\n'
            '  let s = place(u)\n'
            '  let step = next_step(u)\n'
            '  if step == none: return 0\n'
            '  let rolls = rolls_left(u)\n'
            '  let exposed = is_exposed(u)\n'
            '  let moves_now = not u.has_moved and (rolls == 0 or exposed)\n'
            '  let due = if u.war_cry and not moves_now and step in s.ahead then s.courage else courage_cost(u, s, step)\n'
            '  let short = max(0, due - owned)\n'
            '  let spare = owned - due - courage_beyond(step)\n'
            '  let urgency = if rolls == 0 then 900 else if exposed then 350 else if rolls == 1 then 90 * short else 40\n'
            '  let is_spared = step in s.mines and moves_now and (u.war_cry or mine_detector in u.used)\n'
            '  return (if spare < 0 then 110 * spare else 40 * spare) - urgency * short + (if is_spared then 300 else 0)\n'
            '\n'
            'private value is_exposed(u: unit): bool = danger(u, place(u)) > income - 100\n'
            '\n'
            'private value courage_beyond(s: sector): int =\n'
            '  path_cost(s, bunkers, cost = printed_courage(from, to), free_steps = true) otherwise 0\n'
            '\n'
            'private value printed_courage(a: sector, b: sector): int? =\n'
            '  if b in a.ahead then a.courage else if b in a.beside then 0 else none\n'
            '\n'
            'private value rolls_left(u: unit): int:\n'
            '  "How many more Final Results the unit can have here, after the one in hand."\n'
            '  let this_one = if u.tallied then 0 else 1\n'
            '  match u.marker:\n'
            '    one_chevron: return 3 - this_one\n'
            '    two_chevrons: return 2 - this_one\n'
            '    three_chevrons, shield: return 1 - this_one\n'
            '    else: return 0\n'
            '\n'
            '# Dice that are still on the table\n'
            '\n'
            'private value bonus_worth(f: face): int:\n'
            '  match f:\n'
            '    skull: return 950\n'
            '    two_soldiers: return 600\n'
            '    soldier: return 400\n'
            '    courage, star: return 330\n'
            '    tool: return 220\n'
            '\n'
            'private value lock_worth(f: face): int:\n'
            '  match f:\n'
            '    skull: return -60\n'
            '    two_soldiers: return 70\n'
            '    soldier, courage: return 35\n'
            '    star, tool: return 10\n'
            '\n'
            'private value dice_worth(u: unit): int:\n'
            '  let s = place(u)\n'
            '  let can_reroll = u.rolls <= rerolls(u)\n'
            '  var total: int = 0\n'
            '  var faces: int = 0\n'
            '  for f in face:\n'
            '    let showing_it = {d in dice_of(u) where d.face == f}\n'
            '    let n = count(showing_it)\n'
            '    if n > 0:\n'
            '      faces += 1\n'
            '      let colours = if n == 1 then 1 else count({d.colour for d in showing_it})\n'
            '      if colours == 3: total += bonus_worth(f)\n'
            '      else if colours == 2 and can_reroll: total += bonus_worth(f) / 5 rounded down\n'
            '      if f == star: total += stars_worth(u, u.stars + n) - stars_worth(u, u.stars)\n'
            '      else if f == tool: total += 35 * object_points(n)\n'
            '      else if f == skull:\n'
            '        total -= (if can_reroll then 70 else 90) * n\n'
            '        if s has cliff and climb(s, u).running: total += 300 * n + 80 * n * n\n'
            '  if faces == 6: total += 450\n'
            '  if u.rolls == 1: total += locks_worth(u)\n'
            '  return total\n'
            '\n'
            'private value locks_worth(u: unit): int:\n'
            '  let locked = {d in dice_of(u) where d.locked and d.face != none}\n'
            '  let is_pair = count({d.face for d in locked}) < count({d.colour for d in locked})\n'
            '  return sum(lock_worth(the d.face) for d in locked) + (if is_pair then 50 else 0)\n'
            '\n'
            '# Cards. One that is used up is worth a little less than a good use of it.\n'
            '\n'
            'private value card_worth(c: card): int:\n'
            '  match c:\n'
            '    grenadier, tank: return 1300\n'
            '    ambulance, bulldozer, hero: return 900\n'
            '    bangalore_torpedo, flamethrower: return 880\n'
            '    medic, paratrooper, veteran, bazooka: return 650\n'
            '    jeep, minesweeper, scout, sharpshooter, sniper, gammon_grenade: return 470\n'
            '    bulletproof_vest, grenade, telemetry: return 280\n'
            '    grapnel, leather_gloves, rope_ladder: return if any(s in sectors where s has cliff) then 700 else 0\n'
            '    else:\n'
            '      let each = if c.timing == on_result then soldier_worth - 8 else 95\n'
            '      return each * c.soldiers + 50 * c.stars + 90 * c.courage + 30 * c.points\n'
            '\n'
            '# The way ahead: through each sector that must be visited, and on to a Bunker.\n'
            '\n'
            'private value net_loss(s: sector): int = 100 * s.defense + 350 * s.guns - income\n'
            '\n'
            'private value hazard(u: unit, a: sector, b: sector): int:\n'
            '  let mines = if b in a.mines and minesweeper not in u.cards then 300 else 0\n'
            '  return mines + (if a has cliff and b in a.ahead then cliff_cost else 0)\n'
            '\n'
            'private value step_cost(u: unit, a: sector, b: sector): int?:\n'
            '  if b not in exits(a) or b in u.visited: return none\n'
            '  return 20 + hazard(u, a, b) + 200 * shortfall(u, b) + max(0, net_loss(b))\n'
            '\n'
            'private value open_bunkers: set of sector =\n'
            '  if count(in_action) <= bunkers_left then {s in bunkers where not s.conquered} else bunkers\n'
            '\n'
            'private value next_step(u: unit): sector?:\n'
            '  let origin = place(u)\n'
            '  let waypoint = first(s in missed where can_trace(origin, s, cost = step_cost(u, from, to)))\n'
            '  let goals = if waypoint != none then {waypoint} else open_bunkers\n'
            '  for s in cheapest_path(origin, goals, cost = step_cost(u, from, to)) where s != origin: return s\n'
            '  return none\n'
            '\n'
            'private value route(u: unit): set of sector:\n'
            '  var way: set of sector = {}\n'
            '  var origin: sector = place(u)\n'
            '  for waypoint in missed:\n'
            '    for s in cheapest_path(origin, waypoint, cost = step_cost(u, from, to)):\n'
            '      way += s\n'
            '      origin = s\n'
            '  for s in cheapest_path(origin, open_bunkers, cost = step_cost(u, from, to)): way += s\n'
            '  return way - place(u)\n'
            '\n'
            'private value route_cost(u: unit): int:\n'
            '  let way = route(u)\n'
            '  var total: int = 8000 * count(missed - way) + (if any(s in bunkers where s in way or s == u.at) then 0 else 8000)\n'
            '  for s in way:\n'
            '    total += net_loss(s) + (min(hazard(u, t, s) for t in way + place(u) where s in exits(t)) otherwise 0)\n'
            '    total += (if distance(place(u), s) <= 2 then 700 else 250) * shortfall(u, s)\n'
            '  return total\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice_testing.scn', 'bundled:d_day_dice/d_day_dice_testing.scn', (('d_day_dice_attributes', 'bundled:d_day_dice/d_day_dice_attributes.scn'),), (
            "# Steps for a map's tests. They act for the unit whose decision it is: `able`, in a solo game.\n"
            'ruleset "D-Day Dice: test steps"\n'
            'use d_day_dice_attributes\n'
            '\n'
            'procedure begin_in(s: sector):\n'
            '  "Every unit starts turn 1 here, with 30 Soldiers, 10 Courage and nothing else. Nothing is triggered."\n'
            '  for u in in_action:\n'
            '    u.at = s\n'
            '    u.home = s\n'
            '    u.visited = {s}\n'
            '    u.marker = one_chevron\n'
            '    u.combats = 0\n'
            '    u.soldiers = 30\n'
            '    u.courage = 10\n'
            '  skip to rolling\n'
            '\n'
            'procedure approach(s: sector):\n'
            '  "Every unit is about to move, next to this sector, with 30 Soldiers and 10 Courage more than the move costs."\n'
            '  if any(u in in_action where u.at == none): begin_in(the first(starting_sectors))\n'
            '  skip to movement\n'
            '  let origin = the first(t in sectors where s in exits(t) - t.mines and not t has cliff and not t has holds_three_turns)\n'
            '  for u in in_action:\n'
            '    u.at = origin\n'
            '    u.visited = u.visited + origin - s\n'
            '    u.soldiers = 30\n'
            '    u.courage = 10 + courage_cost(u, origin, s)\n'
            '\n'
            'procedure rolled(r1: face, r2: face, w1: face, w2: face, b1: face, b2: face):\n'
            '  "Ends the unit\'s rolling with these faces on its red, white and blue dice."\n'
            '  skip to rolling\n'
            '  for d in dice_of(player):\n'
            '    match d.number:\n'
            '      1: d.face = r1\n'
            '      2: d.face = r2\n'
            '      3: d.face = w1\n'
            '      4: d.face = w2\n'
            '      5: d.face = b1\n'
            '      else: d.face = b2\n'
            '  player.rolls = 1\n'
            '  do done\n'
            '\n'
            'procedure rolled_plainly:\n'
            '  "Two Stars, two Courage and two Tools, with no RWB."\n'
            '  rolled(star, star, courage, courage, tool, tool)\n'
            '\n'
            'procedure move_to(s: sector):\n'
            '  skip to movement\n'
            '  do move(s)\n'
            '\n'
            'procedure fight_here:\n'
            '  skip to combat\n'
            '  do fight\n'
            '\n'
            'procedure next_turn:\n'
            '  "Passes over the rest of this turn, and its combat."\n'
            '  skip to combat\n'
            '  skip to rolling\n'
        )),
        SourceFile('bundled:d_day_dice/d_day_dice.scn', 'bundled:d_day_dice/d_day_dice.scn', (('d_day_dice_pieces', 'bundled:d_day_dice/d_day_dice_pieces.scn'), ('d_day_dice_roll', 'bundled:d_day_dice/d_day_dice_roll.scn'), ('d_day_dice_advance', 'bundled:d_day_dice/d_day_dice_advance.scn'), ('d_day_dice_cards', 'bundled:d_day_dice/d_day_dice_cards.scn'), ('d_day_dice_attributes', 'bundled:d_day_dice/d_day_dice_attributes.scn'), ('d_day_dice_bots', 'bundled:d_day_dice/d_day_dice_bots.scn'), ('d_day_dice_testing', 'bundled:d_day_dice/d_day_dice_testing.scn')), (
            '# D-Day Dice, with the rules of its expansion Operation Neptune. A map says `use d_day_dice`.\n'
            'ruleset "D-Day Dice"\n'
            'version 1\n'
            'source "D-Day Dice (Valley Games, 2012) and D-Day Dice: Operation Neptune"\n'
            '\n'
            'use d_day_dice_pieces  # what a map fills in, and the units, dice and cards\n'
            'use d_day_dice_roll  # Phases 1 and 2: the dice and what they bring\n'
            'use d_day_dice_advance  # Phases 3 to 5: supplies, movement and combat\n'
            'use d_day_dice_cards  # what each card costs and does\n'
            'use d_day_dice_attributes  # the attributes that maps give their sectors\n'
            'use d_day_dice_bots  # how a bot judges a position\n'
            "use d_day_dice_testing  # steps for a map's tests\n"
            '\n'
            'on start of game:\n'
            '  for u in in_action:\n'
            '    if count(starting_sectors) == 1: come_ashore(u, the first(starting_sectors))\n'
            '    else: phase landing by u\n'
            '\n'
            'turn:\n'
            '  for u in in_action: phase rolling by u\n'
            '  for u in in_action where any(c in u.cards where c.timing == on_result): phase final_result by u\n'
            '  phase upkeep\n'
            '  for u in in_action:\n'
            '    if might_trade(u): phase trading by u\n'
            '  for u in in_action: phase supply by u\n'
            '  for u in in_action sorted by move_order(place(u)): phase movement by u\n'
            '  emit moves_made\n'
            '  for u in in_action: phase combat by u\n'
            '\n'
            'victory:\n'
            '  team loses at once if any(u in units where u.wiped_out): "A unit has been wiped out."\n'
            '  team loses at once if any(u in units where u.trapped): "A unit had to move, and could not."\n'
            '  team loses at once if count(in_action) < bunkers_left: "Too few units are left to take every Bunker."\n'
            '  team loses at once if not any(in_action) and any(missed): "Nobody has been to {missed}."\n'
            '  team wins at once if not any(in_action): "Every unit has fought its way through a Bunker."\n'
            '\n'
            '# Pictures\n'
            '\n'
            'show unit:\n'
            '  position: it.at\n'
            '  side: team\n'
            '  symbol: "infantry"\n'
            '  text: "{it.soldiers}"\n'
            '  hidden: it.number > players\n'
            '\n'
            'show sector:\n'
            '  text: if any(it.ahead) then "{fire(it)} ♥{it.courage}" else fire(it)\n'
            '  colour: if is_bunker(it) then "grey" else if it has cliff then "brown" else "yellow"\n'
            '  start: it.start != none\n'
            '  goal: it has objective\n'
            '\n'
            'private value fire(s: sector): text = if s.guns > 0 then "DEF {s.defense}+{s.guns}d6" else "DEF {s.defense}"\n'
            '\n'
            'show die:\n'
            '  colour: "{it.colour}"\n'
            '  symbol: if it.face != none then sign(it.face) else ""\n'
            '  hidden: it.owner not in in_action\n'
            '\n'
            'private table sign(f: face): text\n'
            '  | f            | sign |\n'
            '  |--------------|------|\n'
            '  | skull        | ☠    |\n'
            '  | star         | ★    |\n'
            '  | soldier      | ♟    |\n'
            '  | two_soldiers | ♟♟   |\n'
            '  | courage      | ♥    |\n'
            '  | tool         | ⚒    |\n'
            '\n'
            'show card:\n'
            '  position: it.parked\n'
            '  hidden: it.type != decoration and it not in claimed + offered_anywhere\n'
            '\n'
            'private value offered_anywhere: set of card = {on_offer(u, s) for u in units, s in sectors where u.number <= players}\n'
            '\n'
            '# Faults in a map\n'
            '\n'
            'assert any(starting_sectors) or not any(sectors): "No sector has a number of Soldiers under `start`."\n'
            'assert any(bunkers) or not any(sectors): "No sector has the attribute `objective`, such as `objective(1)`."\n'
            'assert any(s.ahead + s.beside) for s in sectors where not s has objective at ahead: "There is no way out of {s}."\n'
            'assert s not in t.ahead for s in sectors, t in s.ahead at ahead: "{s} and {t} are each ahead of the other."\n'
            'assert c.type == specialist and c.regular for c in regular_specialists: "{c} is not a regular Specialist."\n'
            'assert c.type == specialist and not c.regular for c in unique_specialists: "{c} is not a unique Specialist."\n'
            'assert c.type == object for c in special_objects: "{c} is not an Object."\n'
        )),
        SourceFile('bundled:d_day_dice/brecourt_manor.scn', 'bundled:d_day_dice/brecourt_manor.scn', (('d_day_dice', 'bundled:d_day_dice/d_day_dice.scn'),), (
            'scenario "Brecourt Manor"\n'
            'use d_day_dice\n'
            'source "Operation Neptune, Battle Map N-14"\n'
            '\n'
            'few_good_men: true\n'
            '\n'
            '# The four guns are in sectors 4, 6, 9 and 13.\n'
            'sectors:\n'
            '  assumed defense, guns, beside, ahead, courage, mines, start: "The rulebook does not show the board."\n'
            '  | sector | defense | guns | beside | ahead   | courage | mines | start | attributes                                |\n'
            '  |--------|---------|------|--------|---------|---------|-------|-------|-------------------------------------------|\n'
            '  | 1      | 2       |      | 2      | 4       | 1       |       | 4     |                                           |\n'
            '  | 2      | 3       |      | 3      | 4, 5, 6 | 1       |       | 5     |                                           |\n'
            '  | 3      | 2       |      |        | 6       | 1       |       | 4     |                                           |\n'
            '  | 4      | 6       |      | 5      | 7       | 1       |       |       | must_visit, ~fight_once(2)                |\n'
            '  | 5      | 3       |      | 6      | 8       | 1       | 8     |       |                                           |\n'
            '  | 6      | 4       |      |        | 9       | 1       |       |       | must_visit                                |\n'
            '  | 7      | 4       |      | 8      | 10      | 2       |       |       | ~each_turn(1, tool)                       |\n'
            '  | 8      | 5       |      | 9      | 11      | 2       |       |       |                                           |\n'
            '  | 9      | 8       |      |        | 11, 12  | 2       |       |       | must_visit, ~fight_once(4)                |\n'
            '  | 10     | 6       |      | 11     | 13      | 2       |       |       | ~each_turn(-1, courage)                   |\n'
            '  | 11     | 6       |      | 12     | 13, 14  | 2       | 13    |       | ~each_turn(-1, star)                      |\n'
            '  | 12     | 4       | 1    |        | 15      | 2       |       |       | fire_kills_specialist                     |\n'
            '  | 13     | 8       |      | 14     | 16      | 2       |       |       | must_visit                                |\n'
            '  | 14     | 8       |      | 15     | 16      | 2       |       |       |                                           |\n'
            '  | 15     | 6       | 1    |        | 16      | 2       |       |       | fire_kills_specialist, first_in_decorated |\n'
            '  | 16     | 10      |      |        | bunker  | 3       |       |       | toll(2, object)                           |\n'
            '  | bunker | 12      | 1    |        |         |         |       |       | objective(1), guns_always_fire            |\n'
            '\n'
            'regular_specialists: corporal, hero, medic, minesweeper, paratrooper, sharpshooter, veteran\n'
            'unique_specialists: grenadier, lieutenant, sniper, messenger, quartermaster\n'
            'special_objects: ammunition_crate, bulletproof_vest, grapnel, mortar, signal_lamp, tool_kit\n'
            '\n'
            'attribute guns_always_fire:\n'
            '  "Nothing stops the machine guns here from firing, though cards may lessen the losses."\n'
            '  waive lowering for guns(_, here)\n'
            '\n'
            'test "Few Good Men turns 7 Soldiers into 3":\n'
            '  begin_in(2)\n'
            '  rolled(two_soldiers, two_soldiers, two_soldiers, soldier, star, star)\n'
            '  expect able.soldiers == 30 + 3\n'
            '\n'
            'test "the game is won if each gun has been visited by some unit":\n'
            '  with players = 2\n'
            '  begin_in(bunker)\n'
            '  able.visited = {4, 6}\n'
            '  baker.visited = {9, 13}\n'
            '  dice 1, 1\n'
            '  repeat 2 times: fight_here()\n'
            '  expect team wins\n'
            '\n'
            'test "taking the Bunker with a gun missed is a defeat":\n'
            '  begin_in(bunker)\n'
            '  expect missed == {4, 6, 9, 13}\n'
            '  able.visited = {4, 6, 13}\n'
            '  dice 1\n'
            '  fight_here()\n'
            '  expect team loses\n'
            '\n'
            'test "sectors 10 and 11 take from the Final Result, never from savings":\n'
            '  begin_in(10)\n'
            '  rolled_plainly()\n'
            '  expect able.courage == 10 + 1 and able.stars == 2\n'
            '  able.at = 11\n'
            '  rolled_plainly()\n'
            '  expect able.stars == 2 + 1\n'
            '  rolled(soldier, soldier, courage, courage, tool, tool)\n'
            '  expect able.stars == 3\n'
            '\n'
            'test "a 6 in sector 12 or 15 kills a Specialist as well, if there is one":\n'
            '  for s in {sector.12, sector.15}:\n'
            '    begin_in(s)\n'
            '    able.cards = {hero}\n'
            '    dice 6, 6\n'
            '    fight_here()\n'
            '    expect able.soldiers == 30 - s.defense - 6 and not any(able.cards)\n'
            '    fight_here()\n'
            '    expect able.soldiers == 30 - 2 * (s.defense + 6)\n'
            '\n'
            'test "only the first unit into sector 15 is decorated":\n'
            '  with players = 2\n'
            '  approach(15)\n'
            '  draws silver_star\n'
            '  move_to(15)\n'
            '  move_to(15)\n'
            '  expect able.cards == {silver_star} and not any(baker.cards)\n'
            '\n'
            'test "sector 16 costs two Objects":\n'
            '  approach(16)\n'
            '  able.cards = {whistle, medic}\n'
            '  expect illegal move(16)\n'
            '  able.cards += mortar\n'
            '  do move(16)\n'
            '  expect able.cards == {medic}\n'
            '\n'
            'test "a War Cry enters sector 16 with no sacrifice":\n'
            '  begin_in(2)\n'
            '  able.cards = {whistle}\n'
            '  rolled(courage, star, courage, star, courage, tool)\n'
            '  pick yes\n'
            '  approach(16)\n'
            '  do move(16)\n'
            '  expect able.cards == {whistle}\n'
            '\n'
            'test "the Bunker\'s gun fires in spite of a Grenade, but a Bulletproof Vest stops the losses":\n'
            '  begin_in(bunker)\n'
            '  able.cards = {grenade, bulletproof_vest}\n'
            '  skip to combat\n'
            '  do use(grenade)\n'
            '  expect guns(able, bunker) == bunker.guns\n'
            '  do use(bulletproof_vest)\n'
            '  dice 6\n'
            '  do fight\n'
            '  expect able.soldiers == 30 - bunker.defense\n'
        )),
    ),
    lines=(
            (133, 0, 27, 9), (135, 8, 30, 1), (139, 0, 28, 9), (141, 8, 31, 1), (145, 0, 29, 9), (147, 8, 32, 1),
            (151, 0, 31, 7), (154, 0, 31, 1), (157, 0, 32, 7), (159, 0, 32, 1), (162, 0, 76, 15),
            (164, 0, 76, 1), (167, 0, 127, 7), (169, 0, 127, 1), (172, 0, 128, 7), (174, 0, 128, 1),
            (177, 0, 129, 7), (179, 0, 129, 1), (182, 0, 130, 7), (184, 0, 130, 1), (187, 0, 131, 15),
            (189, 0, 131, 1), (192, 0, 132, 7), (194, 0, 132, 1), (197, 0, 133, 7), (199, 0, 133, 1),
            (202, 0, 134, 7), (204, 0, 134, 1), (207, 1, 6, 15), (209, 1, 6, 1), (212, 1, 18, 15),
            (214, 1, 18, 1), (217, 1, 39, 7), (219, 1, 39, 1), (220, 1, 39, 7), (223, 1, 40, 7), (226, 1, 40, 1),
            (227, 3, 117, 3), (234, 3, 362, 3), (241, 3, 379, 3), (248, 1, 40, 7), (251, 1, 41, 7),
            (253, 1, 41, 1), (254, 3, 122, 3), (261, 3, 278, 3), (268, 1, 41, 7), (271, 1, 42, 15),
            (274, 1, 42, 1), (277, 1, 43, 7), (279, 1, 43, 1), (282, 1, 44, 15), (285, 1, 44, 1),
            (288, 1, 50, 15), (291, 1, 50, 1), (294, 1, 83, 15), (297, 1, 83, 1), (300, 1, 86, 7),
            (303, 1, 86, 1), (304, 3, 101, 3), (311, 3, 127, 3), (318, 3, 141, 3), (325, 3, 146, 3),
            (332, 3, 350, 3), (339, 4, 72, 3), (355, 1, 86, 7), (358, 1, 88, 7), (360, 1, 90, 3),
            (364, 1, 92, 15), (367, 1, 94, 3), (371, 1, 96, 7), (373, 1, 96, 1), (374, 1, 96, 7),
            (377, 1, 97, 7), (379, 1, 97, 1), (382, 1, 98, 15), (385, 1, 98, 1), (388, 1, 100, 15),
            (391, 1, 103, 3), (393, 1, 104, 3), (397, 1, 100, 15), (400, 3, 156, 3), (407, 3, 317, 3),
            (414, 1, 100, 15), (417, 1, 106, 7), (420, 1, 106, 1), (421, 1, 108, 1), (427, 1, 106, 7),
            (430, 1, 116, 7), (432, 1, 119, 3), (435, 1, 120, 5), (437, 1, 119, 3), (438, 1, 121, 5),
            (440, 1, 119, 3), (441, 1, 122, 5), (445, 1, 116, 7), (451, 2, 37, 15), (454, 2, 37, 1),
            (457, 2, 39, 7), (460, 2, 39, 1), (461, 3, 93, 1), (467, 2, 39, 7), (470, 2, 42, 7), (472, 2, 42, 1),
            (473, 2, 42, 7), (476, 2, 44, 7), (479, 2, 46, 3), (483, 2, 48, 7), (485, 2, 48, 1),
            (486, 3, 179, 3), (493, 3, 211, 3), (500, 2, 48, 7), (503, 2, 51, 15), (505, 2, 53, 3),
            (507, 3, 221, 3), (514, 2, 51, 15), (517, 2, 79, 15), (520, 2, 81, 3), (522, 3, 206, 3),
            (529, 3, 246, 3), (536, 3, 247, 3), (542, 2, 79, 15), (545, 2, 83, 15), (547, 2, 83, 1),
            (550, 2, 113, 7), (552, 2, 113, 1), (555, 2, 141, 15), (557, 2, 142, 3), (560, 2, 143, 5),
            (562, 2, 142, 3), (563, 2, 144, 5), (565, 2, 142, 3), (566, 2, 145, 5), (568, 2, 142, 3),
            (569, 2, 146, 5), (571, 2, 142, 3), (572, 2, 147, 5), (574, 2, 142, 3), (575, 2, 148, 5),
            (577, 2, 142, 3), (578, 2, 149, 5), (580, 2, 142, 3), (584, 2, 170, 15), (586, 2, 170, 1),
            (587, 2, 170, 15), (590, 2, 248, 7), (592, 2, 248, 1), (593, 2, 257, 3), (599, 2, 248, 7),
            (602, 2, 171, 15), (604, 2, 171, 1), (607, 2, 172, 7), (609, 2, 172, 1), (610, 3, 136, 3),
            (617, 3, 268, 3), (624, 2, 172, 7), (627, 2, 173, 7), (630, 2, 173, 1), (631, 2, 175, 1),
            (637, 3, 151, 3), (644, 3, 273, 3), (651, 2, 173, 7), (654, 2, 177, 15), (656, 2, 179, 3),
            (658, 4, 148, 3), (664, 2, 177, 15), (667, 3, 225, 15), (669, 3, 225, 1), (672, 2, 213, 7),
            (675, 2, 213, 1), (676, 4, 195, 3), (687, 2, 258, 3), (693, 3, 187, 3), (700, 3, 230, 3),
            (707, 3, 257, 3), (714, 3, 283, 3), (721, 3, 302, 3), (728, 3, 345, 3), (735, 3, 384, 3),
            (742, 2, 213, 7), (745, 2, 216, 7), (748, 2, 216, 1), (749, 3, 263, 3), (757, 3, 331, 3),
            (765, 3, 374, 3), (773, 2, 216, 7), (776, 2, 219, 7), (778, 2, 219, 1), (779, 3, 216, 3),
            (786, 3, 296, 3), (793, 2, 219, 7), (796, 2, 220, 7), (798, 2, 220, 1), (799, 3, 132, 3),
            (806, 3, 369, 3), (813, 2, 220, 7), (816, 2, 221, 15), (818, 2, 221, 1), (819, 3, 106, 3),
            (826, 3, 297, 3), (833, 2, 221, 15), (836, 2, 249, 7), (838, 2, 249, 1), (841, 2, 250, 7),
            (844, 2, 250, 1), (847, 2, 251, 7), (849, 2, 251, 1), (852, 2, 252, 15), (855, 2, 252, 1),
            (858, 3, 335, 15), (860, 3, 335, 1), (861, 3, 340, 3), (868, 3, 335, 15), (871, 4, 30, 15),
            (873, 4, 30, 1), (874, 4, 30, 15), (877, 4, 31, 15), (880, 4, 31, 1), (883, 4, 158, 7),
            (886, 4, 158, 1), (889, 5, 33, 15), (892, 5, 33, 1), (895, 5, 31, 15), (897, 5, 31, 1),
            (900, 5, 146, 15), (902, 5, 147, 3), (904, 5, 148, 3), (908, 5, 150, 15), (911, 5, 151, 3),
            (912, 5, 151, 6), (913, 5, 151, 3), (914, 5, 152, 3), (918, 5, 154, 15), (921, 5, 154, 1),
            (924, 5, 164, 15), (927, 5, 165, 3), (929, 5, 166, 3), (931, 5, 167, 3), (933, 5, 168, 5),
            (935, 5, 169, 7), (937, 5, 170, 7), (939, 5, 171, 3), (941, 5, 171, 80), (942, 5, 172, 3),
            (946, 5, 174, 15), (949, 5, 175, 3), (951, 5, 176, 3), (953, 5, 177, 3), (955, 5, 178, 5),
            (957, 5, 179, 5), (959, 5, 180, 3), (963, 5, 74, 15), (965, 5, 76, 3), (967, 5, 77, 3),
            (970, 5, 78, 5), (972, 5, 77, 3), (973, 5, 79, 5), (975, 5, 77, 3), (976, 5, 80, 5), (978, 5, 77, 3),
            (979, 5, 81, 5), (983, 5, 38, 15), (986, 5, 40, 3), (988, 5, 41, 3), (989, 5, 41, 6),
            (990, 5, 41, 3), (991, 5, 42, 3), (993, 5, 43, 3), (997, 5, 129, 15), (1000, 5, 130, 3),
            (1002, 5, 131, 5), (1004, 5, 130, 3), (1005, 5, 132, 5), (1007, 5, 130, 3), (1008, 5, 133, 5),
            (1010, 5, 130, 3), (1011, 5, 134, 5), (1013, 5, 130, 3), (1014, 5, 135, 5), (1016, 5, 130, 3),
            (1017, 5, 136, 5), (1019, 5, 130, 3), (1020, 5, 137, 5), (1022, 5, 130, 3), (1023, 5, 139, 7),
            (1025, 5, 140, 7), (1029, 5, 36, 15), (1032, 5, 36, 1), (1035, 5, 47, 15), (1038, 5, 47, 1),
            (1041, 5, 45, 15), (1043, 5, 45, 1), (1046, 5, 85, 15), (1049, 5, 86, 3), (1051, 5, 87, 5),
            (1053, 5, 86, 3), (1054, 5, 88, 5), (1056, 5, 86, 3), (1057, 5, 89, 5), (1059, 5, 86, 3),
            (1060, 5, 90, 5), (1062, 5, 86, 3), (1063, 5, 91, 5), (1065, 5, 86, 3), (1069, 5, 93, 15),
            (1072, 5, 94, 3), (1074, 5, 95, 5), (1076, 5, 94, 3), (1077, 5, 96, 5), (1079, 5, 94, 3),
            (1080, 5, 97, 5), (1082, 5, 94, 3), (1083, 5, 98, 5), (1085, 5, 94, 3), (1089, 5, 122, 15),
            (1092, 5, 123, 3), (1094, 5, 124, 3), (1096, 5, 125, 3), (1100, 5, 100, 15), (1103, 5, 101, 3),
            (1105, 5, 102, 3), (1107, 5, 103, 3), (1109, 5, 104, 3), (1111, 5, 105, 3), (1113, 5, 106, 5),
            (1115, 5, 107, 5), (1117, 5, 108, 5), (1118, 5, 108, 8), (1119, 5, 109, 7), (1121, 5, 110, 7),
            (1123, 5, 111, 7), (1124, 5, 111, 10), (1125, 5, 111, 24), (1126, 5, 112, 15), (1127, 5, 112, 44),
            (1129, 5, 113, 7), (1130, 5, 113, 10), (1131, 5, 113, 21), (1132, 5, 114, 15), (1133, 5, 114, 26),
            (1135, 5, 115, 15), (1136, 5, 116, 9), (1138, 5, 118, 3), (1139, 5, 118, 6), (1140, 5, 118, 18),
            (1141, 5, 119, 3), (1142, 5, 119, 6), (1143, 5, 119, 20), (1144, 5, 120, 3), (1148, 5, 157, 15),
            (1151, 5, 158, 3), (1153, 5, 159, 3), (1155, 5, 160, 3), (1157, 5, 161, 3), (1160, 5, 162, 3),
            (1164, 5, 66, 15), (1166, 5, 66, 1), (1169, 5, 68, 15), (1172, 5, 68, 1), (1175, 5, 52, 15),
            (1178, 5, 53, 3), (1180, 5, 54, 3), (1182, 5, 55, 3), (1183, 5, 55, 6), (1184, 5, 55, 3),
            (1185, 5, 56, 3), (1187, 5, 57, 3), (1189, 5, 58, 3), (1191, 5, 59, 3), (1193, 5, 60, 3),
            (1195, 5, 61, 3), (1197, 5, 62, 3), (1199, 5, 63, 3), (1201, 5, 64, 3), (1205, 5, 13, 15),
            (1208, 5, 15, 3), (1210, 5, 16, 3), (1212, 5, 17, 3), (1214, 5, 18, 3), (1215, 5, 18, 6),
            (1216, 5, 19, 5), (1218, 5, 20, 5), (1220, 5, 21, 5), (1222, 5, 22, 3), (1224, 5, 23, 3),
            (1228, 5, 7, 15), (1231, 5, 9, 3), (1232, 5, 9, 6), (1233, 5, 9, 3), (1234, 5, 10, 3),
            (1236, 5, 11, 3), (1240, 5, 5, 7), (1243, 5, 5, 1), (1246, 5, 25, 15), (1248, 5, 25, 1),
            (1251, 5, 26, 15), (1253, 5, 26, 1), (1256, 5, 27, 15), (1258, 5, 27, 1), (1261, 5, 28, 15),
            (1263, 5, 28, 1), (1266, 5, 30, 15), (1268, 5, 30, 1), (1271, 5, 71, 15), (1273, 5, 71, 1),
            (1276, 5, 144, 15), (1278, 5, 144, 1), (1281, 7, 52, 15), (1283, 7, 52, 1), (1286, 7, 59, 15),
            (1288, 7, 59, 1), (1291, 7, 73, 15), (1294, 7, 73, 1), (1297, 0, 136, 11), (1299, 0, 137, 3),
            (1306, 0, 138, 3), (1307, 0, 138, 6), (1308, 0, 138, 28), (1314, 0, 139, 3), (1315, 0, 139, 6),
            (1316, 0, 139, 45), (1324, 0, 141, 11), (1327, 0, 142, 3), (1338, 0, 143, 3), (1343, 0, 145, 11),
            (1345, 0, 147, 3), (1346, 0, 147, 6), (1347, 0, 147, 33), (1353, 0, 147, 3), (1355, 0, 149, 5),
            (1378, 0, 150, 5), (1387, 0, 152, 11), (1390, 0, 155, 3), (1392, 0, 156, 3), (1399, 0, 157, 3),
            (1400, 0, 157, 6), (1402, 0, 157, 3), (1406, 0, 158, 3), (1407, 0, 158, 6), (1408, 0, 158, 29),
            (1415, 3, 238, 3), (1420, 3, 239, 5), (1432, 3, 240, 7), (1439, 3, 241, 7), (1446, 0, 161, 15),
            (1449, 3, 238, 3), (1463, 0, 163, 19), (1466, 0, 165, 3), (1471, 0, 166, 3), (1476, 0, 167, 3),
            (1480, 1, 46, 19), (1483, 1, 47, 3), (1490, 1, 47, 30), (1495, 1, 47, 21), (1500, 1, 48, 3),
            (1505, 1, 142, 19), (1508, 1, 144, 3), (1510, 1, 145, 3), (1512, 1, 146, 3), (1513, 1, 146, 6),
            (1514, 1, 146, 3), (1515, 1, 147, 3), (1516, 1, 147, 6), (1518, 1, 148, 5), (1541, 1, 149, 5),
            (1543, 1, 147, 3), (1544, 1, 150, 3), (1547, 1, 151, 3), (1549, 1, 151, 21), (1556, 1, 162, 1),
            (1561, 1, 164, 3), (1563, 1, 165, 3), (1565, 1, 167, 7), (1568, 1, 168, 7), (1575, 1, 165, 3),
            (1578, 1, 170, 7), (1581, 1, 171, 7), (1594, 1, 172, 9), (1605, 1, 173, 9), (1613, 1, 171, 7),
            (1614, 1, 174, 13), (1621, 1, 165, 3), (1623, 1, 176, 7), (1626, 1, 177, 7), (1633, 1, 178, 7),
            (1642, 1, 178, 78), (1648, 1, 165, 3), (1649, 1, 180, 7), (1652, 1, 181, 7), (1659, 1, 165, 3),
            (1661, 1, 183, 7), (1664, 1, 184, 7), (1671, 1, 185, 9), (1677, 1, 184, 7), (1678, 1, 186, 13),
            (1685, 1, 165, 3), (1687, 1, 188, 7), (1690, 1, 189, 7), (1697, 1, 189, 70), (1703, 1, 189, 7),
            (1704, 1, 190, 13), (1711, 1, 165, 3), (1715, 3, 161, 3), (1719, 3, 161, 42), (1727, 3, 174, 3),
            (1731, 3, 174, 42), (1739, 1, 113, 7), (1742, 1, 162, 1), (1747, 3, 161, 3), (1751, 3, 174, 3),
            (1757, 1, 153, 19), (1761, 1, 155, 3), (1763, 1, 156, 3), (1767, 1, 157, 5), (1769, 1, 158, 5),
            (1775, 1, 159, 3), (1782, 1, 160, 5), (1794, 4, 116, 3), (1809, 4, 150, 3), (1824, 4, 154, 3),
            (1828, 4, 155, 5), (1829, 4, 155, 8), (1830, 4, 155, 5), (1833, 4, 156, 5), (1838, 2, 14, 7),
            (1841, 4, 116, 3), (1849, 4, 150, 3), (1856, 4, 154, 3), (1862, 2, 28, 11), (1865, 2, 29, 3),
            (1871, 2, 30, 3), (1878, 2, 31, 3), (1884, 2, 32, 3), (1888, 2, 33, 3), (1895, 2, 22, 19),
            (1898, 2, 23, 3), (1902, 2, 24, 3), (1909, 2, 26, 3), (1916, 3, 304, 19), (1919, 3, 305, 3),
            (1931, 3, 305, 86), (1938, 4, 40, 19), (1941, 4, 42, 3), (1943, 4, 43, 3), (1947, 4, 44, 18),
            (1953, 4, 45, 5), (1955, 4, 46, 3), (1959, 4, 174, 11), (1962, 4, 176, 3), (1969, 4, 177, 23),
            (1976, 4, 177, 5), (1977, 4, 178, 5), (1984, 4, 179, 7), (1985, 4, 179, 10), (1986, 4, 179, 7),
            (1987, 4, 180, 7), (1999, 4, 181, 18), (2005, 4, 181, 7), (2006, 4, 182, 7), (2008, 4, 183, 5),
            (2009, 4, 183, 8), (2010, 4, 183, 5), (2011, 4, 184, 3), (2015, 6, 5, 11), (2017, 6, 7, 3),
            (2019, 6, 8, 5), (2025, 6, 9, 5), (2029, 6, 10, 5), (2036, 6, 11, 5), (2042, 6, 12, 5),
            (2046, 6, 13, 5), (2052, 6, 14, 5), (2058, 6, 15, 3), (2062, 6, 17, 11), (2064, 6, 19, 3),
            (2065, 6, 19, 6), (2066, 6, 19, 3), (2067, 6, 20, 3), (2069, 6, 21, 3), (2071, 6, 22, 3),
            (2073, 6, 23, 5), (2079, 6, 24, 5), (2086, 6, 25, 5), (2092, 6, 26, 5), (2101, 6, 28, 11),
            (2103, 6, 30, 3), (2105, 6, 31, 3), (2107, 6, 32, 5), (2110, 6, 33, 10), (2116, 6, 32, 5),
            (2117, 6, 34, 10), (2123, 6, 32, 5), (2124, 6, 35, 10), (2130, 6, 32, 5), (2131, 6, 36, 10),
            (2137, 6, 32, 5), (2138, 6, 37, 10), (2144, 6, 32, 5), (2145, 6, 38, 13), (2151, 6, 39, 3),
            (2158, 6, 40, 3), (2162, 6, 42, 11), (2164, 6, 44, 3), (2168, 6, 46, 11), (2170, 6, 47, 3),
            (2172, 6, 48, 3), (2176, 6, 50, 11), (2178, 6, 51, 3), (2180, 6, 52, 3), (2184, 6, 54, 11),
            (2186, 6, 56, 3), (2188, 6, 57, 3), (2192, 8, 1, 1), (2196, 0, 125, 1), (2201, 7, 47, 3),
            (2207, 7, 48, 3), (2212, 7, 49, 3), (2217, 7, 50, 3), (2222, 7, 55, 3), (2227, 7, 56, 3),
            (2232, 7, 57, 3), (2237, 7, 70, 3), (2242, 7, 71, 3), (2247, 7, 40, 3), (2252, 7, 41, 3),
            (2257, 7, 42, 3), (2262, 7, 43, 3), (2267, 7, 44, 3), (2272, 7, 34, 3), (2277, 4, 34, 1),
            (2283, 4, 35, 1), (2288, 4, 37, 1), (2294, 7, 77, 1), (2299, 7, 78, 1), (2304, 7, 79, 1),
            (2310, 7, 80, 1), (2316, 7, 81, 1), (2322, 7, 82, 1), (2328, 7, 83, 1), (2334, 8, 38, 1),
            (2336, 8, 39, 3), (2338, 8, 40, 3), (2340, 8, 41, 10), (2345, 8, 43, 1), (2347, 8, 45, 3),
            (2349, 8, 46, 3), (2355, 8, 47, 3), (2361, 8, 48, 3), (2363, 8, 49, 3), (2369, 8, 50, 3),
            (2373, 8, 52, 1), (2375, 8, 53, 3), (2377, 8, 54, 10), (2380, 8, 55, 3), (2386, 8, 56, 3),
            (2388, 8, 57, 3), (2390, 8, 58, 3), (2394, 8, 60, 1), (2396, 8, 61, 3), (2398, 8, 62, 3),
            (2400, 8, 63, 10), (2403, 8, 63, 37), (2405, 8, 64, 3), (2411, 8, 65, 3), (2413, 8, 66, 10),
            (2416, 8, 67, 3), (2418, 8, 68, 10), (2423, 8, 70, 1), (2425, 8, 71, 3), (2427, 8, 72, 5),
            (2429, 8, 73, 5), (2435, 8, 74, 5), (2437, 8, 75, 5), (2439, 8, 76, 12), (2442, 8, 76, 52),
            (2444, 8, 77, 5), (2446, 8, 78, 12), (2451, 8, 80, 1), (2453, 8, 82, 3), (2455, 8, 83, 3),
            (2457, 8, 84, 3), (2459, 8, 85, 3), (2461, 8, 86, 10), (2464, 8, 86, 42), (2468, 8, 88, 1),
            (2470, 8, 89, 3), (2472, 8, 90, 3), (2478, 8, 91, 3), (2480, 8, 92, 3), (2487, 8, 93, 3),
            (2489, 8, 94, 10), (2494, 8, 96, 1), (2496, 8, 97, 3), (2498, 8, 98, 3), (2504, 8, 99, 3),
            (2506, 8, 100, 3), (2508, 8, 101, 3), (2510, 8, 102, 3), (2512, 8, 103, 10), (2517, 8, 105, 1),
            (2519, 8, 106, 3), (2521, 8, 107, 3), (2527, 8, 108, 3), (2529, 8, 109, 3), (2531, 8, 110, 10),
            (2534, 8, 111, 3), (2536, 8, 112, 3), (2538, 8, 113, 3), (2540, 8, 114, 10), (2545, 4, 48, 1),
            (2550, 4, 48, 69), (2555, 4, 48, 56), (2560, 4, 160, 1), (2568, 2, 17, 1), (2573, 2, 19, 3),
            (2578, 2, 20, 3), (2582, 4, 50, 1), (2588, 4, 53, 23), (2595, 4, 53, 3), (2599, 4, 54, 3),
            (2603, 7, 31, 3), (2608, 7, 32, 3), (2611, 7, 33, 3), (2614, 7, 34, 3), (2617, 7, 35, 3),
            (2620, 7, 31, 3), (2623, 7, 17, 17), (2687, 7, 14, 1), (2692, 7, 15, 3), (2699, 7, 16, 5),
            (2700, 7, 16, 8), (2702, 7, 16, 5), (2708, 7, 17, 5), (2715, 8, 1, 1), (2717, 4, 48, 1),
            (2725, 4, 160, 1), (2728, 7, 14, 1), (2735, 8, 1, 1), (2736, 0, 44, 3), (2745, 0, 45, 3),
            (2753, 0, 46, 3), (2761, 0, 110, 3), (2769, 0, 112, 3), (2777, 1, 33, 3), (2785, 1, 34, 3),
            (2793, 2, 5, 3), (2801, 2, 6, 3), (2809, 2, 7, 3), (2817, 2, 8, 3), (2825, 2, 9, 3),
            (2833, 1, 36, 1), (2844, 1, 37, 1), (2854, 3, 333, 1), (2861, 4, 169, 14), (2868, 1, 52, 1),
            (2874, 1, 55, 3), (2876, 1, 56, 3), (2878, 1, 57, 3), (2880, 1, 58, 3), (2881, 1, 58, 6),
            (2883, 1, 59, 5), (2906, 1, 60, 5), (2910, 1, 61, 3), (2916, 1, 62, 3), (2922, 1, 63, 3),
            (2924, 1, 64, 3), (2925, 1, 64, 6), (2927, 1, 65, 5), (2950, 1, 66, 5), (2952, 1, 66, 20),
            (2959, 1, 68, 1), (2965, 1, 72, 3), (2989, 1, 73, 3), (2997, 1, 74, 3), (3004, 1, 76, 1),
            (3008, 1, 79, 3), (3012, 3, 111, 3), (3017, 3, 112, 5), (3038, 3, 166, 3), (3044, 3, 167, 5),
            (3056, 3, 168, 5), (3067, 3, 169, 5), (3075, 3, 193, 3), (3081, 3, 194, 5), (3093, 3, 195, 5),
            (3104, 3, 196, 5), (3106, 3, 197, 5), (3108, 3, 198, 5), (3115, 3, 199, 5), (3122, 3, 200, 5),
            (3128, 3, 201, 5), (3136, 3, 234, 3), (3142, 3, 235, 5), (3154, 3, 236, 5), (3165, 3, 237, 5),
            (3173, 3, 251, 3), (3177, 3, 251, 21), (3186, 3, 288, 3), (3191, 3, 289, 5), (3202, 3, 290, 5),
            (3206, 3, 291, 7), (3213, 3, 292, 7), (3222, 3, 310, 3), (3227, 3, 311, 5), (3243, 3, 316, 3),
            (3258, 3, 322, 3), (3263, 3, 323, 5), (3274, 3, 324, 5), (3284, 3, 329, 3), (3289, 3, 330, 5),
            (3298, 3, 330, 93), (3305, 3, 355, 3), (3320, 3, 360, 3), (3324, 3, 361, 5), (3326, 3, 361, 26),
            (3333, 2, 139, 7), (3336, 3, 111, 3), (3344, 3, 166, 3), (3352, 3, 193, 3), (3360, 3, 234, 3),
            (3369, 3, 251, 3), (3372, 3, 288, 3), (3380, 3, 310, 3), (3388, 3, 316, 3), (3396, 3, 322, 3),
            (3404, 3, 329, 3), (3411, 3, 355, 3), (3418, 3, 360, 3), (3423, 2, 151, 1), (3428, 2, 156, 3),
            (3430, 2, 157, 3), (3437, 2, 158, 3), (3438, 2, 158, 6), (3439, 2, 158, 28), (3445, 2, 159, 3),
            (3446, 2, 159, 6), (3447, 2, 159, 17), (3453, 2, 160, 3), (3460, 2, 161, 3), (3467, 2, 162, 3),
            (3474, 2, 163, 3), (3481, 7, 20, 29), (3540, 7, 21, 81), (3587, 1, 124, 1), (3592, 1, 125, 3),
            (3600, 1, 126, 5), (3602, 1, 128, 5), (3603, 1, 128, 8), (3605, 1, 130, 7), (3608, 1, 131, 7),
            (3615, 1, 132, 5), (3621, 1, 133, 5), (3626, 1, 134, 5), (3633, 1, 135, 5), (3640, 1, 136, 5),
            (3647, 1, 137, 5), (3654, 1, 138, 5), (3660, 1, 140, 5), (3669, 8, 1, 1), (3671, 1, 124, 1),
            (3678, 7, 22, 9), (3699, 2, 86, 1), (3703, 2, 88, 3), (3711, 2, 89, 3), (3720, 2, 91, 1),
            (3724, 2, 93, 3), (3732, 2, 94, 3), (3741, 2, 96, 1), (3745, 2, 98, 3), (3753, 2, 99, 3),
            (3762, 2, 101, 1), (3766, 2, 103, 3), (3774, 2, 104, 3), (3783, 2, 106, 1), (3787, 2, 108, 3),
            (3795, 2, 109, 3), (3804, 2, 115, 1), (3808, 2, 119, 3), (3810, 2, 120, 3), (3812, 2, 121, 3),
            (3820, 2, 122, 3), (3827, 2, 123, 3), (3836, 7, 24, 30), (3895, 2, 55, 1), (3899, 2, 59, 3),
            (3907, 2, 60, 3), (3914, 2, 61, 3), (3918, 2, 63, 1), (3922, 2, 68, 3), (3930, 2, 69, 3),
            (3937, 2, 70, 3), (3941, 2, 72, 1), (3946, 2, 76, 3), (3954, 2, 77, 3), (3961, 2, 131, 1),
            (3965, 2, 134, 3), (3971, 2, 135, 3), (3981, 7, 25, 29), (4052, 2, 204, 1), (4060, 8, 1, 1),
            (4061, 2, 204, 1), (4066, 2, 125, 1), (4070, 2, 128, 3), (4078, 2, 129, 3), (4087, 2, 181, 1),
            (4093, 2, 187, 3), (4095, 2, 188, 3), (4097, 2, 189, 3), (4104, 2, 190, 3), (4110, 2, 192, 3),
            (4111, 2, 192, 6), (4114, 2, 194, 17), (4121, 2, 195, 5), (4126, 2, 196, 3), (4127, 2, 196, 6),
            (4129, 2, 196, 3), (4133, 2, 197, 3), (4137, 2, 199, 1), (4141, 2, 202, 3), (4145, 2, 205, 1),
            (4149, 2, 205, 67), (4157, 8, 1, 1), (4158, 2, 205, 1), (4163, 7, 26, 60), (4220, 4, 192, 3),
            (4225, 4, 193, 5), (4227, 4, 194, 5), (4236, 4, 194, 74), (4243, 2, 168, 15), (4247, 4, 192, 3),
            (4273, 4, 200, 3), (4288, 2, 209, 7), (4290, 4, 200, 3), (4299, 4, 196, 3), (4303, 4, 196, 60),
            (4310, 2, 244, 1), (4314, 2, 244, 44), (4321, 2, 260, 1), (4325, 2, 261, 3), (4328, 2, 262, 3),
            (4334, 2, 263, 3), (4341, 2, 264, 3), (4349, 2, 210, 7), (4351, 4, 196, 3), (4356, 2, 244, 1),
            (4359, 2, 260, 1), (4364, 2, 223, 1), (4370, 2, 226, 3), (4372, 2, 227, 3), (4374, 2, 228, 3),
            (4376, 2, 229, 3), (4379, 2, 230, 3), (4381, 2, 231, 3), (4388, 2, 232, 23), (4395, 2, 233, 18),
            (4401, 2, 234, 5), (4403, 2, 235, 5), (4404, 2, 235, 8), (4405, 2, 235, 21), (4408, 2, 236, 3),
            (4413, 2, 237, 3), (4414, 2, 237, 6), (4416, 2, 238, 5), (4426, 2, 239, 3), (4431, 2, 240, 3),
            (4437, 2, 241, 3), (4439, 2, 242, 3), (4443, 7, 28, 29), (4494, 7, 19, 1), (4509, 7, 20, 3),
            (4522, 7, 21, 3), (4535, 7, 22, 3), (4542, 7, 23, 3), (4549, 7, 24, 5), (4550, 7, 24, 8),
            (4552, 7, 24, 5), (4558, 7, 25, 3), (4571, 7, 26, 3), (4584, 7, 27, 3), (4590, 7, 28, 3),
            (4601, 7, 19, 1), (4608, 1, 54, 3), (4613, 1, 52, 1), (4615, 1, 54, 3), (4618, 1, 52, 1),
            (4621, 1, 70, 3), (4625, 1, 71, 3), (4629, 1, 68, 1), (4631, 1, 70, 3), (4634, 1, 71, 3),
            (4637, 1, 68, 1), (4640, 1, 78, 3), (4645, 1, 76, 1), (4647, 1, 78, 3), (4650, 1, 76, 1),
            (4653, 2, 17, 1), (4666, 4, 21, 3), (4671, 2, 57, 3), (4676, 2, 55, 1), (4679, 2, 57, 3),
            (4682, 2, 55, 1), (4686, 2, 58, 3), (4689, 2, 55, 1), (4698, 2, 58, 3), (4704, 2, 65, 3),
            (4709, 2, 63, 1), (4712, 2, 65, 3), (4715, 2, 63, 1), (4719, 2, 66, 3), (4722, 2, 67, 3),
            (4725, 2, 63, 1), (4734, 2, 66, 3), (4739, 2, 67, 3), (4743, 2, 74, 3), (4748, 2, 75, 3),
            (4752, 2, 72, 1), (4755, 2, 74, 3), (4758, 2, 75, 3), (4761, 2, 72, 1), (4764, 2, 86, 1),
            (4784, 2, 91, 1), (4804, 2, 96, 1), (4824, 2, 101, 1), (4844, 2, 106, 1), (4864, 2, 117, 3),
            (4869, 2, 115, 1), (4872, 2, 117, 3), (4875, 2, 115, 1), (4877, 2, 118, 3), (4880, 2, 115, 1),
            (4889, 2, 118, 3), (4894, 2, 125, 1), (4906, 2, 133, 3), (4911, 2, 131, 1), (4913, 2, 133, 3),
            (4916, 2, 131, 1), (4926, 2, 151, 1), (4931, 2, 154, 3), (4934, 2, 155, 3), (4937, 3, 192, 3),
            (4940, 3, 229, 3), (4943, 3, 245, 3), (4946, 3, 256, 3), (4949, 3, 262, 3), (4952, 3, 287, 3),
            (4955, 2, 151, 1), (4963, 2, 154, 3), (4968, 2, 155, 3), (4971, 3, 192, 3), (4974, 3, 229, 3),
            (4977, 3, 245, 3), (4980, 3, 256, 3), (4983, 3, 262, 3), (4986, 3, 287, 3), (4990, 2, 183, 3),
            (4995, 2, 181, 1), (4998, 2, 183, 3), (5001, 2, 181, 1), (5003, 2, 184, 3), (5006, 2, 185, 3),
            (5009, 2, 186, 3), (5012, 4, 149, 3), (5015, 2, 181, 1), (5023, 2, 184, 3), (5028, 2, 185, 3),
            (5031, 2, 186, 3), (5034, 4, 149, 3), (5038, 2, 201, 3), (5043, 2, 199, 1), (5045, 2, 201, 3),
            (5048, 2, 199, 1), (5051, 2, 223, 1), (5056, 4, 52, 3), (5063, 4, 50, 1), (5065, 4, 52, 3),
            (5070, 4, 50, 1),
        ),
)
show = RULES.show
