"""Speed and load measurements. docs/speed.md holds their figures."""
