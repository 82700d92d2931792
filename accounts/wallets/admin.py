from django.contrib import admin

from accounts.wallets.models import Title


@admin.register(Title)
class TitleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["from_gold", "chinese", "english"]
    list_editable = ["chinese", "english"]
