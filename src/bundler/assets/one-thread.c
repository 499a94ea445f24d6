/*
 * Runs Node on one thread, as the platform demands. This compiles to `main`, which is both a program and a library.
 * The program starts `bot` with the library preloaded. The library turns each thread that Node asks for into
 * a fiber. Fibers run only while the main thread would wait, each until it would wait in turn.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { MOST_FIBERS = 64, STACK_BYTES = 1 << 20, KERNEL_SIGSET_BYTES = 8 };

static struct fiber {
  ucontext_t context;
  void *(*start)(void *), *argument, *result;
  int done;
} fibers[MOST_FIBERS], *running; /* null on the main thread */
static int count;
static ucontext_t main_context;

static void enter(void) {
  running->result = running->start(running->argument);
  running->done = 1;
}

static void let_others_run(void) {
  if (running) {
    swapcontext(&running->context, &main_context);
    return;
  }
  for (running = fibers; running < fibers + count; running++)
    if (!running->done) swapcontext(&main_context, &running->context);
  running = NULL;
}

/*
 * The first flag is refused in NODE_OPTIONS, and comes too late from JavaScript. The second is there because V8
 * would wait for a thread that never runs before it optimises WebAssembly. The third is there because V8 lets
 * garbage pile up according to the machine's memory, of which a bot may use 1 GB.
 */
static void configure_v8(void) {
  void (*set_flags)(const char *) = dlsym(RTLD_DEFAULT, "_ZN2v82V818SetFlagsFromStringEPKc");
  if (set_flags) set_flags("--single-threaded --no-liftoff --max-old-space-size=768");
}

int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
  (void)attributes;
  if (count == 0) configure_v8();
  void *stack = count < MOST_FIBERS ? malloc(STACK_BYTES) : NULL;
  if (!stack) return EAGAIN;
  struct fiber *fiber = &fibers[count++];
  fiber->start = start;
  fiber->argument = argument;
  getcontext(&fiber->context);
  fiber->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
  fiber->context.uc_link = &main_context;
  makecontext(&fiber->context, enter, 0);
  *id = (pthread_t)fiber;
  return 0;
}

int pthread_join(pthread_t id, void **result) {
  struct fiber *fiber = (struct fiber *)id;
  while (!fiber->done) let_others_run();
  if (result) *result = fiber->result;
  return 0;
}

int pthread_detach(pthread_t id) {
  (void)id;
  return 0;
}

/* POSIX allows a wake-up without a signal: the caller checks its condition and waits again. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
  (void)condition;
  pthread_mutex_unlock(mutex);
  let_others_run();
  return pthread_mutex_lock(mutex);
}

int sem_wait(sem_t *semaphore) {
  while (sem_trywait(semaphore)) let_others_run();
  return 0;
}

/* Only the main thread may sleep, and only after the fibers have done the work that it may be waiting for. */
int epoll_pwait(int poll, struct epoll_event *events, int most, int timeout, const sigset_t *mask) {
  for (;;) {
    let_others_run();
    int ready = syscall(SYS_epoll_pwait, poll, events, most, running ? 0 : timeout, mask, KERNEL_SIGSET_BYTES);
    if (ready || !running || !timeout) return ready;
  }
}

int epoll_wait(int poll, struct epoll_event *events, int most, int timeout) {
  return epoll_pwait(poll, events, most, timeout, NULL);
}

/* Naming the loader is what lets a library be run. */
static const char LOADER[] __attribute__((section(".interp"), used)) = "/lib64/ld-linux-x86-64.so.2";
static const char SELF[] = "/proc/self/exe";

static int fail(const char *action, const char *path) {
  fprintf(stderr, "main cannot %s %s: %s\n", action, path, strerror(errno));
  return 1;
}

static int is_file(const char *path) {
  struct stat found;
  return stat(path, &found) == 0 && S_ISREG(found.st_mode);
}

static int start_bot(int argument_count, char **arguments) {
  char own_path[PATH_MAX], bot[PATH_MAX + sizeof "/bot"], library[32];
  int self = open(SELF, O_RDONLY);
  if (self < 0 || !realpath(SELF, own_path)) return fail("open", SELF);

  /* A server may keep `main` apart from the zip's files, which are then in the working folder. */
  snprintf(bot, sizeof bot, "%s/bot", dirname(own_path));
  if (!is_file(bot)) strcpy(bot, "./bot");
  if (!is_file(bot)) return fail("find", "the file bot, beside it or in the working folder");

  /* By descriptor, since LD_PRELOAD cannot hold a path with spaces. */
  snprintf(library, sizeof library, "/proc/self/fd/%d", self);
  setenv("LD_PRELOAD", library, 1);
  /* io_uring would start threads in the kernel. */
  setenv("UV_USE_IO_URING", "0", 1);
  /* The trap handler reserves 10 GB of addresses for each memory of WebAssembly, which a limit on them refuses. */
  setenv("NODE_OPTIONS", "--disable-wasm-trap-handler", 1);

  /* Through the loader, since unzipping may lose the mode that allows `bot` to be run. */
  char *command[argument_count + 2];
  command[0] = (char *)LOADER;
  command[1] = bot;
  memcpy(command + 2, arguments + 1, argument_count * sizeof *command);
  execv(LOADER, command);
  return fail("run", LOADER);
}

/* A program's stack starts with its argument count, then the arguments. */
__attribute__((used)) static void run_program(long *stack) {
  _exit(start_bot(stack[0], (char **)(stack + 1)));
}

/* The entry point. The C library's own, in Scrt1.o, cannot be linked into a library before glibc 2.34. */
__asm__(".pushsection .text; .globl _start; _start: mov %rsp, %rdi; and $-16, %rsp; call run_program; .popsection");
