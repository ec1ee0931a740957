// Times the C interface for bench/calls.py, and prints the best call's microseconds.
//
//   calls REPEATS compile FILE FLAG...
//   calls REPEATS launch PTX_FILE ELEMENTS      the kernel is axpy(x, y, a, n); each call maps and unmaps x and y

#include <ferry/ferry.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

enum { BLOCK = 128 };

static void require(bool condition, const char* what) {
  if (!condition) {
    fprintf(stderr, "calls: cannot %s\n", what);
    exit(1);
  }
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static ferry_source mapSource(const char* path) {
  FILE* file = fopen(path, "rb");
  struct stat status;
  require(file && fstat(fileno(file), &status) == 0, "open the input");
  const void* data = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  require(data != MAP_FAILED, "read the input");
  fclose(file);
  return (ferry_source){data, status.st_size, path};
}

static double timeCompile(long repeats, ferry_source source, char** flags, int flagCount) {
  double best = INFINITY;
  while (repeats-- > 0) {
    const double start = microseconds();
    const ferry_result* result = NULL;
    require(ferry_compile(&source, 1, (const char* const*)flags, flagCount, &result) == FERRY_OK, "compile");
    ferry_result_free(result);
    best = fmin(best, microseconds() - start);
  }
  return best;
}

static double timeLaunch(long repeats, ferry_source ptx, uint32_t count) {
  ferry_device* device = ferry_device_new();
  ferry_module* module = NULL;
  require(device && ferry_module_load(device, &ptx, &module, NULL) == FERRY_OK, "load the module");
  float* x = malloc(count * sizeof(float));
  float* y = calloc(count, sizeof(float));
  require(x && y, "allocate the arrays");
  for (uint32_t index = 0; index < count; ++index)
    x[index] = 1;

  const float scale = 2;
  const ferry_launch_options options = {.grid = {(count + BLOCK - 1) / BLOCK}, .block = {BLOCK}};
  double best = INFINITY;
  for (long repeat = 0; repeat < repeats; ++repeat) {
    const double start = microseconds();
    ferry_region in, out;
    require(ferry_map(device, x, count * sizeof(float), "x", 0, &in, NULL) == FERRY_OK &&
                ferry_map(device, y, count * sizeof(float), "y", 0, &out, NULL) == FERRY_OK,
            "map the arrays");
    const ferry_argument arguments[] = {{&in.address, 8}, {&out.address, 8}, {&scale, 4}, {&count, 4}};
    require(ferry_launch(ferry_module_kernel(module, 0), &options, arguments, 4, NULL) == FERRY_OK, "launch");
    ferry_release(device, in.address);
    ferry_release(device, out.address);
    best = fmin(best, microseconds() - start);
  }
  require(y[count - 1] == scale * (float)repeats, "confirm the result");
  free(x);
  free(y);
  ferry_module_free(module);
  ferry_device_free(device);
  return best;
}

int main(int argc, char** argv) {
  require(argc >= 5, "run without REPEATS, an action, a file, and flags or a size");
  const long repeats = strtol(argv[1], NULL, 10);
  const ferry_source source = mapSource(argv[3]);
  printf("%.3f\n", strcmp(argv[2], "compile") == 0 ? timeCompile(repeats, source, argv + 4, argc - 4)
                                                   : timeLaunch(repeats, source, strtoul(argv[4], NULL, 10)));
  return 0;
}
