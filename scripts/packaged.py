"""Where the packaged app starts."""

import os
import sys

from core.kernel_cache import portable_environment, user_cache
from main import main

os.environ.update(portable_environment())
# PyInstaller gives matplotlib an empty folder at each launch, so it would list the system's fonts every time.
os.environ["MPLCONFIGDIR"] = str(user_cache() / "matplotlib")
sys.exit(main())
