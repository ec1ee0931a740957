import numpy as np
import pytest

from harness import corpus, launches
from harness.launches import Buffer, Launch, Scalar

WITH_FORMULA = [launch for launch in launches.load(corpus.KERNELS) if launch.expect]


def launch_of(expect, *args):
    return Launch("test.ll", "test", (1, 1, 1), (1, 1, 1), (1, 1, 1), 0, args, expect)


def rounded(launch, values):
    return {b.name: values[b.name].astype(launches.DTYPES[b.dtype]) for b in launch.outputs}


@pytest.mark.parametrize("launch", WITH_FORMULA, ids=lambda launch: launch.name)
def test_the_rounded_result_passes_and_a_kernel_that_does_nothing_fails(launch):
    inputs = launch.inputs()
    expected = launch.expected(inputs)
    assert launch.mismatches(expected, rounded(launch, expected)) == []
    assert len(launch.mismatches(expected, inputs)) == len(launch.outputs)


@pytest.mark.parametrize(
    ("dtype", "data"), [("f16", b"\x00\x3e"), ("bf16", b"\xc0\x3f"), ("f8e4m3", b"\x3c"), ("f8e5m2", b"\x3e")]
)
def test_narrow_floats_have_the_hardware_encoding(dtype, data):
    assert Scalar("x", dtype, 1.5).array().tobytes() == data


def test_the_formula_sees_values_after_rounding():
    launch = launch_of(
        "out = x * scale",
        Buffer("x", "bf16", (1,), "in", "uniform(1.003,1.003)"),
        Scalar("scale", "f32", 2**24 + 1),
        Buffer("out", "f32", (1,), "out", "any"),
    )
    assert launch.expected(launch.inputs())["out"].tolist() == [2**24]


@pytest.mark.parametrize(
    ("dtype", "last", "passes"),
    [("f32", 1.05, True), ("f32", 1.2, False), ("f32", np.nan, False), ("f16", 3, True), ("i32", 2, False)],
)
def test_floats_are_judged_against_the_largest_value_and_integers_exactly(dtype, last, passes):
    launch = launch_of("out = np.array([1000, 1])", Buffer("out", dtype, (2,), "out", "any"))
    output = np.array([1000, last], launches.DTYPES[dtype]).tobytes()
    mismatches = launch.mismatches(launch.expected({}), {"out": output})
    assert [line.split(" is ")[0] for line in mismatches] == ([] if passes else ["out: 1 of 2 elements are wrong; [1]"])


@pytest.mark.parametrize("expect", ["typo = np.ones(2)", "out = 1.0"])
def test_a_formula_must_assign_the_whole_output(expect):
    with pytest.raises(ValueError, match="does not give out the shape"):
        launch_of(expect, Buffer("out", "f32", (2,), "out", "any")).expected({})
