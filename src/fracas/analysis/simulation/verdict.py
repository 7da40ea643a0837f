"""A simulation in plain words."""

from dataclasses import replace
from itertools import pairwise
from math import floor

from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.tactics.cunning import CARELESS, CUNNING, LEVELS, SENSIBLE, level_of
from fracas.analysis.tactics.styles import BEST
from fracas.text import counted

#: The least share of wins for each word.
_WORDS = ((0.9, "moderate"), (0.7, "hard"), (0.1, "deadly"), (0.0, "hopeless"))
#: An easy fight is won this often, and puts nobody down this often.
_EASY_WINS, EASY_UNHURT = 0.97, 0.8
#: Each word, from the easiest, with the share of wins in the middle of its band.
MIDDLES = {
    word: round((least + most) / 2, 3)
    for (most, _), (least, word) in pairwise([(1.0, ""), (_EASY_WINS, "easy"), *_WORDS])
}
#: With an interval wider than this, the word could well be another.
_UNSURE = 0.15
#: Any other ending than with the losers all down is told of, if it is this common.
_COMMON = 0.1
_PARTY = {
    CARELESS: "plays carelessly",
    SENSIBLE: "plays well but with no team plan",
    CUNNING: "plays well",
    BEST: "plays perfectly",
    "": "keeps to its tactics",
}
_ENEMIES = {level: f"are {level}" for level in LEVELS}
_ENEMIES |= {BEST: "play perfectly", "": "keep to the tactics that they were given"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def how_often(share: float, of: str = "fight") -> str:
    """`about 8 fights in 10`."""
    if share in (0, 1):
        return f"every {of}" if share else f"no {of}"
    rare = min(share, 1 - share)
    if rare < 1e-6:
        return f"hardly any {of}" if share < 0.5 else f"nearly every {of}"
    if rare >= 0.075:
        return f"about {counted(round(share * 10), of)} in 10"
    out_of = int(float(f"{1 / rare:.1g}")) if rare < 1 / 15 else 15
    return f"about {counted(1 if share < 0.5 else out_of - 1, of)} in {out_of:,}"


def _one_in(share: float) -> str:
    """`nearly one such fight in two`, for a share of a tenth or more."""
    if share > 0.58:
        return f"{'all' if share == 1 else 'nearly all' if share >= 0.9 else 'most'} such fights"
    out_of = round(1 / share)
    off = share * out_of - 1
    near = "about" if abs(off) < 0.05 else "nearly" if off < 0 else "more than"
    return f"{near} one such fight in {_NUMBERS[out_of - 2]}"


def _band(wins: float) -> str:
    return next(word for least, word in _WORDS if wins >= least)


def _why(word: str, result: Simulation) -> str:
    """What the word stands for."""
    win, called = result.win.rate, f"It is called {word} because"
    if word == "stalemate":
        return f"It is called a stalemate because {result.draws.rate:.0%} of the fights are draws."
    if word == "easy":
        return f"{called} the party wins {_EASY_WINS:.0%} or more, mostly with nobody down."
    if word == "moderate" and win >= _EASY_WINS:
        return "It is not called easy, because too often someone goes down."
    if word == "moderate":
        return f"{called} the party wins {_WORDS[0][0]:.0%} or more, but not {_EASY_WINS:.0%}."
    least, better = next(band for band in reversed(_WORDS) if band[0] > win)
    loses = "fails to win" if result.draws.rate >= 0.02 else "loses"
    line = f"with {least:.0%} wins it would be {better}"
    if round(win, 1) >= least:  # Or "about 7 in 10" would seem to say that it has them.
        line = f"it wins {floor(100 * win)}%, and {line}"
    return f"{called} the party {loses} {_one_in(1 - win)}; {line}."


def _endings(result: Simulation) -> list[str]:
    shares: dict[str, float] = {}
    for end in (end for end in result.endings if end.how != "down"):
        shares[end.words] = shares.get(end.words, 0.0) + end.share.rate
    common = sorted((w for w in shares if shares[w] >= _COMMON), key=lambda w: -shares[w])
    # The shares are rounded here, since a sum of them can miss 1 by a hair.
    return [f"In {how_often(round(shares[words], 9))}, {words}." for words in common[:2]]


def assumed_play(trial: Trial) -> str:
    party = trial.setup.sides[0]
    styles: dict[bool, list[str | None]] = {True: [], False: []}
    for member, words in zip(trial.setup.members, trial.styles(), strict=True):
        styles[member.side == party].append(words)
    ours, theirs = (
        "" if None in own else BEST if set(own) == {BEST} else level_of(w or "" for w in own)
        for own in styles.values()
    )
    if not (ours or theirs):
        return "This assumes that everyone keeps to the tactics that they were given."
    return f"This assumes that the party {_PARTY[ours]}, and that its enemies {_ENEMIES[theirs]}."


def explained(result: Simulation, trial: Trial) -> Simulation:
    """With its difficulty, and a verdict that says what that rests on."""
    result = judged(result, trial.setup.words["round"], begun=trial.state is not None)
    untried = " No team plans were tried, and they can move it a long way." * (trial.plans == ())
    return replace(result, verdict=f"{result.verdict} {assumed_play(trial)}{untried}")


def judged(result: Simulation, round_word: str, *, begun: bool = False) -> Simulation:
    party, win, down = next(iter(result.wins)), result.win, result.party_down.rate
    word = _band(win.rate)
    if result.draws.rate >= 0.5:
        word = "stalemate"
    elif win.rate >= _EASY_WINS and down <= 1 - EASY_UNHURT:
        word = "easy"
    sentences = [f"{word.capitalize()}.", f"The party wins {how_often(win.rate)}."]
    if result.draws.rate >= 0.02 and word != "stalemate":
        sentences.append(f"It is a draw in {how_often(result.draws.rate)}.")
    sentences += [_why(word, result), *_endings(result)]
    cast = result.combatants.items()
    risks = {name: c.down.rate * c.comes.rate for name, c in cast if c.side == party}
    if down and len(risks) > 1:
        most = max(risks, key=risks.__getitem__)
        who = f"Someone in the party goes down in {how_often(down)}"
        sentences.append(f"{who}, most often {most}.")
    elif not down:
        sentences.append(f"Nobody in the party goes down{' from here on' * begun}.")
    rounds = counted(max(1, round(result.rounds.mean)), round_word.lower())
    sentences.append(f"Expect {rounds}{' in all' * begun}.")
    others = {_band(win.low), _band(win.high)} - {_band(win.rate)}
    # Easy borders on moderate alone, so a range that reaches hard is only a lack of fights.
    if win.high - win.low > _UNSURE or (others and word == "easy"):
        sentences.append(f"With only {counted(result.fights, 'fight')}, this is a rough guess.")
    elif others:
        sentences += [f"It is on the edge of {min(others)}."] * (word != "stalemate")
    return replace(result, difficulty=word, verdict=" ".join(sentences))
