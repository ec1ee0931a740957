"""The comparison of the simulator with a GPU, and the answers that GPUs have given."""

import pytest

from hardware import agreement, sweep
from hardware.execute import Result
from harness import check_launches, corpus, launches, tools


def replay(folder):
    """What differs, for each launch that has an answer in the folder."""
    found = {}
    for launch, ptx in [*((launch, None) for launch in launches.load(corpus.KERNELS)), *sweep.cases()]:
        if agreement.path_of(folder, launch).exists():
            simulated = agreement.simulated(launch, ptx or check_launches.ptx_of(corpus.KERNELS, launch.file, "ferry"))
            found[launch.name] = agreement.differences(launch, simulated, agreement.load(folder, launch))
    return found


@pytest.mark.parametrize("folder", sorted(tools.ROOT.glob("tests/gpu_answers/sm_*")), ids=lambda folder: folder.name)
def test_recorded_answers(folder):
    found = replay(folder)
    assert found
    assert not any(found.values())


def test_the_sweep_assembles_and_moves_data():
    moved = 0
    for launch, ptx in sweep.cases():
        tools.ptxas(ptx, "-O0")
        moved += any(agreement.simulated(launch, ptx)["shown"])
    assert moved >= sweep.CASES * 2 // 3


def test_a_difference_is_reported_and_recorded(tmp_path, monkeypatch, capsys):
    def stand_in(launch, ptx, _):
        outputs = agreement.simulated(launch, ptx.decode())
        return Result(outputs | {"shown": b"\xee" + outputs["shown"][1:]} if "im2col" in launch.file else outputs, 0)

    monkeypatch.setattr(sweep, "CASES", 2)
    monkeypatch.setattr(agreement, "execute", stand_in)
    (tmp_path / "launches.json").write_text("[]")
    assert agreement.prepare(tmp_path) == 2
    assert agreement.compare(tmp_path, "tile", 90, 1, None)
    assert not agreement.compare(tmp_path, "", 80, 1, None)
    assert not agreement.compare(tmp_path, "", 90, 1, tmp_path / "answers")
    assert "- sweep/im2col1:sweep, shown: 1 of 16384 elements are wrong" in capsys.readouterr().out
    assert [len(lines) for lines in replay(tmp_path / "answers/sm_90").values()] == [0, 1]
