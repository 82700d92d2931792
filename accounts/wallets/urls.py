from django.urls import path

from accounts.wallets import views

urlpatterns = [
    path("wallet/", views.wallet, name="wallet"),
    path("wallet/before/<int:older_than>/", views.statement, name="statement"),
    path("wallet/check-in/", views.check_in, name="check_in"),
    path("wallet/relief/", views.relief, name="relief"),
    path("wallet/relief/claim/", views.claim_relief, name="claim_relief"),
    path("leaderboards/", views.leaderboard, name="leaderboards"),
]
