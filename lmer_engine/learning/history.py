"""The list of model versions, and going back to an earlier one."""

from lmer_engine.errors import LmerError
from lmer_engine.learning.serving import Serving
from lmer_engine.results import ModelVersion


def model_versions(serving: Serving) -> list[ModelVersion]:
    number = serving.store.state().serving
    shipped = ModelVersion(
        number=0,
        made_at=None,
        promoted=True,
        serving=number == 0,
        reason="It ships with this release.",
        votes=0,
        reference_score=round(serving.reference.score(serving.shipped.heads), 1),
        held_out_score=None,
        rival_score=None,
    )
    learnt = (
        ModelVersion.model_validate({**row, "serving": row["number"] == number})
        for row in serving.store.versions()
    )
    return [shipped, *learnt]


def roll_back(serving: Serving, to: int | None = None) -> int:
    """Serve this version, or else the last good one before the present. Returns its number."""
    store = serving.store
    present = store.state().serving
    usable = [0] + [
        row["number"]
        for row in store.versions()
        if row["promoted"] and row["shipped"] == store.shipped
    ]
    if to is None:
        if not present:
            raise LmerError("The shipped model is serving, so there is nothing to roll back.")
        to = max(number for number in usable if number < present)
    elif to == present:
        raise LmerError(f"Version {to} is serving already, so there is nothing to roll back.")
    elif to not in usable:
        raise LmerError(
            f"Version {to} cannot serve: only those promoted under this release's model can. "
            f"Choose from {', '.join(map(str, usable[-10:]))}."
        )
    store.roll_back_to(to)
    return to
