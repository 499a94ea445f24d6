# Phony, since unzipping may lose times. `main` is the only product: a server may keep no other.
.PHONY: main
main:
	@rm -f main
	@test "$$(uname -sm)" = "Linux x86_64" || \
	  { echo "error: this bot runs on Linux x86_64, and this system is $$(uname -sm)." >&2; exit 1; }
	@command -v gcc >/dev/null || { echo "error: this bot needs gcc, which is not installed." >&2; exit 1; }
	@gcc -std=gnu11 -O2 -shared -fPIC -o main one-thread.c -ldl -lpthread || \
	  { echo "error: gcc could not compile one-thread.c. Its reason is above." >&2; exit 1; }
	@said=$$(./main --check 2>&1) && echo "$$said" || { status=$$?; rm -f main; \
	  case "$$said" in \
	    *"version \`GLIBC_"*) cause="it needs glibc 2.28 or newer, and this system has $$(getconf GNU_LIBC_VERSION)";; \
	    "") cause="it ended with status $$status and no message";; \
	    *) cause="its message is above";; \
	  esac; \
	  printf '%s\n' "$$said" "error: the bot does not start on this system: $$cause." >&2; exit 1; }
