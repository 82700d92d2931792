from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "three-birds-in-hand"
NEW_PASSWORD = {"password1": "a-fourth-bird", "password2": "a-fourth-bird"}


def device(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    """The id of the account that the client is logged in to, or None."""
    return get_user(client).pk


def errors(response):
    """The text of a form's errors, by field."""
    return {name: " ".join(found) for name, found in response.context["form"].errors.items()}
