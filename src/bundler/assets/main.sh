#!/bin/sh
# Built-in commands only: the sandbox may allow no second process. LD_PRELOAD cannot hold a path with spaces.
CDPATH= cd -- "${0%/*}" 2>/dev/null
unset NODE_OPTIONS
# io_uring would start threads in the kernel.
UV_USE_IO_URING=0 LD_PRELOAD=./one-thread.so exec ./bot "$@"
