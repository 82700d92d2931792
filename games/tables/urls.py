from django.urls import path

from games.tables import views
from games.tables.gate import gate

urlpatterns = [
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("tables/<int:table_id>/", views.table, name="table"),
]
socket_urlpatterns = [path("ws/tables/<id:table_id>/", gate)]  # type: ignore[arg-type]
