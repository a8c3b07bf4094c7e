"""The real bot under load, against a Discord on loopback. The tests of faults share it."""
