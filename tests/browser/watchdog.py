class Watchdog:
    """Collects what no tab may ever do: log an error, throw, break the CSP or reach another origin."""

    def __init__(self, context, url):
        self.faults = []
        self.requests_may_fail = False
        """Chromium logs a request that fails or is refused as an error. Set this in a test that causes one."""
        self._url = url
        context.on("console", self._logged)
        context.on("weberror", lambda error: self.faults.append(f"Uncaught: {error.error.stack}"))
        context.on("request", self._requested)

    def _logged(self, message):
        excused = self.requests_may_fail and message.text.startswith("Failed to load resource")
        if message.type == "error" and not excused:
            self.faults.append(f"Console: {message.text} ({message.location['url']})")

    def _requested(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self._url}/", "data:")):
            self.faults.append(f"Another origin: {request.url}")
