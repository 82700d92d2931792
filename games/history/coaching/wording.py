"""A tip as a sentence that a player can check against the tiles."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.history.coaching.tips import Outlook, Tip
from games.mahjong.actions import parse_action
from games.rooms import words

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_DOING = {
    "discard": _("discarding %(tile)s"),
    "chow": _("chowing %(tile)s into %(run)s"),
    "pung": _("punging %(tile)s"),
    "kong": _("konging %(tile)s"),
    "dice_kong": _("dice-konging %(tile)s"),
    "win": _("winning"),
    "pass": _("passing"),
    "take": _("taking the last tile"),
}
_REASONS = {
    "win": _("the hand is complete: take the win."),
    "kong": _("%(better)s is paid at once, and costs the hand no step."),
    "last_tile": _("take the last tile, with %(more)d of your winning tiles unseen."),
    "fewer_steps": _("%(better)s leaves the hand %(near)s; %(worse)s leaves it %(far)s."),
    "more_useful": ngettext_lazy(
        "%(better)s leaves %(more)d useful tile; %(worse)s, only %(fewer)d.",
        "%(better)s leaves %(more)d useful tiles; %(worse)s, only %(fewer)d.",
        "more",
    ),
    "no_gain": _("better to pass: %(worse)s brings the hand no nearer."),
    "as_good": ngettext_lazy(
        "%(better)s leaves the hand %(near)s, with %(more)d useful tile.",
        "%(better)s leaves the hand %(near)s, with %(more)d useful tiles.",
        "more",
    ),
}
_WHEN_READY = {
    "more_useful": ngettext_lazy(
        "%(better)s waits on %(more)d tile; %(worse)s, on only %(fewer)d.",
        "%(better)s waits on %(more)d tiles; %(worse)s, on only %(fewer)d.",
        "more",
    ),
    "as_good": ngettext_lazy(
        "%(better)s waits on %(more)d tile.", "%(better)s waits on %(more)d tiles.", "more"
    ),
}


def doing(action: str, *, by_you: bool = False) -> str:
    move = parse_action(action)
    tiles = {"tile": words.tiles(*move.tiles[:1]), "run": words.tiles(*move.run)}
    if not by_you:
        return _DOING[move.verb] % tiles
    if move.verb == "discard":
        return gettext("your discard of %(tile)s") % tiles
    return gettext("your %(doing)s") % {"doing": doing(action)}


def nearness(outlook: Outlook) -> str:
    if not outlook.steps:
        return gettext("ready")
    sentence = ngettext("%(steps)d step from ready", "%(steps)d steps from ready", outlook.steps)
    return sentence % {"steps": outlook.steps}


def explain(tip: Tip, *, to_its_maker: bool = False) -> str:
    """`to_its_maker` speaks of the worse move as the reader's own."""
    facts: dict[str, object] = {"better": doing(tip.action)}
    if advised := tip.advised:
        facts |= {"near": nearness(advised), "more": advised.unseen}
    if other := tip.other:
        worse = doing(other.action, by_you=to_its_maker)
        facts |= {"worse": worse, "far": nearness(other), "fewer": other.unseen}
    sentence = _sentence(tip) % facts
    if tip.goal != "any":
        aimed = {"goal": words.PATTERNS[tip.goal], "reason": sentence}
        sentence = gettext("going for %(goal)s: %(reason)s") % aimed
    return sentence[0].upper() + sentence[1:]


def _sentence(tip: Tip) -> "StrOrPromise":
    if (tip.why, tip.action) == ("last_tile", "pass"):
        return gettext("leave the last tile, with %(more)d of your winning tiles unseen.")
    is_ready = tip.advised is not None and not tip.advised.steps
    return (_REASONS | _WHEN_READY if is_ready else _REASONS)[tip.why]
