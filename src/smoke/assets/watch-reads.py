# The smoke test starts a Python bot through this. It logs the files that the bot uses: see smoke/reads.ts.
import json, os, runpy, site, sys

log = os.open(os.environ["MIRACLE_READS_FILE"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
folder = os.getcwd()
pythons_own = tuple(os.path.join(path, "") for path in sys.path[1:] + [sys.prefix, site.getusersitepackages()])
logged = set()


def watch(event, arguments):
    if event != "open" or isinstance(arguments[0], int):
        return
    path = os.path.abspath(os.fsdecode(arguments[0]))
    if os.path.join(path, "").startswith(pythons_own) or "__pycache__" in path:
        return
    line = json.dumps(["write" if arguments[2] & os.O_CREAT else "read", os.path.relpath(path, folder)]) + "\n"
    if line not in logged:
        logged.add(line)
        os.write(log, line.encode())


sys.path[0] = folder
sys.addaudithook(watch)
runpy.run_path("main.py", run_name="__main__")
