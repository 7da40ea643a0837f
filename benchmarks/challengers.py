"""Simple habits, each as a short bot. Whatever a habit leaves open is played as `smart` would."""

from fracas import Bot
from fracas.engine.actions import Move, action_of, objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant


def standing(cast: tuple[Combatant, ...]) -> list[Combatant]:
    return [who for who in cast if who.standing]


def shoots(who: Combatant) -> bool:
    return any(attack.reach for attack in who.attacks)


def can_heal(who: Combatant) -> bool:
    return any(action.purpose == "heal" for action in who.actions.values())


def health(who: Combatant) -> int:
    return sum(who[track] for track in who.state.rules.healths)


def plain_moves(who: Combatant, purpose: str, targets: list[Combatant]) -> list[Move]:
    """Quicker than `Bot.moves`, which lists every setting too."""
    names = [name for name, action in who.actions.items() if action.purpose == purpose]
    moves = (Move(who, name, (target,)) for target in targets for name in names)
    return [move for move in moves if objection(move) is None]


class Challenger(Bot):
    def applies(self, side: tuple[Combatant, ...]) -> bool:
        """False where the habit could never show, and it would only be `smart` again."""
        return True

    def attack(self, who: Combatant) -> Move | None:
        moves = plain_moves(who, "attack", standing(who.enemies))
        return min(moves, key=lambda move: health(move.targets[0]), default=None)

    def go(self, who: Combatant, place: int) -> Move | None:
        ways = (way._replace(place=place) for way in who.state.rules.approach(who, who))
        return next((way for way in ways if objection(way) is None), None)


class Aiming(Challenger):
    """Turns each attack on the enemy in its reach who ranks lowest."""

    def rank(self, enemy: Combatant) -> float:
        raise NotImplementedError

    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return len(side[0].enemies) > 1

    def move(self, who: Combatant) -> Move | None:
        move = super().move(who)
        if move is None or action_of(move).purpose != "attack" or len(move.targets) != 1:
            return move
        turned = (move._replace(targets=(enemy,)) for enemy in standing(who.enemies))
        legal = [move, *(each for each in turned if objection(each) is None)]
        return min(legal, key=lambda each: self.rank(each.targets[0]))


class Weakest(Aiming):
    def rank(self, enemy: Combatant) -> float:
        return health(enemy)


class Biggest(Aiming):
    def rank(self, enemy: Combatant) -> float:
        return -sum(track.usual(enemy) for track in enemy.state.rules.healths)


class FirstInTheFile(Aiming):
    def rank(self, enemy: Combatant) -> float:
        return enemy.id


class LastInTheFile(Aiming):
    def rank(self, enemy: Combatant) -> float:
        return -enemy.id


class HealerFirst(Aiming):
    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return len(set(map(can_heal, side[0].enemies))) > 1

    def rank(self, enemy: Combatant) -> float:
        return not can_heal(enemy)


class Moving(Challenger):
    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return len(side[0].state.places.names) > 1


class HoldGround(Moving):
    def move(self, who: Combatant) -> Move | None:
        move = super().move(who)
        return self.attack(who) if move is not None and move.place >= 0 else move


class Rush(Moving):
    """Everyone goes to the nearest enemy, shooters too."""

    def move(self, who: Combatant) -> Move | None:
        nearest = min(standing(who.enemies), key=who.distance, default=None)
        if nearest is not None and who.distance(nearest):
            return self.go(who, nearest.place) or self.attack(who)
        move = super().move(who)
        return self.attack(who) if move is not None and move.place >= 0 else move


class Kite(Moving):
    """A shooter steps away from an enemy who has come close."""

    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return super().applies(side) and any(map(shoots, side))

    def move(self, who: Combatant) -> Move | None:
        taken = {enemy.place for enemy in standing(who.enemies)}
        if not shoots(who):
            return super().move(who)
        if who.place in taken:
            free = (p for p in range(len(who.state.places.names)) if p not in taken)
            for place in sorted(free, key=who.distance_to):
                if who.distance_to(place) == 1 and (move := self.go(who, place)):
                    return move
        move = super().move(who)
        return self.attack(who) if move is not None and move.place in taken else move


class HuntShooters(Moving, Aiming):
    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return super().applies(side) and len(set(map(shoots, side[0].enemies))) > 1

    def rank(self, enemy: Combatant) -> float:
        return not shoots(enemy)

    def move(self, who: Combatant) -> Move | None:
        prey = min(filter(shoots, standing(who.enemies)), key=who.distance, default=None)
        if prey is None or shoots(who):
            return super().move(who)
        move = self.go(who, prey.place) or super().move(who)
        return self.attack(who) if move and move.place not in (-1, prey.place) else move


class OnlyAttack(Challenger):
    def move(self, who: Combatant) -> Move | None:
        move = super().move(who)
        if move is not None and action_of(move).purpose not in ("attack", "move"):
            return self.attack(who) or move
        return move


class Medic(Challenger):
    """Heals whoever is below half."""

    def applies(self, side: tuple[Combatant, ...]) -> bool:
        return any(map(can_heal, side))

    def move(self, who: Combatant) -> Move | None:
        hurt = [ally for ally in who.allies if can_heal(who) and self.health(ally) < 0.5]
        heals = plain_moves(who, "heal", hurt)
        return heals[0] if heals else super().move(who)


class FirstAnswers(Challenger):
    def answer(self, choice: Choice) -> str:
        return choice.options[0]


class Bold(Challenger):
    """Counters, Overexerts, and takes any other offer that is a plain yes."""

    def answer(self, choice: Choice) -> str:
        wanted = [word for word in ("counter", "yes", "destroy") if word in choice.options]
        return wanted[0] if wanted else super().answer(choice)


CHALLENGERS: dict[str, Challenger | str] = {
    "the weakest": Weakest(),
    "the biggest": Biggest(),
    "the first in the file": FirstInTheFile(),
    "the last in the file": LastInTheFile(),
    "the healer first": HealerFirst(),
    "hunt the shooters": HuntShooters(),
    "hold ground": HoldGround(),
    "rush": Rush(),
    "kite": Kite(),
    "only attack": OnlyAttack(),
    "heal below half": Medic(),
    "first answers": FirstAnswers(),
    "bold answers": Bold(),
    "simple": "simple",
}
