"""A quick run of `make fuzz`."""

import pytest

from harness import corpus, fuzz


@pytest.mark.parametrize(("kind", "count"), [("stress", 40), ("mutated", 80), ("garbled", 300)])
def test_gives_ptx_or_a_clean_error(kind, count, tmp_path):
    sources = fuzz.load_sources(corpus.KERNELS)
    verdicts = [fuzz.run_seed(seed, [kind], sources, tmp_path) for seed in range(count)]
    assert [verdict for verdict in verdicts if verdict.outcome == "FAILED"] == []
    # The cases must reach the back end, or for damaged ones the readers' errors.
    expected = "refused" if kind == "garbled" else "compiled"
    assert sum(verdict.outcome == expected for verdict in verdicts) >= count // 3
