"""From votes to a new model version, which serves only if it proves better."""

from dataclasses import replace

from lmer_engine.errors import LmerError
from lmer_engine.learning.ballots import vote_database, withdrawals
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import Basis
from lmer_engine.learning.tallying import tally
from lmer_engine.learning.trial import Rival, Trial


def retrain(serving: Serving, *, scheduled: bool = False) -> str | None:
    """Record a version. A scheduled run may instead give the reason that it has nothing to do."""
    store, state = serving.store, serving.store.state()
    electorate = Electorate.read(serving)
    basis = Basis(
        votes=int((electorate.weights > 0).sum()),
        last_vote_at=int(electorate.votes.times.max(initial=0)),
        withdrawals=electorate.withdrawals,
        digest=f"{store.shipped} {electorate.digest}",
    )
    if scheduled and state.rolled_back:
        return "After a rollback, retraining waits until `lmer retrain` is run by hand."
    if scheduled and state.trained_on == basis.digest:
        return "The votes have not changed since the last retraining."

    standing, rival, note = 0, Rival(), ""
    if state.serving:
        present = store.version(state.serving)
        if present["withdrawals"] == basis.withdrawals:
            standing = state.serving
            rival = Rival(f"version {standing}", present["last_vote_at"], present["step"])
        else:
            note = f" Version {state.serving} stood down, since votes were withdrawn after it."
    verdict = Trial(electorate, serving.shipped.heads, serving.reference).verdict(rival)

    with vote_database() as sql:
        if withdrawals(sql) != basis.withdrawals or store.state().serving != state.serving:
            raise LmerError("Votes were withdrawn or the model changed meanwhile. Run it again.")
    store.record(replace(verdict, reason=verdict.reason + note), basis, otherwise=standing)
    tally(serving, electorate)
    return None
