import doctest
import inspect

import numpy as np
import pytest

import gridreach as gr
from support import ROOT


@pytest.mark.parametrize(
    ("module", "name"), [(module, name) for module in (gr, gr.dask) for name in ["", *module.__all__]]
)
def test_examples(monkeypatch, module, name):
    monkeypatch.chdir(ROOT)
    thing = getattr(module, name, module)
    assert inspect.getdoc(thing)
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder(recurse=bool(name)).find(thing, module=False, globs={"gr": gr, "np": np}):
        runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 0 or inspect.isclass(thing)
