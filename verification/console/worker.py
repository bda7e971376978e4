"""A worker runs one training, comparison or import at a time."""

from verification.jobs.processes import Supervisor
from verification.registry import jobs

_supervisor = Supervisor("run_job", jobs.claim_next, jobs.vouch_for, jobs.interrupted, jobs.recover)
sweep = _supervisor.sweep
stop = _supervisor.stop
