from zhaniao.management.background import BackgroundCommand
from zhaniao.worker import run_worker


class Command(BackgroundCommand):
    help = "Run a Celery worker, for a site with REDIS_URL. Start as many as you like."

    def run(self) -> None:
        run_worker()
