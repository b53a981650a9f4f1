"""The watcher's peer: watchdog, the same quiet time, and an answer added with no rules, lock or copy."""

import queue
import sys
from pathlib import Path

from watchdog.events import FileModifiedEvent, FileSystemEventHandler
from watchdog.observers import Observer

QUIET_SECONDS = 0.05


def main(folder: str) -> None:
    saves: queue.SimpleQueue[str] = queue.SimpleQueue()
    handler = FileSystemEventHandler()
    handler.on_any_event = lambda event: saves.put(event.src_path)
    observer = Observer()
    observer.schedule(handler, folder, recursive=True, event_filter=[FileModifiedEvent])
    observer.start()
    print("Watching", flush=True)
    while True:
        path = Path(saves.get())
        try:
            while True:
                saves.get(timeout=QUIET_SECONDS)
        except queue.Empty:
            text = path.read_text(encoding="utf-8")
            if "→" not in text.rstrip().rpartition("\n")[2]:
                path.write_text(f"{text.rstrip()} → **Done**\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
