from django.urls import path

from accounts.notices import views

urlpatterns = [
    path("notices/<int:number>/read/", views.read_notice, name="read_notice"),
    path("announcements/<int:number>/read/", views.read_announcement, name="read_announcement"),
]
