import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridreach as gr

NOISE = np.random.default_rng(1).random((700, 700)) < 0.6


def test_many_threads_on_one_map_while_it_changes():
    level = gr.Map(NOISE)
    expected = gr.breach(level).to_dict()
    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(lambda: gr.breach(level, threads=2).to_dict()) for _ in range(24)]
        while not asked[-1].done():
            level.add_goals((0, 0))
    assert [one.result() for one in asked] == [expected] * 24


def test_other_threads_run_during_a_call():
    level = gr.Map(np.ones((3000, 3000), bool))
    go, ran = threading.Event(), threading.Event()
    helper = threading.Thread(target=lambda: (go.wait(), ran.set()))
    helper.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the helper runs only if the call lets go of the GIL
    try:
        go.set()
        during = any(gr.regions(level) and ran.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        helper.join()
    assert during


def count_regions(_):
    return gr.regions(NOISE, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_after_threads():
    expected = count_regions(0)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for found in pool.map_async(count_regions, range(4)).get(60):
            assert np.array_equal(found.labels, expected.labels)


def test_ctrl_c_stops_a_long_call():
    # Four billion strided cells take seconds to read, and the error after them shows a call that was not stopped.
    endless = np.broadcast_to(np.float16(0), (65536, 65536))
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            gr.spread(endless, (0, 0))
    finally:
        signal.signal(signal.SIGALRM, before)
    assert raised.value.__context__ is None


@pytest.mark.parametrize("question", ["regions", "breach", "choke", "join", "spread", "cost", "keys", "route", "check"])
def test_progress_is_told_and_can_cancel(question):
    def give_up(stage, done):
        assert 0 <= done <= 1
        raise LookupError(stage)

    side = 2000 if question == "join" else 10000
    cells = np.tile(np.random.default_rng(1).random((500, 500)) < 0.7, (side // 500, side // 500))
    cells[0, :50] = cells[-1, -50:] = True
    level = gr.Map(cells).add_starts((0, 0)).add_goals((side - 1, side - 1))
    with pytest.raises(LookupError):
        getattr(gr, question)(level, progress=give_up, **({"breaks": 3} if question == "route" else {}))
    assert gr.regions(level, labels=False).count > 1
