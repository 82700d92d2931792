"""The parts that benchmarks and tests build a site from."""
