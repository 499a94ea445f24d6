/*
 * Runs Node on one thread, as the platform demands. Preloaded, it turns each thread that Node asks for into
 * a fiber. Fibers run only while the main thread would wait, each until it would wait in turn.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/epoll.h>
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
 * lets garbage pile up according to the machine's memory, of which a bot may use 1 GB.
 */
static void configure_v8(void) {
  void (*set_flags)(const char *) = dlsym(RTLD_DEFAULT, "_ZN2v82V818SetFlagsFromStringEPKc");
  if (set_flags) set_flags("--single-threaded --max-old-space-size=768");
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
