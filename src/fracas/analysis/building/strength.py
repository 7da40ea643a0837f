"""A model of how much a mix of foes threatens the party, which learns from each mix that is played.

A threat is the logarithm of the foes' strength over the party's, so an even fight has 0. It starts
from Lanchester's square law. What that gets wrong is fitted by Bayesian linear regression.
"""

from collections.abc import Mapping
from math import exp, fsum, log

from fracas.analysis.building.mixes import Mix, Mixer, size_of
from fracas.analysis.building.samples import PARTS, Sample

#: How steeply the log odds of a win fall with the threat.
_SLOPE = 8.0
#: A side that is never hurt counts as losing this share of its health.
_SCRATCH = 0.02
#: Before any mix is played, the standard deviation of each term of the regression.
_DOUBTS = {"all": 0.25, "size": 0.08, "foe": 0.15}
#: What no term explains, in a mix that was played without end.
_UNEXPLAINED = 0.04

Term = tuple[str, int]


def threat_at(rate: float, fights: float = 100) -> float:
    """Half a fight is added each way, so that it is finite."""
    return log(((1 - rate) * fights + 0.5) / (rate * fights + 0.5)) / _SLOPE


def threat_in(sample: Sample, rate: float) -> tuple[float, float]:
    """With its variance. Where one side always wins, what that cost it says by how much."""
    fights = sample.tally.fights
    threat = threat_at(rate, fights)
    if 0 < rate < 1:
        return threat, 1 / (_SLOPE**2 * fights * rate * (1 - rate))
    party, foes = (lost / (PARTS * fights) + _SCRATCH for lost in sample.lost)
    by_health = log(party / foes) / 2
    threat = (min if rate else max)(threat + by_health / 10, by_health)
    return threat, (threat / 3) ** 2


def lanchester(mix: Mix, strengths: Mapping[int, float]) -> float:
    """The threat of foes who all strike at once, and fall one by one."""
    total = fsum(count * strengths[foe] for foe, count in mix)
    squares = fsum(count * strengths[foe] ** 2 for foe, count in mix)
    return log((total * total + squares) / 2) / 2


def strength_of(count: int, threat: float) -> float:
    """That of one foe, if so many of them are such a threat."""
    return exp(threat - lanchester(((0, count),), {0: 1.0}))


class ThreatModel:
    """It predicts fights with team plans, though each foe was measured with none."""

    def __init__(self, mixer: Mixer) -> None:
        self.mixer = mixer
        terms = [("all", 0), ("size", 0), *(("foe", foe) for foe in mixer.strengths)]
        self.means = dict.fromkeys(terms, 0.0)
        self.covariances = {own: self.means | {own: _DOUBTS[own[0]] ** 2} for own in terms}

    def _terms(self, mix: Mix) -> dict[Term, float]:
        shares = self.mixer.shares(mix)
        terms = {("all", 0): 1.0, ("size", 0): log(size_of(mix) / self.mixer.wishes.party)}
        return terms | {("foe", foe): share for foe, share in shares.items()}

    def threat(self, mix: Mix) -> float:
        fitted = fsum(self.means[term] * x for term, x in self._terms(mix).items())
        return lanchester(mix, self.mixer.strengths) + fitted

    def variance(self, mix: Mix) -> float:
        terms = self._terms(mix).items()
        fitted = fsum(x * y * self.covariances[a][b] for a, x in terms for b, y in terms)
        return fitted + _UNEXPLAINED**2

    def learn(self, mix: Mix, threat: float, variance: float) -> None:
        """One step of a Kalman filter."""
        terms = self._terms(mix).items()
        surprise = threat - self.threat(mix)
        variance += self.variance(mix)
        gains = {a: fsum(row[b] * x for b, x in terms) for a, row in self.covariances.items()}
        for a, row in self.covariances.items():
            self.means[a] += gains[a] * surprise / variance
            for b in row:
                row[b] -= gains[a] * gains[b] / variance
