"""Waiting for saves and answering them, until the player stops it."""

import gc
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from journal_oracle import presuppositions
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.problem import place
from journal_oracle.campaign.settings import SETTINGS_FILE
from journal_oracle.directives.registry import installed
from journal_oracle.engine.live import LiveSession, News
from journal_oracle.frontends import terminal
from journal_oracle.frontends.terminal import MOST_SHOWN
from journal_oracle.frontends.watcher.events import Deaf, Listener
from journal_oracle.frontends.watcher.polling import Poller
from journal_oracle.rules.dice import Dice


def watch(campaign: Campaign, dice: Dice, *, poll: bool = False) -> int:
    """Answers what is pending, then each save, until Ctrl-C or SIGTERM. Returns the exit status."""
    assert campaign.scope and campaign.root, "only files can be watched"
    with suppress(KeyboardInterrupt), _ended_by_sigterm():
        # Listen first, so that no save falls between the first pass and the watch.
        source = _source(campaign, poll)
        try:
            session = LiveSession(campaign, dice, time.monotonic)
            _show(session.step())
            pace = f" Answers come after {session.quiet:g} s of quiet." if session.quiet >= 1 else ""
            where = "this folder" if place(campaign.scope) == "." else place(campaign.scope)
            terminal.say(f"Watching {where}. Type a directive and save; Ctrl-C stops.{pace}")
            _warm_up(campaign)
            while True:
                reach = campaign.root, campaign.is_recursive
                try:
                    for path in source.wait(session.delay()):
                        session.saved(path)
                except Deaf as why:
                    source.close()
                    source = _poller(campaign, why)
                    session.saved(campaign.root / SETTINGS_FILE)
                _show(session.step())
                if reach != (campaign.root, campaign.is_recursive):
                    source.close()
                    source = _source(campaign, isinstance(source, Poller))
                    session.saved(campaign.root)
        finally:
            source.close()
    return 0


def _source(campaign: Campaign, poll: bool) -> Listener | Poller:
    try:
        return Poller(campaign) if poll else Listener(campaign)
    except Deaf as why:
        return _poller(campaign, why)


def _poller(campaign: Campaign, why: Deaf) -> Poller:
    poller = Poller(campaign)
    terminal.complain(f"{why}, so saves are looked for on a timer, as with --poll.")
    return poller


def _show(news: News) -> None:
    for result, is_amended in news.answers[:MOST_SHOWN]:
        terminal.show_in_file(result, " (amended)" if is_amended else "")
    if len(news.answers) > MOST_SHOWN:
        terminal.say(f"And {terminal.counted(len(news.answers) - MOST_SHOWN, 'more answer')}.")
    for remark in news.remarks:
        terminal.say(remark)
    for problem in [*news.problems, *installed().take_problems()]:
        terminal.complain(problem)


def _warm_up(campaign: Campaign) -> None:
    """Does now what the first hazard and the first wrong question would wait for."""

    def load_english() -> None:
        presuppositions.warm_up()
        gc.freeze()  # Or the collector would now and then walk all of it between a save and its answer.

    # The campaign is not for two threads. Whatever fails here fails again in a pass, which reports it.
    with suppress(Exception):
        campaign.ledger.accounts()
        _ = campaign.names
    _show(News())
    threading.Thread(target=load_english, daemon=True).start()


@contextmanager
def _ended_by_sigterm() -> Iterator[None]:
    """As by Ctrl-C, which a write under way is made to withstand."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
