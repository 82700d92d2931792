"""The profile's routes, and what every app's API shares. docs/api.md is the manual."""
