"""From votes to a new model version, which serves only if it proves better."""

from threadpoolctl import threadpool_limits

from lmer_engine.errors import LmerError
from lmer_engine.learning.ballots import vote_database, withdrawals
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import State
from lmer_engine.learning.tallying import tally
from lmer_engine.learning.trial import Rival, Trial


def retrain(serving: Serving, *, scheduled: bool = False) -> str | None:
    """Record a version. A scheduled run may instead give the reason that it has nothing to do."""
    store, state = serving.store, serving.store.state()
    electorate = Electorate.read(serving)
    digest = f"{store.shipped} {electorate.digest}"
    rival, is_stale = Rival(), False
    if state.serving:
        present = store.version(state.serving)
        rival = Rival(f"version {state.serving}", present["last_vote_at"], present["step"])
        is_stale = present["withdrawals"] != electorate.withdrawals
    is_held = scheduled and state.rolled_back
    if is_held and not is_stale:
        return "After a rollback, retraining waits until `lmer retrain` is run by hand."
    if scheduled and state.trained_on == digest and not is_stale:
        return "The votes have not changed since the last retraining."

    with threadpool_limits(1):  # The fits are small, and more threads only slow them.
        trial = Trial(electorate, serving.shipped.heads, serving.reference)
        verdicts = [] if is_held else [trial.candidate(rival)]
        if scheduled and not is_stale and verdicts[0].reference_score is None:
            return verdicts[0].reason  # Nothing was fitted, so there is no version to record.
        # A version that may hold withdrawn votes does not go on serving, even if it wins.
        if is_stale and not any(verdict.heads for verdict in verdicts):
            verdicts.append(trial.remade(rival))

    with vote_database() as sql:
        if withdrawals(sql) != electorate.withdrawals or store.state().serving != state.serving:
            raise LmerError("Votes were withdrawn or the model changed meanwhile. Run it again.")
    after = State(0 if is_stale else state.serving, rolled_back=is_held, trained_on=digest)
    store.record(verdicts, electorate.withdrawals, after)
    tally(serving, electorate)
    return None
