"""The queue: everything slow is a row in the database, which a worker claims and finishes once.

    job = enqueue(JobKind.CHECK, student)     # in a request, with the attempt that it is for
    Worker(checker).work_once()               # in another process

`turns` decides whose job is next, `worker` runs one, and `handlers` does what it asks. Workers are
children of the server (`local`) or Celery's (`broker`). Redis carries no work, only a bell that
says there is some, so nothing is lost with it.
"""
