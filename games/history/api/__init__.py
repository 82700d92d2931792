"""Settled hands, matches, statistics and the coach, for programs."""

from django.urls import path

from games.history.api import views

urlpatterns = [
    path("hands/", views.Hands.as_view(), name="hands"),
    path("hands/<int:hand_id>/", views.HandView.as_view(), name="hand"),
    path("hands/<int:hand_id>/record/", views.Record.as_view(), name="record"),
    path("hands/<int:hand_id>/review/", views.ReviewView.as_view(), name="review"),
    path("hands/<int:hand_id>/share/", views.ShareView.as_view(), name="share"),
    path("matches/", views.Matches.as_view(), name="matches"),
    path("statistics/", views.StatisticsView.as_view(), name="statistics"),
    path("practice/hint/", views.HintView.as_view(), name="hint"),
]
