from rest_framework import serializers

from accounts.models import TABLE_SETTINGS, User


class TableSettingsSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = TABLE_SETTINGS


class ProfileSerializer(serializers.ModelSerializer[User]):
    # Its length is judged once it is tidied, by the same rule as on the pages.
    nickname = serializers.CharField(max_length=200)
    email = serializers.CharField(read_only=True, help_text="Blank if there is none.")
    table_settings = TableSettingsSerializer()

    class Meta:
        model = User
        read_only_fields = ("id", "username", "is_guest", "date_joined")
        fields = (*read_only_fields, "email", "nickname", "avatar", "language", "table_settings")


class PersonSerializer(serializers.ModelSerializer[User]):
    """All that other players see of an account."""

    name = serializers.CharField(source="__str__")

    class Meta:
        model = User
        fields = ("name", "avatar")
