from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import services
from accounts.api.authentication import PlayerRequest
from accounts.api.parsing import read
from accounts.api.serializers import ProfileSerializer


@extend_schema(tags=["profile"])
class Profile(APIView):
    serializer_class = ProfileSerializer

    @extend_schema(summary="Your profile")
    def get(self, request: PlayerRequest) -> Response:
        return Response(ProfileSerializer(request.user).data)

    @extend_schema(summary="Change your profile")
    def patch(self, request: PlayerRequest) -> Response:
        """What is left out stays as it is. A blank `language` leaves it to the browser."""
        user, changes = request.user, read(request, ProfileSerializer, partial=True)
        with transaction.atomic():
            if nickname := changes.pop("nickname", None):
                services.edit_profile(user, nickname, user.avatar)
            services.update(user, **changes.pop("table_settings", {}), **changes)
        return self.get(request)
