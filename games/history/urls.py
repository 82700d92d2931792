from django.urls import path

from games.history import views

urlpatterns = [path("hands/<int:hand_id>/", views.hand, name="hand")]
