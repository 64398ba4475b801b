import doctest
import inspect

import numpy as np
import pytest

import gridreach as gr
from support import ROOT


@pytest.mark.parametrize("name", ["", *gr.__all__])
def test_examples(monkeypatch, name):
    monkeypatch.chdir(ROOT)
    thing = getattr(gr, name, gr)
    assert inspect.getdoc(thing)
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder(recurse=bool(name)).find(thing, module=False, globs={"gr": gr, "np": np}):
        runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 0 or inspect.isclass(thing)
