from django.urls import path

from accounts import views

urlpatterns = [
    path("login/", views.log_in, name="account_login"),
    path("owner/<slug:token>/", views.create_owner, name="create_owner"),
]
