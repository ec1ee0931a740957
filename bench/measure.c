// `measure PROGRAM ARGUMENTS...` runs a program, then prints its wall time in milliseconds and its peak memory in KiB.
// Python cannot do this itself: Linux counts the memory of the process that starts a program towards that program's
// peak.

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char** environ;

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fputs("usage: measure PROGRAM [ARGUMENTS...]\n", stderr);
    return 2;
  }
  double start = milliseconds();
  pid_t child = 0;
  int error = posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ);
  if (error != 0) {
    fprintf(stderr, "cannot run %s: %s\n", argv[1], strerror(error));
    return 127;
  }
  int status = 0;
  struct rusage usage;
  if (wait4(child, &status, 0, &usage) < 0) {
    perror("wait4");
    return 127;
  }
  printf("%.4f %ld\n", milliseconds() - start, usage.ru_maxrss);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
