"""Running jobs where there is no bot to do it every minute."""


async def run_due_jobs(features):
    """Runs every job that is due and has a handler, to its end."""
    runner = features.runtime.jobs
    runner.open(lambda server_id: True)
    await runner.start_due()
    await runner.close(seconds=30)
