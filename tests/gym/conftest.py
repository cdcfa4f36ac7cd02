import warnings

import pytest

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "The old environment creation API|pkg_resources")
    from pettingzoo.test import api_test, seed_test

# PettingZoo exempts its own board games from these, by name.
USUAL_FOR_MASKS = (
    "Observation is not a NumPy array",
    "Observation space for each agent probably should be",
    "Action mask numpy array is all zeros",
)


@pytest.fixture
def pettingzoos_tests():
    def run(make):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "|".join(USUAL_FOR_MASKS))
            api_test(make(), num_cycles=150)
            seed_test(make, num_cycles=50)

    return run
