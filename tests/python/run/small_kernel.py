"""Wraps a few lines of PTX into a kernel, and runs it on NumPy arrays. ptxas must accept every such kernel."""

import json
import tempfile
from pathlib import Path

import numpy as np

from harness import tools


class Map:
    """A tensor map over an array, with the keys of --launch. The kernel gets a pointer to it."""

    def __init__(self, array, dtype=None, **keys):
        self.array, self.dtype, self.keys = array, dtype, keys


def module(body, names, declarations="", target="sm_100a"):
    """%NAME points to each argument. %t is the thread's index in the block, %id in the grid, and %rank the block's."""
    parameters = ", ".join(f".param .u64 {name}_param" for name in names)
    loads = "".join(f".reg .b64 %{name}; ld.param.u64 %{name}, [{name}_param];\n" for name in names)
    return f""".version 8.8\n.target {target}\n.address_size 64
.shared .align 8 .b64 bar[4];
.extern .shared .align 1024 .b8 smem[];
{declarations}
.entry kernel({parameters}) {{
.reg .pred %p<8>, %first; .reg .b16 %h<8>; .reg .b32 %r<16>, %v<256>, %t, %id, %rank, %smem, %bar; .reg .b64 %d<8>, %at;
{loads}
mov.u32 %t, %tid.x; mov.u32 %id, %ctaid.x; mov.u32 %r0, %ntid.x; mad.lo.u32 %id, %id, %r0, %t;
mov.u32 %rank, %cluster_ctarank; setp.eq.u32 %first, %t, 0; mov.u32 %smem, smem; mov.u32 %bar, bar;
{body}
}}"""


def run(body, *, block=32, grid=1, cluster=None, shared=65536, flags=(), declarations="", target="sm_100a", **arrays):
    """Returns the arrays as the kernel leaves them. A fault raises ToolError."""
    ptx = module(body, arrays, declarations, target)
    tools.ptxas(ptx, "-O0")
    with tempfile.TemporaryDirectory() as name:
        folder, arguments = Path(name), []
        for key, value in arrays.items():
            array = value.array if isinstance(value, Map) else value
            np.save(folder / f"{key}.npy", array)
            argument = {"kind": "buffer", "dir": "inout", "file": f"{key}.npy"}
            if isinstance(value, Map):
                argument = {"kind": "tensor_map", "buffer": argument | ({"dtype": value.dtype} if value.dtype else {})}
            arguments.append(argument | getattr(value, "keys", {}))
        launch = {"grid": [grid], "block": [block], "dynamic_shared_bytes": shared, "args": arguments}
        (folder / "launch.json").write_text(json.dumps(launch | ({"cluster": [cluster]} if cluster else {})))
        tools.run(tools.FERRY, "run", "-", "--launch", folder / "launch.json", *flags, stdin=ptx)
        return {key: np.load(folder / f"{key}.npy") for key in arrays}


def words(*shape):
    return np.zeros(shape, np.uint32)


def load(name, registers, bits=32):
    """Each thread's row of an array."""
    size = bits // 8
    lines = [f"ld.global.b{bits} {register}, [%at+{index * size}];" for index, register in enumerate(registers)]
    return "\n".join([f"mad.wide.u32 %at, %id, {len(registers) * size}, %{name};", *lines, ""])


def store(name, registers, bits=32):
    size = bits // 8
    lines = [f"st.global.b{bits} [%at+{index * size}], {register};" for index, register in enumerate(registers)]
    return "\n".join([f"mad.wide.u32 %at, %id, {len(registers) * size}, %{name};", *lines, ""])


def vector(first, count):
    return [f"%v{index}" for index in range(first, first + count)]


def braces(registers):
    return "{" + ", ".join(registers) + "}"


def wait(parity=0, barrier="%bar"):
    return f"{{ again: mbarrier.try_wait.parity.shared.b64 %p7, [{barrier}], {parity}; @!%p7 bra again; }}\n"


RACY = ["--no-check"]  # for a kernel that races on purpose, to show when work completes
FINISH_STORES = "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;\n"
INIT = "@%first mbarrier.init.shared.b64 [%bar], 1; bar.sync 0;\n"
SYNC_CLUSTER = "barrier.cluster.arrive; barrier.cluster.wait;\n"


def copy_shared(name, size, inward):
    """The whole block moves its own `size` bytes of an array into or out of `smem`, word by word."""
    places = [("shared", "%r15"), ("global", "%at")]
    (to_space, to), (from_space, source) = places if inward else places[::-1]
    return f"""{{ bar.sync 0; mul.lo.u32 %r14, %t, 4;
next: setp.ge.u32 %p7, %r14, {size}; @%p7 bra done;
  mov.u32 %r15, %ctaid.x; mad.lo.u32 %r15, %r15, {size}, %r14; mad.wide.u32 %at, %r15, 1, %{name};
  add.u32 %r15, %smem, %r14; ld.{from_space}.b32 %r13, [{source}]; st.{to_space}.b32 [{to}], %r13;
  mov.u32 %r13, %ntid.x; mad.lo.u32 %r14, %r13, 4, %r14; bra next;
done: fence.proxy.async; bar.sync 0; }}
"""


def swizzled(data, span, atom=16):
    """Bytes as they lie in shared memory, from an address that is a multiple of 1024. Its own inverse."""
    address = np.arange(data.size)
    return data.reshape(-1)[address ^ (address // 128 % (span // atom) * atom) if span else address]


def each(instruction, result, *inputs, **options):
    """Runs `instruction`, in which d is the result and a, b and c are the inputs, on each element of the inputs."""
    count = len(inputs[0])
    padded = -(-count // 32) * 32
    arrays = {name: np.resize(array, padded) for name, array in zip("abce", inputs, strict=False)}
    arrays = {name: array.view(f"u{array.itemsize}") for name, array in arrays.items()}
    arrays["d"] = np.zeros(padded, f"u{np.dtype(result).itemsize}")
    body = "".join(f".reg .b{array.itemsize * 8} {name};" for name, array in arrays.items())
    body += "".join(load(name, [name], array.itemsize * 8) for name, array in arrays.items())
    body += instruction + store("d", ["d"], arrays["d"].itemsize * 8)
    return run(body, grid=padded // 32, shared=0, **options, **arrays)["d"][:count].view(result)
