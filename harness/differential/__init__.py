"""Random, well-defined kernels, run three ways: from ferry's PTX, from llc's, and on the host."""
