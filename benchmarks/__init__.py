"""Benchmarks. docs/design/performance.md has the method and the figures."""
