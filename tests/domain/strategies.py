"""What Hypothesis draws from, and the settings that make its runs repeatable."""

from typing import get_args

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from domain.rules.switches import PLAIN_TOP_HANDS, TOP_HANDS, ClosingRule, VoidPenalty

# Hypothesis mixes in the constants of whichever of our modules are loaded, so the same seed would
# give other examples after any edit, or in another worker. It has no setting to stop that.
providers._get_local_constants = providers.Constants

repeatable = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)


@st.composite
def house_rules(draw):
    """Every switch, in a combination that makes a game."""
    order = draw(st.permutations(TOP_HANDS))
    listed = tuple(hand for hand in order if hand in PLAIN_TOP_HANDS or draw(st.booleans()))
    return {
        "combined_prizes": draw(st.booleans()),
        "top_order": listed,
        "four_reds_tiebreak": draw(st.sampled_from(["sum", "highest_die"])),
        "five_of_a_kind_tiebreak": draw(st.sampled_from(["face", "sixth_die"])),
        "repeat_top": draw(st.sampled_from(["latest", "best"])),
        "sweeps": tuple(draw(st.lists(st.sampled_from(listed), unique=True, max_size=3))),
        "two_triples": draw(st.booleans()),
        "until_champion": draw(st.booleans()),
    }


ending_rules = st.fixed_dictionaries(
    {
        "closing": st.sampled_from(get_args(ClosingRule)),
        "max_rounds": st.sampled_from([None, None, 1, 2, 4]),
        "void_penalty": st.sampled_from(get_args(VoidPenalty)),
    }
)
