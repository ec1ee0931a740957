"""`make hardware`: runs a corpus's launches on a GPU, from ferry's PTX and from llc's. See docs/hardware.md."""
