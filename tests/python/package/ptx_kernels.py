"""Small kernels for the tests of the Python package."""

import ferry


def ptx(parameters, body, declarations=""):
    """%t is the thread's index, and %NAME holds each parameter that is listed as a bare NAME, a 64-bit one."""
    names = [name for name in parameters if name.isidentifier()]
    declared = ", ".join(f".param .u64 {one}" if one in names else f".param {one}" for one in parameters)
    loads = "".join(f".reg .b64 %{name}; ld.param.u64 %{name}, [{name}];\n" for name in names)
    return f""".version 8.8\n.target sm_100a\n.address_size 64\n{declarations}
.entry k({declared}) {{
.reg .pred %p; .reg .b32 %t, %r<8>; .reg .b64 %d<8>;
{loads}mov.u32 %t, %tid.x;
{body}
}}"""


def kernel(parameters, body, declarations=""):
    return ferry.load(ptx(parameters, body, declarations))["k"]


# Thread t copies word t of x to word t of y.
COPY_BODY = """mad.wide.u32 %d0, %t, 4, %x; mad.wide.u32 %d1, %t, 4, %y;
ld.global.u32 %r0, [%d0];
st.global.u32 [%d1], %r0;"""


def copy():
    return kernel(["x", "y"], COPY_BODY)


def echo(declaration, size):
    """Copies the bytes of its parameter `v` to `out`."""
    body = "".join(f"ld.param.u8 %r0, [v+{at}]; st.global.u8 [%out+{at}], %r0;\n" for at in range(size))
    return kernel([declaration, "out"], body)


def printing(text, then=""):
    """Each thread prints `text`, a format for its index."""
    codes = ", ".join(map(str, text.encode() + b"\0"))
    declarations = f""".global .b8 text[{len(text.encode()) + 1}] = {{{codes}}};
.extern .func (.param .b32 count) vprintf(.param .b64 format, .param .b64 values);"""
    body = """.local .align 8 .b32 index; st.local.u32 [index], %t;
cvta.global.u64 %d0, text; cvta.local.u64 %d1, index;
{ .param .b64 a; .param .b64 b; .param .b32 c; st.param.b64 [a], %d0; st.param.b64 [b], %d1;
call (c), vprintf, (a, b); }
"""
    return kernel(["x"], body + then, declarations)


# Sets x[0], then counts until x[1] is set.
SPIN = """st.volatile.global.u32 [%x], 1;
again: add.u64 %d2, %d2, 1; st.volatile.global.u64 [%x+8], %d2;
ld.volatile.global.u32 %r0, [%x+4]; setp.eq.u32 %p, %r0, 0; @%p bra again;"""
