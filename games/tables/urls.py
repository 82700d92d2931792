from django.urls import path

from games.tables import views
from games.tables.consumers import TableConsumer

urlpatterns = [path("tables/<int:table_id>/", views.table, name="table")]
socket_urlpatterns = [path("ws/tables/<int:table_id>/", TableConsumer.as_asgi())]  # type: ignore[arg-type]
