"""A fixed piece of work to measure times by, so that figures compare between machines and runs."""

from statistics import median

_ROUNDS = 60_000


def _work():
    """Tuples, a dictionary and arithmetic, as in the game. Every figure relies on this as it is."""
    totals = {}
    for number in range(_ROUNDS):
        key = (number % 52, number % 6)
        totals[key] = totals.get(key, 0) + number


class Yardstick:
    """Call `sample` between measurements, so that both meet the same load."""

    def __init__(self, clock):
        """`clock` is the one that times the measurements, such as `time.process_time`."""
        self._clock, self._samples = clock, []

    def sample(self):
        began = self._clock()
        _work()
        self._samples.append(self._clock() - began)

    def ratio(self, seconds):
        return f"{seconds / median(self._samples):.2f}"

    def summary(self, times):
        return f"median {self.ratio(median(times))}, slowest {self.ratio(max(times))}"

    def __str__(self):
        return f"yardstick: {1000 * median(self._samples):.1f} ms"
