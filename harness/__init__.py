"""What the tests, the benchmark and the hardware runner share: tools, corpora and launches."""
