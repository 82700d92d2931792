"""The rules of the three games. Nothing here touches Django, the clock, randomness or I/O."""
