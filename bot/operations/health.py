"""A small file beside the database, in which the running bot says how it is."""

import time
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from rules.values import Frozen, Refused

BEAT_SECONDS = 5
SILENT_SECONDS = 60


def path_for(database: Path) -> Path:
    return database.with_name(f"{database.name}.health")


class Report(Frozen):
    at: float
    fault: str | None = None
    warning: str | None = None

    def write(self, database: Path) -> None:
        path = path_for(database)
        draft = path.with_suffix(".health-new")
        draft.write_text(self.model_dump_json(), "utf-8")
        draft.replace(path)

    @classmethod
    def of_healthy_bot(cls, database: Path) -> Self:
        try:
            report = cls.model_validate_json(path_for(database).read_bytes())
        except (FileNotFoundError, ValidationError):
            raise Refused(f"Unhealthy. No bot is running on {database}.") from None
        except OSError as error:
            raise Refused(f"{path_for(database)} can't be read ({error.strerror}).") from None
        if (silent := time.time() - report.at) > SILENT_SECONDS:
            raise Refused(
                f"Unhealthy. The bot has not reported for {silent:,.0f} s: "
                "it has died or is stuck, or its disk is full."
            )
        if report.fault:
            raise Refused(f"Unhealthy. {report.fault}")
        return report
