"""Static files, named by their content and compressed."""

from servestatic.storage import CompressedManifestStaticFilesStorage

# Django's own pattern also matches the type imports in JSDoc comments, which may form cycles.
STATEMENT = r"(?P<head>(?:import|export)\s(?:[\w\s{},*$]+from\s*)?)"
MODULE_IMPORT = (
    rf"""(?m)(?P<matched>^{STATEMENT}["'](?P<url>\.[^"']+)["'])""",
    '%(head)s"%(url)s"',
)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (MODULE_IMPORT,)))
    max_post_process_passes = 20  # a pass for each level of imports
