"""The table and the scenes of tests/test_access.py."""
