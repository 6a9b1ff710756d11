"""Wire an existing bot for emotion, and find the faults in its wiring."""
