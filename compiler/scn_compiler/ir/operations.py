"""Every operation, with its signature, how it can fail and what it costs.

Operands are worked out from left to right. AND, OR, IF and OTHERWISE work out only those that they need.
A whole number will do for a fraction, and the empty set for a group, as anything will for what may be none.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from types import NoneType

from ..program import symbols as s
from .subjects import Cache, Lookup, Modifier, Probe, Tally, Term, Terms


class Sort(Enum):
    """The types that an operand or a result may have."""

    INT = auto()  # a number, a length or an instance
    NUMBER = auto()  # one of those, or a fraction
    BOOL = auto()
    TEXT = auto()
    PATH = auto()
    MAYBE = auto()  # one of those, or none
    MANY = auto()  # a set or a list
    TUPLE = auto()  # one of those, or a record
    GROUP = auto()  # so many of each of some instances
    PARTS = auto()  # a group, with the least and the greatest size of a part
    RULE = auto()  # a Lambda
    ANY = auto()


class Form(Enum):
    """The node that an operation belongs in."""

    VALUE = auto()  # Apply
    LOOP = auto()  # Loop
    REQUEST = auto()  # Ask
    CONTROL = auto()  # Do, in any function
    GAME = auto()  # Do, in a function that acts
    WATCHER = auto()  # Do. Nothing is worked out unless somebody listens
    FLOW = auto()  # Do. Nothing is worked out unless secrets are being followed
    TESTER = auto()  # Do, in a function for tests


class Failure(Enum):
    """When an operation stops the game."""

    ALWAYS = auto()
    ABSENT = auto()  # its operand is none
    ZERO = auto()  # its divisor is
    OVERFLOW = auto()
    LIMIT = auto()  # one of those on play is passed
    EDGE = auto()  # it reads beyond an end that a table forbids
    NO_GRID = auto()  # the game has no map
    OFF_GRID = auto()  # a sector is on no map
    NO_LENGTHS = auto()  # two sectors are on a map that is no table
    WRONG_GRID = auto()  # a sector is not on the sort of map that it needs
    STEP_COST = auto()  # a step of a path costs too little
    EXPECTATION = auto()  # of a test


@dataclass(frozen=True, eq=False)
class Row:
    form: Form
    operands: tuple[Sort, ...] = ()
    result: Sort | None = None
    rest: Sort | None = None  # of any number of further operands
    subject: type = NoneType
    terms: tuple[Term, ...] = ()
    failure: Failure | None = None
    cost: int = 1  # roughly, in the simplest operations, and leaving its operands aside
    repeats: int = 1  # roughly how often it works its operands out


INT, NUMBER, BOOL, TEXT, PATH, MAYBE, MANY, TUPLE, GROUP, PARTS, RULE, ANY = Sort
VALUE, LOOP, REQUEST, CONTROL, GAME, WATCHER, FLOW, TESTER = Form
TERM_SORTS = {
    Term.WITHIN: NUMBER,
    Term.VIA: MANY,
    **dict.fromkeys((Term.WIDTH, Term.DENOMINATOR), INT),
    **dict.fromkeys((Term.STOP_BY_STEP, Term.BLOCKED_BY_STEP), BOOL),
    **dict.fromkeys((Term.FREE_STEPS, Term.GRAZING, Term.MEASURED), BOOL),
    **dict.fromkeys((Term.COST, Term.STOP, Term.BLOCKED, Term.WALL, Term.ALONG, Term.GOAL), RULE),
    Term.COST_KEY: TUPLE,
}
_MEASURED = (Term.MEASURED,)
_SIGHT = (Term.GRAZING, Term.BLOCKED, Term.WALL)


def _loop(element: Sort, result: Sort, failure: Failure | None = None) -> Row:
    return Row(LOOP, (MANY, BOOL, element), result, failure=failure, cost=5)


def _map(
    operands: tuple[Sort, ...], result: Sort, failure: Failure | None = None, terms: tuple[Term, ...] = ()
) -> Row:
    return Row(VALUE, operands, result, subject=Terms, terms=terms, failure=failure, cost=40)


def _search(operands: tuple[Sort, ...], result: Sort) -> Row:
    terms = tuple(term for term in Term if term not in (Term.GRAZING, Term.ALONG))
    return Row(VALUE, operands, result, None, Terms, terms, Failure.STEP_COST, cost=40, repeats=100)


class Op(Enum):
    ADD = Row(VALUE, (INT, INT), INT)
    SUBTRACT = Row(VALUE, (INT, INT), INT)
    MULTIPLY = Row(VALUE, (INT, INT), INT, failure=Failure.OVERFLOW)
    NEGATE = Row(VALUE, (NUMBER,), NUMBER)
    DIVIDE_DOWN = Row(VALUE, (INT, INT), INT, failure=Failure.ZERO)
    DIVIDE_UP = Row(VALUE, (INT, INT), INT, failure=Failure.ZERO)
    REMAINDER = Row(VALUE, (INT, INT), INT, failure=Failure.ZERO)
    ABS = Row(VALUE, (NUMBER,), NUMBER)
    MIN = Row(VALUE, (NUMBER, NUMBER), NUMBER, rest=NUMBER)
    MAX = Row(VALUE, (NUMBER, NUMBER), NUMBER, rest=NUMBER)
    STORED = Row(VALUE, (INT,), INT, failure=Failure.OVERFLOW)  # the number, which must fit in a variable

    # A fraction is in its lowest terms. Its denominator has at most as many digits as a product may.
    ADD_FRACTIONS = Row(VALUE, (NUMBER, NUMBER), NUMBER, failure=Failure.OVERFLOW)
    SUBTRACT_FRACTIONS = Row(VALUE, (NUMBER, NUMBER), NUMBER, failure=Failure.OVERFLOW)
    MULTIPLY_FRACTIONS = Row(VALUE, (NUMBER, NUMBER), NUMBER, failure=Failure.OVERFLOW)
    DIVIDE = Row(VALUE, (NUMBER, NUMBER), NUMBER, failure=Failure.ZERO, cost=10)  # or overflows, as a product
    ROUND_DOWN = Row(VALUE, (NUMBER,), INT)
    ROUND_UP = Row(VALUE, (NUMBER,), INT)
    STORED_FRACTION = Row(VALUE, (NUMBER,), NUMBER, failure=Failure.OVERFLOW)  # both its parts must fit

    EQUAL = Row(VALUE, (ANY, ANY), BOOL)
    NOT_EQUAL = Row(VALUE, (ANY, ANY), BOOL)
    LESS = Row(VALUE, (ANY, ANY), BOOL)
    AT_MOST = Row(VALUE, (ANY, ANY), BOOL)
    GREATER = Row(VALUE, (ANY, ANY), BOOL)
    AT_LEAST = Row(VALUE, (ANY, ANY), BOOL)
    BETWEEN = Row(VALUE, (MAYBE, NUMBER, NUMBER), BOOL)

    AND = Row(VALUE, (BOOL, BOOL), BOOL, rest=BOOL)
    OR = Row(VALUE, (BOOL, BOOL), BOOL, rest=BOOL)
    NOT = Row(VALUE, (BOOL,), BOOL)
    IF = Row(VALUE, (BOOL, ANY, ANY), ANY)
    OTHERWISE = Row(VALUE, (ANY, ANY), ANY)
    THE = Row(VALUE, (MAYBE,), ANY, subject=str, failure=Failure.ABSENT)  # with its complaint
    FAIL = Row(VALUE, (TEXT,), ANY, failure=Failure.ALWAYS)
    AT_ONCE = Row(VALUE, (RULE,), ANY)  # the result of a Lambda that has a value for each parameter

    IN = Row(VALUE, (MAYBE, MANY), BOOL)
    NUMBERS = Row(VALUE, (INT, INT), MANY, failure=Failure.LIMIT)
    SET = Row(VALUE, (), MANY, rest=MAYBE)
    SORTED = Row(VALUE, (MANY,), MANY, cost=20)
    UNION = Row(VALUE, (MANY, MANY), MANY, cost=20)
    DIFFERENCE = Row(VALUE, (MANY, MANY), MANY, cost=20)
    WITH = Row(VALUE, (MANY, MAYBE), MANY)
    WITHOUT = Row(VALUE, (MANY, MAYBE), MANY)
    SIZE = Row(VALUE, (MANY,), INT)
    FILLED = Row(VALUE, (ANY,), BOOL)  # of a set, a list or a group
    FIRST = Row(VALUE, (MANY,), MAYBE)
    HASHED = Row(VALUE, (MANY,), MANY)  # made ready for many tests with IN

    PATH_STRAIGHT = Row(VALUE, (INT, INT), PATH)  # one step between any two sectors, of no cost or length
    PATH_START = Row(VALUE, (PATH,), INT)
    PATH_END = Row(VALUE, (PATH,), INT)
    PATH_STEPS = Row(VALUE, (PATH,), MANY)  # the sectors that it enters, in order
    PATH_COST = Row(VALUE, (PATH,), MAYBE)  # none if it was measured
    PATH_LENGTH = Row(VALUE, (PATH,), MAYBE)  # none unless it was

    # No count in a group is below 1, or too large to store.
    ONE_TROOP = Row(VALUE, (MAYBE,), GROUP)  # empty for none
    MUSTER = Row(VALUE, (INT, GROUP), GROUP, failure=Failure.OVERFLOW, cost=10)  # so many times a group
    MERGE = Row(VALUE, (GROUP, GROUP), GROUP, failure=Failure.OVERFLOW, cost=20)
    REDUCE = Row(VALUE, (GROUP, GROUP), GROUP, cost=20)  # without as much of the second as the first has
    RESTRICT = Row(VALUE, (GROUP, MANY), GROUP, cost=10)  # to these kinds
    KINDS = Row(VALUE, (GROUP,), MANY, cost=5)
    HEADCOUNT = Row(VALUE, (GROUP,), INT, cost=5)
    COUNT_OF = Row(VALUE, (GROUP, MAYBE), INT, cost=5)
    PART_OF = Row(VALUE, (GROUP, GROUP), BOOL, cost=20)
    PARTS = Row(VALUE, (GROUP, INT, INT), Sort.PARTS, cost=5)
    OFFERS = Row(VALUE, (Sort.PARTS, GROUP), BOOL, cost=20)

    RECORD = Row(VALUE, (), TUPLE, rest=ANY)
    APPEND = Row(VALUE, (MANY, ANY), MANY)
    REST = Row(VALUE, (MANY,), MANY)
    KEEP_HIGHEST = Row(VALUE, (MANY, INT, INT), MANY, cost=10)  # of a rising list and one more, so many
    KEEP_LOWEST = Row(VALUE, (MANY, INT, INT), MANY, cost=10)
    ITEM = Row(VALUE, (TUPLE, INT), ANY)
    SHARE = Row(VALUE, (MANY, INT), INT)
    TEXT = Row(VALUE, (), Sort.TEXT, rest=ANY, failure=Failure.LIMIT)

    LOOKUP = Row(VALUE, (ANY,), ANY, subject=Lookup)
    HOLDERS = Row(VALUE, (MAYBE,), MANY, subject=s.Variable)  # the instances whose field has this value
    GATHER = Row(VALUE, (MANY,), MANY, subject=s.Variable, cost=20)  # or one of these
    CELL = Row(VALUE, (MAYBE, TUPLE, INT), ANY, subject=s.Table, failure=Failure.EDGE)  # row, column, shift
    TOLD_CELL = Row(VALUE, (MAYBE, TUPLE, INT), ANY, subject=s.Table, failure=Failure.EDGE)
    ON_TABLE = Row(VALUE, (TUPLE, INT, INT), BOOL, subject=s.Table)  # whether ROLL_ON could not fail
    NOTED = Row(VALUE, (), BOOL, subject=s.Clause)  # true, and tells the auditor
    UNCHANGED = Row(VALUE, (), TUPLE, subject=Cache)  # a token that lasts as long as the cache's results
    TO_MOVE = Row(VALUE, (), MAYBE)  # for tests
    IS_LEGAL = Row(VALUE, (INT,), BOOL, rest=ANY, failure=Failure.EXPECTATION)  # likewise: action, arguments

    # Each gives its last operand. The first three charge some work to the open account.
    SPEND = Row(VALUE, (INT, ANY), ANY, failure=Failure.LIMIT)
    SPEND_EACH = Row(VALUE, (INT, ANY), ANY, failure=Failure.LIMIT)  # for each member or character
    SPEND_ONCE = Row(VALUE, (INT, TUPLE, ANY), ANY, failure=Failure.LIMIT)  # unless this key has paid
    APART = Row(VALUE, (ANY,), ANY, failure=Failure.LIMIT)  # opens an account for its operand alone
    COUNT_TEXT = Row(VALUE, (Sort.TEXT,), Sort.TEXT, failure=Failure.LIMIT)  # towards the game's limit

    # An engine that keeps no tallies gives none for the first, and never meets the others.
    TALLY = Row(VALUE, (TUPLE,), MAYBE, rest=ANY, subject=Tally)  # a key, and the term's other operands
    PROBE = Row(VALUE, (), ANY, rest=ANY, subject=Probe)
    DEPEND = Row(VALUE, (INT, INT, MAYBE), INT)  # gives the index: first cell, count of cells, index
    DEPEND_ON_HOLDERS = Row(VALUE, (INT, ANY), ANY)  # likewise, for a value or a set of them

    # The first of each of these is the observer of a twin.
    OBSERVE = Row(VALUE, (TUPLE, INT), ANY, subject=s.Variable)  # reads it at this flat index
    OBSERVE_REVEALED = Row(VALUE, (TUPLE, RULE), ANY)
    OBSERVE_TEXT = Row(VALUE, (TUPLE, RULE), Sort.TEXT)
    INDEX_OF = Row(VALUE, (ANY,), INT)  # the flat index of a Read, which is not itself read

    MAP_NEIGHBORS = Row(VALUE, (MAYBE,), MANY, subject=Terms)
    MAP_DISTANCE = _map((MANY, MANY), INT)
    MAP_MEASURE = _map((MANY, MANY), INT, Failure.NO_LENGTHS)
    MAP_AROUND = _map((MANY, INT), MANY, Failure.WRONG_GRID, _MEASURED)
    MAP_NEAREST = _map((MAYBE, MANY), MAYBE)
    MAP_IN_CONTACT = _map((MANY, MANY), BOOL)
    MAP_BEARING = _map((INT, INT), INT, Failure.WRONG_GRID)
    MAP_OFFSET = _map((MAYBE, INT, INT), MAYBE, Failure.WRONG_GRID, _MEASURED)
    MAP_FOOTPRINT = _map((MAYBE, INT, INT), MANY, Failure.WRONG_GRID)
    MAP_COLUMN_OF = _map((INT,), INT, Failure.OFF_GRID)
    MAP_ROW_OF = _map((INT,), INT, Failure.OFF_GRID)
    MAP_X_OF = _map((INT,), INT, Failure.WRONG_GRID)
    MAP_Y_OF = _map((INT,), INT, Failure.WRONG_GRID)
    MAP_REACHABLE = _search((MANY,), MANY)
    MAP_CAN_TRACE = _search((MANY, MANY), BOOL)
    MAP_PATH_COST = _search((MANY, MANY), MAYBE)
    MAP_CHEAPEST_PATH = _search((MANY, MANY), MANY)
    MAP_CHEAPEST_ROUTE = _search((MANY, MANY), MAYBE)  # `Walker` in the runtime says which of equal ones
    MAP_IN_SIGHT = _map((MAYBE, MAYBE), BOOL, Failure.NO_GRID, (*_SIGHT, Term.ALONG))
    MAP_BETWEEN = _map((MAYBE, MAYBE), MANY, Failure.NO_GRID, (Term.GRAZING,))
    MAP_CORNER_DISTANCE = _map((MAYBE, INT), INT)
    MAP_CORNERS_AROUND = _map((MAYBE, INT), MANY)
    MAP_CORNER_IN_SIGHT = _map((MAYBE, INT), BOOL, None, _SIGHT)
    MAP_NEAR_SQUARE = _map((INT, INT), INT, Failure.WRONG_GRID)

    # A source, a condition and an element. Those that pick one give none when no member passes.
    EXISTS = _loop(ANY, BOOL)  # stops at the first that passes
    FIND = _loop(ANY, MAYBE)  # likewise
    COUNT = _loop(ANY, INT)
    SUM = _loop(NUMBER, NUMBER)  # of elements that are all whole
    SUM_FRACTIONS = _loop(NUMBER, NUMBER, Failure.OVERFLOW)
    MERGE_ALL = _loop(GROUP, GROUP, Failure.OVERFLOW)
    LEAST = _loop(NUMBER, MAYBE)
    GREATEST = _loop(NUMBER, MAYBE)
    LOWEST = _loop(NUMBER, MAYBE)  # the first member with the least element
    HIGHEST = _loop(NUMBER, MAYBE)
    FILTER = _loop(ANY, MANY)  # the members that pass
    COLLECT = _loop(MAYBE, MANY)  # the set of elements
    JOIN = _loop(MANY, MANY)  # their union
    LIST = _loop(ANY, MANY)  # the elements in order
    CHAIN = _loop(MANY, MANY)  # their lists end to end
    ORDER = _loop(ANY, MANY)  # the members, sorted by element

    ROLL = Row(REQUEST, (INT,), INT, subject=s.Site, failure=Failure.LIMIT)  # dice
    ROLL_ON = Row(REQUEST, (TUPLE, INT, INT), ANY, subject=s.Site, failure=Failure.EDGE)  # column, shift, drm
    DRAW = Row(REQUEST, (MANY, ANY), INT, subject=s.Site)  # members, who sees it
    CHOOSE = Row(REQUEST, (INT, ANY, Sort.TEXT), ANY, subject=s.Site)  # actor, options or parts, question
    ACT = Row(REQUEST, (INT, INT), TUPLE)  # phase, actor
    TOGETHER = Row(REQUEST, (INT, MANY), MAYBE)  # phase, actors. Its answer is who gives orders next

    RETURN = Row(CONTROL, rest=ANY)
    BREAK = Row(CONTROL)
    ABORT = Row(CONTROL, (Sort.TEXT,), failure=Failure.ALWAYS)
    # Tells of arguments, old and new. Where its message shows values: that sentence's number and arguments.
    MODIFIED = Row(CONTROL, (TUPLE, ANY, ANY), rest=ANY, subject=Modifier)
    REFILE = Row(CONTROL, (INT, MAYBE, MAYBE), subject=s.Variable)  # in its index: instance, old, new
    INVALIDATE = Row(CONTROL, (MAYBE,), subject=s.Variable)  # the caches that rest on it, at this index
    CHARGE = Row(CONTROL, (INT,), failure=Failure.LIMIT)

    OPEN_ACCOUNT = Row(GAME)  # unless the caller has handed one down
    CHARGE_AFRESH = Row(GAME, (INT,), failure=Failure.LIMIT)  # and forgets which keys have paid
    COUNT_PASS = Row(GAME, (INT,), failure=Failure.LIMIT)  # of a loop that waits
    STEP = Row(GAME, failure=Failure.LIMIT)
    BEGIN_TURN = Row(GAME, (INT,), failure=Failure.LIMIT)
    FINISH = Row(GAME, (MANY,))  # with a verdict, leaving every rule

    FIRED = Row(WATCHER, subject=s.Clause)
    CHANGED = Row(WATCHER, (INT, ANY, Sort.TEXT), subject=s.Variable)  # where, the new value, the owner
    CHANGING = Row(WATCHER, (INT, ANY, Sort.TEXT), subject=s.Variable)  # likewise, where it has a sentence
    HAS_CHANGED = Row(WATCHER)  # follows that, and the store
    SAY = Row(WATCHER, (Sort.TEXT, ANY), subject=str)  # to whom, and with its owner
    PICKED = Row(WATCHER, (INT, MANY, Sort.TEXT), subject=s.Site)  # actor, members, question
    CREDIT = Row(WATCHER, rest=Sort.TEXT)  # an owner calls a procedure, or without one has come back
    TELL = Row(WATCHER, (MAYBE,), rest=ANY)  # a rule begins: the number of its sentence, and its arguments
    TOLD = Row(WATCHER)  # that rule is over
    # The result of a pool that was rolled a die at a time. Unless it only counts hits, there follow
    # whether it counts any, the number of dice, and how many of the highest and of the lowest are kept.
    COUNTED = Row(WATCHER, (INT,), rest=ANY, subject=s.Site)
    BEGAN_PHASE = Row(WATCHER, (INT, MAYBE))  # phase, actor

    CLOCK_MOVED = Row(WATCHER, (Sort.TEXT, Sort.TEXT), rest=Sort.TEXT)  # its name, the verb, whose it is
    RULE_SWITCHED = Row(WATCHER, (Sort.TEXT, BOOL))

    # What the typed program says of secrets. The pass that tracks them leaves none of these.
    REVEAL = Row(VALUE, (ANY,), ANY)
    SHOW = Row(FLOW, (ANY, ANY), subject=str)  # a Read or a Get, to whom, and with its owner
    ASKING = Row(FLOW, (ANY,), rest=ANY, subject=s.Site)  # who sees its steps, and what they come to know

    # The methods of the runtime's Flow. A MANY lists numbers of names or variables, and a RULE is a probe.
    FLOW_PASSING = Row(FLOW, (MANY,))
    FLOW_ENTER = Row(FLOW, (MANY,))
    FLOW_IN_THE_OPEN = Row(FLOW)
    FLOW_LEAVE = Row(FLOW, (MANY,))
    FLOW_BEGIN = Row(FLOW, (INT,))
    FLOW_REST_ON = Row(FLOW, (MANY,), rest=RULE)
    FLOW_DETAIL = Row(FLOW, (MANY,), rest=RULE)
    FLOW_CONSULT_ONLY = Row(FLOW, (MANY,))
    FLOW_MIGHT_ASSIGN = Row(FLOW, (MANY, MANY))
    FLOW_ASSIGN = Row(FLOW, (INT,))
    FLOW_ASSIGN_ANSWER = Row(FLOW, (INT,))
    FLOW_ASSIGN_RESULT = Row(FLOW, (INT,))
    FLOW_END = Row(FLOW, (INT, MANY))
    FLOW_SIFT = Row(FLOW, (INT, MANY, RULE, RULE))
    FLOW_ITERATE = Row(FLOW, (INT, ANY))
    FLOW_ASKING = Row(FLOW, (INT, MANY, RULE, MANY))
    FLOW_PICKING = Row(FLOW, (BOOL,))
    FLOW_DRAWING = Row(FLOW, (BOOL,))
    FLOW_ROLLING = Row(FLOW, (BOOL,))
    FLOW_ENQUEUE = Row(FLOW)
    FLOW_DEQUEUE = Row(FLOW)
    FLOW_WRITING = Row(FLOW, (INT,), subject=s.Variable)
    FLOW_WROTE = Row(FLOW, (Sort.TEXT, MANY, MANY))
    FLOW_LOOK_AGAIN = Row(FLOW, (MANY,))
    FLOW_REVEAL = Row(FLOW, (INT, ANY, Sort.TEXT), subject=s.Variable)
    FLOW_REVEAL_NAME = Row(FLOW, (INT, ANY, ANY), subject=s.Site)

    TEST_QUEUE = Row(TESTER, rest=Sort.TEXT)
    TEST_DO = Row(TESTER, (INT,), rest=ANY, failure=Failure.EXPECTATION)
    TEST_PICK = Row(TESTER, rest=Sort.TEXT, failure=Failure.EXPECTATION)
    TEST_SKIP_TO = Row(TESTER, (INT, MAYBE), failure=Failure.EXPECTATION)
    TEST_SKIP_TO_TURN = Row(TESTER, (MAYBE,), failure=Failure.EXPECTATION)
    TEST_EXPECT_ACTION = Row(TESTER, (BOOL, INT), rest=ANY, failure=Failure.EXPECTATION)
    TEST_EXPECT_PICK = Row(TESTER, (BOOL, Sort.TEXT), failure=Failure.EXPECTATION)
    TEST_EXPECT_VERDICT = Row(TESTER, (Sort.TEXT, MANY, MAYBE), failure=Failure.EXPECTATION)

    def __init__(self, row: Row) -> None:
        self.row = row

    __hash__ = object.__hash__  # an Enum's own is several times slower
