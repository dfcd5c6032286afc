"""The commands that play many games do so on the fast engine, here and in their workers."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest
from distributed import LocalCluster

from scn_runtime.playout import RandomGames
from scnlang import native
from scnlang.balance.plan import Plan
from scnlang.balance.workers import cluster, processes
from scnlang.compiling import module_text
from scnlang.trials.playing import Trial
from support.cli import scn
from support.two_engines import counting
from support.worker_probe import GAMES, games_in_python

LOOPBACK = "127.0.0.1"


@pytest.fixture(autouse=True)
def without_delay(monkeypatch):
    """The engine is not asked for: it is the default."""
    monkeypatch.delenv("SCN_ENGINE", raising=False)
    monkeypatch.setattr(native, "_BEFORE_LOOKING", 0)
    monkeypatch.setattr(native, "_BEFORE_COMPILING", 0)


def pig():
    return Plan(module_text("pig"), ((),), ((0, "random"), (1, "random")), (), 1, None)


def test_jobs():
    with processes(pig(), 1, games_in_python) as workers:
        process, *games = workers.submit().result(60)
    assert process != os.getpid() and games == [GAMES, 0]


def test_dask(tmp_path):
    # Dask opens a status port even without a dashboard, so that is given an address too.
    with (
        LocalCluster(
            host=LOOPBACK,
            protocol="tcp://",
            processes=False,
            n_workers=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
            local_directory=str(tmp_path),
            silence_logs=50,
        ) as running,
        cluster(pig(), running.scheduler_address, games_in_python) as workers,
    ):
        assert workers.submit().result(60)[1:] == (GAMES, 0)


def test_check_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.scn").write_text('scenario "Mine"\nuse pig\n')
    with (
        patch.object(Trial, "_play", side_effect=AssertionError),
        patch.object(RandomGames, "play", side_effect=AssertionError),
        counting("run") as calls,
    ):
        assert "played 1 scenario" in scn("check", "--play", 6, "mine.scn").out
    entries = {call.args[1] for call in calls.call_args_list}
    assert "random_game" in entries and any("play_on" in entry for entry in entries)


def test_a_bot_tells_its_story():
    with counting("run") as calls:
        assert "win" in scn("run", "pig", "--seed", 1).out
    assert any("Greedy" in call.args[1] for call in calls.call_args_list)
