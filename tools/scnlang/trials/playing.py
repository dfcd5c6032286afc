"""`scn check --play`: errors in play, games that never end, and what never occurred."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from scn_compiler.diagnostics import Diagnostic, Severity, Source, Span
from scn_runtime import limits
from scn_runtime.bots.open_games import play_openly
from scn_runtime.bots.registry import make_bots
from scn_runtime.engine import random_games
from scn_runtime.errors import Place, RuleError
from scn_runtime.files import write_atomically
from scn_runtime.game import Game
from scn_runtime.rules import Clause, Rules
from scn_runtime.saves import played_by_bots, save_text
from scn_runtime.state import State
from scn_runtime.text import plural
from scn_runtime.watcher import Fired

from .. import shell
from .coverage import is_rule
from .stepping import stepwise

# The busy bot never passes while it can act, so a game of its that goes on proves nothing.
_BUSY_TURNS, _BUSY_DECISIONS = 100, 20_000


def _never_happened(clause: Clause) -> str:
    if clause.kind == "action":
        return f"nobody took the action `{clause.name}`"
    if clause.kind == "victory":
        return "none was decided by this line"
    return f"this line of `{clause.owner}` never applied" if clause.owner else "this line never applied"


class Trial:
    """Seeded games of one scenario. Odd seeds are played by the `random` bot and even ones by `busy`."""

    def __init__(self, rules: Rules, heading: Span, saves: Path) -> None:
        self.game = Game(rules)
        self.rules = rules
        self.saves = saves
        self.fired = Fired()
        self._at_random = random_games(self.game, None)
        self.winners: set[str] = set()
        self._sources = {file.path: Source(file.path, file.text) for file in rules.files}
        self._main = rules.files[-1].path
        self._heading = Place(self._main, heading.line)  # for what has no better place

    def run(self, games: int) -> list[Diagnostic]:
        """Each fault once, with a save of the first game that met it."""
        faults: dict[tuple[str, Place], Diagnostic] = {}
        for seed in range(1, games + 1):
            if self._ends_well(seed):
                continue
            state = self._play(seed)
            if fault := self._fault(state, seed):
                severity, code, place, message = fault
                if (code, place) not in faults:
                    help = self._save(state, seed)
                    faults[code, place] = Diagnostic(severity, code, self._span(place), message, help)
                if code == "play-endless":
                    break  # such games are slow, and the rest would be alike
        return list(faults.values()) or list(self._never(games))

    def _bots(self, seed: int) -> dict[int, str]:
        return dict.fromkeys(range(len(self.rules.actors)), "random" if seed % 2 else "busy")

    def _cap(self, seed: int) -> int | None:
        return self.game.bots_cap(_BUSY_TURNS if seed % 2 == 0 and not self.game.turns else None)

    def _ends_well(self, seed: int) -> bool:
        """Plays it with no record, as the fast engine can. If it does not, a Match is to say why."""
        try:
            if seed % 2:
                end = self._at_random(seed, self.fired, True)
                if end.result is None:
                    return False
            else:
                bots = make_bots(self._bots(seed), seed)
                played = play_openly(self.game, bots, seed, self._cap(seed), most_decisions=_BUSY_DECISIONS)
                if played is None:
                    return False
                end = played.retell(self.fired, True, set(), set())
            self.winners.update(end.outcome().winners)
        except RuleError:
            return False
        return True

    def _play(self, seed: int) -> State:
        is_busy = seed % 2 == 0
        state = self.game.unstarted(seed, self._cap(seed), False)
        state.position.story = self.fired
        state.position.audit(self.fired)
        bots = make_bots(self._bots(seed), seed)
        try:
            for _ in stepwise(state, bots, _BUSY_DECISIONS if is_busy else limits.DECISIONS):
                pass
        except RuleError as error:
            state.error = error
        return state

    def _fault(self, state: State, seed: int) -> tuple[Severity, str, Place, str] | None:
        if error := state.error:
            message = f"{error.message} This happened in turn {state.turn} of game {seed}."
            return "error", "play-error", error.place or self._heading, message
        assert state.outcome is not None
        self.winners.update(state.outcome.winners)
        if state.outcome.result != "unfinished" or seed % 2 == 0:
            return None
        if state.position.decisions >= limits.DECISIONS:
            place = next((p.place for p in self.rules.phases if p.name == state.phase), self._heading)
            message = f"Game {seed} had not ended after {limits.DECISIONS:,} random decisions."
            return "warning", "play-endless", place, message
        message = f"Game {seed} had not ended after {limits.TURNS:,} turns of random play."
        return "warning", "play-endless", self._heading, message

    def _save(self, state: State, seed: int) -> str:
        path = self.saves / f"{Path(self._main).stem}-{seed}.json"
        text = save_text(state, notes=played_by_bots(self.rules, self._bots(seed)))
        try:
            self.saves.mkdir(parents=True, exist_ok=True)
            while path.exists() and path.read_bytes() != text.encode("utf-8", "replace"):
                path = path.with_stem(f"{path.stem}_")
            write_atomically(path, text)
        except OSError as error:
            return f"The game could not be saved as {path.as_posix()}: {error.strerror}."
        return f"To see that game, run `scn replay {shell.quoted(path.as_posix())}`."

    def _never(self, games: int) -> Iterator[Diagnostic]:
        """A used file's spare parts are not reported."""
        rules, played = self.rules, plural(games, "game")
        help = "Play at random misses much, so this may be fine. `scn simulate` plays with better bots."
        occurred = {rules.clauses[number].place for number in self.fired.clauses}
        occurred |= {clause.place for clause in rules.clauses if clause.is_advice}  # these bots take none
        for clause in rules.clauses:
            if clause.place.file == self._main and is_rule(clause) and clause.place not in occurred:
                occurred.add(clause.place)
                message = f"In {played}, {_never_happened(clause)}."
                yield Diagnostic("note", "play-never", self._span(clause.place), message, help)
        for side in rules.sides if rules.victory else ():
            if side not in self.winners:
                message = f"In {played}, {side} never won."
                yield Diagnostic("note", "play-never", self._span(self._heading), message, help)

    def _span(self, place: Place) -> Span:
        line = self._sources[place.file].line_span(place.line)
        end = len(line.text.rstrip())
        return line.part(min(place.column - 1, end), end)
