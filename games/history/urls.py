from django.urls import path

from games.history.views import hands, lists

urlpatterns = [
    path("hands/", lists.hands, name="history"),
    path("matches/", lists.matches, name="matches"),
    path("hands/upload/", hands.upload, name="upload_record"),
    path("hands/<int:hand_id>/", hands.result, name="hand"),
    path("hands/<int:hand_id>/replay/", hands.replay, name="replay"),
    path("hands/<int:hand_id>/review/", hands.review, name="review"),
    path("hands/<int:hand_id>/verify/", hands.verify, name="verify"),
    path("hands/<int:hand_id>/record/", hands.record, name="record"),
    path("hands/<int:hand_id>/share/", hands.share, name="share_hand"),
    path("hands/<int:hand_id>/unshare/", hands.unshare, name="unshare_hand"),
]
