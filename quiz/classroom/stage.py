"""What the projector and the teacher's desk show now."""

from typing import Any

from django.db.models import Count, Q

from quiz.classroom import approving, contest, evidence, marks, pacing, reads
from quiz.classroom.choices import Approval, Phase
from quiz.classroom.evidence import Share
from quiz.classroom.models import Entry, Room
from quiz.classroom.voting import find_round

NICKNAMES_SHOWN = 40
FORGERS_SHOWN = 6


def projector_context(room: Room) -> dict[str, Any]:
    """Until a round is revealed, its poem is here only as lines, which give nothing away."""
    context = _common(room)
    if room.over or room.phase == Phase.CLOSING:
        rounds = [r for r in marks.played_rounds(room) if r.revealed or room.homework]
        return context | {"view": "closing", "closing": evidence.closing(room, rounds)}
    if room.in_a_round and (round_ := find_round(room, room.round_number)):
        if room.voting:
            return context | {"view": "vote", "lines": round_.passage.lines}
        votes = context["evidence"] = evidence.weigh(round_)
        if room.phase == Phase.REVEAL:
            origin = round_.passage.poem.origin
            right = {
                "right": votes.latest.saying(origin),
                "right_first": votes.first.saying(origin),
            }
            return context | right | {"view": "reveal", "passage": round_.passage}
        return context | {"view": "split", "reasons": approving.projected(room)}
    if room.phase == Phase.RULES:
        return context | {"view": "rules", "rules": approving.projected(room)}
    if room.phase == Phase.PODIUM:
        table = contest.standings(room)
        winners = [forger.nickname for forger in table if forger.place == 1 and forger.fooled]
        return context | {"view": "podium", "standings": table[:FORGERS_SHOWN], "winners": winners}
    if room.phase in (Phase.FORGING, Phase.JUDGING):
        return context | {"view": "contest"}
    latest = room.students.present().order_by("-joined_at").values_list("nickname", flat=True)
    return context | {"view": "lobby", "nicknames": list(latest[:NICKNAMES_SHOWN])}


def desk_context(room: Room) -> dict[str, Any]:
    offers = [] if room.over else approving.offers(room)
    context = _common(room) | {
        "offers": offers,
        "waiting": [offer.pk for offer in offers if offer.approval == Approval.WAITING],
    }
    if offers and (room_for := approving.ON_THE_PROJECTOR.get(offers[0].kind)):
        approved = {offer for offer in offers if offer.approval == Approval.APPROVED}
        context["room_for"] = room_for
        context["crowded_out"] = approved and approved - set(approving.projected(room))
    if room.in_a_round:
        context["round"] = find_round(room, room.round_number)
    return context


def _common(room: Room) -> dict[str, Any]:
    [(present,)] = reads.count_present(room.pk)
    return {
        "room": room,
        "moves": pacing.moves(room),
        "present": present,
        "done": Share(_done(room), present),
        "done_what": _DONE.get(room.phase, ""),
    }


_DONE = {
    Phase.VOTE.value: "answered",
    Phase.REVOTE.value: "answered",
    Phase.RULES.value: "answered",
    Phase.FORGING.value: "entered",
    Phase.JUDGING.value: "finished",
    Phase.HOMEWORK.value: "finished",
}


def _done(room: Room) -> int:
    """How many students have done what this phase asks of them."""
    present = room.students.present
    match room.phase:
        case Phase.VOTE | Phase.REVOTE:
            return reads.count_votes(room.pk, room.round_number, room.attempt)[0][0]
        case Phase.RULES:
            return reads.count_rules(room.pk)[0][0]
        case Phase.FORGING:
            return Entry.objects.filter(student__in=present()).count()
        case Phase.HOMEWORK:
            return present().annotate(n=Count("answers")).filter(n=room.round_count).count()
        case Phase.JUDGING:
            total = room.rounds.filter(in_contest=True).count()
            votes = Count("answers", filter=Q(answers__round__in_contest=True))
            judged = present().annotate(n=votes)
            # A forger has one fewer to judge.
            forgers = Entry.objects.filter(passage__rounds__room=room).values("student")
            return judged.filter(Q(n=total) | Q(n=total - 1, pk__in=forgers)).count()
    return 0
