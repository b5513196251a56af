"""The real service, but for uploads that tell it to hang, crash or fail. Workers import it by name."""

import json
import os
import time
from pathlib import Path

from standsfor import Extractor
from standsfor.review.settings import Settings
from standsfor.web.jobs import Service


def service(job):
    if job.upload.body.startswith(b'{"fault"'):
        order = json.loads(job.upload.body)
        if order["fault"] == "crash":
            os._exit(1)
        if order["fault"] == "hang":
            scratch = Path(order["pid_file"] + ".part")
            scratch.write_text(str(os.getpid()))
            scratch.rename(order["pid_file"])
            time.sleep(600)
        raise KeyError("a private word")
    return Service(Extractor(), Settings())(job)
