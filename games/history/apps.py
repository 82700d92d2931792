from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history.tallying import enter
        from games.tables.archive import folded

        folded.connect(enter)
