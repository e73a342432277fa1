"""The libFuzzer targets, and their seeds."""
