"""Python's signatures and the command's help both follow each question's table of options."""

import inspect
import re

import pytest

import gridreach as gr
from support import output

TABLES = {name: {row["name"]: row for row in rows} for name, rows in gr._core.questions().items()}
FUNCTIONS = [(name, name) for name in TABLES] + [
    ("routes", "route"),
    ("check_files", "check"),
    ("regions_of_file", "regions"),
    ("breach_of_file", "breach"),
    ("load", "check"),
    ("load_levels", "check"),
    ("parse", "check"),
]
NOT_OPTIONS = {"map", "path", "paths", "text", "output", "progress", "starts", "goals"}


@pytest.mark.parametrize(("function", "question"), FUNCTIONS)
def test_each_keyword_is_in_the_table_with_the_same_default(function, question):
    for name, parameter in inspect.signature(getattr(gr, function)).parameters.items():
        if name not in NOT_OPTIONS and parameter.default is not None:
            assert parameter.default == TABLES[question][name]["default"], name
        assert name in NOT_OPTIONS or name in TABLES[question]


@pytest.mark.parametrize("question", TABLES)
def test_each_option_of_the_question_is_a_keyword(question):
    keywords = set(inspect.signature(getattr(gr, question)).parameters)
    wanted = {name for name, row in TABLES[question].items() if row["group"] in ("The question", "Keys and doors")}
    other_forms = {name for name in wanted if re.search("_(xy|file|runs)$", name)} | {"files", "pairs"}
    assert wanted - other_forms - keywords == set()


@pytest.mark.parametrize("question", TABLES)
def test_the_help_has_each_flag_in_its_group(question):
    text = output(question, "--help")
    for row in TABLES[question].values():
        if row["flag"]:
            assert re.search(rf"^{row['group']}:\n(?: .*\n)*? +(-\w, ?)?--{row['flag']}\b", text, re.MULTILINE), row
    assert text.index("The question:") < text.index("Reading the map:") < text.index("Keys and doors:")


def test_a_verb_offers_only_what_it_uses():
    assert "--spend" not in output("cost", "--help")
    assert "--spend" in output("check", "--help")
