"""An application that lets tests see inside a running server."""
