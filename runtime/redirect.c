// An auditor for the dynamic loader (LD_AUDIT), which answers every request for libcuda or libcudart with the stand-in
// that lies beside this library. A search path would lose to an RPATH, and to a dlopen of a full path. A preload would
// slow every process down, and come between a sanitizer and the C library.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

static const struct {
  const char* wanted;
  const char* given;
} StandIns[] = {
    {"libcuda.so", "libcuda.so.1"},
    {"libcudart.so.12", "libcudart.so.12"},
    {"libcudart.so.13", "libcudart.so.13"},
    {"libcudart.so", "libcudart.so.13"},
};

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the loader's names.
EXPORT unsigned la_version(unsigned version) { return version < LAV_CURRENT ? version : LAV_CURRENT; }

EXPORT char* la_objsearch(const char* name, uintptr_t* cookie, unsigned flag) {
  static char path[PATH_MAX]; // The loader holds its lock, and copies the answer.
  (void)cookie;
  const char* slash = strrchr(name, '/');
  const char* file = slash ? slash + 1 : name;
  for (size_t index = 0; flag == LA_SER_ORIG && index < sizeof StandIns / sizeof *StandIns; ++index) {
    Dl_info self;
    if (strncmp(file, StandIns[index].wanted, strlen(StandIns[index].wanted)) != 0 || !dladdr(path, &self))
      continue;
    const int folder = (int)(strrchr(self.dli_fname, '/') - self.dli_fname);
    snprintf(path, sizeof path, "%.*s/%s", folder, self.dli_fname, StandIns[index].given);
    return path;
  }
  return (char*)name;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
