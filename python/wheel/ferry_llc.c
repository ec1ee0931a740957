// The wheel's ferry-llc. A wheel cannot hold a link, so this runs the ferry beside it under llc's name.

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv) {
  (void)argc;
  char path[PATH_MAX + sizeof "ferry"] = "";
  if (readlink("/proc/self/exe", path, PATH_MAX) < 0) {
    perror("ferry-llc: error: cannot read /proc/self/exe");
    return 1;
  }
  memcpy(strrchr(path, '/') + 1, "ferry", sizeof "ferry");
  argv[0] = "ferry-llc";
  execv(path, argv);
  fprintf(stderr, "ferry-llc: error: cannot run %s: %s\n", path, strerror(errno));
  return 1;
}
