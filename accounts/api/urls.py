from django.urls import path

from accounts.api import views

urlpatterns = [path("me/", views.Profile.as_view(), name="profile")]
