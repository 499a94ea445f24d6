# Phony, since unzipping may lose times and modes.
.PHONY: main
main:
	@rm -f main
	@test "$$(uname -sm)" = "Linux x86_64" || \
	  { echo "error: this bot runs on Linux x86_64, and this system is $$(uname -sm)." >&2; exit 1; }
	@gcc -std=gnu11 -O2 -shared -fPIC -o one-thread.so one-thread.c -ldl -lpthread || \
	  { echo "error: this bot needs gcc and the C library's headers to compile one-thread.c." >&2; exit 1; }
	@chmod +x bot
	@sh ./main.sh --check || \
	  { echo "error: this system cannot start the bot, which needs glibc 2.28 or newer. It has: $$(ldd --version 2>&1 | head -n 1)" >&2; exit 1; }
	@cp main.sh main
	@chmod +x main
