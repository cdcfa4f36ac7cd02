"""Child processes that may crash or hang without harm to their parent, and that end with it."""

from pegbox_process.child import Child, describe_exit
from pegbox_process.jobs import JobError, current_job
from pegbox_process.worker import Worker, WorkerEndedError

__all__ = ["Child", "JobError", "Worker", "WorkerEndedError", "current_job", "describe_exit"]
