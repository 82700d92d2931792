"""Reporting a player, and hearing what came of it."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, serializers, status
from rest_framework.response import Response

from accounts.api.authentication import PlayerRequest
from accounts.api.errors import for_api
from accounts.api.parsing import read
from games.moderation.models import Report
from games.moderation.reports import ReportError, file_report


@for_api.register
def _refused(error: ReportError) -> Exception:
    refusal = exceptions.APIException(str(error), error.code)
    refusal.status_code = error.status
    return refusal


class ComplaintSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField(source="table_id", min_value=1, max_value=2**53)
    position = serializers.IntegerField(min_value=0, max_value=3)
    reason = serializers.ChoiceField(Report.Reason.choices)
    note = serializers.CharField(default="", allow_blank=True, max_length=Report.LONGEST_NOTE)


class ReportSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ("id", "table", "hand", "nickname", "reason", "note", "opened_at", "status")


class Reports(generics.GenericAPIView[Report]):
    @extend_schema(
        tags=["reports"],
        summary="Your reports, newest first",
        responses=ReportSerializer(many=True),
    )
    def get(self, request: PlayerRequest) -> Response:
        page = self.paginate_queryset(Report.objects.filter(reporter=request.user))
        return self.get_paginated_response(ReportSerializer(page, many=True).data)

    @extend_schema(
        tags=["reports"],
        summary="Report a player",
        request=ComplaintSerializer,
        responses={201: ReportSerializer},
    )
    def post(self, request: PlayerRequest) -> Response:
        """Somebody at a table where you sit, or have just sat. The hand and the chat go with it."""
        report = file_report(request.user.pk, **read(request, ComplaintSerializer))
        return Response(ReportSerializer(report).data, status.HTTP_201_CREATED)


urlpatterns = [path("reports/", Reports.as_view(), name="reports")]
