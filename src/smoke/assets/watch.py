# The smoke test starts a Python bot through this. It logs what the bot uses of this machine: see smoke/watch.ts.
import json, os, runpy, site, sys, threading

log = os.open(os.environ["MIRACLE_USES_FILE"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
folder = os.getcwd()
watcher = os.path.abspath(__file__)
logged = set()


def folders(paths):
    return tuple(os.path.join(os.path.abspath(path), "") for path in paths)


own = folders([folder])
pythons = folders(sys.path[1:])
standard = folders([os.path.dirname(os.__file__)])
installed = folders(site.getsitepackages() + [site.getusersitepackages()])


def record(verb, name):
    line = json.dumps([verb, name]) + "\n"
    if line not in logged:
        logged.add(line)
        os.write(log, line.encode())


def record_file(verb, target):
    if isinstance(target, (str, bytes, os.PathLike)):
        path = os.path.abspath(os.fsdecode(target))
        # A traceback looks for the source of each frame.
        is_noise = "__pycache__" in path or path == watcher or path.endswith(">")
        if not is_noise and (verb == "write" or not os.path.join(path, "").startswith(pythons)):
            record(verb, path)


def caller(frame):
    """The file whose code is running, above Python's own machinery."""
    while frame and (frame.f_code.co_filename.startswith("<frozen") or is_standard(frame.f_code.co_filename)):
        frame = frame.f_back
    return os.path.abspath(frame.f_code.co_filename) if frame else ""


def is_standard(path):
    return path.startswith(standard) and not path.startswith(installed)


class ImportWatch:
    """Names the packages that the bot's own code imports from neither its zip nor the standard library."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if path is None and caller(sys._getframe(1)).startswith(own):
            finders = [finder for finder in sys.meta_path if finder is not ImportWatch]
            spec = next(filter(None, (finder.find_spec(name, None) for finder in finders)), None)
            places = ([spec.origin] if spec.has_location else spec.submodule_search_locations) if spec else None
            paths = [os.path.abspath(place) for place in places or []]
            if paths and not any(each.startswith(own) or is_standard(each) for each in paths):
                record("package", name)


def watch(event, arguments):
    if event == "open":
        record_file("write" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else "read", arguments[0])
    elif event in ("os.mkdir", "os.rmdir", "os.remove", "os.truncate"):
        record_file("write", arguments[0])
    elif event == "sqlite3.connect" and arguments[0] not in ("", ":memory:"):
        record_file("read", arguments[0])
    elif event == "os.rename":
        record_file("write", arguments[0])
        record_file("write", arguments[1])
    elif event in ("os.listdir", "os.scandir") and not sys._getframe(1).f_code.co_filename.startswith("<frozen"):
        record_file("read", arguments[0])
    elif event in ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"):
        record("program", os.fsdecode(arguments[0]))
    elif event == "ctypes.dlopen" and arguments[0] and caller(sys._getframe(1)).startswith(own):
        name = os.fsdecode(arguments[0])
        record_file("read", name) if "/" in name else record("library", name)
    elif event == "socket.connect":
        record("connection", str(arguments[1][0] if isinstance(arguments[1], tuple) else arguments[1]))


def watch_looks(name):
    """Asking whether a file is there raises no audit event."""
    ask = getattr(os, name)

    def watched(path, *rest, **named):
        if is_own_call(sys._getframe(1)):
            record_file("look", path)
        return ask(path, *rest, **named)

    setattr(os, name, watched)


def is_own_call(frame):
    """Through os.path or pathlib at most, since the rest of the library tries many places."""
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("genericpath", "pathlib"):
        frame = frame.f_back
    file = frame.f_code.co_filename if frame else "<none>"
    return not file.startswith("<") and os.path.abspath(file).startswith(own)


def start_watched(thread, start=threading.Thread.start):
    """Python 3.11 raises no audit event for a new thread."""
    record("thread", "thread")
    start(thread)


threading.Thread.start = start_watched
watch_looks("stat")
watch_looks("access")
sys.path[0] = folder
sys.meta_path.insert(0, ImportWatch)
sys.addaudithook(watch)
runpy.run_path("main.py", run_name="__main__")
