"""A message names an option as the front that shows it would have it given."""

import re

import pytest

import gridreach as gr
from support import ROOT, error, run

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize(
    ("verb", "text", "keyword", "flag"),
    [
        ("spread", "...", "(sources=)", "(--from)"),
        ("route", "..!", "(start=)", "(--from)"),
        ("check", "@..", "(to=)", "(--to)"),
        ("regions", "2 2\n01\n10", "open values with open=", "open values with --open"),
    ],
)
def test_errors(verb, text, keyword, flag):
    with pytest.raises(gr.InputError, match=re.escape(keyword) + "$"):
        getattr(gr, verb)(gr.parse(text))
    assert error(verb, "-", stdin=text).endswith(flag + "\n")


def test_calls():
    file = EXAMPLES / "crypt.tmx"
    with pytest.raises(gr.InputError) as raised:
        gr.load(file)
    assert str(raised.value).endswith(f"gridreach.draft_legend('{file}'), and give it with legend=")
    assert error("check", file).endswith(f"'gridreach legend {file} > legend.toml', and give it with --legend\n")


def test_ambiguous_values():
    with pytest.raises(gr.InputError, match="name the open ones with open=, or give values='open' if"):
        gr.regions(gr.parse("1,2,0"))
    assert "name the open ones with --open, or give --values open if" in run("regions", "-", stdin="1,2,0").stderr


def test_summaries():
    assert "; to_dict(score='gain') puts" in str(gr.breach([[1, 0]]))
    assert "; --score gain puts" in run("breach", "-", stdin=".#").stdout
    assert str(gr.route(gr.parse("@aA!"), budget=0)).endswith("raise budget=.")
    assert "gridreach.check() gives" in str(gr.keys(gr.parse("@aA"), spend="a"))
    assert "3 more locked doors (see to_dict())" in str(gr.keys(gr.parse("A" * 13 + "b")))
