from zhaniao.management.background import BackgroundCommand
from zhaniao.worker import run_beat


class Command(BackgroundCommand):
    help = "Run Celery beat, for a site with REDIS_URL. Start one."

    def run(self) -> None:
        run_beat()
