"""The players' rules pages. Their scores and defaults come from the engine."""
