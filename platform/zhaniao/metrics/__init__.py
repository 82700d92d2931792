"""Prometheus metrics. They have a port of their own, so no proxy can make them public."""
