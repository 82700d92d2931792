"""Thin callers of the services beside them."""
