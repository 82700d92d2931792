from django.urls import path

from games.moderation import views

urlpatterns = [path("tables/<id:table_id>/report/", views.report_player, name="report_player")]
