"""The instructions that Python has no sign for, and the words that lie at fixed addresses."""

from __future__ import annotations

# mypy: disable-error-code="empty-body"


def load(address: int) -> int: ...
def store(address: int, word: int) -> None: ...
def load32(address: int) -> int: ...
def store32(address: int, word: int) -> None: ...
def store8(address: int, word: int) -> None: ...
def copy(to: int, source: int, size: int) -> None: ...
def clear(address: int, size: int) -> None: ...
def shift_right(word: int, bits: int) -> int: ...  # with zeros from the left
def below(a: int, b: int) -> bool: ...  # as if neither had a sign
def lowest_bit(word: int) -> int: ...
def rough_root(number: int) -> int: ...
def call(function: int, a: int, b: int, c: int) -> int: ...  # by its number in the module's table
def host() -> None: ...  # it answers `G.question` in `G.reply`
def trap() -> None: ...  # gives the step up, for Python to play or to fail


class G:
    """Registers. None is part of a position. A file adds its own in a subclass of this name."""

    a: int  # the host's arguments, and the module's answer
    b: int
    c: int
    d: int
    answer: int
    question: int
    reply: int
    top: int  # of the stack on which tuples are built
    heap: int  # where the next tuple goes
    hashes: int  # the table of all tuples. An entry is the top of a hash and an address, in 32 bits each
    hash_mask: int  # of the bytes of that table
    hash_room: int  # how many more it takes
    token: int  # the last that was given to a cache
    depth: int  # of searches within searches
    work: int  # no less than any account of the Python engine holds
    left: int  # the end of the frames of the rules that are stopping
    leaving: int  # why they stop, if it is not to wait
    is_random: int  # each step is answered at once
    luck: int  # the state of the dice
    choices: int  # of the dice that decide
    chooser: int  # the address of whichever of those two does
    most_decisions: int
    viewer: int  # whose share of the secrets is followed, or 0
    is_heard: int  # somebody listens
    blows: int  # for them: what `Watcher.struck` is told, from the last
    has_fired: int  # some clause has been noted
    played: int  # whole games, in one call
    free: int  # where the next object of the typed subset goes
    held: int  # the bots' position whose changes are only in P
    loaded: int  # the bots' stored state that P equals
    spare: int  # the first stored state that is free
    remembered: int  # the dict of what hosted functions gave


class P:
    """The start of a position. The scenario's variables follow, then its indexes and its caches' tokens."""

    decisions: int
    counted_since: int
    steps: int
    dice: int
    characters: int
    work: int
    last_turn: int
    is_audited: int
    draft: int  # 0 outside a simultaneous phase
    flow: int  # these two are a guess's
    standing: int
    stack: int  # from here on it is part of the key. A frame is the rest, a function, a point, and locals
    pending: int
    gathering: int  # or 0
    turn: int  # from here on as in the runtime's `slots`
    active: int
    seat: int
    phase: int
    phase_ended: int
    result: int
    queue: int


class L:
    """Constants of one module: its tables, and where its parts lie."""

    EMPTY: int
    LUCK: int  # the addresses of those registers
    CHOICES: int
    TUPLES: int  # those that are constants lie from here to the heap
    HEAP_END: int
    ARENA: int
    ARENA_END: int
    KEY_END: int
    MOST_INSTANCES: int  # of any kind
    SORTING: int  # a bit for each, all zero between sorts
    GRAIN: int  # an instance shifted by this is below 64
    STACK: int
    LEFT: int
    POSITION: int
    POSITION_SIZE: int
    FIRST_POSITION: int  # a copy, from which random games start
    FIRED: int  # a byte for each clause
    BEGINNING: int  # stacks
    ENDING: int
    VARIABLES: int  # for each: its address, its chunks' bits or 0, its index's likewise, and its tokens
    TOKENS: int  # the addresses of them all
    SITES: int  # for each: the worth of each face, and for a table its `cell`, its dice and its `takes` or 0
    ACTIONS: int
    SURVEYS: int  # the functions
    PHASES: int  # the actions of each
    FIRST_TRIALS: int  # functions
    RANDOM_PART: int
    SECTORS: int  # from here on as in the runtime's `Board`
    HAS_GRIDS: int
    HAS_LINKS: int
    HAS_DIAGONALS: int
    HAS_TABLES: int
    NEIGHBORS: int  # tuples, with an item for each sector
    SOURCES: int
    FIRST_STEP: int  # the number of the first step from it, among all steps
    SECTORS_AT: int  # for each grid
    KNOWN_NEIGHBORS: int  # lists
    GRID_OF: int
    CELLS: int
    CORNERS: int
    CORNER_OF: int
    SEARCHES: int  # room for each search within another
    COSTS: int  # of steps, remembered
    COSTS_MASK: int
