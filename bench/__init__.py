"""`make bench`: ferry against LLVM's own tools. docs/performance.md describes the method."""
