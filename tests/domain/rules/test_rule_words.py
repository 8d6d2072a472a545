from types import NoneType

import pytest
from msgspec.structs import fields

from domain.revisions import parts_of_type
from domain.rules.rule_words import RULE_WORDS
from domain.rules.switches import Rules


@pytest.mark.parametrize("field", fields(Rules), ids=lambda field: field.name)
def test_a_rule_has_words_for_every_value_that_it_can_have(field):
    words, parts = RULE_WORDS[field.name], list(parts_of_type(field.type))

    assert bool(words.unset) == (NoneType in parts)
    if field.name == "free_turns":
        assert not words.choices  # A form offers it as ways of playing.
    elif bool in parts:
        assert words.choices.keys() == {True, False}
    elif int in parts or ... in parts:
        # A rule book shows the order of hands as a table.
        assert field.name == "top_order" or "{value}" in words.sentence.template
    else:
        assert words.choices.keys() == {part for part in parts if isinstance(part, str)}
