import math
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

# A room's key, then a nickname, a round, an attempt and an answer.
Ballot = tuple[str, str, int, int, str]


@dataclass
class Figures:
    """What rehearsed rooms measured. Several rooms may add to one."""

    acknowledged: set[Ballot] = field(default_factory=set)
    stored: Counter[Ballot] = field(default_factory=Counter)
    answer_ms: list[float] = field(default_factory=list)
    # A phone asking for its own screen after a move.
    redraw_ms: list[float] = field(default_factory=list)
    # For each move: from the teacher sending it to the last student hearing of it.
    push_ms: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    stream_kb: float | None = None

    def summary(self) -> dict[str, float | None]:
        return {
            "acknowledged": len(self.acknowledged),
            "stored": self.stored.total(),
            "lost": len(self.acknowledged - self.stored.keys()),
            "doubled": self.stored.total() - len(self.stored),
            "errors": len(self.errors),
            "p50_ms": percentile(self.answer_ms, 50),
            "p99_ms": percentile(self.answer_ms, 99),
            "push_ms": percentile(self.push_ms, 100),
            "push_median_ms": percentile(self.push_ms, 50),
            "stream_kb": None if self.stream_kb is None else round(self.stream_kb, 1),
        }


def percentile(values: list[float], rank: int) -> float | None:
    return round(sorted(values)[math.ceil(len(values) * rank / 100) - 1], 1) if values else None


def resident_kb(pid: int) -> int | None:
    """A process's memory, where the system reports it as Linux does."""
    status = Path(f"/proc/{pid}/status")
    return int(status.read_text().partition("VmRSS:")[2].split()[0]) if status.exists() else None
