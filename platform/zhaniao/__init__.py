"""The site: settings, routes, the Celery app and the server that runs them."""
