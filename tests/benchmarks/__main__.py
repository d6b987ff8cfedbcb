"""Run the benchmarks and print a Markdown table: python -m tests.benchmarks [TOPIC ...]"""

import importlib
import subprocess
import sys
from pathlib import Path

HEADER = "| Work | Ours, s | Peer | Peer, s | Ratio | Target | Remark |\n|---|---|---|---|---|---|---|"


def main(topics):
    if len(topics) == 1:
        print(f"\n## {topics[0]}\n\n{HEADER}", flush=True)
        for timing in importlib.import_module(f"tests.benchmarks.{topics[0]}").run():
            print(timing.line(), flush=True)
        return 0
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    topics = topics or [file.stem for file in files if "\ndef run(" in file.read_text(encoding="utf-8")]
    # A process for each topic, so that one's memory and threads do not weigh on the next.
    return max(subprocess.run([sys.executable, "-m", "tests.benchmarks", topic]).returncode for topic in topics)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
