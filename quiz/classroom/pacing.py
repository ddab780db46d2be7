"""The teacher's moves: which are open in each phase, and what each does."""

from collections.abc import Callable
from typing import NamedTuple

from quiz.classroom import contest, rooms
from quiz.classroom.choices import Phase
from quiz.classroom.models import Room, Round
from quiz.play.guesses import erase_guesses
from quiz.play.models import Guess
from quiz.poems.models import Passage


class Move(NamedTuple):
    name: str
    label: str
    key: str = ""
    # Asked before a move that cannot be taken back.
    warning: str = ""


SPLIT = Move("split", "Show the split")
REVOTE = Move("revote", "Vote again", "V")
REVEAL = Move("reveal", "Reveal", "R")
RESET = Move("reset", "Reset round", warning="This round’s votes will be erased.")
FINISH = Move("finish", "Finish early", warning="The remaining rounds will be skipped.")
RULES = Move("rules", "Exit question")
END = Move("end", "End the lesson", warning="Nobody will be able to answer any more.")
CONTEST = Move("contest", "Forgery contest", "C")
JUDGE = Move("judge", "Start the voting")
PODIUM = Move("podium", "Show the winner", warning="Voting will stop.")
RESUME = Move("resume", "Back to the lesson")


def moves(room: Room) -> list[Move]:
    """What the teacher can do now, the usual next move first."""
    if room.over:
        return []
    more = room.round_number < room.round_count
    match room.phase:
        case Phase.LOBBY:
            first = Move("open", f"Open round {room.round_number + 1}" if more else "Start")
            return [first, *_contest(room)]
        case Phase.VOTE | Phase.REVOTE:
            return [SPLIT, REVEAL, RESET]
        case Phase.SPLIT:
            return [REVEAL, REVOTE, RESET]
        case Phase.MOVED:
            return [REVEAL, RESET]
        case Phase.REVEAL if more:
            return [Move("open", "Next round"), RESET, FINISH]
        case Phase.REVEAL:
            return [Move("finish", "How did we do?"), RESET]
        case Phase.CLOSING:
            return [RULES, *_contest(room)]
        case Phase.RULES:
            return [END, Move("finish", "How did we do?"), *_contest(room)]
        case Phase.FORGING:
            return [JUDGE, RESUME]
        case Phase.JUDGING:
            return [PODIUM]
        case Phase.PODIUM:
            return [RESUME]
    return [Move("end", "Close it now", warning="Students will see the answers.")]


def make_move(*, room: Room, name: str, scene: str) -> None:
    """Make a move that was chosen while `scene` was on screen.

    One from a stale page is dropped, so a double click or a second device never skips a step.
    """

    def is_open() -> bool:
        return scene == room.scene and name in (move.name for move in moves(room))

    if not is_open():
        return
    # Dealing is slow with a large catalogue, so it comes before the lock.
    dealt = [contest.deal_real_passages(room)] if name == JUDGE.name else []
    with rooms.changing(room, for_students=False):
        if is_open():
            room.phase = _EFFECTS[name](room, *dealt)
            room.step += 1
            rooms.wind_timer(room)


def _contest(room: Room) -> list[Move]:
    return [] if contest.was_judged(room) else [CONTEST]


def _mark_round(room: Room, **changes: bool) -> None:
    Round.objects.filter(room=room, number=room.round_number).update(**changes)


def _open(room: Room) -> str:
    rooms.start(room)
    room.round_number += 1
    _mark_round(room, opened=True)
    return Phase.VOTE


def _split(room: Room) -> str:
    _mark_round(room, swayed=True)
    return Phase.SPLIT if room.phase == Phase.VOTE else Phase.MOVED


def _reveal(room: Room) -> str:
    _mark_round(room, swayed=True, revealed=True)
    return Phase.REVEAL


def _reset(room: Room) -> str:
    erase_guesses(
        guesses=Guess.objects.filter(
            class_answer__round__room=room, class_answer__round__number=room.round_number
        )
    )
    _mark_round(room, opened=False, revealed=False)
    room.round_number -= 1
    return Phase.LOBBY


def _end(room: Room) -> str:
    rooms.close(room)
    return room.phase


def _begin_contest(room: Room) -> str:
    room.phase_before_contest = room.phase
    return Phase.FORGING


def _judge(room: Room, real: list[Passage]) -> str:
    contest.mix_entries(room, real)
    return Phase.JUDGING


def _podium(room: Room) -> str:
    room.rounds.filter(in_contest=True).update(revealed=True)
    return Phase.PODIUM


# Each changes a locked room and returns its next phase.
_EFFECTS: dict[str, Callable[..., str]] = {
    "open": _open,
    "split": _split,
    "revote": lambda room: Phase.REVOTE,
    "reveal": _reveal,
    "reset": _reset,
    "finish": lambda room: Phase.CLOSING,
    "rules": lambda room: Phase.RULES,
    "end": _end,
    "contest": _begin_contest,
    "judge": _judge,
    "podium": _podium,
    "resume": lambda room: room.phase_before_contest,
}
