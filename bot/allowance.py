"""A token bucket, whose whole state is one time: when it will be full again."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Allowance:
    """So many at once, and then one in each interval.

    >>> allowance = Allowance(at_once=2, interval=10)
    >>> full_at = allowance.spend(0, now=100)
    >>> allowance.wait(full_at, now=100)
    0
    >>> allowance.wait(allowance.spend(full_at, now=100), now=103)
    7
    """

    at_once: int
    interval: float

    @property
    def time_to_fill(self) -> float:
        return self.at_once * self.interval

    def wait(self, full_at: float, now: float) -> float:
        """Seconds until one more is allowed."""
        return max(0, full_at - now - self.time_to_fill + self.interval)

    def spend(self, full_at: float, now: float) -> float:
        """When the bucket will be full again, once one more is taken."""
        return max(full_at, now) + self.interval
