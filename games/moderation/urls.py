from django.urls import path

from games.moderation import views

urlpatterns = [path("tables/<int:table_id>/report/", views.report_player, name="report_player")]
