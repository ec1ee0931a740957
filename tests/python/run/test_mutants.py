"""A seeded part of `make mutants`."""

import random

import pytest

from harness import corpus, mutants

CHOSEN = random.Random(0).sample(list(mutants.mutants(corpus.KERNELS, r"\.ptx:", most=1)), 30)


@pytest.mark.parametrize("mutant", CHOSEN, ids=lambda mutant: mutant.name)
def test_a_mutant_that_goes_wrong_is_reported(mutant):
    verdict = mutant.judge()
    assert verdict.reported or not verdict.harmful
    if mutant.mutation == "byte count doubled":
        assert verdict.harmful
