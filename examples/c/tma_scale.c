// Compiles tma_scale.ll, runs its kernel on the CPU, and checks the result: tma_scale examples/tma_scale.ll

#include <ferry/ferry.h>
#include <stdio.h>
#include <stdlib.h>

enum { Rows = 64, Columns = 32 };

static const ferry_result* said;

// Ends the program with ferry's own words unless the call went well.
static void check(ferry_status status) {
  fputs(said->text, stderr);
  ferry_result_free(said);
  if (status != FERRY_OK)
    exit(1);
}

// Lets kernels use the matrix in place, and describes it to TMA in tiles of 4 rows.
static void describe(ferry_device* device, float* matrix, const char* name, char* encoded) {
  ferry_region region;
  check(ferry_map(device, matrix, sizeof(float[Rows][Columns]), name, 0, &region, &said));
  const ferry_tensor_map map = {.address = region.address,
                                .element = FERRY_F32,
                                .rank = 2,
                                .dims = {Columns, Rows},
                                .strides = {sizeof(float[Columns])},
                                .box = {Columns, 4}};
  check(ferry_encode_tensor_map(&map, encoded, &said));
}

int main(int argc, char** argv) {
  static char ir[1 << 16];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) {
    fputs("usage: tma_scale examples/tma_scale.ll\n", stderr);
    return 1;
  }
  const ferry_source source = {ir, fread(ir, 1, sizeof ir, file), argv[1]};
  fclose(file);

  const char* flags[] = {"-mcpu=sm_90a"};
  const ferry_result* compiled;
  if (ferry_compile(&source, 1, flags, 1, &compiled) != FERRY_OK) {
    fputs(compiled->text, stderr);
    return 1;
  }

  ferry_device* device = ferry_device_new();
  const ferry_source ptx = {compiled->output, compiled->output_size, "tma_scale.ptx"};
  ferry_module* module;
  const ferry_kernel* kernel;
  check(ferry_module_load(device, &ptx, &module, &said));
  check(ferry_module_find_kernel(module, "tma_scale", &kernel, &said));
  ferry_result_free(compiled);

  static _Alignas(16) float x[Rows * Columns], y[Rows * Columns];
  for (int i = 0; i < Rows * Columns; ++i)
    x[i] = (float)i;
  char maps[2][FERRY_TENSOR_MAP_SIZE];
  describe(device, x, "x", maps[0]);
  describe(device, y, "y", maps[1]);

  const ferry_launch_options options = {.grid = {.x = Rows / 4}, .block = {.x = 128}};
  const ferry_argument arguments[] = {{maps[0], sizeof maps[0]}, {maps[1], sizeof maps[1]}};
  check(ferry_launch(kernel, &options, arguments, 2, &said));
  ferry_module_free(module);
  ferry_device_free(device);

  int right = 0;
  for (int i = 0; i < Rows * Columns; ++i)
    right += y[i] == 2 * x[i];
  printf("The kernel doubled %d of %d elements.\n", right, Rows * Columns);
  return right != Rows * Columns;
}
