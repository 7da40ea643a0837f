import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas import rulesets
from fracas.files.documents import parse_document
from fracas.files.examples import starter
from fracas.files.rewriting import rewritten


def data_of(text):
    return parse_document(text, "").data


def comments(text):
    return re.findall(r"#.*", text)


@pytest.mark.parametrize("name", rulesets.names())
def test_an_edit_keeps_every_comment(name):
    text = starter(name)
    data = data_of(text)
    assert rewritten(text, data) == text
    first, foes = data["sides"]["Party"][0], list(data["sides"].values())[1]
    data["title"], first["name"], first["hidden"] = "No: 1", "007", "true"
    foes.insert(0, {"name": "[new]", "count": "2"})
    data["sides"] = {f"The {side}": members for side, members in data["sides"].items()}
    changed = rewritten(text, data)
    assert (data_of(changed), comments(changed)) == (data, comments(text))


def test_the_comment_above_a_part_outlives_its_neighbor():
    others = "".join(f"    # About {name}.\n    - name: {name}\n" for name in ("Bo", "Cy"))
    text = "sides:\n  A:\n    - name: Ann\n      life: 3\n" + others
    changed = rewritten(text, {"sides": {"A": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}]}})
    assert changed == text.replace("      life: 3\n", "")
    assert "# About Cy.\n    - name: Cy" in rewritten(text, {"sides": {"A": [{"name": "Cy"}]}})


def test_a_part_shared_by_an_alias_is_changed_alone():
    wanted = {"a": {"x": "1"}, "b": {"x": "2"}}
    changed = rewritten("# Mine.\na: &it {x: 1}\nb: *it\n", wanted)
    assert data_of(changed) == wanted


WORDS = st.sampled_from(
    ["1", "007", "No", "true", "null", "1:30", "a: b", "# c", "[d]", "🐺", "-", "1.0", ""]
)
KEYS = st.sampled_from(["name", "life", "title", "a b", "x: y", "7"])
VALUES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3)
)


@given(st.dictionaries(KEYS, VALUES, min_size=1), st.dictionaries(KEYS, VALUES, min_size=1))
def test_whatever_is_written_reads_back(first, second):
    assert data_of(rewritten(rewritten("", first), second)) == second
