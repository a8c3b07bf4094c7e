"""What Prometheus is told. No label holds an id, or anything that a user typed."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30, 60)

INTERACTIONS = Counter("lmer_interactions", "Interactions that have ended", ["name", "outcome"])
ACKNOWLEDGING = Histogram(
    "lmer_acknowledge_seconds", "From arrival until acknowledged", buckets=_SECONDS
)
ANSWERING = Histogram("lmer_answer_seconds", "From arrival until answered", buckets=_SECONDS)
IN_HAND = Gauge("lmer_in_hand", "Interactions accepted and not yet answered")
WORKING = Counter("lmer_work_seconds", "Time that the workers have spent on jobs")
STUCK = Gauge("lmer_stuck_workers", "Workers that were given up on and have not returned")
ERRORS = Counter("lmer_errors", "Unexpected errors, each with a reference in the log")
STALLS = Counter("lmer_database_stalls", "Times that a reply went ahead without the database")
LOGINS = Counter("lmer_logins", "Logins counted against the daily allowance")
SERVERS = Gauge("lmer_servers", "Servers on this process's shards")
CONNECTED = Gauge("lmer_connected", "1 while every shard is connected")
