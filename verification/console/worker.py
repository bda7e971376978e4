"""A worker runs one training, comparison or import at a time."""

from verification.registry import jobs
from verification.registry.background import Supervisor

_supervisor = Supervisor("run_job", jobs.claim_next, jobs.vouch_for, jobs.interrupted, jobs.recover)
sweep = _supervisor.sweep
stop = _supervisor.stop
