"""The quick phrases. They travel by id, and each player reads them in their own language."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello, everybody!"),
    "hurry": _("Get a move on, my tea is going cold!"),
    "wait": _("One moment, let me think."),
    "well_played": _("Well played!"),
    "lucky": _("What luck you have!"),
    "bad_tiles": _("What dreadful tiles!"),
    "sorry": _("Sorry, I won again."),
    "network": _("Sorry, my connection is poor."),
    "again": _("Don’t go, one more hand!"),
    "bye": _("I’m off. See you next time!"),
}
