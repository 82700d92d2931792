from django.urls import path

from accounts.door import views

urlpatterns = [path("door/", views.door, name="door")]
