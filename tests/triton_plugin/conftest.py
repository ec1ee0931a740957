"""These tests need torch and Triton. `make test-triton` installs them, and runs the tests with two versions."""

import pytest

import ferry

pytest_plugins = ["pytester"]


@pytest.fixture
def hopper():
    with ferry.triton.simulate("sm_90a") as simulation:
        yield simulation


@pytest.fixture
def blackwell():
    with ferry.triton.simulate("sm_100a") as simulation:
        yield simulation
