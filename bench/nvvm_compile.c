// `nvvm-compile -arch=compute_NN INPUT OUTPUT` turns LLVM IR into PTX with NVIDIA's libNVVM, at its default of -opt=3.

#include <fcntl.h>
#include <nvvm.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

static int fail(const char* what) {
  perror(what);
  return 2;
}

int main(int argc, const char** argv) {
  if (argc != 4) {
    fputs("usage: nvvm-compile -arch=compute_NN INPUT OUTPUT\n", stderr);
    return 2;
  }
  int input = open(argv[2], O_RDONLY);
  struct stat status;
  if (input < 0 || fstat(input, &status) != 0)
    return fail(argv[2]);
  const char* ir = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, input, 0);
  if (ir == MAP_FAILED)
    return fail(argv[2]);

  nvvmProgram program = NULL;
  size_t size = 0;
  nvvmResult result = nvvmCreateProgram(&program);
  if (result == NVVM_SUCCESS)
    result = nvvmAddModuleToProgram(program, ir, (size_t)status.st_size, argv[2]);
  if (result == NVVM_SUCCESS)
    result = nvvmCompileProgram(program, 1, &argv[1]);
  if (result == NVVM_SUCCESS)
    result = nvvmGetCompiledResultSize(program, &size);
  if (result != NVVM_SUCCESS) {
    fprintf(stderr, "%s\n", nvvmGetErrorString(result));
    return 1;
  }

  FILE* output = fopen(argv[3], "w");
  if (output == NULL)
    return fail(argv[3]);
  char* ptx = malloc(size);
  int written = ptx != NULL && nvvmGetCompiledResult(program, ptx) == NVVM_SUCCESS && fputs(ptx, output) >= 0;
  free(ptx);
  return fclose(output) == 0 && written ? 0 : fail(argv[3]);
}
