from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from games.mahjong.rules import PIAO_PICKS
from games.mahjong.variants import rules_for
from games.mahjong.variants.hunan import Hunan
from games.rooms.catalogue import GAMES
from games.rooms.rulebook import figures, specimens
from games.rooms.rulebook.examples import EXAMPLES
from games.rooms.rulebook.working import work_out

# Each section has the template of its name.
SECTIONS = {
    "differences": pgettext_lazy("rules section", "What differs"),
    "basics": pgettext_lazy("rules section", "Basics"),
    "winning": pgettext_lazy("rules section", "Winning"),
    "patterns": pgettext_lazy("rules section", "Big hands"),
    "claims": pgettext_lazy("rules section", "Claims"),
    "kongs": pgettext_lazy("rules section", "Kongs"),
    "dice-kongs": pgettext_lazy("rules section", "Dice kongs"),
    "passed-win": pgettext_lazy("rules section", "Passed win"),
    "last-tile": pgettext_lazy("rules section", "Last tile"),
    "catching-birds": pgettext_lazy("rules section, Zhuanzhuan", "Birds"),
    "birds": pgettext_lazy("rules section, Tuidaohu", "Birds"),
    "scoring": pgettext_lazy("rules section", "Scoring"),
    "blasts": pgettext_lazy("rules section", "Blasts"),
    "examples": pgettext_lazy("rules section", "Examples"),
    "options": pgettext_lazy("rules section", "Options"),
    "rulings": pgettext_lazy("rules section", "Rulings"),
}
_LEFT_OUT = {
    "zhuanzhuan": {"differences", "patterns", "dice-kongs", "birds", "blasts"},
    "hunan": {"differences", "catching-birds"},
    "xiangyin": {"catching-birds"},
}


@require_safe
def rules_page(request: HttpRequest, variant: str) -> HttpResponse:
    if variant not in GAMES:
        raise Http404
    rules = rules_for(variant, {})
    context = {
        "games": GAMES,
        "game": GAMES[variant],
        "rules": rules,
        "tuidaohu": isinstance(rules, Hunan),
        "sections": {key: name for key, name in SECTIONS.items() if key not in _LEFT_OUT[variant]},
        "plain_hand": specimens.PLAIN_HAND,
        "patterns": specimens.SPECIMENS,
        "ladder": specimens.LADDER,
        "piao_picks": PIAO_PICKS,
        "kongs": figures.kongs(rules),
        "birds": figures.birds(rules),
        "options": figures.options(rules),
        "examples": [work_out(example, rules) for example in EXAMPLES[variant]],
    }
    return render(request, "rulebook/rules.html", context)
