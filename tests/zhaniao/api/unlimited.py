"""The site's settings with no rate limits, which would hide most routes from a fuzzer."""

from django.core.cache.backends.dummy import DummyCache

from zhaniao.settings import *  # noqa: F403

CACHES = {"default": {"BACKEND": f"{__name__}.Forgetful"}}


class Forgetful(DummyCache):
    def incr(self, key, delta=1, version=None):
        return delta
